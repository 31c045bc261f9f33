//! What became of one record.

use crate::grid::AnyGrid;
use crate::solver::{Measurement, Status};

/// What became of one record: its status, its count and its verified solution.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub(super) input: String,
    pub(super) line: u64,
    pub(super) text: Vec<u8>,
    pub(super) grid: Option<AnyGrid>,
    pub(super) result: Measurement,
}

impl Verdict {
    /// The name of the record's input.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The line where the record starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The record as its input has it, with its other fields.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The puzzle, unless the record is malformed.
    pub fn grid(&self) -> Option<&AnyGrid> {
        self.grid.as_ref()
    }

    /// The verdict itself.
    pub fn status(&self) -> Status {
        self.result.status
    }

    /// The first solution, which has been verified.
    pub fn solution(&self) -> Option<&AnyGrid> {
        self.result.trusted_solution()
    }

    /// The solutions that were found. There may be more if [`is_capped`](Self::is_capped).
    pub fn solutions(&self) -> Option<u64> {
        self.result.count.map(|count| count.solutions)
    }

    /// Whether a limit or a budget ended the count.
    pub fn is_capped(&self) -> bool {
        self.result.count.is_some_and(|count| count.capped)
    }

    /// The times that the solver tried a choice while another was still open.
    pub fn guesses(&self) -> Option<u64> {
        self.result.guesses
    }

    /// The reason for a bad status, or else nothing.
    pub fn note(&self) -> &str {
        &self.result.note
    }
}
