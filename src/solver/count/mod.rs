//! Counts the solutions of one puzzle on all cores, or estimates their number.

mod estimate;
mod exact;
mod marks;

pub use estimate::{Estimate, Magnitude};
pub use exact::Counted;

use super::guarded::Guarded;
use super::limits::Limits;
use super::measurement::{Count, Measurement};
use super::outcome::End;
use super::registry::Strategy;
use super::status::Status;
use crate::error::{Error, Result};
use crate::grid::AnyPuzzle;
use crate::system::cpu;

/// A count that takes no more guesses is over before it could be shared out.
const GUESSES_ALONE: u64 = 20_000;
/// An estimate first tries to count, with this many guesses divided by the cells of the board.
const GUESSES_TO_COUNT: u64 = 2_000_000 * 81;

/// Is told the share of the work that is done, from 0 to 1.
type Progress<'a> = &'a (dyn Fn(f64) + Sync);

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
    threads: usize,
    seed: u64,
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
            threads: cpu::cores(),
            seed: 0,
        }
    }

    /// Counts with this strategy.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Replaces the limits. With a budget of guesses, a count takes only one thread, so that it
    /// gives up at the same place each time. An estimate that runs out of time has fewer probes.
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

    /// Seeds the probes of an estimate. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Counts the solutions, within the limits.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`], and [`Error::Invalid`] if the strategy does not take the puzzle or
    /// panics.
    pub fn count(&self, puzzle: &AnyPuzzle) -> Result<Counted> {
        self.count_showing(puzzle, &|_| {})
    }

    /// Estimates the number of solutions, whatever the limit on them. It fails as
    /// [`count`](Self::count) does.
    pub fn estimate(&self, puzzle: &AnyPuzzle) -> Result<Estimate> {
        self.estimate_showing(puzzle, &|_| {})
    }

    pub(crate) fn count_showing(&self, puzzle: &AnyPuzzle, progress: Progress) -> Result<Counted> {
        if self.limits.guesses != u64::MAX {
            return self.alone(puzzle, &self.limits);
        }
        let counted = self.alone(puzzle, &self.limits.clone().max_guesses(GUESSES_ALONE))?;
        if counted.end != End::GaveUp {
            return Ok(counted);
        }
        let mut whole = exact::in_parts(self, puzzle, progress)?;
        whole.solutions = whole.solutions.max(counted.solutions);
        Ok(whole)
    }

    /// Takes the count of a puzzle with several solutions to the limit.
    pub(crate) fn count_on(
        &self,
        puzzle: &AnyPuzzle,
        result: &mut Measurement,
        progress: Progress,
    ) {
        let counted = match self.count_showing(puzzle, progress) {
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

    pub(crate) fn estimate_showing(
        &self,
        puzzle: &AnyPuzzle,
        progress: Progress,
    ) -> Result<Estimate> {
        let guesses = GUESSES_TO_COUNT / puzzle.digits().len() as u64;
        let limits = self.limits.clone().solutions(u64::MAX);
        let counted = self.alone(
            puzzle,
            &limits.max_guesses(guesses.min(self.limits.guesses)),
        )?;
        match counted.end {
            End::Exhausted => Ok(Estimate::counted(counted.solutions)),
            End::Limit | End::GaveUp => {
                estimate::by_probes(self, puzzle, counted.solutions, progress)
            }
        }
    }

    fn alone(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Result<Counted> {
        if let Some(reason) = self.strategy.refusal(puzzle.kind()) {
            return Err(Error::invalid(reason));
        }
        let result = Guarded::new(&self.strategy).alone(puzzle, limits);
        limits.cancel.check()?;
        Counted::of(&result)
    }
}
