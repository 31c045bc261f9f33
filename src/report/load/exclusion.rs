//! Why a solver gets no ratio. Every view and every gate takes that from here.

use crate::bench::results::FILTER_BATCH;
use crate::bench::results::history::History;
use crate::bench::results::meta::SolverMeta;
use crate::solver::Timing;

/// A batch's share is the same for all its puzzles, so a few without one do not change the rest.
const MAX_SHARE_UNMEASURED: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Exclusion {
    /// The solver has a wrong answer or a crash, on any data set.
    Faults,
    /// The times that it reported cannot be true.
    WrongTimer,
    /// Its solving cannot be told from its start-up.
    TooShort,
    /// It looked for more or fewer solutions than the other, on puzzles where that matters.
    UnequalWork,
}

impl Exclusion {
    /// What makes a solver's times on one data set meaningless, if anything does.
    pub fn of_times(history: &History, solver: Option<&SolverMeta>) -> Option<Self> {
        let clocks = solver.and_then(|solver| solver.clocks);
        if clocks.is_some_and(|clocks| clocks.disagree()) {
            Some(Self::WrongTimer)
        } else {
            is_too_short(history, solver).then_some(Self::TooShort)
        }
    }
}

fn is_too_short(history: &History, solver: Option<&SolverMeta>) -> bool {
    let has_many_unmeasured = || history.share_unmeasured() > MAX_SHARE_UNMEASURED;
    let (Some(solver), Some(each_ns)) = (solver, history.best_ns()) else {
        return has_many_unmeasured();
    };
    let startup_ns = solver.startup_ns.unwrap_or(0) as f64;
    match solver.timing {
        Timing::Alone if solver.has_startup_in_times() => each_ns < 2.0 * startup_ns,
        // Each puzzle without a time took under half a start-up.
        Timing::Alone => each_ns < startup_ns,
        // Older versions gave every batch a time, however short.
        Timing::Shared if solver.warm_up.is_none() => {
            each_ns * (history.puzzles().min(FILTER_BATCH) as f64) < startup_ns
        }
        Timing::Shared | Timing::Reported => has_many_unmeasured(),
    }
}
