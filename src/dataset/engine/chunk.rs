//! A worker's share of a job: some records to read, or to solve and verify.

use super::admit::{Admitted, AdmittedRecord};
use crate::dataset::totals::Totals;
use crate::dataset::verdict::Verdict;
use crate::error::Result;
use crate::grid::{AnyGrid, AnyPuzzle, Puzzle};
use crate::input::{Block, Decoded};
use crate::output::TableRow;
use crate::parallel::Task;
use crate::solver::worker::{BatchResults, Worker};
use crate::solver::{Limits, Measurement, Outcome, Status};
use crate::text::located;
use std::ops::Range;

/// Where a record is.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    pub input: &'a str,
    pub block: &'a Block,
    pub index: usize,
}

impl<'a> Location<'a> {
    pub fn line(self) -> u64 {
        self.block.line(self.index)
    }

    /// The record as its input has it.
    pub fn text(self) -> &'a [u8] {
        self.block.text(self.index)
    }

    /// `input:line: what`, safe to print.
    pub fn with(self, what: &str) -> String {
        located(self.input, self.line(), what)
    }

    pub fn verdict(self, grid: Option<&AnyGrid>, result: Measurement) -> Verdict {
        Verdict {
            input: self.input.into(),
            line: self.line(),
            text: self.text().into(),
            grid: grid.cloned(),
            result,
        }
    }
}

/// One record with its verified result.
pub struct Solved<'a> {
    pub at: Location<'a>,
    /// Absent if the record is malformed.
    pub grid: Option<&'a AnyGrid>,
    /// Absent if the givens clash, too.
    pub puzzle: Option<&'a AnyPuzzle>,
    pub stored_solution: Option<&'a Result<AnyGrid, String>>,
    /// A job may change it, and it is counted as the job leaves it.
    pub result: Measurement,
}

impl Solved<'_> {
    pub fn verdict(&self) -> Verdict {
        self.at.verdict(self.grid, self.result.clone())
    }

    /// The columns that the rows of all jobs start with.
    pub const COLUMNS: [&'static str; 4] = ["dataset", "line", "puzzle", "status"];

    /// Writes the fields of [`COLUMNS`](Self::COLUMNS).
    pub fn start_row(&self, row: &mut TableRow) {
        row.text(self.at.input).count(self.at.line());
        row.grid(self.grid).word(self.result.status.name());
    }
}

/// What a job has at hand for each record.
pub struct Context<'a> {
    pub worker: &'a mut Worker,
    pub limits: &'a Limits,
    /// Of this chunk.
    pub totals: Totals,
}

impl Context<'_> {
    pub fn remark(&mut self, at: Location, what: &str) {
        self.totals.remarks.push_with(|| at.with(what));
    }

    /// Notes that a record could not be given something that was asked for.
    pub fn fail(&mut self, at: Location, what: &str) {
        self.totals.failures += 1;
        self.remark(at, what);
    }

    /// Whether a grid has one solution, several or none.
    pub fn solve(&mut self, grid: &AnyGrid) -> Measurement {
        self.worker
            .solve_grid(grid, &self.limits.clone().solutions(2))
    }
}

/// A thread's memory for one chunk after another.
#[derive(Default)]
pub(super) struct Buffers {
    records: Admitted,
    bare_lines: Vec<Puzzle>,
    results: BatchResults,
}

/// Takes the usual records, many at once: 9x9 puzzles with one solution, and none stored.
pub type Shortcut<T> = fn(&mut T, &[Outcome]);

/// Records that follow each other in one block.
pub struct Chunk<'a, 't> {
    /// That of the record that the task calls 0.
    pub(super) first: Location<'a>,
    pub(super) task: &'a mut Task<'t>,
    pub(super) buffers: &'a mut Buffers,
    pub context: Context<'a>,
}

