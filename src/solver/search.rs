//! The bookkeeping that all strategies share, so that all count and stop in the same way.

use crate::puzzle::Grid;
use crate::support::cancel::Cancel;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// The clock is read once in this many guesses: rarely enough to cost nothing, and never for most puzzles.
const GUESSES_BETWEEN_CHECKS: u64 = 256;

/// When a search for one puzzle stops. The default counts to two solutions, with no budget.
///
/// ```
/// use std::time::Duration;
/// let limits = sudoku_bench::Limits::default().solutions(100).timeout(Duration::from_millis(200));
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) solutions: u64,
    pub(crate) guesses: u64,
    pub(crate) timeout: Option<Duration>,
    pub(crate) cancel: Cancel,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            solutions: 2,
            guesses: u64::MAX,
            timeout: None,
            cancel: Cancel::default(),
        }
    }
}

impl Limits {
    /// Stops at this many solutions, at least 1. `u64::MAX` counts them all.
    #[must_use]
    pub fn solutions(self, solutions: u64) -> Self {
        Self {
            solutions: solutions.max(1),
            ..self
        }
    }

    /// Gives up when a further guess is needed after this many.
    #[must_use]
    pub fn max_guesses(self, guesses: u64) -> Self {
        Self { guesses, ..self }
    }

    /// Gives up after this long. The clock is read every few hundred guesses.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            timeout: Some(timeout),
            ..self
        }
    }

    /// Gives up soon after another thread sets `flag`.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self {
            cancel: Cancel::on(flag),
            ..self
        }
    }

    pub(crate) fn cancelled(&self) -> bool {
        self.cancel.is_set()
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// Nothing was left to try: the count is exact.
    Exhausted,
    /// The limit of solutions was reached: there may be more.
    Limit,
    /// The time or the guesses ran out: there may be more.
    GaveUp,
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The number of solutions found: exact only if `end` is [`End::Exhausted`].
    pub solutions: u64,
    /// The first solution found.
    pub first: Option<Grid>,
    /// The times that a choice was tried while another was still open.
    pub guesses: u64,
    /// Why the search ended.
    pub end: End,
    /// This puzzle's weight when a batch's time is shared out.
    pub(crate) work: u64,
}

impl Outcome {
    pub(crate) const NONE: Self = Self {
        solutions: 0,
        first: None,
        guesses: 0,
        end: End::Exhausted,
        work: 1,
    };
}

/// The order to end a search. A solver passes it up with `?`.
#[derive(Clone, Copy, Debug)]
pub struct Stop(());

/// One search in progress. A [`Solver`](super::Solver) reports each guess and each solution to it.
pub struct Search<'a> {
    limits: &'a Limits,
    visit: Option<&'a mut dyn FnMut(&Grid)>,
    next_check: u64,
    /// Set at the first check, so that quick searches never read the clock.
    started: Option<Instant>,
    pub(crate) outcome: Outcome,
}

impl<'a> Search<'a> {
    #[inline]
    pub(crate) fn new(limits: &'a Limits, visit: Option<&'a mut dyn FnMut(&Grid)>) -> Self {
        // A very short timeout must not pass before the clock has even started.
        let short = limits
            .timeout
            .is_some_and(|timeout| timeout < Duration::from_millis(10));
        let next_check = limits
            .guesses
            .min(if short { 0 } else { GUESSES_BETWEEN_CHECKS });
        Self {
            limits,
            visit,
            next_check,
            started: None,
            outcome: Outcome::NONE,
        }
    }

    /// Call this before trying a choice while another is still open.
    #[inline(always)]
    pub fn guess(&mut self) -> Result<(), Stop> {
        if self.outcome.guesses >= self.next_check {
            self.check_budget()?;
        }
        self.outcome.guesses += 1;
        Ok(())
    }

    /// Call this for each solution. `grid` is only called when the digits are wanted.
    #[inline(always)]
    pub fn solution(&mut self, grid: impl FnOnce() -> Grid) -> Result<(), Stop> {
        match &mut self.visit {
            None if self.outcome.solutions == 0 => self.outcome.first = Some(grid()),
            None => {}
            Some(visit) => {
                let grid = grid();
                self.outcome.first.get_or_insert(grid);
                visit(&grid);
            }
        }
        self.outcome.solutions += 1;
        if self.outcome.solutions >= self.limits.solutions {
            self.stop(End::Limit)
        } else {
            Ok(())
        }
    }

    /// Checks the time without counting a guess, for a solver that works long between guesses.
    pub fn check_time(&mut self) -> Result<(), Stop> {
        let late = self
            .limits
            .timeout
            .is_some_and(|limit| self.started.get_or_insert_with(Instant::now).elapsed() >= limit);
        if late || self.limits.cancelled() {
            self.stop(End::GaveUp)
        } else {
            Ok(())
        }
    }

    pub(crate) fn guesses_left(&self) -> u64 {
        self.limits.guesses - self.outcome.guesses
    }

    #[cold]
    fn check_budget(&mut self) -> Result<(), Stop> {
        if self.outcome.guesses >= self.limits.guesses {
            return self.stop(End::GaveUp);
        }
        // Early checks come sooner, at 8, 24, 56 guesses and so on, if the first came at once.
        let step = (self.outcome.guesses + 8).min(GUESSES_BETWEEN_CHECKS);
        self.next_check = self.limits.guesses.min(self.outcome.guesses + step);
        self.check_time()
    }

    #[inline]
    fn stop(&mut self, end: End) -> Result<(), Stop> {
        self.outcome.end = end;
        Err(Stop(()))
    }
}
