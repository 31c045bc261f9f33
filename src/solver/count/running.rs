//! What the threads of one long count share: the solutions so far, and the limits on the whole.

use super::counted::Counted;
use crate::error::Result;
use crate::progress::Observer;
use crate::solver::limits::Limits;
use crate::solver::outcome::End;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Instant;

/// Progress is told at most about so many times.
const NOTES: usize = 4096;

pub struct RunningCount<'a> {
    limits: &'a Limits,
    observer: &'a Observer,
    start: Instant,
    steps: usize,
    steps_done: AtomicUsize,
    found: AtomicU64,
    gave_up: AtomicBool,
}

impl<'a> RunningCount<'a> {
    /// For a count of so many equal steps.
    pub fn new(limits: &'a Limits, observer: &'a Observer, steps: usize) -> Self {
        observer.tell_share(0, 1);
        Self {
            limits,
            observer,
            start: Instant::now(),
            steps,
            steps_done: AtomicUsize::new(0),
            found: AtomicU64::new(0),
            gave_up: AtomicBool::new(false),
        }
    }

    /// The limits for a further step, or `None` if the count is over.
    pub fn left(&self) -> Option<Limits> {
        let solutions = self
            .limits
            .solutions
            .checked_sub(self.found.load(Relaxed))?;
        let left = self.limits.left_since(self.start).solutions(solutions);
        if left.is_cancelled() || left.timeout.is_some_and(|time| time.is_zero()) {
            self.give_up();
            return None;
        }
        (solutions > 0).then_some(left)
    }

    /// Ends a step. The sum stops at the most that it can hold, which is then the limit.
    pub fn add(&self, solutions: u128) {
        let solutions = u64::try_from(solutions).unwrap_or(u64::MAX);
        let sum = |found: u64| Some(found.saturating_add(solutions));
        let _ = self.found.fetch_update(Relaxed, Relaxed, sum);
        let done = self.steps_done.fetch_add(1, Relaxed) + 1;
        if done.is_multiple_of(self.steps.div_ceil(NOTES)) {
            self.observer.tell_share(done, self.steps);
        }
    }

    pub fn give_up(&self) {
        self.gave_up.store(true, Relaxed);
    }

    pub fn end(self) -> Result<Counted> {
        self.limits.cancel.check()?;
        let found = self.found.into_inner();
        let end = match self.gave_up.into_inner() {
            _ if found >= self.limits.solutions => End::Limit,
            true => End::GaveUp,
            false => End::Exhausted,
        };
        let solutions = found.min(self.limits.solutions);
        Ok(Counted { solutions, end })
    }
}
