//! When a search stops.

use crate::cancel::Cancel;
use crate::system::pauses;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// When a search for one puzzle stops. The default counts to two solutions, with no budget.
///
/// ```
/// use std::time::Duration;
/// use sudoku_bench::Limits;
///
/// let limits = Limits::default().solutions(100).timeout(Duration::from_millis(200));
/// assert_eq!(limits.solution_limit(), 100);
/// assert_eq!(limits.time_limit(), Some(Duration::from_millis(200)));
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) solutions: u64,
    /// Whether `solutions` was set. If not, a job may take a number that suits it better.
    pub(crate) has_solution_limit: bool,
    pub(crate) guesses: u64,
    pub(crate) timeout: Option<Duration>,
    /// Whether `timeout` was set, if only to none.
    pub(crate) has_timeout: bool,
    pub(crate) cancel: Cancel,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            solutions: 2,
            has_solution_limit: false,
            guesses: u64::MAX,
            timeout: None,
            has_timeout: false,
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
            has_solution_limit: true,
            ..self
        }
    }

    /// Gives up when a further guess is needed after this many.
    #[must_use]
    pub fn max_guesses(self, guesses: u64) -> Self {
        Self { guesses, ..self }
    }

    /// Gives up after this long, or never for [`Duration::MAX`]. The clock is read every few hundred guesses.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            timeout: Some(timeout).filter(|&it| it != Duration::MAX),
            has_timeout: true,
            ..self
        }
    }

    /// Gives up soon after another thread sets `flag`. This is the one way to cancel any job: it
    /// then ends with [`Error::Cancelled`](crate::Error::Cancelled), even if it waits for a pipe.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self {
            cancel: Cancel::on(flag),
            ..self
        }
    }

    /// The limits for the rest of the work on a puzzle that was begun at `start`.
    pub(crate) fn left_since(&self, start: Instant) -> Self {
        let left = |timeout: Duration| timeout.saturating_sub(pauses::running_time(start));
        Self {
            timeout: self.timeout.map(left),
            ..self.clone()
        }
    }

    /// The number of solutions to stop at: at least 1, and `u64::MAX` to count them all.
    #[inline]
    pub fn solution_limit(&self) -> u64 {
        self.solutions
    }

    /// The guesses that one puzzle may take, or `u64::MAX` if there is no budget.
    #[inline]
    pub fn guess_limit(&self) -> u64 {
        self.guesses
    }

    /// The time that one puzzle may take.
    #[inline]
    pub fn time_limit(&self) -> Option<Duration> {
        self.timeout
    }

    /// Whether the flag given to [`cancel_on`](Self::cancel_on) has been set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_set()
    }
}
