//! The columns of a results file, and how a row is written.

use super::meta::RunOptions;
use super::row_writer::{EscapedField, RowWriter};
use crate::grid::AnyGrid;
use crate::output::csv;
use crate::solver::{Count, Measurement, Status};

pub const COLUMNS: [&str; 14] = [
    "dataset",
    "line",
    "puzzle",
    "clues",
    "solver",
    "round",
    "status",
    "solutions",
    "capped",
    "guesses",
    "time_ns",
    "timing",
    "solution",
    "note",
];

/// Follows the others in a run whose box is not the usual one for its size.
pub const BOX_COLUMN: &str = "box";

impl RunOptions {
    /// The first line of the rows of a run with these options.
    pub fn header(&self) -> Vec<u8> {
        let mut columns = COLUMNS.to_vec();
        columns.extend(self.unusual_box.map(|_| BOX_COLUMN));
        csv::header(&columns)
    }
}

/// The record that a row is about.
#[derive(Clone, Copy)]
pub struct RowKey<'a> {
    pub dataset: &'a EscapedField,
    pub line: u64,
    pub puzzle: Option<&'a AnyGrid>,
}

impl RowKey<'_> {
    /// Appends a whole row of a benchmark that has these options.
    #[inline]
    pub fn push_row(
        self,
        out: &mut Vec<u8>,
        options: &RunOptions,
        solver: &EscapedField,
        round: u32,
        result: &Measurement,
    ) {
        let row = RowWriter::new(out)
            .field(self.dataset)
            .number(self.line)
            .plain(|out| push_grid(out, self.puzzle))
            .number(self.puzzle.map(|grid| grid.clues() as u64))
            .field(solver)
            .number(u64::from(round));
        let mut row = push_verdict(row, result)
            .number(result.guesses)
            .number(result.time.map(|time| time.ns))
            .word(result.time.map_or("", |time| time.timing.name()))
            .plain(|out| push_grid(out, result.solution.as_ref()))
            .text(&result.note);
        if options.unusual_box.is_some() {
            let shape = self.puzzle.map(|grid| grid.shape().to_string());
            row = row.word(&shape.unwrap_or_default());
        }
        row.end();
    }
}

/// The status, the solutions and whether they are capped.
#[inline(always)]
fn push_verdict<'a>(row: RowWriter<'a>, result: &Measurement) -> RowWriter<'a> {
    let capped = match result.count {
        // Most rows are this one, and a copy of known length needs no call.
        Some(Count {
            solutions: 1,
            capped: false,
        }) if result.status == Status::Unique => {
            return row.word("unique,1,false");
        }
        Some(count) if count.capped => "true",
        Some(_) => "false",
        None => "",
    };
    row.word(result.status.name())
        .number(result.count.map(|count| count.solutions))
        .word(capped)
}

#[inline]
fn push_grid(out: &mut Vec<u8>, grid: Option<&AnyGrid>) {
    if let Some(grid) = grid {
        grid.push_ascii(out);
    }
}
