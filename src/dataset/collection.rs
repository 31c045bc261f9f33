//! The frame for jobs that give every record of some inputs one result.
//!
//! Each record is solved and verified. The job's [`Examiner`] may then find out more, and the
//! caller's [`Collector`] turns the result into what it needs. All of that happens in the workers.

use super::verdict::{Decided, Verdict};
use super::work::Work;
use crate::error::Result;
use crate::grid::{Grid, PuzzleKind};
use crate::input::feed::Feed;
use crate::input::{Input, ReadOptions, Readers, Reading, Skipped};
use crate::parallel;
use crate::solver::guarded::Guarded;
use crate::solver::{Counts, Limits, Strategy};
use crate::system::cpu;
use crate::system::pauses::Watch;
use std::path::PathBuf;

/// Inputs of any size, to [`solve`](Self::solve), [`check`](Self::check) or [`rate`](Self::rate)
/// on all cores, in order and in flat memory.
///
/// ```
/// use sudoku_bench::{Collection, results::Status};
///
/// let mut solutions = Vec::new();
/// let totals = Collection::new(["starter"])?.solve(|verdict| {
///     solutions.extend(verdict.solution().cloned());
/// })?;
/// assert_eq!((solutions.len(), totals.counts()[Status::Unique]), (300, 300));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collection {
    pub(crate) inputs: Vec<Input>,
    pub(crate) read: ReadOptions,
    pub(crate) strategy: Strategy,
    pub(crate) limits: Limits,
    pub(crate) threads: usize,
}

/// What a job on a [`Collection`] has done.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub(crate) readings: Vec<Reading>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) counts: Counts,
}

impl Totals {
    /// How each input, or each member of an archive, was read.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// The members of archives that hold no puzzles.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// The records by their status.
    pub fn counts(&self) -> Counts {
        self.counts
    }
}

/// What a job finds out about each record, beyond its solutions.
pub(crate) trait Examiner: Sync {
    type Extra;

    /// Why the job cannot be done on puzzles of this kind, if it cannot.
    fn refusal(&self, _kind: PuzzleKind) -> Option<&'static str> {
        None
    }

    /// May change the record's status. Without `in_detail`, it may leave out what is costly and
    /// only illustrates the status.
    fn examine(&self, record: &mut Decided, solver: &mut Guarded, in_detail: bool) -> Self::Extra;
}

/// What a caller makes of the results of a chunk of records.
pub(crate) trait Collector<Extra>: Sync {
    type Part: Send;

    fn new_part(&self, records: usize) -> Self::Part;

    /// Whether there is a shortcut, past the examiner too, for the usual record: a 9x9 puzzle with
    /// one verified solution, and none stored.
    fn takes_uniques(&self) -> bool {
        false
    }

    /// That shortcut, for records that follow each other. It is inlined into vectorised code.
    fn add_uniques<'a>(&self, _part: &mut Self::Part, _solutions: impl Iterator<Item = &'a Grid>) {}

    fn wants_detail(&self, _part: &Self::Part) -> bool {
        true
    }

    fn add(&self, part: &mut Self::Part, record: &Decided, extra: Extra);
}

impl Collection {
    /// Files, built-in names or [`Input`]s, counted to two solutions by `simd-batch`.
    pub fn new(inputs: impl IntoIterator<Item = impl Into<Input>>) -> Result<Self> {
        Ok(Self {
            inputs: Input::all(inputs.into_iter().map(Into::into))?,
            read: ReadOptions::default(),
            strategy: Strategy::named("simd-batch")?,
            limits: Limits::default(),
            threads: cpu::cores(),
        })
    }

    /// Says how to read the inputs.
    #[must_use]
    pub fn read_options(self, read: ReadOptions) -> Self {
        Self { read, ..self }
    }

    /// Solves with this strategy.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Replaces the limits for each puzzle. If their cancel flag is set, a job ends with
    /// [`Error::Cancelled`](crate::error::Error::Cancelled).
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Uses this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = threads.max(1);
        Self { threads, ..self }
    }

    /// The files that an output must not replace.
    pub(crate) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.inputs.iter().filter_map(Input::path)
    }

    /// Whether there is exactly one record. A pipe cannot be looked into, and counts as many.
    pub(crate) fn is_one_record(&self) -> bool {
        let [input] = &self.inputs[..] else {
            return false;
        };
        if input.is_pipe() {
            return false;
        }
        let only = Readers::open(input, &self.read).and_then(Readers::only_record);
        matches!(only, Ok(Some(_)))
    }

    /// Passes the collector's parts to `sink` in input order, each with its number of records.
    /// `totals` has what was done, whether or not the job reached the end.
    pub(crate) fn process<E: Examiner, C: Collector<E::Extra>>(
        &self,
        examiner: &E,
        collector: &C,
        totals: &mut Totals,
        mut sink: impl FnMut(C::Part, u64) -> Result<()> + Send,
    ) -> Result<()> {
        let mut limits = self.limits.clone();
        let mut read = self.read.clone();
        limits.cancel.join(&mut read.cancel);
        let work = Work {
            collection: self,
            limits: &limits,
            examiner,
            collector,
        };
        let threads = match &self.inputs[..] {
            [only] if only.is_one_puzzle() => 1,
            _ => self.threads,
        };
        let _watch = limits.timeout.map(|_| Watch::start());
        let mut feed = Feed::once(&self.inputs, &read);
        let source = || {
            let batch = feed.next_batch()?;
            batch
                .as_ref()
                .map_or(Ok(()), |batch| work.check_kind(batch))?;
            Ok(batch)
        };
        let result = parallel::run(&work, threads, &limits.cancel, source, |_, done| {
            sink(done.part, done.counts.total())?;
            totals.counts += done.counts;
            Ok(())
        });
        let account = feed.into_account();
        totals.readings = account.readings;
        totals.skipped.extend(account.skipped);
        result
    }

    /// Passes each record's results to `visit`, in input order.
    pub(crate) fn visit<E: Examiner<Extra: Send>>(
        &self,
        examiner: &E,
        totals: &mut Totals,
        mut visit: impl FnMut(Verdict, E::Extra) -> Result<()> + Send,
    ) -> Result<()> {
        self.process(examiner, &Keeper, totals, |part, _| {
            let mut results = part.into_iter();
            results.try_for_each(|(verdict, extra)| visit(verdict, extra))
        })
    }
}

/// Keeps results as they are.
struct Keeper;

impl<Extra: Send> Collector<Extra> for Keeper {
    type Part = Vec<(Verdict, Extra)>;

    fn new_part(&self, records: usize) -> Self::Part {
        Vec::with_capacity(records)
    }

    fn add(&self, part: &mut Self::Part, record: &Decided, extra: Extra) {
        part.push((record.into(), extra));
    }
}
