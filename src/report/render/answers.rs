//! Answers, and what is wrong with them, in words.

use crate::bench::results::history::Answer;
use crate::report::analysis::{Cause, Problem, ProblemKind};
use crate::solver::Status;

/// `unique`, or `multiple (3)`.
pub fn answer(answer: Answer) -> String {
    if answer.status == Status::Multiple {
        format!("multiple ({})", answer.solutions)
    } else {
        answer.status.to_string()
    }
}

/// An answer that is known to differ from `first`. If they read alike, their solutions differ.
pub fn differing_answer(second: Answer, first: Answer) -> String {
    let words = answer(second);
    if words == answer(first) {
        "another solution".into()
    } else {
        words
    }
}

pub fn problem_kind(kind: ProblemKind) -> &'static str {
    match kind {
        ProblemKind::Wrong => "wrong",
        ProblemKind::Crashed => "crashed",
        ProblemKind::Disagreement => "disagreement",
    }
}

impl Problem {
    /// What is wrong, in words.
    pub fn note(&self) -> String {
        match &self.cause {
            Cause::Noted(note) => note.clone(),
            Cause::Disagreement {
                answer: own,
                other_solver,
                other_answer,
            } => format!(
                "it says {}, but {other_solver} says {}",
                answer(*own),
                differing_answer(*other_answer, *own)
            ),
        }
    }
}
