//! Axes: where a value is drawn, and which values get a label.

use crate::report::stats::histogram::BINS_PER_DECADE;
use crate::text::{duration, grouped};

/// An axis never reaches past this power of ten, either way, whatever the rows say.
const MAX_POWER: f64 = 30.0;
/// From this many decades on, only some get a label.
const CROWDED_DECADES: usize = 6;
/// A fitted axis is at least this many decades long, which holds two ticks, and reaches this far
/// past its values.
const SHORTEST_FIT: f64 = 0.75;
const FIT_MARGIN: f64 = 0.06;
/// An axis of counts has at most this many steps.
const COUNT_STEPS: f64 = 8.0;
/// An axis of shares has this many steps.
const SHARE_STEPS: i32 = 4;
/// The percentages that such a step can be, unless it has to be the widest.
const ROUND_STEPS: [i32; 5] = [1, 2, 5, 10, 15];
const WIDEST_STEP: i32 = 100 / SHARE_STEPS;

/// The power of ten at a place that is counted in bins.
pub fn power_at(bins: impl Into<f64>) -> f64 {
    bins.into() / f64::from(BINS_PER_DECADE)
}

/// The two ends of an axis. Pixels count downwards, so a y axis starts at the higher one.
#[derive(Clone, Copy)]
pub struct AxisRange {
    pub start: f64,
    pub end: f64,
}

impl AxisRange {
    fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let mut span = Self {
            start: f64::MAX,
            end: f64::MIN,
        };
        for value in values {
            span.start = span.start.min(value);
            span.end = span.end.max(value);
        }
        span
    }

    pub fn middle(self) -> f64 {
        (self.start + self.end) / 2.0
    }

    fn length(self) -> f64 {
        self.end - self.start
    }
}

pub struct Tick {
    pub value: f64,
    pub label: String,
}

/// Maps values to pixels. On a logarithmic axis, the values are powers of ten: 3 for 1,000.
pub struct Axis {
    pub values: AxisRange,
    pub ticks: Vec<Tick>,
    pixels: AxisRange,
}

impl Axis {
    pub fn times(powers: impl IntoIterator<Item = f64>, pixels: AxisRange) -> Self {
        Self::decades(powers, pixels, time_label)
    }

    /// Times from just below the least of these to just above the most.
    pub fn fitted_times(powers: impl IntoIterator<Item = f64>, pixels: AxisRange) -> Self {
        let data = AxisRange::around(powers);
        let reach = (data.length() / 2.0 + FIT_MARGIN).max(SHORTEST_FIT / 2.0);
        let values = AxisRange {
            start: data.middle() - reach,
            end: data.middle() + reach,
        };
        let multiples: &[f64] = match values.length() {
            ..1.7 => &[1.0, 2.0, 5.0],
            ..2.7 => &[1.0, 3.0],
            _ => &[1.0],
        };
        let mut ticks = Vec::new();
        for decade in Self::times([values.start, values.end], pixels).ticks {
            let powers = multiples.iter().map(|times| decade.value + times.log10());
            let within = powers.filter(|power| (values.start..=values.end).contains(power));
            ticks.extend(within.map(|power| Tick {
                value: power,
                label: time_label(10f64.powf(power)),
            }));
        }
        Self {
            values,
            ticks,
            pixels,
        }
    }

    /// From 0 to a round number at or above `most`, in steps of a power of two.
    pub fn counts(most: f64, pixels: AxisRange) -> Self {
        let step = (most / COUNT_STEPS).log2().ceil().max(0.0).exp2();
        let steps = (most / step).ceil().clamp(1.0, COUNT_STEPS);
        let tick = |index: u8| Tick {
            value: f64::from(index) * step,
            label: grouped((f64::from(index) * step) as u64),
        };
        Self {
            values: AxisRange {
                start: 0.0,
                end: steps * step,
            },
            ticks: (0..=steps as u8).map(tick).collect(),
            pixels,
        }
    }

    /// The whole points around these ratings.
    pub fn ratings(easiest: f64, hardest: f64, pixels: AxisRange) -> Self {
        let low = easiest.floor() as u8;
        let high = (hardest.ceil() as u8).max(low + 1);
        let tick = |points: u8| Tick {
            value: points.into(),
            label: points.to_string(),
        };
        Self {
            values: AxisRange {
                start: low.into(),
                end: high.into(),
            },
            ticks: (low..=high).map(tick).collect(),
            pixels,
        }
    }

