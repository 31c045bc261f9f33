//! Rating a whole collection.

use super::summary::{ListedPuzzle, RatingSummary};
use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Context, Job, Solved};
use crate::dataset::totals::Totals;
use crate::dataset::verdict::Verdict;
use crate::error::{Error, Result};
use crate::first_few::FirstFew;
use crate::grid::Shape;
use crate::input::feed::InputBlock;
use crate::logic::Grade;
use crate::logic::rate::RateOptions;
use crate::output::{TableFile, TableRow, Target};
use crate::solver::Status;
use crate::text::counted;
use std::sync::{Mutex, PoisonError};

pub const ONLY_NINE: &str = "ratings are for 9x9 puzzles only";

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
    /// assert_eq!(ratings, ["1.2", "10.5"]);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn rate(&self, visit: impl FnMut(Verdict, Option<Grade>) + Send) -> Result<Totals> {
        self.rate_with(&RateOptions::default(), visit)
    }

    /// Like [`rate`](Self::rate), with a choice of measures. A rating that outlasts the timeout
    /// of the limits gives the bound that it has reached.
    ///
    /// ```
    /// use sudoku_bench::{Collection, RateOptions};
    ///
    /// let mut ratings = Vec::new();
    /// let options = RateOptions::default().full(false);
    /// Collection::new(["wikipedia", "escargot"])?.rate_with(&options, |_, grade| {
    ///     ratings.extend(grade.map(|grade| grade.rating().to_string()));
    /// })?;
    /// assert_eq!(ratings, ["1.2", ">4.4"]);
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
            rate(job, options, keep, |all| {
                for (verdict, grade) in all {
                    visit(verdict, grade);
                }
                Ok(())
            })
        })
    }

    /// Writes a row for each record, if there is a target. The totals list twenty puzzles or fewer
    /// by name, and of more the hardest.
    pub fn rate_to(&self, options: &RateOptions, target: Option<&Target>) -> Result<Totals> {
        self.run(|job| {
            let Some(target) = target else {
                return rate(job, options, |(), _, _| {}, Ok);
            };
            let TableFile {
                formatter,
                mut file,
            } = TableFile::open(&self.protecting(target), columns(options))?;
            let push = |rows: &mut _, record: &Solved, grade| {
                formatter.push_table_row(rows, |row| fill_row(row, record, grade, options));
            };
            let result = rate(job, options, push, |rows| file.write_all(&rows));
            file.close(result)
        })
    }
}

/// Rates every record, and lets `push` add it to its chunk's output.
fn rate<T: Default + Send + 'static>(
    job: &mut Job,
    options: &RateOptions,
    push: impl Fn(&mut T, &Solved, Option<Grade>) + Sync,
    mut sink: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    if !options.is_quick {
        job.count_records();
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
            Some(grade) if !options.is_quick && context.limits.is_cancelled() => {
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
    conclude(job, &summary);
    result
}

fn conclude(job: &mut Job, summary: &RatingSummary) {
    let (counts, lines) = (job.totals.counts, &mut job.totals.conclusion);
    lines.extend(summary.lines());
    lines.extend(summary.interrupted.kept().iter().map(ListedPuzzle::line));
    if counts.total() > 1 {
        lines.push(format!("{}: {counts}", counted(counts.total(), "record")));
    }
}

fn columns(options: &RateOptions) -> Vec<&'static str> {
    let mut columns = Vec::from(Solved::COLUMNS);
    columns.extend(["rating", "technique"]);
    if options.lists_first_steps {
        columns.extend(["ep", "ed"]);
    }
    columns.extend(options.depth.then_some("depth"));
    columns.extend(options.backdoor.then_some("backdoor"));
    columns
}

/// The fields follow [`columns`].
fn fill_row(row: &mut TableRow, record: &Solved, grade: Option<Grade>, options: &RateOptions) {
    record.start_row(row);
    row.measure(grade.map(|it| it.rating()));
    row.word(grade.and_then(|it| it.technique()));
    if options.lists_first_steps {
        row.measure(grade.and_then(|it| it.ep()));
        row.measure(grade.and_then(|it| it.ed()));
    }
    if options.depth {
        row.measure(grade.and_then(|it| it.depth()));
    }
    if options.backdoor {
        row.measure(grade.and_then(|it| it.backdoor()));
    }
}
