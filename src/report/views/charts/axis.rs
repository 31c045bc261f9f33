//! Axes and frames for SVG charts. Colours come from CSS, so that charts follow dark mode and print.

use crate::support::text::{duration, grouped};
use maud::{Markup, html};

pub const WIDTH: f64 = 420.0;
const COLOURS: usize = 8;

/// The CSS classes of a solver. Past the palette's end, its colours come again, marked.
pub fn colour(name: &str, solvers: &[String]) -> String {
    let place = solvers
        .iter()
        .position(|solver| solver == name)
        .unwrap_or(0);
    format!(
        "c{}{}",
        place % COLOURS,
        if place >= COLOURS { " again" } else { "" }
    )
}

pub fn shortened(name: &str, most: usize) -> String {
    if name.chars().count() <= most {
        name.into()
    } else {
        name.chars().take(most - 1).chain(['…']).collect()
    }
}

/// Maps values, which on a logarithmic axis are powers of ten, to pixels.
pub struct Axis {
    values: [f64; 2],
    pixels: [f64; 2],
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Whole decades around these powers of ten.
    fn decades(
        powers: impl Iterator<Item = f64>,
        pixels: [f64; 2],
        label: fn(f64) -> String,
    ) -> Self {
        let (low, high) = powers.fold((f64::MAX, f64::MIN), |(low, high), power| {
            (low.min(power), high.max(power))
        });
        let low = low.floor().clamp(-30.0, 30.0) as i32;
        let high = (high.ceil().clamp(-30.0, 30.0) as i32).max(low + 1);
        let ticks = (low..=high)
            .step_by((high - low) as usize / 6 + 1)
            .map(|power| (power.into(), label(10f64.powi(power))));
        Self {
            values: [low.into(), high.into()],
            pixels,
            ticks: ticks.collect(),
        }
    }

    pub fn times(powers: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        Self::decades(powers, pixels, |ns| {
            duration(ns).replace(".00 ", " ").replace(".0 ", " ")
        })
    }

    pub fn ratios(powers: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        Self::decades(powers, pixels, |ratio| {
            if ratio < 1.0 {
                format!("1/{}", grouped((1.0 / ratio).round() as u64))
            } else {
                format!("{}×", grouped(ratio as u64))
            }
        })
    }

    /// From 0 to a round percentage at or above `most`.
    pub fn shares(most: f64, pixels: [f64; 2]) -> Self {
        let step = [1, 2, 5, 10, 15, 25]
            .into_iter()
            .find(|step| f64::from(*step) * 4.0 >= most * 100.0)
            .unwrap_or(25);
        let ticks = (0..=4)
            .map(|tick| (f64::from(tick * step) / 100.0, format!("{}%", tick * step)))
            .collect();
        Self {
            values: [0.0, f64::from(step) * 0.04],
            pixels,
            ticks,
        }
    }

    pub fn range(&self) -> [f64; 2] {
        self.values
    }

    pub fn at(&self, value: f64) -> f64 {
        let share = (value - self.values[0]) / (self.values[1] - self.values[0]);
        ((self.pixels[0] + share * (self.pixels[1] - self.pixels[0])) * 10.0).round() / 10.0
    }

    /// Upright rules from `top` to `bottom`, with their labels below.
    pub fn along_bottom(&self, top: f64, bottom: f64) -> Markup {
        html! {
            @for (value, label) in &self.ticks {
                path.rule d=(format!("M{} {top}V{bottom}", self.at(*value))) {}
                text x=(self.at(*value)) y=(bottom + 16.0) text-anchor="middle" { (label) }
            }
        }
    }
}

pub fn canvas(label: &str, height: f64, content: Markup) -> Markup {
    html! { svg.chart viewBox=(format!("0 0 {WIDTH} {height}")) role="img" aria-label=(label) { (content) } }
}

pub const ACROSS: [f64; 2] = [66.0, WIDTH - 24.0];
pub const UP: [f64; 2] = [220.0, 10.0];

/// A chart with two titled axes, which must use [`ACROSS`] and [`UP`].
pub fn framed(
    label: &str,
    (across, across_title): (&Axis, &str),
    (up, up_title): (&Axis, &str),
    content: Markup,
) -> Markup {
    let chart = html! {
        (across.along_bottom(UP[1], UP[0]))
        @for (value, label) in &up.ticks {
            path.rule d=(format!("M{} {}H{}", ACROSS[0], up.at(*value), ACROSS[1])) {}
            text x=(ACROSS[0] - 5.0) y=(up.at(*value) + 4.0) text-anchor="end" { (label) }
        }
        text x=((ACROSS[0] + ACROSS[1]) / 2.0) y=(UP[0] + 34.0) text-anchor="middle" { (shortened(across_title, 50)) }
        text transform=(format!("translate(11 {}) rotate(-90)", (UP[0] + UP[1]) / 2.0)) text-anchor="middle" { (shortened(up_title, 32)) }
        (content)
    };
    canvas(label, UP[0] + 42.0, chart)
}
