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

/// A solver's further causes all count as one.
const CAUSES_OF_A_SOLVER: usize = 4;

#[derive(Default)]
pub struct ProblemList {
    pub first: FirstFew<Problem, PROBLEMS_LISTED>,
    pub groups: Vec<ProblemGroup>,
}

/// The problems of one solver that have one cause.
#[derive(Clone, Debug, Serialize)]
pub struct ProblemGroup {
    pub rows: u64,
    /// The first of them.
    pub example: Problem,
    /// `None` for the group of all a solver's further causes.
    #[serde(skip)]
    pub cause: Option<String>,
}

impl ProblemList {
    pub fn push(&mut self, problem: Problem) {
        let mut cause = Some(problem.cause());
        let is_own = |group: &ProblemGroup| group.example.solver == problem.solver;
        let own = || self.groups.iter().filter(|it| is_own(it));
        if own().count() >= CAUSES_OF_A_SOLVER && own().all(|it| it.cause != cause) {
            cause = None;
        }
        match self
            .groups
            .iter_mut()
            .find(|it| is_own(it) && it.cause == cause)
        {
            Some(group) => group.rows += 1,
            None => self.groups.push(ProblemGroup {
                rows: 1,
                example: problem.clone(),
                cause,
            }),
        }
        self.first.push_with(|| problem);
    }
}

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

    /// Its note without what differs from puzzle to puzzle: numbers, cells, and what is quoted.
    fn cause(&self) -> String {
        let note = self
            .note
            .rsplit("on every puzzle: ")
            .next()
            .unwrap_or_default();
        let end = if self.kind == "wrong" {
            note.find([':', '\''])
        } else {
            note.find('\'')
        };
        let words = note[..end.unwrap_or(note.len())].split_whitespace();
        let words = words.filter(|word| !word.contains(|it: char| it.is_ascii_digit()));
        [self.kind]
            .into_iter()
            .chain(words)
            .collect::<Vec<_>>()
            .join(" ")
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
            problems.push(Problem::disagreement(one, other, pair));
        }
    }
}
