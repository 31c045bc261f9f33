//! The rows of one solver on one data set in one file, with their names.

use super::exclusion::Exclusion;
use super::slowest::{SlowCandidates, SlowPuzzle};
use crate::bench::results::history::{History, PuzzleRounds};
use std::ops::Deref;
use std::sync::Arc;

/// The limit of a solver that counted every solution.
pub const ALL_SOLUTIONS: u64 = u64::MAX;

pub const VIRTUAL_BEST: &str = "virtual-best";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SeriesName {
    pub solver: String,
    pub dataset: String,
}

pub struct Series {
    /// The index of its file among those that were loaded.
    pub source: usize,
    pub dataset: String,
    pub solver: String,
    /// The most solutions that it counted, if the meta file says.
    pub limit: Option<u64>,
    /// Where its searches stopped. That is above `limit` if it could not be told to stop there.
    pub searched_to: Option<u64>,
    /// Why it has no ratio to any solver.
    pub exclusion: Option<Exclusion>,
    /// The coarsest step of the clocks that timed it, or 0 if that is unknown.
    pub clock_step_ns: u64,
    pub timeout_ns: Option<u64>,
    /// Whether it is a filter, whose process may have taken many batches at once.
    pub is_filter: bool,
    /// Whether it may pause for reasons of its own. A solver in this process does not.
    pub may_have_runtime: bool,
    /// Whether the times leave out its waits for a core.
    pub is_free_of_waits: bool,
    pub history: Arc<History>,
    pub slow: SlowCandidates,
}

impl Series {
    pub fn name(&self) -> SeriesName {
        SeriesName {
            solver: self.solver.clone(),
            dataset: self.dataset.clone(),
        }
    }

    /// Why it has no ratio to `other`, unless the cause lies with the other alone.
    pub fn exclusion_against(&self, other: &Self) -> Option<Exclusion> {
        let unequal = || (!self.did_same_work_as(other)).then_some(Exclusion::UnequalWork);
        self.exclusion.or_else(unequal)
    }

    /// Two limits make the same work on puzzles that have fewer solutions than either.
    pub fn did_same_work_as(&self, other: &Self) -> bool {
        let Some((own, others)) = self.limit.zip(other.limit) else {
            return true;
        };
        let lower = own.min(others);
        self.searched_to == other.searched_to
            || !(self.has_counted_to(lower) || other.has_counted_to(lower))
    }

    /// Those whose times can be compared puzzle by puzzle: the largest group that did the same work.
    pub fn rivals<'a>(all: &[&'a Self]) -> Vec<&'a Self> {
        let fit = || {
            all.iter().copied().filter(|it| {
                it.has_own_times() && it.exclusion.is_none() && it.solver != VIRTUAL_BEST
            })
        };
        let groups =
            fit().map(|one| Vec::from_iter(fit().filter(|other| other.did_same_work_as(one))));
        groups.rev().max_by_key(Vec::len).unwrap_or_default()
    }

    /// The mean time for a puzzle, where one without a right answer costs twice the timeout. There
    /// is none if that happened without a timeout.
    pub fn par2_ns(&self) -> Option<f64> {
        if self.puzzles() == 0 || self.rounds() == 0 && self.counts.faults() == 0 {
            return None;
        }
        let cost = |entry: PuzzleRounds| match entry.status().is_answer() {
            true => Some(entry.fastest_ns()),
            false => Some(2.0 * self.timeout_ns? as f64),
        };
        Some(self.entries().map(cost).sum::<Option<f64>>()? / self.puzzles() as f64)
    }

    /// The slowest puzzles. A solver that was timed by batch has none.
    pub fn slowest(&self) -> Vec<SlowPuzzle> {
        if !self.has_own_times() {
            return Vec::new();
        }
        self.slow.slowest(self)
    }
}

impl Deref for Series {
    type Target = History;

    fn deref(&self) -> &History {
        &self.history
    }
}
