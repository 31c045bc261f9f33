//! Wrong answers, crashes, and answers on which solvers disagree.

use super::answers::{describe, describe_differing};
use super::series::Series;
use crate::bench::results::RawRow;
use crate::bench::results::history::PairedRounds;
use crate::first_few::FirstFew;
use crate::grid::AnyGrid;
use crate::text::printable;
use serde::Serialize;

const PROBLEMS_LISTED: usize = 1000;

pub type ProblemList = FirstFew<Problem, PROBLEMS_LISTED>;

/// An answer that cannot be trusted.
#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    pub dataset: String,
    pub line: u64,
    /// Of two solvers that disagree, this is the one that was loaded later.
    pub solver: String,
    /// `wrong`, `crashed` or `disagreement`.
    pub kind: &'static str,
    /// The puzzle of a disagreement is not kept.
    pub puzzle: Option<AnyGrid>,
    pub note: String,
}

impl Problem {
    /// The problem of a row that is wrong or crashed.
    pub fn fault(row: &RawRow) -> Self {
        Self {
            dataset: printable(row.dataset),
            line: row.line,
            solver: printable(row.solver),
            kind: row.sample.status.name(),
            puzzle: row.puzzle.clone(),
            note: printable(row.note),
        }
    }

    fn disagreement(one: &Series, other: &Series, pair: PairedRounds<'_>) -> Self {
        let answer = describe(pair.one.answer());
        let other_answer = describe_differing(pair.other.answer(), pair.one.answer());
        Self {
            dataset: one.dataset.clone(),
            line: pair.one.line(),
            solver: one.solver.clone(),
            kind: "disagreement",
            puzzle: None,
            note: format!("it says {answer}, but {} says {other_answer}", other.solver),
        }
    }
}

/// Adds the puzzles on which two solvers cannot both be right.
pub fn add_disagreements(one: &Series, other: &Series, problems: &mut ProblemList) {
    // Only under one limit must two counts be equal.
    let same_limit = one.limit.is_some() && one.limit == other.limit;
    for pair in one.beside(other) {
        let counts_differ =
            pair.both_answered() && pair.one.answer().solutions != pair.other.answer().solutions;
        if pair.is_contradiction() || (same_limit && counts_differ) {
            problems.push_with(|| Problem::disagreement(one, other, pair));
        }
    }
}
