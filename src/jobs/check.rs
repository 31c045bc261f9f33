//! `check`: one verdict for every record of a collection.

use crate::engine::collection::{Collection, Decided, Task, Totals};
use crate::engine::guarded::Guarded;
use crate::input::Frame;
use crate::puzzle::draw::side_by_side;
use crate::puzzle::units::CellName;
use crate::puzzle::{Grid, Puzzle};
use crate::results::{Findings, RowStart, Status};
use crate::solver::{End, Limits};
use crate::support::error::{Error, Result};
use crate::support::output::Output;
use crate::support::text::{printable, push_csv_field, push_number};
use std::sync::Arc;

/// The data that a check writes, besides its totals.
pub enum Product {
    Nothing,
    /// A CSV row for each record.
    Verdicts,
    /// The records with these statuses, as their input has them.
    Kept(Vec<Status>),
    /// The verdict in words and drawings, for a single record.
    Explanation,
}

pub struct Check {
    pub product: Product,
    /// Also find the clues of unique puzzles that can be removed.
    pub minimal: bool,
}

#[derive(Default)]
pub struct Audit {
    pub totals: Totals,
    pub stored_solutions: u64,
    pub not_minimal: u64,
}

#[derive(Default)]
struct Part {
    text: Vec<u8>,
    row_start: Option<RowStart>,
    /// With the name of its input. In `text`, each kept record follows the frame's separator.
    frame: Option<(Arc<Frame>, String)>,
    stored_solutions: u64,
    not_minimal: u64,
}

impl Check {
    pub fn run(
        &self,
        collection: &Collection,
        out: &mut Output,
        audit: &mut Audit,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<()> {
        if matches!(self.product, Product::Verdicts) {
            out.write(b"dataset,line,puzzle,status,solutions,note\n")?;
        }
        let (mut frame, mut has_records) = (None::<Arc<Frame>>, false);
        let task = Checker {
            check: self,
            limits: collection.limits.clone().solutions(2),
        };
        let result = collection.process(&task, &mut audit.totals, |part, records| {
            let mut text = &part.text[..];
            if let Some((new, input)) = part.frame {
                match &frame {
                    None => out.write(&frame.insert(Arc::clone(&new)).start)?,
                    Some(old) if *old == new => {}
                    Some(_) => {
                        let remedy = "--keep cannot put both in one file; check them apart";
                        return Err(Error::invalid(format!(
                            "{input} has another form or header than the inputs before it: {remedy}"
                        )));
                    }
                }
                if !text.is_empty() && !std::mem::replace(&mut has_records, true) {
                    text = &text[new.between.len()..];
                }
            }
            audit.stored_solutions += part.stored_solutions;
            audit.not_minimal += part.not_minimal;
            progress(records);
            out.write(text)
        });
        let end = frame.map_or(String::new(), |frame| {
            format!("{}{}", if has_records { "\n" } else { "" }, frame.end)
        });
        result.and(out.write(end.as_bytes()))
    }
}

struct Checker<'a> {
    check: &'a Check,
    limits: Limits,
}

impl Task for Checker<'_> {
    type Output = Part;

    #[inline]
    fn takes_unique(&self, _: &Grid, _: &mut Part) -> bool {
        matches!(
            self.check,
            Check {
                product: Product::Nothing,
                minimal: false
            }
        )
    }

    fn record(
        &self,
        record: &mut Decided<'_>,
        solver: &mut Guarded,
        part: &mut Part,
        findings: &mut Findings,
    ) {
        if let Some((stored, grid)) = record
            .stored_solution
            .zip(record.grid)
            .filter(|_| record.result.status != Status::Conflict)
        {
            part.stored_solutions += 1;
            if let Some(flaw) = stored.as_ref().map_or_else(
                |cause| Some(cause.clone()),
                |solution| solution.flaw(&(*grid).into()),
            ) {
                record.result.condemn(format!("stored solution: {flaw}"));
            }
        }
        match (record.result.status, record.grid) {
            (Status::Unique, Some(&grid)) if self.check.minimal => {
                part.not_minimal += u64::from(self.find_removable(grid, record, solver))
            }
            // Unless there is a row for it, the note is only made if it will be shown.
            (Status::Multiple, Some(&grid))
                if matches!(self.check.product, Product::Verdicts) || findings.has_room() =>
            {
                if let [first, second] = self.two_solutions(grid, solver)[..] {
                    let cell = CellName(differences(&first, &second).next().unwrap_or(0));
                    record.result.note = format!(
                        "two solutions, which first differ at {cell}: {first} and {second}"
                    );
                }
            }
            _ => {}
        }
        let status = record.result.status;
        if (status != Status::Unique || !record.result.note.is_empty())
            && !matches!(self.check.product, Product::Explanation)
        {
            findings.note(record.input, record.line(), || record.verdict());
        }
        match &self.check.product {
            Product::Nothing => {}
            Product::Verdicts => push_verdict(record, part),
            Product::Kept(statuses) => {
                let (frame, _) = part
                    .frame
                    .get_or_insert_with(|| (Arc::clone(&record.block.frame), record.input.into()));
                if statuses.contains(&status) {
                    part.text.extend_from_slice(frame.between.as_bytes());
                    part.text.extend_from_slice(record.block.text(record.index));
                }
            }
            Product::Explanation => part.text.extend(self.explanation(record, solver).bytes()),
        }
    }
}

