//! What a ranking comes to.

use super::comparison::Bound;
use super::exclusion::Exclusion;
use super::ranking::{Contest, Lead, Rank};
use crate::bench::results::Figure;

/// What a report comes to. It displays as the sentences that open the report.
#[derive(Clone, Debug)]
pub struct Conclusion {
    pub(crate) finding: Finding,
    /// The data sets that the finding is about.
    pub(crate) datasets: Vec<String>,
    pub(crate) unranked: Vec<Unranked>,
    /// Whether it compares solvers that were measured under different conditions.
    pub(crate) is_unfair: bool,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Unranked {
    pub solver: String,
    pub reason: Exclusion,
}

/// The kinds of [`Conclusion`]. The solvers that they speak of head the
/// [ranking](super::Report::ranking).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConclusionKind {
    /// The first solver is the fastest, beyond noise.
    Fastest,
    /// Noise could put the first two solvers in either order.
    TooCloseToCall,
    /// The rows cannot tell which of the first two is faster, as when one gave up on some puzzles,
    /// or there is one puzzle in one round.
    Undecided,
    /// Only one solver is ranked.
    OneSolver,
    /// No solver is ranked: none has times that count, or they share no puzzle.
    Unranked,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Fastest {
        solver: String,
        /// Over the second solver, and over the last if there are more.
        advantages: Vec<Advantage>,
    },
    TooCloseToCall {
        first: String,
        second: String,
    },
    Undecided {
        first: String,
        second: String,
        obstacle: Obstacle,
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
pub enum Obstacle {
    GaveUps,
    TooFewTimes,
    NoSharedPuzzles,
}

impl Obstacle {
    fn between(contest: &Contest<'_>, first: &Rank, second: &Rank) -> Self {
        match contest.compare(second.solver(), first.solver()) {
            Some(comparison) if comparison.bound() == Bound::Exact => Self::TooFewTimes,
            Some(_) => Self::GaveUps,
            None => Self::NoSharedPuzzles,
        }
    }
}

/// How many times as fast the fastest solver is as another.
#[derive(Clone, Debug)]
pub struct Advantage {
    pub over: String,
    pub times: Figure,
}

impl Conclusion {
    /// What was found, for a program to act on.
    pub fn kind(&self) -> ConclusionKind {
        match self.finding {
            Finding::Fastest { .. } => ConclusionKind::Fastest,
            Finding::TooCloseToCall { .. } => ConclusionKind::TooCloseToCall,
            Finding::Undecided { .. } => ConclusionKind::Undecided,
            Finding::OneSolver { .. } => ConclusionKind::OneSolver,
            Finding::Excluded | Finding::NoSharedPuzzles => ConclusionKind::Unranked,
        }
    }

    pub(super) fn new(
        contest: &Contest<'_>,
        ranking: &[Rank],
        unranked: Vec<Unranked>,
        mixes_conditions: bool,
    ) -> Self {
        Self {
            finding: finding(contest, ranking, &unranked),
            datasets: contest.datasets.clone(),
            unranked,
            is_unfair: mixes_conditions && ranking.len() > 1,
        }
    }
}

fn finding(contest: &Contest<'_>, ranking: &[Rank], unranked: &[Unranked]) -> Finding {
    match ranking {
        [] if !unranked.is_empty() => Finding::Excluded,
        [] => Finding::NoSharedPuzzles,
        [only] => Finding::OneSolver {
            solver: only.solver().into(),
            typical_ns: contest.typical_ns(only.solver()),
        },
        [first, second, rest @ ..] => match first.lead() {
            Some(Lead::Clear) => {
                let mut beaten = vec![second];
                if let Some(last) = rest.last() {
                    beaten.push(last);
                }
                fastest(contest, first, &beaten)
            }
            Some(Lead::TooCloseToCall) => Finding::TooCloseToCall {
                first: first.solver().into(),
                second: second.solver().into(),
            },
            Some(Lead::Unknown) | None => Finding::Undecided {
                obstacle: Obstacle::between(contest, first, second),
                first: first.solver().into(),
                second: second.solver().into(),
            },
        },
    }
}

fn fastest(contest: &Contest<'_>, winner: &Rank, beaten: &[&Rank]) -> Finding {
    let mut advantages = Vec::new();
    for rank in beaten {
        if let Some(comparison) = contest.compare(rank.solver(), winner.solver()) {
            advantages.push(Advantage {
                over: rank.solver().into(),
                times: Figure {
                    value: comparison.ratio(),
                    bound: comparison.bound() == Bound::AtLeast,
                },
            });
        }
    }
    Finding::Fastest {
        solver: winner.solver().into(),
        advantages,
    }
}
