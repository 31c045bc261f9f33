//! Each record's first solution, or its status.

use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Context, Job, Solved};
use crate::dataset::totals::Totals;
use crate::dataset::verdict::Verdict;
use crate::error::{Error, Result};
use crate::grid::draw::side_by_side;
use crate::output::file::Output;
use crate::output::{OutputFormat, RecordTexts, Style, TableFile, Target};
use crate::solver::{Measurement, Outcome, Status};
use crate::text::{duration, grouped, printable};
use fearless_simd::{Level, dispatch};

/// A 9x9 solution and its line end.
const LINE_BYTES: usize = 82;

impl Collection {
    /// Passes each record's verdict, with its first solution, to `visit`, in input order.
    pub fn solve(&self, mut visit: impl FnMut(Verdict) + Send) -> Result<Totals> {
        self.run(|job| {
            let result = job.for_each_solved(
                |record, _| record.verdict(),
                |verdict| {
                    visit(verdict);
                    Ok(())
                },
            );
            conclude(job);
            result
        })
    }

    /// Writes a line for each record: its first solution, or else its status. For the format
    /// [`Grids`](OutputFormat::Grids), it draws each puzzle beside its solution, and a table or JSON
    /// gets a row.
    pub fn solve_to(&self, target: &Target) -> Result<Totals> {
        self.run(|job| {
            let target = &self.protecting(target);
            if target.style()?.is_some_and(Style::has_names) {
                return write_rows(job, target);
            }
            let mut out = open_for_solutions(target)?;
            let result = if target.format == Some(OutputFormat::Grids) {
                let solver = self.strategy.name();
                let mut is_first = true;
                job.for_each_solved(
                    |record, _| drawing(record, solver),
                    |text| {
                        // Every drawing starts with the blank line that parts it from the one before.
                        let start = if is_first { 1 } else { 0 };
                        is_first = false;
                        out.write_rows(&text.as_bytes()[start..])
                    },
                )
            } else {
                let lines = |chunk: &mut Chunk| {
                    let text = Vec::with_capacity(chunk.indexes().len() * LINE_BYTES);
                    Ok(chunk.solve(text, Some(push_unique_lines), push_line))
                };
                job.stream(lines, |text| out.write_rows(&text))
            };
            conclude(job);
            out.close(result)
        })
    }
}

fn write_rows(job: &mut Job, target: &Target) -> Result<()> {
    let columns = Solved::COLUMNS.into_iter().chain(["solution"]);
    let TableFile {
        formatter,
        mut file,
    } = TableFile::open(target, columns)?;
    let push = |rows: &mut _, record: &mut Solved, context: &mut Context| {
        remark_on(record, context);
        formatter.push_table_row(rows, |row| {
            record.start_row(row);
            row.grid(record.result.trusted_solution());
        });
    };
    let work = |chunk: &mut Chunk| Ok(chunk.solve(RecordTexts::default(), None, push));
    let result = job.stream(work, |rows| file.write_all(&rows));
    conclude(job);
    file.close(result)
}

/// Opens a target for lines or drawings.
pub(super) fn open_for_solutions(target: &Target) -> Result<Output> {
    match target.format {
        Some(OutputFormat::Lines | OutputFormat::Grids) => {}
        Some(_) => {
            return Err(Error::invalid(
                "these solutions can be written as lines or as grids",
            ));
        }
        None => target.check_extension(&["txt", "sdm"])?,
    }
    target.open()
}

pub(super) fn conclude(job: &mut Job) {
    let counts = job.totals.counts;
    let solved = counts[Status::Unique] + counts[Status::Multiple] + counts[Status::Solved];
    job.totals.failures = counts.total() - solved;
    if counts.total() > 1 {
        job.totals.conclusion.push(counts.to_string());
    }
}

fn push_unique_lines(text: &mut Vec<u8>, outcomes: &[Outcome]) {
    dispatch!(Level::new(), _ => {
        for solution in outcomes.iter().filter_map(|outcome| outcome.first.as_ref()) {
            text.extend_from_slice(&[0; LINE_BYTES]);
            solution.write_line(text.last_chunk_mut().expect("a line was added"));
        }
    });
}

fn push_line(text: &mut Vec<u8>, record: &mut Solved, context: &mut Context) {
    match record.result.trusted_solution() {
        Some(solution) => solution.push_ascii(text),
        None => text.extend_from_slice(record.result.status.name().as_bytes()),
    }
    text.push(b'\n');
    remark_on(record, context);
}

fn remark_on(record: &Solved, context: &mut Context) {
    let Measurement { status, note, .. } = &record.result;
    let note = match status {
        Status::Unique | Status::Solved => return,
        Status::Multiple => "more than one solution; the first found is given",
        _ => note,
    };
    let remarks = &mut context.totals.remarks;
    remarks.push_with(|| record.at.with(&status.with_note(note)));
}

fn drawing(record: &Solved, solver: &str) -> String {
    let result = &record.result;
    let mut text = String::from("\n");
    let is_alone = record.at.block.len() == 1 && record.at.line() == 1;
    if !is_alone {
        text += &format!("{}:{}\n", record.at.input, record.at.line());
    }
    let mut grids = Vec::new();
    if let Some(puzzle) = record.grid {
        grids.push(("Puzzle", puzzle));
    }
    if let Some(solution) = result.trusted_solution() {
        let is_unique = result.status == Status::Unique;
        grids.push((if is_unique { "Solution" } else { "A solution" }, solution));
    }
    text += &side_by_side(&grids, &[]);
    text += &printable(&explained_status(result));
    if let (Some(guesses), Some(time)) = (result.guesses, result.time) {
        let noun = if guesses == 1 { "guess" } else { "guesses" };
        let (guesses, time) = (grouped(guesses), duration(time.ns as f64));
        text += &format!("\n{guesses} {noun}, {time} with {solver}");
    }
    text + "\n"
}

fn explained_status(result: &Measurement) -> String {
    let reason = match (result.status, result.count) {
        (Status::Unique, _) => "exactly one solution",
        (Status::Solved, _) => "no second solution was looked for",
        (Status::Unsolvable, _) => "no solution",
        (Status::Multiple, Some(count)) => {
            let bound = if count.capped { "at least" } else { "exactly" };
            &format!("{bound} {} solutions", grouped(count.solutions))
        }
        _ => &result.note,
    };
    result.status.with_note(reason)
}
