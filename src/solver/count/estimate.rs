//! Estimates a number of solutions that is too large to count, by Knuth's random probes.
//!
//! A probe goes down the search tree, taking a random candidate of the narrowest cell each time. If
//! it reaches a solution, its weight is the product of the numbers of choices that it had, and
//! otherwise 0. Each solution is reached with a chance of one over that product, so the mean weight
//! is the number of solutions.

use super::marks::{Agenda, Geometry, Marks};
use super::{Counter, Progress};
use crate::error::Result;
use crate::grid::AnyPuzzle;
use crate::grid::units::members;
use crate::parallel::{self, Job, Turn};
use crate::rng::{Purpose, Rng};
use std::fmt;
use std::time::Instant;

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
pub struct Magnitude {
    log10: f64,
}

impl Magnitude {
    fn of(value: f64) -> Self {
        let log10 = value.log10();
        Self { log10 }
    }

    /// The number, which is infinite if it is too large.
    pub fn value(self) -> f64 {
        10f64.powf(self.log10)
    }

    /// Its logarithm to base 10.
    pub fn log10(self) -> f64 {
        self.log10
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.log10 < 6.0 {
            return write!(f, "{:.0}", self.value());
        }
        if self.log10.is_infinite() {
            return f.write_str("inf");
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

    /// The estimate.
    pub fn solutions(&self) -> Magnitude {
        self.solutions
    }

    /// The ends of a 95% interval. It never starts below the solutions that were really seen,
    /// and has no end if no probe reached one.
    pub fn interval(&self) -> [Magnitude; 2] {
        self.interval
    }

    /// Whether enough probes reached a solution, with weights near enough to each other, for the
    /// interval to hold. If not, the truth is more often above it than below.
    pub fn is_reliable(&self) -> bool {
        self.is_reliable
    }

    /// From the logarithms of the probes' weights.
    fn of_probes(weights: &[f64], seen: u64) -> Self {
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
        let high = if sum > 0.0 {
            mean + margin
        } else {
            f64::INFINITY
        };
        Self {
            exact: None,
            solutions: unscaled(mean),
            interval: [mean - margin, high].map(unscaled).map(at_least_seen),
            is_reliable: sum * sum / squares >= FEWEST_EFFECTIVE_PROBES,
        }
    }
}

/// `seen` solutions were found by a count that gave up.
pub fn by_probes(
    counter: &Counter,
    puzzle: &AnyPuzzle,
    seen: u64,
    progress: Progress,
) -> Result<Estimate> {
    let geometry = Geometry::new(puzzle.kind());
    let Some(start) = Marks::new(puzzle, &geometry) else {
        return Ok(Estimate::counted(0));
    };
    let job = Probing {
        start,
        seed: counter.seed,
        deadline: (counter.limits.timeout).and_then(|time| Instant::now().checked_add(time)),
    };
    let probes = WORK / puzzle.digits().len() / puzzle.side();
    let mut blocks = std::iter::once(probes);
    let mut weights = Vec::with_capacity(probes);
    let sink = |_: &_, more: Vec<f64>| {
        weights.extend(more);
        progress(weights.len() as f64 / probes as f64);
        Ok(())
    };
    parallel::run(
        &job,
        counter.threads,
        &counter.limits.cancel,
        || Ok(blocks.next()),
        sink,
    )?;
    Ok(Estimate::of_probes(&weights, seen))
}

struct Probing<'a> {
    start: Marks<'a>,
    seed: u64,
    deadline: Option<Instant>,
}

impl Probing<'_> {
    /// The logarithm of one probe's weight.
    fn probe(&self, index: usize, agenda: &mut Agenda) -> f64 {
        let mut rng = Rng::new(self.seed, Purpose::Estimate, index as u64);
        let mut board = self.start.clone();
        let mut weight = 0.0;
        while let Some((cell, digits)) = board.narrowest() {
            let choices = digits.count_ones();
            let digit = members(digits).nth(rng.index(choices as usize));
            match board.with(cell, 1 << digit.expect("it is one of them"), agenda) {
                Some(further) => board = further,
                None => return f64::NEG_INFINITY,
            }
            weight += f64::from(choices).log10();
        }
        weight
    }
}

impl Job for Probing<'_> {
    /// The number of probes.
    type Block = usize;
    type Worker = Agenda;
    type Output = Vec<f64>;

    fn len(probes: &usize) -> usize {
        *probes
    }

    fn worker(&self) -> Agenda {
        Agenda::default()
    }

    fn work(&self, agenda: &mut Agenda, _: &usize, turn: &mut Turn) -> Vec<f64> {
        if self.deadline.is_some_and(|end| Instant::now() > end) {
            return Vec::new();
        }
        turn.items()
            .map(|index| self.probe(index, agenda))
            .collect()
    }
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
