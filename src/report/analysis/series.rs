//! The rows of one solver on one data set in one file, with their names.

use super::slowest::{Candidates, SlowPuzzle};
use crate::results::history::History;
use std::ops::Deref;
use std::sync::Arc;

/// The limit of a solver that counted every solution.
pub const ALL_SOLUTIONS: u64 = u64::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SeriesName {
    pub solver: String,
    pub dataset: String,
}

pub struct Series {
    /// The place of its file among those that were loaded.
    pub source: usize,
    pub dataset: String,
    pub solver: String,
    /// Solutions counted at most, if the meta file says.
    pub limit: Option<u64>,
    /// The coarsest step of the clocks that timed it, or 0 if that is unknown.
    pub clock_step_ns: u64,
    /// Whether it is a filter, whose process may have taken many batches at once.
    pub is_filter: bool,
    pub history: Arc<History>,
    pub slow: Candidates,
}

impl Series {
    pub fn name(&self) -> SeriesName {
        SeriesName {
            solver: self.solver.clone(),
            dataset: self.dataset.clone(),
        }
    }

    /// A share of a batch's time does not say which puzzle was slow.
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
