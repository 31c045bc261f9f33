//! A solver's answer as text, for problems and changed answers.

use crate::bench::results::history::ClaimedCount;
use crate::solver::Status;

/// `unique`, or `multiple (3)`.
pub fn describe(answer: ClaimedCount) -> String {
    if answer.status == Status::Multiple {
        format!("multiple ({})", answer.solutions)
    } else {
        answer.status.to_string()
    }
}

/// Describes an answer that differs from `first`. If they read alike, their solutions differ.
pub fn describe_differing(second: ClaimedCount, first: ClaimedCount) -> String {
    let words = describe(second);
    if words == describe(first) {
        "another solution".into()
    } else {
        words
    }
}
