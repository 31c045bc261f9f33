//! Estimates a number of solutions that is too large to count, by Knuth's random probes.
//!
//! A probe goes down the search tree, taking a random candidate of the narrowest cell each time. If
//! it reaches a solution, its weight is the product of the numbers of choices that it had, and
//! otherwise 0. Each solution is reached with a chance of one over that product, so the mean weight
//! is the number of solutions.

use super::singles::{SinglesBoard, UnitTable, WorkList};
use crate::error::Result;
use crate::grid::AnyPuzzle;
use crate::grid::units::members;
use crate::parallel::Threads;
use crate::progress::Observer;
use crate::rng::{Purpose, Rng};
use crate::solver::limits::Limits;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

/// Progress is told once in so many probes.
const PROBES_PER_NOTE: usize = 64;
/// The probes times the cells of the board times its side, which is about their work.
const WORK: usize = 40_000 * 81 * 9;
/// Of the normal distribution, for an interval of 95%.
const SPREAD: f64 = 1.96;
/// With fewer probes that matter, their mean is too far from normal for the interval to hold.
const FEWEST_EFFECTIVE_PROBES: f64 = 50.0;

/// A number that may be too large for an `f64`: the empty 25x25 grid has over 10^308 solutions.
///
/// It displays as a whole number below a million, and from there on as `6.671e21`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Magnitude {
    log10: f64,
}

impl Magnitude {
    fn of(value: f64) -> Self {
        let log10 = value.log10();
        Self { log10 }
    }

    fn value(self) -> f64 {
        10f64.powf(self.log10)
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.log10 < 6.0 {
            return write!(f, "{:.0}", self.value());
        }
        // Rounding may carry into the exponent, so it is left to the formatter.
        let power = self.log10.floor();
        let rounded = format!("{:.3e}", 10f64.powf(self.log10 - power));
        let (digits, carry) = rounded.split_once('e').expect("it has an exponent");
        write!(f, "{digits}e{}", power + f64::from(carry != "0"))
    }
}

/// How many solutions a puzzle has: counted if they are few, and else estimated without bias.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    exact: Option<u64>,
    solutions: Magnitude,
    interval: [Magnitude; 2],
    is_reliable: bool,
}

impl Estimate {
    pub(crate) fn counted(solutions: u64) -> Self {
        let magnitude = Magnitude::of(solutions as f64);
        Self {
            exact: Some(solutions),
            solutions: magnitude,
            interval: [magnitude; 2],
            is_reliable: true,
        }
    }

    /// The number of solutions, if it was counted.
    pub fn exact(&self) -> Option<u64> {
        self.exact
    }

    /// The estimate. It is infinite above 10^308, where [`log10`](Self::log10) still serves.
    pub fn solutions(&self) -> f64 {
        self.solutions.value()
    }

    /// The estimate's logarithm to base 10.
    pub fn log10(&self) -> f64 {
        self.solutions.log10
    }

    /// The ends of a 95% interval. It never starts below the solutions that were really seen,
    /// and is just those and more unless the estimate [is reliable](Self::is_reliable).
    pub fn interval(&self) -> [f64; 2] {
        self.interval.map(Magnitude::value)
    }

    /// The estimate and the ends of its interval, as far as the probes support them.
    pub(crate) fn figures(&self) -> [Option<String>; 3] {
        if let Some(solutions) = self.exact {
            return [solutions; 3].map(|it| Some(it.to_string()));
        }
        let [low, high] = self
            .interval
            .map(|end| self.is_reliable.then(|| end.to_string()));
        let solutions = self
            .solutions
            .log10
            .is_finite()
            .then(|| self.solutions.to_string());
        [solutions, low, high]
    }

    /// Whether enough probes reached a solution, with weights near enough to each other, for an
    /// interval. If not, the truth is more often above the estimate than below.
    pub fn is_reliable(&self) -> bool {
        self.is_reliable
    }

