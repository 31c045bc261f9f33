//! The conclusion of a report: which solver is the fastest, if any.

use super::ranking::{Lead, RankedSolver, Ranker};
use crate::bench::results::Figure;
use crate::report::load::exclusion::Exclusion;
use crate::report::stats::bound::Bound;

/// A conclusion displays as the sentences that open the report.
#[derive(Clone, Debug)]
pub struct Conclusion {
    pub kind: ConclusionKind,
    /// The data sets that it is about.
    pub datasets: Vec<String>,
    pub unranked: Vec<Unranked>,
    /// Whether it compares solvers that were measured under different conditions.
    pub is_unfair: bool,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Unranked {
    pub solver: String,
    pub reason: Exclusion,
}

#[derive(Clone, Debug)]
pub enum ConclusionKind {
    Fastest {
        solver: String,
        /// Its speed-up over the second solver, and over the last if there are more.
        speed_ups: Vec<SpeedUp>,
    },
    TooCloseToCall {
        first: String,
        second: String,
    },
    Undecided {
        first: String,
        second: String,
        reason: UndecidedReason,
    },
    OneSolver {
        solver: String,
        typical_ns: Figure,
    },
    Excluded,
    NoSharedPuzzles,
}

/// Why two solvers cannot be told apart, whatever their times.
#[derive(Clone, Copy, Debug)]
pub enum UndecidedReason {
    GaveUps,
    TooFewTimes,
    NoSharedPuzzles,
}

impl UndecidedReason {
    fn between(ranker: &Ranker<'_>, first: &RankedSolver, second: &RankedSolver) -> Self {
        match ranker.compare(&second.solver, &first.solver) {
            Some(comparison) if comparison.bound() == Bound::Exact => Self::TooFewTimes,
            Some(_) => Self::GaveUps,
            None => Self::NoSharedPuzzles,
        }
    }
}

/// How many times as fast the fastest solver is as another.
#[derive(Clone, Debug)]
pub struct SpeedUp {
    pub over: String,
    pub times: Figure,
}

impl Conclusion {
    pub fn new(
        ranker: &Ranker<'_>,
        ranking: &[RankedSolver],
        unranked: Vec<Unranked>,
        mixes_conditions: bool,
    ) -> Self {
        Self {
            kind: kind(ranker, ranking, &unranked),
            datasets: ranker.datasets.clone(),
            unranked,
            is_unfair: mixes_conditions && ranking.len() > 1,
        }
    }
}

fn kind(ranker: &Ranker<'_>, ranking: &[RankedSolver], unranked: &[Unranked]) -> ConclusionKind {
    match ranking {
        [] if !unranked.is_empty() => ConclusionKind::Excluded,
        [] => ConclusionKind::NoSharedPuzzles,
        [only] => ConclusionKind::OneSolver {
            solver: only.solver.clone(),
            typical_ns: ranker.typical_ns(&only.solver),
        },
        [first, second, rest @ ..] => match first.lead {
            Some(Lead::Clear) => {
                let mut beaten = vec![second];
                if let Some(last) = rest.last() {
                    beaten.push(last);
                }
                fastest(ranker, first, &beaten)
            }
            Some(Lead::TooCloseToCall) => ConclusionKind::TooCloseToCall {
                first: first.solver.clone(),
                second: second.solver.clone(),
            },
            Some(Lead::Unknown) | None => ConclusionKind::Undecided {
                reason: UndecidedReason::between(ranker, first, second),
                first: first.solver.clone(),
                second: second.solver.clone(),
            },
        },
    }
}

fn fastest(ranker: &Ranker<'_>, winner: &RankedSolver, beaten: &[&RankedSolver]) -> ConclusionKind {
    let mut speed_ups = Vec::new();
    for rank in beaten {
        if let Some(comparison) = ranker.compare(&rank.solver, &winner.solver) {
            speed_ups.push(SpeedUp {
                over: rank.solver.clone(),
                times: Figure {
                    value: comparison.ratio(),
                    bound: comparison.bound() == Bound::AtLeast,
                },
            });
        }
    }
    ConclusionKind::Fastest {
        solver: winner.solver.clone(),
        speed_ups,
    }
}
