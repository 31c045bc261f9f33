//! The choice between counting on one thread, counting in parts, and estimating.

use super::estimate::{self, Estimate};
use super::exact::{self, Counted};
use crate::error::{Error, Result};
use crate::grid::AnyPuzzle;
use crate::parallel::Threads;
use crate::progress::{Observer, Progress};
use crate::solver::limits::Limits;
use crate::solver::measurement::{Count, Measurement};
use crate::solver::outcome::End;
use crate::solver::registry::Strategy;
use crate::solver::status::Status;
use crate::solver::worker::Worker;
use std::time::Instant;

/// A count that takes no more guesses is over before it could be shared out.
const GUESSES_ALONE: u64 = 20_000;
/// An estimate first tries to count, with this many guesses divided by the cells of the board.
const GUESSES_TO_COUNT: u64 = 2_000_000 * 81;

/// Counts or estimates the solutions of one puzzle. The result is the same at any thread count.
///
/// ```
/// use sudoku_bench::{AnyPuzzle, Counter};
///
/// let empty: AnyPuzzle = ".".repeat(16).parse()?;
/// assert_eq!(Counter::new().count(&empty)?.solutions(), 288);
/// assert_eq!(Counter::new().seed(7).estimate(&empty)?.exact(), Some(288));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Counter {
    strategy: Strategy,
    limits: Limits,
    pub(crate) threads: Threads,
    seed: u64,
    pub(crate) observer: Observer,
}

impl Default for Counter {
    fn default() -> Self {
        Self::new()
    }
}

impl Counter {
    /// Counts all solutions, with `simd` on all cores.
    pub fn new() -> Self {
        Self {
            strategy: Strategy::named("simd").expect("the strategy is built in"),
            limits: Limits::default().solutions(u64::MAX),
            threads: Threads::default(),
            observer: Observer::default(),
            seed: 0,
        }
    }

    /// Counts with this strategy.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Sets the limits. Unless they name a number of solutions, all are counted.
    ///
    /// With a budget of guesses, a count takes only one thread, so that it
    /// gives up at the same place each time. An estimate that runs out of time has fewer probes.
    #[must_use]
    pub fn limits(self, mut limits: Limits) -> Self {
        if !limits.has_solution_limit {
            limits = limits.solutions(u64::MAX);
        }
        Self { limits, ..self }
    }

    /// Uses this many threads, instead of the caller's rayon pool.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = Threads::exactly(threads);
        Self { threads, ..self }
    }

    /// Seeds the probes of an estimate. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tells `callback` how far a long count or an estimate is.
    #[must_use]
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        let observer = Observer::new(callback);
        Self { observer, ..self }
    }

    /// Counts the solutions, within the limits.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`], and [`Error::Invalid`] if the strategy does not take the puzzle or
    /// fails at it.
    pub fn count(&self, puzzle: &AnyPuzzle) -> Result<Counted> {
        if self.limits.guesses != u64::MAX {
            return self.alone(puzzle, &self.limits);
        }
        let counted = self.alone(puzzle, &self.limits.clone().max_guesses(GUESSES_ALONE))?;
        if counted.end != End::GaveUp {
            return Ok(counted);
        }
        let mut whole = exact::in_parts(
            puzzle,
            &self.strategy,
            &self.limits,
            self.threads,
            &self.observer,
        )?;
        whole.solutions = whole.solutions.max(counted.solutions);
        Ok(whole)
    }

    /// Estimates the number of solutions, whatever the limit on them. It fails as
    /// [`count`](Self::count) does.
    pub fn estimate(&self, puzzle: &AnyPuzzle) -> Result<Estimate> {
        let guesses = (GUESSES_TO_COUNT / puzzle.digits().len() as u64).min(self.limits.guesses);
        let limits = self.limits.clone().solutions(u64::MAX).max_guesses(guesses);
        let start = Instant::now();
        // Half of the time is kept for the probes.
        let for_counting = Limits {
            timeout: limits.timeout.map(|timeout| timeout / 2),
            ..limits.clone()
        };
        let counted = self.alone(puzzle, &for_counting)?;
        let limits = limits.left_since(start);
        if counted.end == End::Exhausted {
            return Ok(Estimate::counted(counted.solutions));
        }
        let weights =
            estimate::probe_weights(puzzle, self.seed, &limits, self.threads, &self.observer)?;
        Ok(weights.map_or(Estimate::counted(0), |it| {
            Estimate::of_probes(&it, counted.solutions)
        }))
    }

    /// Takes the count of a puzzle with several solutions to the limit.
    pub(crate) fn count_on(&self, puzzle: &AnyPuzzle, result: &mut Measurement) {
        let counted = match self.count(puzzle) {
            Ok(counted) => counted,
            Err(failure) => {
                *result = Measurement::unanswered(Status::Crashed, failure.to_string());
                return;
            }
        };
        result.count = Some(Count {
            solutions: counted.solutions().max(2),
            capped: counted.end() != End::Exhausted,
        });
        if counted.end() == End::GaveUp {
            let has_clock = self.limits.timeout.is_some();
            let budget = match (has_clock, self.limits.guesses != u64::MAX) {
                (true, true) => "time or guesses",
                (true, false) => "time",
                (false, _) => "guesses",
            };
            result.status = Status::GaveUp;
            result.note = format!("out of {budget}");
        }
    }

    fn alone(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Result<Counted> {
        if let Some(reason) = self.strategy.refusal(puzzle.kind()) {
            return Err(Error::invalid(reason));
        }
        let result = Worker::new(&self.strategy).solve(puzzle, limits);
        limits.cancel.check()?;
        Counted::of(result)
    }
}
