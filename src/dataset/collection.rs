//! The inputs of a job, and the settings that all jobs share.

use super::totals::Totals;
use crate::error::{Error, Result, Setting};
use crate::grid::AnyGrid;
use crate::input::{Format, Input, ReadOptions, Readers, Record, only_grid};
use crate::parallel::Threads;
use crate::progress::{Observer, Progress};
use crate::solver::{Limits, Strategy};
use crate::system::cpu::SimdLevel;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Inputs of any size, to go through on all cores, in order and in flat memory.
///
/// [`solve`](Self::solve), [`check`](Self::check), [`rate`](Self::rate) and [`score`](Self::score)
/// pass each record's results to a closure. Their `_to` forms write what the commands write.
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
    pub(super) inputs: Vec<Input>,
    pub(super) read: ReadOptions,
    pub(super) strategy: Strategy,
    pub(super) is_strategy_named: bool,
    pub(super) limits: Limits,
    pub(super) threads: Threads,
    pub(super) observer: Observer,
    last_totals: Arc<Mutex<Totals>>,
}

impl Collection {
    /// Files, built-in names or [`Input`]s, counted to two solutions by `simd-batch`.
    pub fn new(inputs: impl IntoIterator<Item = impl Into<Input>>) -> Result<Self> {
        Ok(Self {
            inputs: Input::all(inputs.into_iter().map(Into::into))?,
            read: ReadOptions::default(),
            strategy: Strategy::named("simd-batch")?,
            is_strategy_named: false,
            limits: Limits::default(),
            threads: Threads::default(),
            observer: Observer::default(),
            last_totals: Arc::default(),
        })
    }

    /// Another input, with the settings of this collection that suit it. Its form is detected, and so
    /// is its column unless that takes this collection's choice.
    #[must_use]
    pub fn beside(&self, input: &Input) -> Self {
        let mut other = self.clone();
        other.inputs = vec![input.clone()];
        other.read.format = Format::Auto;
        let column = other.read.wanted.puzzle.take();
        let needs_column = |error| {
            matches!(
                error,
                Error::UnreadableInput {
                    remedy: Some(Setting::Column),
                    ..
                }
            )
        };
        if !input.is_pipe() && input.open(&other.read).is_err_and(needs_column) {
            other.read.wanted.puzzle = column;
        }
        other
    }

    /// Says how to read the inputs.
    #[must_use]
    pub fn read_options(self, mut read: ReadOptions) -> Self {
        read.cancel = self.limits.cancel.clone();
        Self { read, ..self }
    }

    /// Solves with this strategy, and counts with no other.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self {
            strategy,
            is_strategy_named: true,
            ..self
        }
    }

    /// Uses this instruction set instead of the best.
    #[must_use]
    pub fn simd_level(self, level: SimdLevel) -> Self {
        let strategy = self.strategy.at_level(level);
        Self { strategy, ..self }
    }

    /// Sets the limits for each puzzle, and with them any flag that cancels the job.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.read.cancel = limits.cancel.clone();
        Self { limits, ..self }
    }

    /// Uses this many threads, instead of the caller's rayon pool.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = Threads::exactly(threads);
        Self { threads, ..self }
    }

    /// Tells `callback` how far each job is.
    #[must_use]
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        let observer = Observer::new(callback);
        Self { observer, ..self }
    }

    /// What the last job on it, or on a clone of it, has done: also if that ended in an error.
    pub fn totals(&self) -> Totals {
        self.last_totals().clone()
    }

    pub(super) fn last_totals(&self) -> MutexGuard<'_, Totals> {
        self.last_totals
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// The files that it reads, with `-` for standard input.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.inputs.iter().filter_map(Input::path)
    }

    /// Whether there is exactly one record. A pipe cannot be looked into, and counts as many.
    pub fn is_one_record(&self) -> bool {
        let [input] = &self.inputs[..] else {
            return false;
        };
        if input.is_pipe() {
            return false;
        }
        let only = Readers::open(input, &self.read).and_then(Readers::only_record);
        matches!(only, Ok(Some(_)))
    }

    /// The grid of a collection that must hold exactly one record.
    pub fn only_grid(&self) -> Result<AnyGrid> {
        match &self.inputs[..] {
            [input] => only_grid(input, &self.read),
            _ => Err(Error::invalid("give just one input")),
        }
    }

    /// Passes each record to `visit` as it is read, on the calling thread. No solver sees it.
    pub fn read(&self, mut visit: impl FnMut(Record)) -> Result<()> {
        for input in &self.inputs {
            for record in input.open(&self.read)? {
                visit(record?);
            }
        }
        self.limits.cancel.check()
    }
}
