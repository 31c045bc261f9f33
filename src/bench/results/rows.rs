//! Stored rows, as programs get them.

use super::reader::{RawRow, RowReader, optional};
use super::sample::RowSample;
use crate::error::Result;
use crate::grid::AnyGrid;
use crate::solver::{Status, Timing};
use std::path::Path;
use std::time::Duration;

/// The rows of a results file, read as they are asked for. The first error ends them.
pub struct Rows {
    reader: RowReader,
    has_failed: bool,
}

impl Rows {
    /// Opens the CSV of a benchmark, which may be compressed, and its meta file if there is one.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self {
            reader: RowReader::open(path.as_ref())?,
            has_failed: false,
        })
    }

    /// The files that opening these results may read: the CSV and its meta file.
    pub fn files(path: impl AsRef<Path>) -> Vec<std::path::PathBuf> {
        super::find_meta::files_of(path.as_ref())
    }

    /// Whether the meta file says that the run ended.
    pub fn is_finished(&self) -> bool {
        self.reader.meta().is_some_and(|meta| meta.finished)
    }

    /// Whether the meta file says that the run ended, with as many rows as were read so far.
    pub fn is_complete(&self) -> bool {
        self.reader.is_complete()
    }

    fn next_row(&mut self) -> Result<Option<Row>> {
        let row = self.reader.next_row()?.map(Row::new).transpose();
        row.map_err(|cause| self.reader.damaged(&cause))
    }
}

impl Iterator for Rows {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let row = self.next_row();
        self.has_failed = row.is_err();
        row.transpose()
    }
}

/// One solver's result on one record in one round.
#[derive(Clone, Debug)]
pub struct Row {
    dataset: String,
    line: u64,
    puzzle: Option<AnyGrid>,
    solver: String,
    round: u32,
    sample: RowSample,
    solutions: Option<u64>,
    capped: bool,
    solution: Option<AnyGrid>,
    note: String,
}

impl Row {
    fn new(raw: RawRow) -> Result<Self, String> {
        // Spreadsheets and pandas write booleans in their own letter case.
        let capped = optional("capped", &raw.capped.to_ascii_lowercase())?;
        let solution = raw.solution_grid()?;
        Ok(Self {
            dataset: raw.dataset.into(),
            line: raw.line,
            puzzle: raw.puzzle,
            solver: raw.solver.into(),
            round: raw.round,
            sample: raw.sample,
            solutions: raw.solutions,
            capped: capped.unwrap_or(false),
            solution,
            note: raw.note.into(),
        })
    }

    /// The name of the input.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The line of the input where the record starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The grid as it was solved, unless the record is malformed.
    pub fn puzzle(&self) -> Option<&AnyGrid> {
        self.puzzle.as_ref()
    }

    /// The name of the solver.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.sample.status
    }

    /// The solutions that were found. There may be more if [`is_capped`](Self::is_capped).
    pub fn solutions(&self) -> Option<u64> {
        self.solutions
    }

    /// Whether a limit or a budget ended the count.
    pub fn is_capped(&self) -> bool {
        self.capped
    }

    /// The guesses, if the solver counts them.
    pub fn guesses(&self) -> Option<u64> {
        self.sample.guesses
    }

    /// The time inside the solver.
    pub fn time(&self) -> Option<Duration> {
        self.sample.time.map(|time| Duration::from_nanos(time.ns))
    }

    /// How that time was taken.
    pub fn timing(&self) -> Option<Timing> {
        self.sample.time.map(|time| time.timing)
    }

    /// The first solution as the solver gave it: in a `wrong` row it may be none.
    pub fn solution(&self) -> Option<&AnyGrid> {
        self.solution.as_ref()
    }

    /// The reason for a bad status, or else nothing.
    pub fn note(&self) -> &str {
        &self.note
    }
}
