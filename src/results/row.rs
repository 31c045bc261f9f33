//! The columns of a results file, and how a row is written.

use super::Measurement;
use crate::puzzle::AnyGrid;
use crate::support::csv::{Field, RowWriter};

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

/// The record that a row is about. Every CSV of results starts with these three columns.
#[derive(Clone, Copy)]
pub struct RowKey<'a> {
    pub dataset: &'a Field,
    pub line: u64,
    pub puzzle: Option<&'a AnyGrid>,
}

impl RowKey<'_> {
    #[inline(always)]
    pub fn start_row(self, out: &mut Vec<u8>) -> RowWriter<'_> {
        RowWriter::new(out)
            .field(self.dataset)
            .number(self.line)
            .plain(|out| push_grid(out, self.puzzle))
    }

    /// Appends a whole row of a benchmark.
    #[inline]
    pub fn push_row(self, out: &mut Vec<u8>, solver: &Field, round: u32, result: &Measurement) {
        let capped = match result.count {
            Some(count) if count.capped => "true",
            Some(_) => "false",
            None => "",
        };
        self.start_row(out)
            .number(self.puzzle.map(|grid| grid.clues() as u64))
            .field(solver)
            .number(u64::from(round))
            .word(result.status.name())
            .number(result.count.map(|count| count.solutions))
            .word(capped)
            .number(result.guesses)
            .number(result.time.map(|time| time.ns))
            .word(result.time.map_or("", |time| time.timing.name()))
            .plain(|out| push_grid(out, result.solution.as_ref()))
            .text(&result.note)
            .end();
    }
}

#[inline]
fn push_grid(out: &mut Vec<u8>, grid: Option<&AnyGrid>) {
    if let Some(grid) = grid {
        grid.push_ascii(out);
    }
}
