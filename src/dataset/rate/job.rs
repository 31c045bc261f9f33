//! Rating a whole collection.

use super::summary::{ListedPuzzle, RatingSummary};
use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Context, Job, Solved};
use crate::dataset::totals::Totals;
use crate::dataset::verdict::Verdict;
use crate::error::{Error, Result, Setting};
use crate::first_few::FirstFew;
use crate::grid::Shape;
use crate::input::Input;
use crate::input::feed::InputBlock;
use crate::logic::Grade;
use crate::logic::rate::RateOptions;
use crate::output::Target;
use crate::output::csv::{CsvRows, header};
use crate::progress::Progress;
use crate::solver::Status;
use crate::text::counted;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub const ONLY_NINE: &str = "ratings are for 9x9 puzzles only";
/// The time that a listed puzzle gets for a full rating that nobody asked for.
const UNASKED_TIMEOUT: Duration = Duration::from_secs(20);

impl Collection {
    /// Passes each record's verdict and grade to `visit`, in input order. Only a puzzle that is
    /// known to be unique has a grade, so the limits must count to at least two solutions.
    /// Pencilmarks are rated from their candidates, and other sizes are refused.
    ///
    /// ```
    /// let mut ratings = Vec::new();
    /// sudoku_bench::Collection::new(["wikipedia", "escargot"])?.rate(|_, grade| {
    ///     ratings.extend(grade.map(|grade| grade.rating().to_string()));
    /// })?;
    /// assert_eq!(ratings, ["1.2", ">4.4"]);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn rate(&self, visit: impl FnMut(Verdict, Option<Grade>) + Send) -> Result<Totals> {
        self.rate_with(&RateOptions::default(), visit)
    }

    /// Like [`rate`](Self::rate), with a choice of measures. A full rating that outlasts the timeout
    /// of the limits gives the bound that it has reached.
    ///
    /// ```
    /// use sudoku_bench::{Collection, RateOptions};
    ///
    /// let mut ratings = Vec::new();
    /// let options = RateOptions::default().full(true);
    /// Collection::new(["wikipedia", "escargot"])?.rate_with(&options, |_, grade| {
    ///     ratings.extend(grade.map(|grade| grade.rating().to_string()));
    /// })?;
    /// assert_eq!(ratings, ["1.2", "10.5"]);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn rate_with(
        &self,
        options: &RateOptions,
        mut visit: impl FnMut(Verdict, Option<Grade>) + Send,
    ) -> Result<Totals> {
        self.run(|job| {
            let keep =
                |all: &mut Vec<_>, record: &Solved, grade| all.push((record.verdict(), grade));
            let (result, summary) = rate(job, options, keep, |all| {
                for (verdict, grade) in all {
                    visit(verdict, grade);
                }
                Ok(())
            });
            conclude(job, options, &summary);
            result
        })
    }

    /// Writes a CSV row for each record, if there is a target. The totals list twenty puzzles or
    /// fewer, each rated in full: for 20 seconds at most, unless the limits have a timeout.
    pub fn rate_to(&self, options: &RateOptions, target: Option<&Target>) -> Result<Totals> {
        self.run(|job| {
            let (mut result, mut summary) = match target {
                Some(target) => {
                    let mut out = self.protecting(target).open()?;
                    out.write_frame(&header(&columns(options)))?;
                    let push = |rows: &mut _, record: &Solved, grade| {
                        push_row(rows, record, grade, options)
                    };
                    let write = |rows: CsvRows| out.write_rows(&rows.into_bytes());
                    let (result, summary) = rate(job, options, push, write);
                    (out.close(result), summary)
                }
                None => rate(job, options, |(), _, _| {}, Ok),
            };
            if result.is_ok() && !options.full && summary.are_few() {
                result = self.rate_in_full(summary.each.kept_mut(), options);
            }
            conclude(job, options, &summary);
            result
        })
    }

    /// If it is cancelled, each puzzle has as much as was reached.
    fn rate_in_full(&self, listed: &mut [ListedPuzzle], options: &RateOptions) -> Result<()> {
        let options = options.clone().full(true);
        let mut limits = self.limits.clone();
        if !limits.has_timeout {
            limits = limits.timeout(UNASKED_TIMEOUT);
        }
        let (done, total) = (AtomicU64::new(0), Some(listed.len() as u64));
        self.observer.tell(Progress::new(0, total));
        let grades = self.threads.map(
            listed.len(),
            || (),
            |(), index| {
                let rate = || options.rate(&listed[index].puzzle, &limits);
                let grade = (!limits.is_cancelled()).then(rate).flatten();
                self.observer.tell(Progress::new(
                    done.fetch_add(1, Ordering::Relaxed) + 1,
                    total,
                ));
                Ok(grade)
            },
        )?;
        for (puzzle, grade) in listed.iter_mut().zip(grades) {
            puzzle.grade = grade.unwrap_or(puzzle.grade);
        }
        limits.cancel.check()
    }

    /// Reading the files once more is nothing beside rating them in full. A pipe can be read only once.
    fn count_records(&self) -> Option<u64> {
        let records = |input: &Input| {
            let reading = (!input.is_pipe()).then(|| input.survey(&self.read))?;
            Some(reading.ok()?.records)
        };
        self.inputs.iter().map(records).sum()
    }
}

