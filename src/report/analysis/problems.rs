//! Wrong answers, crashes, and answers on which solvers disagree.

use super::load::Loaded;
use super::series::Series;
use crate::bench::results::RawRow;
use crate::bench::results::history::{Answer, Pair};
use crate::first_few::FirstFew;
use crate::grid::AnyGrid;
use crate::solver::Status;
use crate::text::printable;

const PROBLEMS_LISTED: usize = 1000;

pub type Problems = FirstFew<Problem, PROBLEMS_LISTED>;

/// What is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The run found the answer to be wrong.
    Wrong,
    /// The solver crashed on the puzzle.
    Crashed,
    /// Another solver's answer is different, and both cannot be right.
    Disagreement,
}

/// An answer that cannot be trusted.
#[derive(Clone, Debug)]
pub struct Problem {
    dataset: String,
    line: u64,
    solver: String,
    kind: ProblemKind,
    puzzle: Option<AnyGrid>,
    pub(crate) cause: Cause,
}

#[derive(Clone, Debug)]
pub enum Cause {
    /// What the run wrote in the row.
    Noted(String),
    Disagreement {
        answer: Answer,
        other_solver: String,
        other_answer: Answer,
    },
}

impl Problem {
    /// The data set that has the puzzle.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The puzzle's line in its input.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The solver that gave the answer. Of two that disagree, it is the one that was loaded later.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// What is wrong.
    pub fn kind(&self) -> ProblemKind {
        self.kind
    }

    /// The puzzle, if it was kept. That of a disagreement is not.
    pub fn puzzle(&self) -> Option<&AnyGrid> {
        self.puzzle.as_ref()
    }

    /// The problem of a row that is wrong or crashed.
    pub(super) fn fault(row: &RawRow) -> Self {
        let kind = if row.sample.status == Status::Crashed {
            ProblemKind::Crashed
        } else {
            ProblemKind::Wrong
        };
        Self {
            dataset: printable(row.dataset),
            line: row.line,
            solver: printable(row.solver),
            kind,
            puzzle: row.puzzle.clone(),
            cause: Cause::Noted(printable(row.note)),
        }
    }

    fn disagreement(one: &Series, other: &Series, pair: Pair<'_>) -> Self {
        Self {
            dataset: one.dataset.clone(),
            line: pair.one.line(),
            solver: one.solver.clone(),
            kind: ProblemKind::Disagreement,
            puzzle: None,
            cause: Cause::Disagreement {
                answer: pair.one.answer(),
                other_solver: other.solver.clone(),
                other_answer: pair.other.answer(),
            },
        }
    }
}

/// A run has compared its own solvers with each other, but not with those of other files.
pub fn add_disagreements(loaded: &mut Loaded) {
    let mut problems = std::mem::take(&mut loaded.problems);
    for one in loaded.series() {
        let on_its_dataset = loaded.series_on(&one.dataset).into_iter();
        for earlier in on_its_dataset.take_while(|other| !std::ptr::eq(*other, one)) {
            add_disagreements_between(one, earlier, &mut problems);
        }
    }
    loaded.problems = problems;
}

fn add_disagreements_between(one: &Series, other: &Series, problems: &mut Problems) {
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
