//! Every solution of each record.
//!
//! One puzzle may have more solutions than memory holds, so they are written as they are found, on
//! one thread. The workers only find out whether there is a first one.

use super::first::{conclude, open_for_solutions};
use crate::dataset::collection::Collection;
use crate::dataset::totals::Totals;
use crate::dataset::verdict::Verdict;
use crate::error::{Result, Setting};
use crate::grid::draw::side_by_side;
use crate::grid::{AnyGrid, AnyPuzzle};
use crate::output::file::Output;
use crate::output::{OutputFormat, Target};
use crate::progress::{Observer, Progress};
use crate::solver::worker::Worker;
use crate::solver::{Measurement, Status, Time};
use crate::text::{counted, located};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A long list of solutions is written in pieces of this size.
const WRITE_SIZE: usize = 1 << 16;

impl Collection {
    /// Writes every solution, or as many as the limits name, with a blank line between records. They
    /// are lines, or drawn for the format [`Grids`](OutputFormat::Grids).
    pub fn list_solutions_to(&self, target: &Target) -> Result<Totals> {
        self.run(|job| {
            let mut list = SolutionList {
                collection: self,
                is_drawn: target.format == Some(OutputFormat::Grids),
                worker: Worker::new(&self.strategy),
                out: open_for_solutions(&self.protecting(target))?,
                text: Vec::new(),
                totals: Totals::default(),
            };
            job.collection.observer = Observer::default();
            job.collection.limits = self.limits.clone().solutions(1);
            let result = job.for_each_solved(|record, _| record.verdict(), |it| list.add(it));
            job.totals.counts = list.totals.counts;
            job.totals.read = list.totals.counts.total();
            job.totals.remarks = list.totals.remarks;
            conclude(job);
            list.out.close(result)
        })
    }
}

struct SolutionList<'a> {
    collection: &'a Collection,
    is_drawn: bool,
    worker: Worker,
    out: Output,
    /// Not yet written.
    text: Vec<u8>,
    totals: Totals,
}

impl SolutionList<'_> {
    fn add(&mut self, record: Verdict) -> Result<()> {
        if self.totals.counts.total() > 0 {
            self.text.push(b'\n');
        }
        let (status, remark) = match (record.result.status, record.grid) {
            (Status::Solved, Some(grid)) => {
                let (result, listed) = self.list(&AnyPuzzle(grid), record.result.time)?;
                (result.status, self.why_it_ended(&result, listed))
            }
            (status, _) => {
                self.text.extend(format!("{status}\n").bytes());
                (status, Some(record.result.explained()))
            }
        };
        if let Some(remark) = remark {
            self.totals
                .remarks
                .push_with(|| located(&record.input, record.line, &remark));
        }
        self.collection.limits.cancel.check()?;
        self.collection.observer.tell(self.progress());
        self.out.write_rows(&std::mem::take(&mut self.text))?;
        self.totals.counts[status] += 1;
        Ok(())
    }

    /// The result of the search, and the number of solutions that were listed. Finding the first
    /// one has `spent` some of the timeout.
    fn list(&mut self, puzzle: &AnyPuzzle, spent: Option<Time>) -> Result<(Measurement, u64)> {
        let mut limits = self.collection.limits.clone();
        if !limits.has_solution_limit {
            limits = limits.solutions(u64::MAX);
        }
        let spent = Duration::from_nanos(spent.map_or(0, |time| time.ns));
        limits.timeout = limits.timeout.map(|timeout| timeout.saturating_sub(spent));
        // A failed write must end the search too, and only a cancel flag can do that.
        let stop = Arc::new(AtomicBool::new(false));
        limits.cancel = limits.cancel.or_on(Arc::clone(&stop));
        let progress = self.progress();
        let mut written = Ok(());
        let mut listed = 0;
        let result = self.worker.enumerate(puzzle, &limits, |solution| {
            listed += 1;
            push_solution(&mut self.text, solution, self.is_drawn.then_some(listed));
            if self.text.len() >= WRITE_SIZE && written.is_ok() {
                self.collection.observer.tell(progress);
                written = self.out.write_rows(&self.text);
                self.text.clear();
            }
            if written.is_err() {
                stop.store(true, Ordering::Relaxed);
            }
        });
        written.map(|()| (result, listed))
    }

    /// It is told before each write, which a bar on the same screen must make way for.
    fn progress(&self) -> Progress {
        Progress::new(self.totals.counts.total(), None)
    }

    fn why_it_ended(&self, result: &Measurement, listed: u64) -> Option<String> {
        let listed = counted(listed, "solution");
        let limit = self.collection.read.name_of(Setting::Limit);
        match result.status {
            Status::GaveUp => Some(format!("gave_up: after {listed}")),
            status if status.is_fault() => Some(result.explained()),
            _ if result.count.is_some_and(|count| count.capped) => Some(format!(
                "stopped at the limit of {listed}; there may be more: see {limit}"
            )),
            _ => None,
        }
    }
}

/// With a number it is drawn, and without one it is a line.
fn push_solution(text: &mut Vec<u8>, solution: &AnyGrid, number: Option<u64>) {
    match number {
        Some(number) => {
            let caption = format!("Solution {number}");
            text.extend(side_by_side(&[(&caption, solution)], &[]).bytes());
        }
        None => {
            solution.push_ascii(text);
            text.push(b'\n');
        }
    }
}