impl<'a> Chunk<'a, '_> {
    pub fn block(&self) -> &'a Block {
        self.first.block
    }

    /// Their places in the block.
    pub fn indexes(&self) -> Range<usize> {
        let items = self.task.items();
        self.first.index + items.start..self.first.index + items.end
    }

    /// Passes on each record, or why it is malformed, which has been remarked on.
    pub fn read(
        &mut self,
        mut visit: impl FnMut(Location<'a>, Result<&Decoded, &str>, &mut Context) -> Result<()>,
    ) -> Result<()> {
        for index in self.indexes() {
            let at = Location {
                index,
                ..self.first
            };
            let decoded = at.block.decode(index);
            self.context.totals.read += 1;
            if let Err(cause) = &decoded {
                self.context.totals.malformed += 1;
                self.context.remark(at, &Status::Malformed.with_note(cause));
            }
            visit(
                at,
                decoded.as_ref().map_err(String::as_str),
                &mut self.context,
            )?;
            if self.task.stops_after(index - self.first.index) {
                break;
            }
        }
        Ok(())
    }

    /// Solves the records as a batch, and passes on each that the shortcut does not take.
    pub fn solve<T>(
        &mut self,
        mut out: T,
        shortcut: Option<Shortcut<T>>,
        mut visit: impl FnMut(&mut T, &mut Solved, &mut Context),
    ) -> T {
        let (first, indexes) = (self.first, self.indexes());
        let (
            Buffers {
                records,
                bare_lines,
                results,
            },
            context,
        ) = (&mut *self.buffers, &mut self.context);
        // Bare lines are admitted only if they turn out to be unusual, which spares two copies.
        let are_bare = shortcut.is_some() && first.block.decode_bare(indexes.clone(), bare_lines);
        self.task.renew(if are_bare {
            context
                .worker
                .solve_nines(bare_lines, context.limits, results)
        } else {
            records.read(first.block, indexes.clone());
            context
                .worker
                .solve_batch(&records.puzzles, context.limits, results)
        });

        let shortcut = shortcut.filter(|_| are_bare || !first.block.expects_solutions);
        let mut index = indexes.start;
        let mut place = 0;
        while index < indexes.end {
            if let Some(shortcut) = shortcut {
                let usual = if are_bare {
                    indexes.end - index
                } else {
                    records.plain_run(index)
                };
                let uniques = results.uniques(place..place + usual);
                shortcut(&mut out, uniques);
                context.totals.counts[Status::Unique] += uniques.len() as u64;
                index += uniques.len();
                place += uniques.len();
                if index == indexes.end {
                    break;
                }
            }
            if are_bare {
                records.read(first.block, index..index + 1);
            }
            let record = records
                .entries(index..index + 1)
                .next()
                .expect("it was read");
            let at = Location { index, ..first };
            let mut solved = solved(at, records, &record, |puzzle| {
                context
                    .worker
                    .result(results, place, puzzle, context.limits)
            });
            visit(&mut out, &mut solved, context);
            context.totals.counts[solved.result.status] += 1;
            if self.task.stops_after(index - first.index) {
                break;
            }
            index += 1;
            if record.puzzle.is_ok() {
                place += 1;
            }
        }
        context.totals.read = context.totals.counts.total();
        context.totals.malformed = context.totals.counts[Status::Malformed];
        out
    }
}

/// `solve` is called only if the record is a puzzle.
#[inline]
fn solved<'a>(
    at: Location<'a>,
    records: &'a Admitted,
    record: &AdmittedRecord<'a>,
    solve: impl FnOnce(&AnyPuzzle) -> Measurement,
) -> Solved<'a> {
    let puzzle = record.puzzle.map(|place| &records.puzzles[place]);
    let (grid, result) = match puzzle {
        Ok(puzzle) => (Some(&**puzzle), solve(puzzle)),
        Err(refusal) => (refusal.grid.as_ref(), refusal.result.clone()),
    };
    Solved {
        at,
        grid,
        puzzle: puzzle.ok(),
        stored_solution: record.stored_solution,
        result,
    }
}
