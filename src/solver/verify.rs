//! Turns what a solver says into a result, and checks it.

use super::limits::Limits;
use super::measurement::{Count, Measurement, Time};
use super::outcome::{End, Outcome};
use super::status::Status;
use crate::grid::{AnyGrid, AnyPuzzle};

pub fn status_of<G>(outcome: &Outcome<G>) -> Status {
    match (outcome.end, outcome.solutions) {
        (End::GaveUp, _) => Status::GaveUp,
        (_, 0) => Status::Unsolvable,
        (End::Exhausted, 1) => Status::Unique,
        (End::Limit, 1) => Status::Solved,
        _ => Status::Multiple,
    }
}

/// The outcome of a search within `limits`. Its solution is not yet verified.
#[inline]
pub fn measured<G: Clone + Into<AnyGrid>>(
    outcome: &Outcome<G>,
    time: Option<Time>,
    limits: &Limits,
) -> Measurement {
    let mut result = Measurement {
        status: status_of(outcome),
        count: Some(Count {
            solutions: outcome.solutions,
            capped: outcome.end != End::Exhausted,
        }),
        guesses: Some(outcome.guesses),
        time,
        solution: outcome.first.clone().map(Into::into),
        note: String::new(),
    };
    if result.status == Status::GaveUp {
        let is_out_of_guesses = outcome.guesses >= limits.guesses;
        let budget = if is_out_of_guesses { "guesses" } else { "time" };
        result.note = format!("out of {budget}");
    } else if outcome.solutions > limits.solutions {
        let (count, limit) = (outcome.solutions, limits.solutions);
        result.condemn(format!(
            "counted {count} solutions, past the limit of {limit}"
        ));
    }
    result
}

/// Makes a result `wrong` unless its solution solves `puzzle`.
#[inline]
pub fn verify(result: &mut Measurement, puzzle: &AnyPuzzle) {
    let needs_solution = result.status.is_answer() && result.status != Status::Unsolvable;
    match &result.solution {
        Some(solution) if !solution.solves(puzzle) => {
            let flaw = solution.flaw(puzzle).unwrap_or_default();
            result.condemn(format!("not a solution: {flaw}"));
        }
        None if needs_solution => result.condemn("counted a solution but gave none".into()),
        _ => {}
    }
}
