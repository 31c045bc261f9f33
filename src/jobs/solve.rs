//! `solve`: solutions as lines or as drawn grids.

use crate::engine::collection::{Collection, Decided, Task, Totals};
use crate::engine::guarded::Guarded;
use crate::puzzle::draw::side_by_side;
use crate::puzzle::{Grid, Puzzle};
use crate::results::{Findings, Status};
use crate::solver::{End, Limits};
use crate::support::error::Result;
use crate::support::output::Output;
use crate::support::text::{counted, duration, grouped};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Line,
    Grid,
}

/// Writes each record's first solution, or its status.
pub fn first_solutions(
    collection: &Collection,
    style: Style,
    out: &mut Output,
    totals: &mut Totals,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<()> {
    let mut is_first = true;
    collection.process(
        &First {
            style,
            solver: collection.strategy.name(),
        },
        totals,
        |text, records| {
            progress(records);
            // Every drawing starts with the blank line that parts it from the one before.
            out.write(&text[usize::from(style == Style::Grid && std::mem::take(&mut is_first))..])
        },
    )
}

struct First<'a> {
    style: Style,
    solver: &'a str,
}

impl Task for First<'_> {
    type Output = Vec<u8>;

    fn new_output(&self, records: usize) -> Vec<u8> {
        Vec::with_capacity(records * 82)
    }

    #[inline]
    fn takes_unique(&self, solution: &Grid, out: &mut Vec<u8>) -> bool {
        if self.style == Style::Line {
            solution.push_ascii(out);
            out.push(b'\n');
        }
        self.style == Style::Line
    }

    fn record(
        &self,
        record: &mut Decided<'_>,
        _: &mut Guarded,
        out: &mut Vec<u8>,
        findings: &mut Findings,
    ) {
        let status = record.result.status;
        let solution = record
            .result
            .solution
            .as_ref()
            .filter(|_| status.is_answer());
        if self.style == Style::Grid {
            return out.extend_from_slice(drawing(record, solution, self.solver).as_bytes());
        }
        match solution {
            Some(solution) => solution.push_ascii(out),
            None => out.extend_from_slice(status.name().as_bytes()),
        }
        out.push(b'\n');
        match status {
            Status::Unique | Status::Solved => {}
            Status::Multiple => findings.note(record.input, record.line(), || {
                "multiple: more than one solution; the first found is given".into()
            }),
            _ => findings.note(record.input, record.line(), || record.verdict()),
        }
    }
}

fn drawing(record: &Decided<'_>, solution: Option<&Grid>, solver: &str) -> String {
    let result = &*record.result;
    let title = format!("{}:{}", record.input, record.line());
    let mut text = String::from("\n");
    let alone = record.block.len() == 1 && record.line() == 1;
    if !alone {
        text += &format!("{title}\n");
    }
    let caption = if result.status == Status::Unique {
        "Solution"
    } else {
        "A solution"
    };
    let grids = [
        record.grid.map(|grid| ("Puzzle", *grid)),
        solution.map(|grid| (caption, *grid)),
    ];
    text += &side_by_side(&grids.into_iter().flatten().collect::<Vec<_>>(), &[]);
    text += &match (result.status, result.solutions) {
        (Status::Unique, _) => "unique: exactly one solution".into(),
        (Status::Solved, _) => "solved: no second solution was looked for".into(),
        (Status::Unsolvable, _) => "unsolvable: no solution".into(),
        (Status::Multiple, Some((count, capped))) => {
            format!(
                "multiple: {} {} solutions",
                if capped { "at least" } else { "exactly" },
                grouped(count)
            )
        }
        _ => record.verdict(),
    };
    if let (Some(guesses), Some((ns, _))) = (result.guesses, result.time) {
        let plural = if guesses == 1 { "" } else { "es" };
        text += &format!(
            "\n{} guess{plural}, {} with {solver}",
            grouped(guesses),
            duration(ns as f64)
        );
    }
    text + "\n"
}

