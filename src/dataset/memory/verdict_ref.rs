//! One puzzle's verdict, count and solution, lent to a visitor.

use crate::grid::AnyGrid;
use crate::solver::verify::status_of;
use crate::solver::{Measurement, Outcome, Status};

/// What became of one of the puzzles [`InMemory`](crate::InMemory).
#[derive(Clone, Copy, Debug)]
pub struct VerdictRef<'a>(VerdictSource<'a>);

#[derive(Clone, Copy, Debug)]
enum VerdictSource<'a> {
    /// A finished search of a 9x9 puzzle, whose solution is verified. A `Measurement` of it would
    /// cost a good part of the search.
    Usual(&'a Outcome),
    Other(&'a Measurement),
}

impl<'a> VerdictRef<'a> {
    pub(super) fn of_verified(outcome: &'a Outcome) -> Self {
        Self(VerdictSource::Usual(outcome))
    }

    pub(super) fn of_result(result: &'a Measurement) -> Self {
        Self(VerdictSource::Other(result))
    }

    /// The verdict.
    #[inline]
    pub fn status(self) -> Status {
        match self.0 {
            VerdictSource::Usual(outcome) => status_of(outcome),
            VerdictSource::Other(result) => result.status,
        }
    }

    /// The solutions that were found within the limits. A malformed record has no count, and a
    /// conflict has 0.
    #[inline]
    pub fn solutions(self) -> Option<u64> {
        match self.0 {
            VerdictSource::Usual(outcome) => Some(outcome.solutions),
            VerdictSource::Other(result) => result.count.map(|count| count.solutions),
        }
    }

    /// The first solution, which has been verified.
    #[inline]
    pub fn solution(self) -> Option<AnyGrid> {
        match self.0 {
            VerdictSource::Usual(outcome) => outcome.first.map(AnyGrid::from),
            VerdictSource::Other(result) => result.trusted_solution().cloned(),
        }
    }

    /// The digits of that solution in row order, without a copy.
    #[inline]
    pub fn digits(self) -> Option<&'a [u8]> {
        match self.0 {
            VerdictSource::Usual(outcome) => outcome.first.as_ref().map(|grid| &grid.digits()[..]),
            VerdictSource::Other(result) => result.trusted_solution().map(AnyGrid::digits),
        }
    }

    /// The reason for a bad status, or else nothing.
    #[inline]
    pub fn note(self) -> &'a str {
        match self.0 {
            VerdictSource::Usual(_) => "",
            VerdictSource::Other(result) => &result.note,
        }
    }
}