    pub fn ratios(powers: impl IntoIterator<Item = f64>, pixels: AxisRange) -> Self {
        Self::decades(powers, pixels, ratio_label)
    }

    pub fn large_counts(powers: impl IntoIterator<Item = f64>, pixels: AxisRange) -> Self {
        Self::decades(powers, pixels, |count| grouped(count as u64))
    }

    /// The numbers from 1 to `count`, with half a step of room at each end.
    pub fn numbered(count: usize, pixels: AxisRange) -> Self {
        let tick = |number: usize| Tick {
            value: number as f64,
            label: number.to_string(),
        };
        Self {
            values: AxisRange {
                start: 0.5,
                end: count as f64 + 0.5,
            },
            ticks: (1..=count)
                .step_by(count.div_ceil(2 * COUNT_STEPS as usize))
                .map(tick)
                .collect(),
            pixels,
        }
    }

    /// Whole decades around these powers of ten: at least one.
    fn decades(
        powers: impl IntoIterator<Item = f64>,
        pixels: AxisRange,
        label: fn(f64) -> String,
    ) -> Self {
        let data = AxisRange::around(powers);
        let within_reach = |power: f64| power.clamp(-MAX_POWER, MAX_POWER) as i32;
        let low = within_reach(data.start.floor());
        let high = within_reach(data.end.ceil()).max(low + 1);

        let decades_per_tick = (high - low) as usize / CROWDED_DECADES + 1;
        let tick = |power: i32| Tick {
            value: power.into(),
            label: label(10f64.powi(power)),
        };
        Self {
            values: AxisRange {
                start: low.into(),
                end: high.into(),
            },
            ticks: (low..=high).step_by(decades_per_tick).map(tick).collect(),
            pixels,
        }
    }

    /// From 0 to a round percentage at or above the share `most`.
    pub fn shares(most: f64, pixels: AxisRange) -> Self {
        let reaches_most = |step: &i32| f64::from(step * SHARE_STEPS) >= most * 100.0;
        let step = ROUND_STEPS.into_iter().find(reaches_most);
        let step = step.unwrap_or(WIDEST_STEP);
        let tick = |percent: i32| Tick {
            value: f64::from(percent) / 100.0,
            label: format!("{percent}%"),
        };
        Self {
            values: AxisRange {
                start: 0.0,
                end: f64::from(step) * (f64::from(SHARE_STEPS) / 100.0),
            },
            ticks: (0..=SHARE_STEPS).map(|steps| tick(steps * step)).collect(),
            pixels,
        }
    }

    /// The pixel of a value, to one decimal, which keeps the page small.
    pub fn at(&self, value: f64) -> f64 {
        let share = (value - self.values.start) / self.values.length();
        let pixel = self.pixels.start + share * self.pixels.length();
        (pixel * 10.0).round() / 10.0
    }
}

/// `1 ms` and `10 ms`, rather than `1.00 ms` and `10.0 ms`.
fn time_label(ns: f64) -> String {
    duration(ns).replace(".00 ", " ").replace(".0 ", " ")
}

fn ratio_label(ratio: f64) -> String {
    if ratio < 1.0 {
        format!("1/{}", grouped((1.0 / ratio).round() as u64))
    } else {
        format!("{}×", grouped(ratio as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fitted_axis_hugs_its_times_and_has_round_ticks() {
        let pixels = AxisRange {
            start: 0.0,
            end: 100.0,
        };
        let labels = |least: f64, most: f64| -> Vec<String> {
            let axis = Axis::fitted_times([least.log10(), most.log10()], pixels);
            axis.ticks.into_iter().map(|tick| tick.label).collect()
        };
        assert_eq!(labels(900.0, 1100.0), ["500 ns", "1 µs", "2 µs"]);
        assert_eq!(labels(250.0, 20e3), ["300 ns", "1 µs", "3 µs", "10 µs"]);
        assert_eq!(labels(500.0, 2e6), ["1 µs", "10 µs", "100 µs", "1 ms"]);
        let axis = Axis::fitted_times([2.9, 4.1], pixels);
        assert!(axis.at(2.9) < 5.0 && axis.at(4.1) > 95.0);
    }
}
