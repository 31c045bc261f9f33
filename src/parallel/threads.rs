//! The pool that a job runs in, and the state that each of its threads keeps.

use crate::error::{Error, Result};
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

/// Items differ widely in cost, so it takes many pieces for all threads to end together.
const PIECES_PER_THREAD: usize = 256;

/// A number of threads, which get a pool of their own. The default is the caller's pool: the one
/// that it runs in, or else rayon's global one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threads(Option<usize>);

impl Threads {
    pub const ONE: Self = Self(Some(1));

    pub fn exactly(count: usize) -> Self {
        Self(Some(count.max(1)))
    }

    pub fn count(self) -> usize {
        self.0.unwrap_or_else(rayon::current_num_threads)
    }

    /// A pool with one thread running. `None` stands for the caller's.
    pub(super) fn pool(self) -> Result<Option<Pool>> {
        self.0.map(Pool::new).transpose()
    }

    /// What `work` makes of each index below `len`, in order. It stops at the first error.
    pub fn map<W: Send, T: Send>(
        self,
        len: usize,
        new_worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        if len <= 1 || self.count() == 1 {
            let mut worker = new_worker();
            return (0..len).map(|index| work(&mut worker, index)).collect();
        }
        let threads = Self(self.0.map(|count| count.min(len)));
        let workers = PerThread::new(threads.count());
        let longest_piece = len.div_ceil(threads.count() * PIECES_PER_THREAD);
        let map = || {
            (0..len)
                .into_par_iter()
                .with_max_len(longest_piece)
                .map(|index| workers.with(&new_worker, |worker| work(worker, index)))
                .collect()
        };
        let Some(pool) = threads.pool()? else {
            return map();
        };
        pool.grow_to(threads.count())?;
        pool.rayon.install(map)
    }
}

/// A rayon pool whose threads are started only when there is work for them.
pub(super) struct Pool {
    pub rayon: ThreadPool,
    unstarted: Mutex<VecDeque<ThreadBuilder>>,
}

impl Pool {
    fn new(size: usize) -> Result<Self> {
        let mut unstarted = VecDeque::new();
        let builder = ThreadPoolBuilder::new()
            .num_threads(size)
            .spawn_handler(|thread| {
                unstarted.push_back(thread);
                Ok(())
            });
        let rayon = builder.build().map_err(|cause| cannot_start(size, cause))?;
        let unstarted = Mutex::new(unstarted);
        let pool = Self { rayon, unstarted };
        pool.grow_to(1)?;
        Ok(pool)
    }

    /// Starts threads until so many run.
    pub fn grow_to(&self, threads: usize) -> Result<()> {
        let mut unstarted = self
            .unstarted
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        while let Some(thread) = unstarted.pop_front_if(|it| it.index() < threads) {
            let started = std::thread::Builder::new().spawn(|| thread.run());
            started.map_err(|cause| cannot_start(self.rayon.current_num_threads(), cause))?;
        }
        Ok(())
    }
}

fn cannot_start(threads: usize, cause: impl Display) -> Error {
    Error::invalid(format!("cannot start {threads} threads: {cause}"))
}

/// A value for each thread of a pool, made at its first use. Rayon's `map_init` would make one for
/// each piece of work, and a solver is costly to make.
pub(super) struct PerThread<W>(Vec<Mutex<Option<W>>>);

impl<W> PerThread<W> {
    pub fn new(threads: usize) -> Self {
        Self((0..threads).map(|_| Mutex::new(None)).collect())
    }

    pub fn with<T>(&self, make: impl FnOnce() -> W, work: impl FnOnce(&mut W) -> T) -> T {
        let slot = &self.0[thread_index(self.0.len())];
        let lock = || slot.lock().unwrap_or_else(PoisonError::into_inner);
        // No lock is held meanwhile: if `work` calls rayon, this thread may come here again.
        let kept = lock().take();
        let mut value = kept.unwrap_or_else(make);
        let result = work(&mut value);
        *lock() = Some(value);
        result
    }
}

/// This thread's place among those of a job. One that runs inline may be in a larger pool.
pub(super) fn thread_index(threads: usize) -> usize {
    rayon::current_thread_index().unwrap_or(0) % threads
}
