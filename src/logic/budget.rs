//! How much a search for chains may cost.

use crate::cancel::Cancel;
use crate::system::pauses;
use std::time::{Duration, Instant};

/// The clock and the cancel flag are looked at once in so much work.
const WORK_BETWEEN_CHECKS: u64 = 256;

#[derive(Clone)]
pub struct Budget {
    /// The work done so far, in units of one assumption followed, which takes about a microsecond.
    work: u64,
    next_check: u64,
    most_work: u64,
    start: Instant,
    timeout: Option<Duration>,
    cancel: Cancel,
}

/// The budget has run out, or the job is cancelled.
pub struct OutOfBudget;

impl Budget {
    /// The time counts from now.
    pub fn new(timeout: Option<Duration>, cancel: Cancel) -> Self {
        Self {
            work: 0,
            next_check: 0,
            most_work: u64::MAX,
            start: Instant::now(),
            timeout,
            cancel,
        }
    }

    /// A limit that, unlike a timeout, gives the same result on every machine.
    pub fn most_work(self, most_work: u64) -> Self {
        Self { most_work, ..self }
    }

    #[inline]
    pub(super) fn spend(&mut self, work: u64) -> Result<(), OutOfBudget> {
        self.work += work;
        if self.work < self.next_check {
            return Ok(());
        }
        self.next_check = self.work + WORK_BETWEEN_CHECKS;
        self.check()
    }

    pub(super) fn check(&self) -> Result<(), OutOfBudget> {
        // Asking about pauses takes a lock, so the plain clock goes first.
        let is_late = self.timeout.is_some_and(|timeout| {
            self.start.elapsed() > timeout && pauses::running_time(self.start) > timeout
        });
        if is_late || self.work > self.most_work || self.cancel.is_set() {
            return Err(OutOfBudget);
        }
        Ok(())
    }
}
