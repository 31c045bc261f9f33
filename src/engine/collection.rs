//! The frame for commands that give every record of some inputs one result: `solve`, `check` and `rate`.

use crate::engine::admit::Admitted;
use crate::engine::guarded::{Guarded, measured};
use crate::engine::pipeline::{self, Job, OVERDUE};
use crate::input::{Block, Input, ReadOptions, Reader, Reading};
use crate::puzzle::Grid;
use crate::results::{Counts, Findings, Measurement, Status};
use crate::solver::{End, Limits, Outcome, Strategy};
use crate::support::error::Result;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

/// What to read, and how to solve it.
#[derive(Clone)]
pub struct Collection {
    pub inputs: Vec<Input>,
    pub read: ReadOptions,
    pub strategy: Strategy,
    pub limits: Limits,
    pub threads: usize,
}

/// One record, solved and verified.
pub struct Decided<'a> {
    pub input: &'a str,
    pub block: &'a Block,
    pub index: usize,
    /// Absent if the record is malformed.
    pub grid: Option<&'a Grid>,
    pub stored_solution: Option<&'a Result<crate::puzzle::AnyGrid, String>>,
    pub result: &'a mut Measurement,
}

impl Decided<'_> {
    pub fn line(&self) -> u64 {
        self.block.line(self.index)
    }

    /// The status, with its reason if it has one.
    pub fn verdict(&self) -> String {
        let Measurement { status, note, .. } = &*self.result;
        if note.is_empty() {
            status.to_string()
        } else {
            format!("{status}: {note}")
        }
    }
}

/// What a command makes of each record. It runs in the workers.
pub trait Task: Sync {
    type Output: Default + Send;

    fn new_output(&self, _records: usize) -> Self::Output {
        Self::Output::default()
    }

    /// A shortcut for the usual record: one verified solution, and none stored. If this returns `false`,
    /// [`record`](Self::record) is called.
    fn takes_unique(&self, _solution: &Grid, _output: &mut Self::Output) -> bool {
        false
    }

    /// May change the status, which is counted afterwards.
    fn record(
        &self,
        record: &mut Decided<'_>,
        solver: &mut Guarded,
        output: &mut Self::Output,
        findings: &mut Findings,
    );
}

/// What a job has done, whether or not it reached the end.
#[derive(Default)]
pub struct Totals {
    pub inputs: Vec<Reading>,
    pub counts: Counts,
    pub findings: Findings,
}

impl Collection {
    /// The files that an output must not replace.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.inputs.iter().filter_map(Input::path)
    }

    /// Whether there is exactly one record. A pipe cannot be looked into, and counts as many.
    pub fn is_one_record(&self) -> bool {
        let [input] = &self.inputs[..] else {
            return false;
        };
        !input.is_pipe()
            && matches!(
                Reader::open(input, &self.read).and_then(Reader::only_record),
                Ok(Some(_))
            )
    }

    /// Passes the task's outputs to `sink` in input order, each with its number of records.
    pub fn process<T: Task>(
        &self,
        task: &T,
        totals: &mut Totals,
        mut sink: impl FnMut(T::Output, u64) -> Result<()> + Send,
    ) -> Result<()> {
        let Totals {
            inputs: readings,
            counts,
            findings,
        } = totals;
        let (mut current, mut reader) = (0, None);
        let source = || {
            while let Some(input) = self.inputs.get(current) {
                let open = match &mut reader {
                    Some(open) => open,
                    None => reader.insert(Reader::open(input, &self.read)?),
                };
                let block = open.next_block();
                readings.truncate(current);
                readings.push(open.reading());
                if let Some(block) = block? {
                    let records = block.len();
                    return Ok(Some(((current, block), records)));
                }
                (current, reader) = (current + 1, None);
            }
            Ok(None)
        };
        pipeline::run(
            &Work {
                collection: self,
                task,
            },
            self.threads,
            source,
            |_, (output, new_counts, new_findings)| {
                sink(output, new_counts.total())?;
                *counts += new_counts;
                findings.append(new_findings);
                Ok(())
            },
        )
    }
}

struct Work<'a, T> {
    collection: &'a Collection,
    task: &'a T,
}

struct Worker {
    solver: Guarded,
    records: Admitted,
    outcomes: Vec<Outcome>,
}

impl<T: Task> Job for Work<'_, T> {
    type Block = (usize, Block);
    type Worker = Worker;
    type Output = (T::Output, Counts, Findings);

    fn worker(&self) -> Worker {
        Worker {
            solver: Guarded::new(&self.collection.strategy),
            records: Admitted::default(),
            outcomes: Vec::new(),
        }
    }

    fn smallest_chunk(&self) -> usize {
        if self.collection.strategy.batched {
            256
        } else {
            1
        }
    }

    fn work(
        &self,
        worker: &mut Worker,
        (input, block): &Self::Block,
        items: Range<usize>,
    ) -> (Self::Output, usize) {
        let Collection {
            inputs,
            strategy,
            limits,
            ..
        } = self.collection;
        let Worker {
            solver,
            records,
            outcomes,
        } = worker;
        records.read(block, items.clone());
        let is_batch =
            strategy.batched && solver.batch(&records.puzzles, limits, outcomes).is_some();
        let (mut output, mut counts, mut findings) = (
            self.task.new_output(items.len()),
            Counts::default(),
            Findings::default(),
        );
        let start = Instant::now();
        for (index, entry) in items.zip(records.entries()) {
            let (grid, mut result) = match entry.puzzle {
                Ok(place) => {
                    let puzzle = &records.puzzles[place];
                    let outcome = outcomes.get(place).filter(|_| is_batch);
                    let first = outcome
                        .and_then(|outcome| outcome.first.as_ref())
                        .filter(|first| first.solves(puzzle));
                    if let Some(Outcome {
                        solutions: 1,
                        end: End::Exhausted,
                        ..
                    }) = outcome
                        && entry.stored_solution.is_none()
                        && first.is_some_and(|first| self.task.takes_unique(first, &mut output))
                    {
                        counts[Status::Unique] += 1;
                        continue;
                    }
                    let mut result = outcome.map_or_else(
                        || solver.alone(puzzle, limits),
                        |outcome| measured(outcome, None, limits),
                    );
                    if first.is_none() {
                        result.verify(puzzle);
                    }
                    (Some(&**puzzle), result)
                }
                Err(refusal) => (refusal.grid.as_ref(), refusal.verdict.clone()),
            };
            let (input, stored_solution) = (&inputs[*input].name, entry.stored_solution);
            let mut record = Decided {
                input,
                block,
                index,
                grid,
                stored_solution,
                result: &mut result,
            };
            self.task
                .record(&mut record, solver, &mut output, &mut findings);
            counts[result.status] += 1;
            if !is_batch && (start.elapsed() > OVERDUE || limits.cancelled()) {
                break;
            }
        }
        ((output, counts, findings), counts.total() as usize)
    }

    fn cancelled(&self) -> bool {
        self.collection.limits.cancelled()
    }
}
