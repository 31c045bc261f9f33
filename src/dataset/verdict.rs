//! What became of one record of a collection.

use crate::grid::{AnyGrid, AnyPuzzle};
use crate::input::Block;
use crate::solver::{Measurement, Status};

/// One record, solved and verified, as a worker holds it.
pub(crate) struct Decided<'a> {
    pub input: &'a str,
    pub block: &'a Block,
    pub index: usize,
    /// Absent if the record is malformed.
    pub grid: Option<&'a AnyGrid>,
    /// Absent if the givens clash, too.
    pub puzzle: Option<&'a AnyPuzzle>,
    pub stored_solution: Option<&'a Result<AnyGrid, String>>,
    pub result: Measurement,
}

impl Decided<'_> {
    pub fn line(&self) -> u64 {
        self.block.line(self.index)
    }

    /// The record as its input has it.
    pub fn text(&self) -> &[u8] {
        self.block.text(self.index)
    }
}

/// What became of one record of a [`Collection`](super::collection::Collection).
#[derive(Clone, Debug)]
pub struct Verdict {
    input: String,
    line: u64,
    text: Vec<u8>,
    grid: Option<AnyGrid>,
    pub(crate) result: Measurement,
}

impl From<&Decided<'_>> for Verdict {
    fn from(record: &Decided<'_>) -> Self {
        Self {
            input: record.input.into(),
            line: record.line(),
            text: record.text().into(),
            grid: record.grid.cloned(),
            result: record.result.clone(),
        }
    }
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
