//! Cuts puzzles that are in memory into batches, for all threads.

use crate::error::Result;
use crate::grid::Puzzle;
use crate::parallel::Threads;
use crate::solver::worker::{BatchResults, Worker};
use crate::solver::{Limits, Strategy};
use std::ops::Range;

/// Enough to fill a batch solver's lanes, and few enough to stay in the cache.
const SMALLEST_BATCH: usize = 64;
const LARGEST_BATCH: usize = 2048;
const BATCHES_PER_THREAD: usize = 8;

pub struct Batches<'a> {
    pub len: usize,
    /// Whether the puzzles are the usual 9x9, as far as the first shows.
    pub are_usual: bool,
    pub strategy: &'a Strategy,
    pub limits: &'a Limits,
    pub threads: Threads,
}

/// What a thread keeps from one batch to the next.
pub struct BatchState {
    pub worker: Worker,
    pub results: BatchResults,
    /// Room for puzzles that must be fetched.
    pub nines: Vec<Puzzle>,
}

impl Batches<'_> {
    /// What `work` makes of each batch's indexes, in order.
    pub fn map<T: Send>(
        &self,
        work: impl Fn(&mut BatchState, Range<usize>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let size = self.size();
        let new_worker = || BatchState {
            worker: Worker::new(self.strategy),
            results: BatchResults::default(),
            nines: Vec::new(),
        };
        self.threads
            .map(self.len.div_ceil(size), new_worker, |state, batch| {
                work(state, batch * size..self.len.min((batch + 1) * size))
            })
    }

    /// Puzzles that may be slow go one by one, so that no thread is left with many.
    fn size(&self) -> usize {
        if self.len <= 1 || !self.are_usual || !self.strategy.is_batched() {
            return 1;
        }
        let smallest = if self.limits.solutions <= 2 {
            SMALLEST_BATCH
        } else {
            1
        };
        if self.len <= smallest {
            return self.len;
        }
        let share = self.len / (self.threads.count() * BATCHES_PER_THREAD);
        share.clamp(smallest, LARGEST_BATCH)
    }
}