/// Writes every solution up to the limit, with a blank line between records.
///
/// One puzzle may have more solutions than memory holds, so they are listed as they are written, on one
/// thread. The workers only read the records and find out whether there is a first solution.
pub fn all_solutions(
    collection: &Collection,
    style: Style,
    out: &mut Output,
    totals: &mut Totals,
) -> Result<()> {
    let probe = Collection {
        limits: collection.limits.clone().solutions(1),
        ..collection.clone()
    };
    let mut lister = Lister {
        solver: Guarded::new(&collection.strategy),
        limits: &collection.limits,
        style,
        out,
    };
    let (mut listed, mut is_first) = (Totals::default(), true);
    let result = probe.process(&Probe, totals, |records, _| {
        for Probed {
            input,
            line,
            puzzle,
        } in records
        {
            if !std::mem::take(&mut is_first) {
                lister.out.write(b"\n")?;
            }
            let (status, note) = match puzzle {
                Ok(puzzle) => lister.list(&puzzle)?,
                Err((status, verdict)) => lister
                    .out
                    .write(format!("{status}\n").as_bytes())
                    .map(|()| (status, Some(verdict)))?,
            };
            listed.counts[status] += 1;
            if let Some(note) = note {
                listed.findings.note(&input, line, || note);
            }
        }
        Ok(())
    });
    (totals.counts, totals.findings) = (listed.counts, listed.findings);
    result
}

struct Probe;

struct Probed {
    input: String,
    line: u64,
    puzzle: Result<Puzzle, (Status, String)>,
}

impl Task for Probe {
    type Output = Vec<Probed>;

    fn record(
        &self,
        record: &mut Decided<'_>,
        _: &mut Guarded,
        out: &mut Vec<Probed>,
        _: &mut Findings,
    ) {
        let puzzle = record
            .grid
            .filter(|_| record.result.status == Status::Solved)
            .map(|&grid| Puzzle(grid));
        let puzzle = puzzle.ok_or_else(|| (record.result.status, record.verdict()));
        out.push(Probed {
            input: record.input.into(),
            line: record.line(),
            puzzle,
        });
    }
}

struct Lister<'a> {
    solver: Guarded,
    limits: &'a Limits,
    style: Style,
    out: &'a mut Output,
}

impl Lister<'_> {
    /// Returns the puzzle's status, and what the user should know about the list.
    fn list(&mut self, puzzle: &Puzzle) -> Result<(Status, Option<String>)> {
        let Self {
            solver,
            limits: outer,
            style,
            out,
        } = self;
        let stop = Arc::new(AtomicBool::new(false));
        let limits = (*outer).clone().cancel_on(Arc::clone(&stop));
        let (mut text, mut count, mut written, mut flaw) = (Vec::new(), 0, Ok(()), None);
        let mut visit = |solution: &Grid| {
            count += 1;
            match (solution.flaw(puzzle), *style) {
                (Some(cause), _) => flaw = Some(cause),
                (None, Style::Line) => text.extend(solution.to_ascii().into_iter().chain([b'\n'])),
                (None, Style::Grid) => text.extend(
                    side_by_side(&[(&format!("Solution {count}"), *solution)], &[]).bytes(),
                ),
            }
            if text.len() >= 1 << 16 && written.is_ok() {
                written = out.write(&std::mem::take(&mut text));
            }
            stop.store(written.is_err() || outer.cancelled(), Ordering::Relaxed);
        };
        let outcome = solver.with(|solver| solver.enumerate(puzzle, &limits, &mut visit));
        written.and_then(|()| out.write(&text))?;
        let listed = counted(count, "solution");
        Ok(match (outcome, flaw) {
            (Err(panic), _) => (Status::Crashed, Some(format!("crashed: {panic}"))),
            (_, Some(flaw)) => (Status::Wrong, Some(format!("wrong: {flaw}"))),
            (Ok(outcome), None) => (
                Status::of(&outcome),
                match outcome.end {
                    End::Limit => Some(format!(
                        "stopped at the limit of {listed}; there may be more: see --limit"
                    )),
                    End::GaveUp => Some(format!("gave_up: after {listed}")),
                    End::Exhausted => None,
                },
            ),
        })
    }
}
