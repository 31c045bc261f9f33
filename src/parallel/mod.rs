//! Ordered parallel work on a stream of blocks, shared by every batch job.
//!
//! There is no reader or writer thread. Each worker takes a chunk if one waits, and else reads the
//! next block; the worker that finishes the oldest chunk writes it. So `threads` is all that a job
//! uses. A thread is started or woken only when there is work for it.

mod schedule;
mod turn;

pub use turn::Turn;

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use schedule::{Chunk, Done, Schedule};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;
use std::time::{Duration, Instant};

/// Blocks that are read but not yet written. The bound keeps memory flat behind one slow puzzle.
const BLOCKS_PER_THREAD: usize = 4;
/// A turn is overdue when it has taken this many times as long as a chunk should.
const OVERDUE_FACTOR: u32 = 5;

pub trait Job: Sync {
    type Block: Send + Sync;
    /// One thread's own state.
    type Worker;
    type Output: Send;

    /// Chunks are sized to take about this long.
    const CHUNK_TIME: Duration = Duration::from_millis(25);

    /// The number of items in a block.
    fn len(block: &Self::Block) -> usize;

    fn worker(&self) -> Self::Worker;

    fn smallest_chunk(&self) -> usize {
        1
    }

    /// Does the turn's items in order. It may hand back all but the first.
    fn work(&self, worker: &mut Self::Worker, block: &Self::Block, turn: &mut Turn)
    -> Self::Output;
}

type Source<'a, B> = &'a mut (dyn FnMut() -> Result<Option<B>> + Send);
type Sink<'a, B, O> = &'a mut (dyn FnMut(&B, O) -> Result<()> + Send);

/// Runs `job` on the blocks from `source`, and passes the outputs to `sink` in order.
///
/// If `source` fails, what it gave before is still finished and written. Once `cancel` is set
/// nothing more is written, as work in progress may have been cut short.
pub fn run<J: Job>(
    job: &J,
    threads: usize,
    cancel: &Cancel,
    mut source: impl FnMut() -> Result<Option<J::Block>> + Send,
    mut sink: impl FnMut(&J::Block, J::Output) -> Result<()> + Send,
) -> Result<()> {
    let pipeline = Pipeline {
        job,
        cancel,
        threads,
        max_open_blocks: threads.max(1) * BLOCKS_PER_THREAD,
        changed: Condvar::new(),
        state: Mutex::new(State {
            source: Some(&mut source),
            sink: Some(&mut sink),
            schedule: Schedule::new(job.smallest_chunk()),
            open_blocks: 0,
            workers: 1,
            free_workers: 0,
            phase: Phase::Reading,
            error: None,
        }),
    };
    // The calling thread is the first worker.
    std::thread::scope(|scope| pipeline.serve(scope));
    let error = pipeline.lock().error.take();
    match error {
        Some(error) => Err(error),
        None => cancel.check(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Reading,
    /// The source has ended, and the open blocks are being finished.
    Draining,
    Stopped,
}

struct State<'a, J: Job> {
    /// Each is absent while a worker uses it.
    source: Option<Source<'a, J::Block>>,
    sink: Option<Sink<'a, J::Block, J::Output>>,
    schedule: Schedule<J::Block, J::Output>,
    open_blocks: usize,
    workers: usize,
    /// Those that sleep or are starting.
    free_workers: usize,
    phase: Phase,
    error: Option<Error>,
}

impl<J: Job> State<'_, J> {
    fn is_over(&self) -> bool {
        match self.phase {
            Phase::Reading => false,
            Phase::Draining => self.open_blocks == 0,
            Phase::Stopped => true,
        }
    }

    fn end_reading(&mut self) {
        if self.phase == Phase::Reading {
            self.phase = Phase::Draining;
        }
    }

    fn fail(&mut self, error: Error) {
        self.error = Some(error);
        self.phase = Phase::Stopped;
    }
}

struct Pipeline<'a, J: Job> {
    job: &'a J,
    cancel: &'a Cancel,
    threads: usize,
    max_open_blocks: usize,
    state: Mutex<State<'a, J>>,
    changed: Condvar,
}

/// However a worker leaves, even by a panic, the others must not wait for it.
struct StopOnExit<'p, 'a, J: Job>(&'p Pipeline<'a, J>);

impl<J: Job> Drop for StopOnExit<'_, '_, J> {
    fn drop(&mut self) {
        self.0.lock().phase = Phase::Stopped;
        self.0.changed.notify_all();
    }
}

