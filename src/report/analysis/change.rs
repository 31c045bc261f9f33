//! What changed for one solver on one data set: its time, and its answers.

use super::entry::{Answer, Pair};
use super::pairing::{Bound, Comparison};
use super::series::Series;
use crate::results::{Figure, Status};
use std::ops::RangeInclusive;

/// Runs at different times are not interleaved, so a smaller change is never called.
pub const LEAST_CHANGE: f64 = 0.05;

/// How the new run's time compares with the old one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is shorter, beyond noise.
    Faster,
    /// It is longer, beyond noise.
    Slower,
    /// Noise could explain the difference.
    WithinNoise,
    /// Gave-ups hide it.
    Unknown,
}

impl Verdict {
    fn of(new_over_old: &Comparison) -> Self {
        if new_over_old.is_slower(LEAST_CHANGE) {
            Self::Slower
        } else if new_over_old.is_faster(LEAST_CHANGE) {
            Self::Faster
        } else if new_over_old.bound() == Bound::Exact {
            Self::WithinNoise
        } else {
            Self::Unknown
        }
    }
}

/// One solver's time on one data set in two runs, over the puzzles that both timed.
#[derive(Clone, Debug)]
pub struct Change {
    dataset: String,
    solver: String,
    old_ns: Figure,
    new_ns: Figure,
    comparison: Comparison,
}

impl Change {
    /// The data set's name.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The solver's name.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// The mean time for a puzzle in the old run.
    pub fn old_ns(&self) -> Figure {
        self.old_ns
    }

    /// The mean time for a puzzle in the new run.
    pub fn new_ns(&self) -> Figure {
        self.new_ns
    }

    /// The new time over the old.
    pub fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    /// The ratios that the choice of puzzles and the noise of the machine allow.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.comparison.range(LEAST_CHANGE)
    }

    /// Whether the change is beyond noise, and in which direction.
    pub fn verdict(&self) -> Verdict {
        Verdict::of(&self.comparison)
    }

    /// `None` if they share no timed puzzle.
    pub(super) fn between(old: &Series, new: &Series, seed: u64) -> Option<Self> {
        let comparison = Comparison::new(new, old, seed)?;
        Some(Self {
            dataset: new.dataset.clone(),
            solver: new.solver.clone(),
            old_ns: mean_on_shared_puzzles(old, new),
            new_ns: mean_on_shared_puzzles(new, old),
            comparison,
        })
    }
}

/// The mean time of `one`, on the puzzles that `other` has timed too.
fn mean_on_shared_puzzles(one: &Series, other: &Series) -> Figure {
    let entries = || one.timed_beside(other).map(|pair| pair.one);
    let total_ns: f64 = entries().map(|entry| f64::from(entry.mean_ns)).sum();
    Figure {
        value: total_ns / entries().count() as f64,
        bound: entries().any(|entry| entry.gave_up()),
    }
}

/// A puzzle that a solver answered otherwise in the new run.
///
/// If neither the status nor the count has changed, it gave another solution.
#[derive(Clone, Debug)]
pub struct ChangedAnswer {
    dataset: String,
    line: u64,
    solver: String,
    pub(crate) old: Answer,
    pub(crate) new: Answer,
}

impl ChangedAnswer {
    /// The data set that has the puzzle.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The puzzle's line in its input.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The solver's name.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// The puzzle's status in the old run.
    pub fn old_status(&self) -> Status {
        self.old.status
    }

    /// The puzzle's status in the new run.
    pub fn new_status(&self) -> Status {
        self.new.status
    }

    /// The solutions that the old run counted, up to `u32::MAX`.
    pub fn old_solutions(&self) -> u64 {
        self.old.solutions.into()
    }

    /// The solutions that the new run counted, up to `u32::MAX`.
    pub fn new_solutions(&self) -> u64 {
        self.new.solutions.into()
    }

    /// `pair` has the old run's entry first.
    pub(super) fn new(series: &Series, pair: Pair<'_>) -> Self {
        Self {
            dataset: series.dataset.clone(),
            line: pair.other.line.into(),
            solver: series.solver.clone(),
            old: pair.one.answer(),
            new: pair.other.answer(),
        }
    }
}

/// The puzzles whose answers have changed, each with the old run's entry first.
pub fn with_changed_answers<'a>(
    old: &'a Series,
    new: &'a Series,
) -> impl Iterator<Item = Pair<'a>> {
    // Only under one limit must two answers be equal.
    let same_limit = old.limit == new.limit;
    old.beside(new).filter(move |pair| {
        let answers_differ = pair.both_answered() && pair.one.answer() != pair.other.answer();
        let only_one_is_faulty = pair.one.status.is_fault() != pair.other.status.is_fault();
        pair.is_contradiction() || (same_limit && answers_differ) || only_one_is_faulty
    })
}
