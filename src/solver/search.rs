//! The bookkeeping that all strategies share, so that all count and stop in the same way.

use super::limits::Limits;
use super::outcome::{End, Outcome};
use crate::grid::{AnyGrid, Grid};
use std::time::{Duration, Instant};

/// The clock is read once in this many guesses: rarely enough to cost nothing, and never for most
/// puzzles.
const GUESSES_BETWEEN_CHECKS: u64 = 256;

/// The order to end a search. A solver passes it up with `?`.
#[derive(Clone, Copy, Debug)]
pub struct Stop(());

/// One search in progress. A [`Solver`](super::Solver) reports each guess and each solution to it.
///
/// `G` is the type of a solution: an [`AnySolver`](super::AnySolver) reports an [`AnyGrid`].
pub struct Search<'a, G = Grid> {
    limits: &'a Limits,
    visit: Option<&'a mut dyn FnMut(&G)>,
    /// The count of guesses at which the limits are next looked at. One comparison then serves
    /// for the guess budget, the clock and the cancel flag.
    next_check: u64,
    /// Set at the first check, so that quick searches never read the clock.
    started: Option<Instant>,
    pub(crate) outcome: Outcome<G>,
}

impl<'a, G> Search<'a, G> {
    #[inline]
    pub(crate) fn new(limits: &'a Limits, visit: Option<&'a mut dyn FnMut(&G)>) -> Self {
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
    pub fn solution(&mut self, grid: impl FnOnce() -> G) -> Result<(), Stop> {
        match &mut self.visit {
            None if self.outcome.solutions == 0 => self.outcome.first = Some(grid()),
            None => {}
            Some(visit) => {
                let grid = grid();
                visit(&grid);
                self.outcome.first.get_or_insert(grid);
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
        if let Some(timeout) = self.limits.timeout {
            let started = self.started.get_or_insert_with(Instant::now);
            if started.elapsed() >= timeout {
                return self.stop(End::GaveUp);
            }
        }
        if self.limits.is_cancelled() {
            return self.stop(End::GaveUp);
        }
        Ok(())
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

    /// Hands a search that has found nothing yet to code that reports another type of solution.
    fn hand_over<H>(
        &mut self,
        convert: impl Fn(&H) -> G,
        search: impl FnOnce(&mut Search<'_, H>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut visit = self
            .visit
            .as_mut()
            .map(|visit| |grid: &H| visit(&convert(grid)));
        let visit = visit.as_mut().map(|visit| visit as &mut dyn FnMut(&H));
        let mut inner = Search::new(self.limits, visit);
        inner.outcome.guesses = self.outcome.guesses;
        inner.started = self.started;
        let ended = search(&mut inner);
        self.outcome = inner.outcome.map(|grid| convert(&grid));
        ended
    }
}

impl Search<'_, AnyGrid> {
    /// Lets code for 9x9 boards make the whole search.
    pub(crate) fn on_nine(
        &mut self,
        search: impl FnOnce(&mut Search<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.hand_over(|grid| AnyGrid::Nine(*grid), search)
    }
}

impl Search<'_> {
    /// Lets code for any board make the whole search.
    pub(crate) fn on_any(
        &mut self,
        search: impl FnOnce(&mut Search<'_, AnyGrid>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.hand_over(AnyGrid::nine_or_empty, search)
    }
}
