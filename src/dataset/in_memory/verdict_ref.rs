//! One puzzle's verdict, count and solution, lent to a visitor.

use crate::grid::AnyGrid;
use crate::solver::verify::status_of;
use crate::solver::{Measurement, Outcome, Status};

/// What became of one of the puzzles [`InMemory`](super::InMemory).
#[derive(Clone, Copy, Debug)]
pub struct VerdictRef<'a>(Found<'a>);

#[derive(Clone, Copy, Debug)]
enum Found<'a> {
    /// A finished search of a 9x9 puzzle, whose solution is verified. A `Measurement` of it would
    /// cost a good part of the search.
    Usual(&'a Outcome),
    Other(&'a Measurement),
}

impl<'a> VerdictRef<'a> {
    pub(super) fn of_verified(outcome: &'a Outcome) -> Self {
        Self(Found::Usual(outcome))
    }

    pub(super) fn of_result(result: &'a Measurement) -> Self {
        Self(Found::Other(result))
    }

    /// The verdict.
    #[inline]
    pub fn status(self) -> Status {
        match self.0 {
            Found::Usual(outcome) => status_of(outcome),
            Found::Other(result) => result.status,
        }
    }

    /// The solutions that were found within the limits. A malformed record has no count, and a
    /// conflict has 0.
    #[inline]
    pub fn solutions(self) -> Option<u64> {
        match self.0 {
            Found::Usual(outcome) => Some(outcome.solutions),
            Found::Other(result) => result.count.map(|count| count.solutions),
        }
    }

    /// The first solution, which has been verified.
    #[inline]
    pub fn solution(self) -> Option<AnyGrid> {
        match self.0 {
            Found::Usual(outcome) => outcome.first.map(AnyGrid::from),
            Found::Other(result) => result.trusted_solution().cloned(),
        }
    }

    /// The digits of that solution in row order, without a copy.
    #[inline]
    pub fn digits(self) -> Option<&'a [u8]> {
        match self.0 {
            Found::Usual(outcome) => outcome.first.as_ref().map(|grid| &grid.digits()[..]),
            Found::Other(result) => result.trusted_solution().map(AnyGrid::digits),
        }
    }

    /// The reason for a bad status, or else nothing.
    #[inline]
    pub fn note(self) -> &'a str {
        match self.0 {
            Found::Usual(_) => "",
            Found::Other(result) => &result.note,
        }
    }
}