impl<'a, J: Job> Pipeline<'a, J> {
    fn lock(&self) -> MutexGuard<'_, State<'a, J>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Called by a worker that is about to be busy. The one that comes calls the next in turn.
    fn call_for_help<'s>(&'s self, mut state: MutexGuard<State<'a, J>>, scope: &'s Scope<'s, '_>) {
        let can_read = state.source.is_some() && state.open_blocks < self.max_open_blocks;
        if !can_read && !state.schedule.has_waiting() {
            return;
        }
        if state.free_workers > 0 {
            self.changed.notify_one();
            return;
        }
        if state.workers >= self.threads {
            return;
        }
        state.workers += 1;
        state.free_workers += 1;
        drop(state);
        let started = std::thread::Builder::new().spawn_scoped(scope, move || {
            self.lock().free_workers -= 1;
            self.serve(scope);
        });
        if let Err(cause) = started {
            let message = format!("cannot start {} threads: {cause}", self.threads);
            self.lock().fail(Error::invalid(message));
        }
    }

    fn serve<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let _stop = StopOnExit(self);
        // Made at the first chunk, so that a thread with nothing to do costs nothing.
        let mut worker = None;
        let mut state = self.lock();
        while !state.is_over() && !self.cancel.is_set() {
            if let Some(chunk) = state.schedule.take_waiting() {
                self.call_for_help(state, scope);
                self.work(worker.get_or_insert_with(|| self.job.worker()), chunk);
                self.write_what_is_next(scope);
            } else if state.open_blocks < self.max_open_blocks
                && let Some(source) = state.source.take()
            {
                drop(state);
                self.read(source);
            } else {
                state.free_workers += 1;
                let woken = self.changed.wait(state);
                state = woken.unwrap_or_else(PoisonError::into_inner);
                state.free_workers -= 1;
                continue;
            }
            state = self.lock();
        }
    }

    fn read(&self, source: Source<'a, J::Block>) {
        let next = source();
        let mut state = self.lock();
        match next {
            Ok(Some(block)) => {
                state.source = Some(source);
                let len = J::len(&block);
                if len > 0 {
                    state.schedule.add_block(block, len);
                    state.open_blocks += 1;
                }
            }
            Ok(None) => state.end_reading(),
            Err(error) => {
                state.end_reading();
                state.error.get_or_insert(error);
            }
        }
    }

    fn work(&self, worker: &mut J::Worker, chunk: Chunk<J::Block>) {
        let start = Instant::now();
        let allowance = J::CHUNK_TIME * OVERDUE_FACTOR;
        let mut turn = Turn::new(chunk.items.clone(), allowance, self.cancel);
        let output = self.job.work(worker, &chunk.block, &mut turn);
        if self.cancel.is_set() {
            return;
        }
        let pace = start.elapsed().div_duration_f64(J::CHUNK_TIME);
        let count = turn.items().len();
        self.lock().schedule.finish(chunk, count, output, pace);
    }

    /// Writes the chunks that are done and next in order, unless another worker is doing that.
    fn write_what_is_next<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let mut state = self.lock();
        let Some(sink) = state.sink.take() else {
            return;
        };
        while state.phase != Phase::Stopped
            && let Some(Done { chunk, output }) = state.schedule.release()
        {
            self.call_for_help(state, scope);
            let written = sink(&chunk.block, output);
            let ends_block = chunk.ends_block();
            // Freeing a block takes a moment, and should not hold up the others.
            drop(chunk);
            state = self.lock();
            if ends_block {
                state.open_blocks -= 1;
            }
            if let Err(error) = written {
                state.fail(error);
            }
        }
        state.sink = Some(sink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

    /// Copies numbers, stalls on the first, and hands back part of most chunks.
    struct Copier;

    impl Job for Copier {
        type Block = Vec<usize>;
        type Worker = ();
        type Output = Vec<usize>;

        fn len(block: &Vec<usize>) -> usize {
            block.len()
        }

        fn worker(&self) {}

        fn work(&self, (): &mut (), block: &Vec<usize>, turn: &mut Turn) -> Vec<usize> {
            let items = turn.items();
            if block[items.start] == 0 {
                std::thread::sleep(Duration::from_millis(50));
            }
            let count = items.len().min(1 + block[items.start] % 7);
            turn.hand_back_from(items.start + count);
            block[turn.items()].to_vec()
        }
    }

    #[test]
    fn order_holds_memory_is_bounded_and_a_failing_source_loses_nothing() {
        for threads in [1, 2, 5] {
            let mut read = 0;
            let written = AtomicUsize::new(0);
            let mut seen = Vec::new();
            let source = || {
                assert!(read - written.load(SeqCst) <= threads * BLOCKS_PER_THREAD * 20);
                if read == 4000 {
                    return Err(Error::invalid("cut off"));
                }
                read += 20;
                Ok(Some((read - 20..read).collect()))
            };
            let result = run(&Copier, threads, &Cancel::default(), source, |_, output| {
                written.fetch_add(output.len(), SeqCst);
                seen.extend(output);
                Ok(())
            });
            assert_eq!(result.unwrap_err().to_string(), "cut off");
            assert_eq!(seen, (0..4000).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_failing_sink_stops_an_endless_source() {
        let endless = || Ok(Some(vec![1; 10]));
        let full = |_: &_, _| Err(Error::invalid("full"));
        let result = run(&Copier, 3, &Cancel::default(), endless, full);
        assert_eq!(result.unwrap_err().to_string(), "full");
    }

    #[test]
    fn a_cancelled_job_does_not_pass_for_a_finished_one() {
        let flag = Arc::new(AtomicBool::new(false));
        let cancel = Cancel::on(Arc::clone(&flag));
        let endless = || Ok(Some(vec![1; 10]));
        let result = run(&Copier, 3, &cancel, endless, |_, _| {
            flag.store(true, SeqCst);
            Ok(())
        });
        assert!(matches!(result, Err(Error::Cancelled)));
    }
}