/// Rates every record, and lets `push` add it to its chunk's output.
fn rate<T: Default + Send>(
    job: &mut Job,
    options: &RateOptions,
    push: impl Fn(&mut T, &Solved, Option<Grade>) + Sync,
    mut sink: impl FnMut(T) -> Result<()> + Send,
) -> (Result<()>, RatingSummary) {
    if options.full && job.collection.observer.is_set() {
        job.progress.total = job.collection.count_records();
        job.collection.observer.tell(job.progress);
    }
    let interrupted = Mutex::new(FirstFew::default());
    let examine = |(out, summary): &mut (T, RatingSummary),
                   record: &mut Solved,
                   context: &mut Context| {
        let solution = record
            .result
            .solution
            .as_ref()
            .filter(|_| record.result.status == Status::Unique);
        let unique = record.puzzle.zip(solution);
        let grade = unique
            .and_then(|(puzzle, solution)| options.rate_unique(puzzle, solution, context.limits));
        match grade {
            Some(grade) if options.full && context.limits.is_cancelled() => {
                let mut list = interrupted.lock().unwrap_or_else(PoisonError::into_inner);
                list.push_with(|| ListedPuzzle::new(record, grade));
            }
            Some(grade) => summary.add(record, grade),
            None => context.fail(record.at, &record.result.explained()),
        }
        push(out, record, grade);
    };
    let only_nine = |it: &InputBlock| match it.kind.shape() {
        Shape::NINE => Ok([(0..it.block.len(), ())]),
        _ => Err(Error::unsupported(&it.name, it.kind, ONLY_NINE)),
    };
    let work = |chunk: &mut Chunk, (): &()| Ok(chunk.solve(Default::default(), None, examine));
    let mut summary = RatingSummary::default();
    let result = job.stream_parts(only_nine, work, |(out, later)| {
        sink(out)?;
        summary.append(later);
        Ok(())
    });
    summary.interrupted = interrupted
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    (result, summary)
}

fn conclude(job: &mut Job, options: &RateOptions, summary: &RatingSummary) {
    let (counts, lines) = (job.totals.counts, &mut job.totals.conclusion);
    lines.extend(summary.lines());
    if !options.full && !summary.are_few() {
        let full = job.collection.read.name_of(Setting::Full);
        lines.push(format!("{full} rates past 4.4, to the end of the scale."));
    }
    lines.extend(summary.interrupted.kept().iter().map(ListedPuzzle::line));
    if counts.total() > 1 {
        lines.push(format!("{}: {counts}", counted(counts.total(), "record")));
    }
}

fn columns(options: &RateOptions) -> Vec<&'static str> {
    let mut columns = vec!["dataset", "line", "puzzle", "status", "rating", "technique"];
    if options.full {
        columns.extend(["ep", "ed"]);
    }
    columns.extend(options.depth.then_some("depth"));
    columns.extend(options.backdoor.then_some("backdoor"));
    columns
}

/// The fields follow [`columns`].
fn push_row(rows: &mut CsvRows, record: &Solved, grade: Option<Grade>, options: &RateOptions) {
    record.start_row(rows).value(grade.map(|it| it.rating()));
    rows.word(grade.and_then(|it| it.technique()).unwrap_or(""));
    if options.full {
        rows.value(grade.and_then(|it| it.ep()));
        rows.value(grade.and_then(|it| it.ed()));
    }
    if options.depth {
        rows.value(grade.and_then(|it| it.depth()));
    }
    if options.backdoor {
        rows.value(grade.and_then(|it| it.backdoor()));
    }
    rows.end_row();
}