fn differences(a: &Grid, b: &Grid) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| a.0[cell] != b.0[cell])
}

fn push_verdict(record: &Decided<'_>, part: &mut Part) {
    let (text, result) = (&mut part.text, &*record.result);
    part.row_start
        .get_or_insert_with(|| RowStart::new(record.input))
        .push(text, record.line(), record.grid);
    text.extend_from_slice(result.status.name().as_bytes());
    text.push(b',');
    if let Some((count, _)) = result.solutions {
        push_number(text, count);
    }
    text.push(b',');
    if !result.note.is_empty() {
        push_csv_field(text, &printable(&result.note));
    }
    text.push(b'\n');
}

impl Checker<'_> {
    fn two_solutions(&self, grid: Grid, solver: &mut Guarded) -> Vec<Grid> {
        let mut found = Vec::new();
        // Without them the verdict still stands, and only lacks its note.
        let _ = solver.with(|solver| {
            solver.enumerate(&Puzzle(grid), &self.limits, &mut |solution| {
                found.push(*solution)
            })
        });
        found.retain(|solution| solution.solves(&grid));
        found
    }

    /// Notes each clue without which the puzzle stays unique. Returns whether there is one.
    fn find_removable(&self, grid: Grid, record: &mut Decided<'_>, solver: &mut Guarded) -> bool {
        let clues: Vec<_> = differences(&grid, &Grid::EMPTY).collect();
        let without = |&clue: &usize| {
            Puzzle(Grid(std::array::from_fn(|cell| {
                if cell == clue { 0 } else { grid.0[cell] }
            })))
        };
        let lesser: Vec<_> = clues.iter().map(without).collect();
        let outcomes = solver.with(|solver| {
            let mut outcomes = Vec::new();
            solver.solve_batch(&lesser, &self.limits, &mut outcomes);
            outcomes
                .iter()
                .map(|outcome| outcome.end)
                .collect::<Vec<_>>()
        });
        let ends = outcomes.unwrap_or_else(|_| vec![End::GaveUp; clues.len()]);
        let names = |wanted: End| {
            let cells = clues.iter().zip(&ends).filter(|(_, end)| **end == wanted);
            cells
                .map(|(&cell, _)| CellName(cell).to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let (removable, undecided) = (names(End::Exhausted), names(End::GaveUp));
        let notes = [
            (
                "not minimal: any one of these clues can be removed",
                &removable,
            ),
            ("gave up on whether these are needed", &undecided),
        ];
        let notes = notes
            .iter()
            .filter(|(_, cells)| !cells.is_empty())
            .map(|(what, cells)| format!("{what}: {cells}"));
        record.result.note = notes.collect::<Vec<_>>().join("; ");
        !removable.is_empty()
    }

    fn explanation(&self, record: &Decided<'_>, solver: &mut Guarded) -> String {
        let starred = |cells: &mut dyn Iterator<Item = usize>| {
            cells.map(|cell| (cell, '*')).collect::<Vec<_>>()
        };
        let mut verdict = format!(
            "{}:{}: {}\n",
            record.input,
            record.line(),
            printable(&record.verdict())
        );
        match (record.result.status, record.grid) {
            (Status::Conflict, Some(grid)) => {
                verdict += &side_by_side(
                    &[("* marks clashing cells", *grid)],
                    &starred(&mut grid.conflicts().flat_map(|c| c.cells())),
                );
            }
            (Status::Multiple, Some(&grid)) => {
                if let [first, second] = self.two_solutions(grid, solver)[..] {
                    let marks = starred(&mut differences(&first, &second));
                    verdict += &side_by_side(
                        &[("One solution", first), ("Another; * differs", second)],
                        &marks,
                    );
                }
            }
            _ => {}
        }
        verdict
    }
}