    /// From the logarithms of the probes' weights. `seen` solutions were found by a count that gave up.
    pub(super) fn of_probes(weights: &[f64], seen: u64) -> Self {
        let probes = weights.len().max(1) as f64;
        // Weights are taken as parts of the largest, so that their sums fit.
        let scale = weights.iter().copied().fold(0.0, f64::max);
        let parts = || weights.iter().map(|weight| 10f64.powf(weight - scale));
        let sum: f64 = parts().sum();
        let squares: f64 = parts().map(|part| part * part).sum();
        let mean = sum / probes;
        let margin = SPREAD * ((squares / probes - mean * mean).max(0.0) / probes).sqrt();
        let unscaled = |part: f64| Magnitude {
            log10: part.max(0.0).log10() + scale,
        };
        let at_least_seen = |end: Magnitude| Magnitude {
            log10: end.log10.max((seen as f64).log10()),
        };
        let is_reliable = sum * sum / squares >= FEWEST_EFFECTIVE_PROBES;
        let ends = match is_reliable {
            true => [mean - margin, mean + margin],
            false => [0.0, f64::INFINITY],
        };
        Self {
            exact: None,
            solutions: unscaled(mean),
            interval: ends.map(unscaled).map(at_least_seen),
            is_reliable,
        }
    }
}

impl fmt::Display for Estimate {
    /// `about 6.671e21 solutions (95% interval: ...)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.figures() {
            [None, ..] => f.write_str("no estimate, as no probe reached a solution"),
            [Some(solutions), Some(low), Some(high)] => {
                write!(
                    f,
                    "about {solutions} solutions (95% interval: {low} to {high})"
                )
            }
            [Some(solutions), ..] => {
                write!(
                    f,
                    "very roughly {solutions} solutions (no interval, as a few probes decide it)"
                )
            }
        }
    }
}

/// The logarithm of each probe's weight. `None` if singles show that there is no solution.
pub fn probe_weights(
    puzzle: &AnyPuzzle,
    seed: u64,
    limits: &Limits,
    threads: Threads,
    observer: &Observer,
) -> Result<Option<Vec<f64>>> {
    let table = UnitTable::new(puzzle.kind());
    let Some(start) = SinglesBoard::new(puzzle, &table) else {
        return Ok(None);
    };
    let deadline = limits.timeout.and_then(|it| Instant::now().checked_add(it));
    let probes = WORK / puzzle.digits().len() / puzzle.side();
    let done = AtomicUsize::new(0);
    let weights = threads.map(probes, WorkList::default, |work_list, index| {
        limits.cancel.check()?;
        if index.is_multiple_of(PROBES_PER_NOTE) {
            observer.tell_share(done.fetch_add(PROBES_PER_NOTE, Ordering::Relaxed), probes);
        }
        let has_time = deadline.is_none_or(|end| Instant::now() <= end);
        let rng = Rng::new(seed, Purpose::Estimate, index as u64);
        Ok(has_time.then(|| probe(start.clone(), rng, work_list)))
    })?;
    Ok(Some(weights.into_iter().flatten().collect()))
}

/// The logarithm of one probe's weight.
fn probe(mut board: SinglesBoard, mut rng: Rng, work_list: &mut WorkList) -> f64 {
    let mut weight = 0.0;
    while let Some((cell, digits)) = board.narrowest() {
        let choices = digits.count_ones();
        let digit = members(digits).nth(rng.index(choices as usize));
        match board.with(cell, 1 << digit.expect("it is one of them"), work_list) {
            Some(further) => board = further,
            None => return f64::NEG_INFINITY,
        }
        weight += f64::from(choices).log10();
    }
    weight
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_magnitude_is_shown_with_four_digits() {
        let shown = |value: f64| Magnitude::of(value).to_string();
        let values = [0.0, 288.0, 999_999.0, 6.670_903e21, 9.9999e9];
        assert_eq!(
            values.map(shown),
            ["0", "288", "999999", "6.671e21", "1.000e10"]
        );
        assert_eq!(Magnitude { log10: 308.5 }.to_string(), "3.162e308");
    }
}
