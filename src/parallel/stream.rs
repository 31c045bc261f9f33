//! Ordered, bounded work on a stream of blocks, as tasks in a rayon pool.
//!
//! There is no reader or writer thread, and no task waits for another. Each takes a piece of a block
//! if one waits, and else reads the next block; the one that finishes the oldest piece writes it. A
//! task that finds nothing to do ends, and whoever makes new work spawns another.

use super::schedule::{Done, Piece, Schedule};
use super::task::Task;
use super::threads::{PerThread, Pool, Threads, thread_index};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use rayon::ScopeFifo;
use std::any::Any;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Blocks that are read but not yet written. The bound keeps memory flat behind one slow puzzle.
const BLOCKS_PER_THREAD: usize = 4;
/// A task is overdue when it has taken this many times as long as it should.
const OVERDUE_FACTOR: u32 = 5;

/// A block or an output of any type. So the pipeline is compiled once, and not for each job, which
/// took a sixth of the build.
type AnyBlock = Box<dyn Any + Send + Sync>;
type AnyOutput = Box<dyn Any + Send>;
type BlockSource<'a> = &'a mut (dyn FnMut() -> Result<Option<(AnyBlock, usize)>> + Send);
type Sink<'a> = &'a mut (dyn FnMut(&AnyBlock, AnyOutput) -> Result<()> + Send);
type Work<'a> = &'a (dyn Fn(&AnyBlock, &mut Task) -> (AnyOutput, Duration) + Sync);

pub struct Stream<'a> {
    pub threads: Threads,
    pub cancel: &'a Cancel,
    /// Tasks are sized to take about this long.
    pub task_time: Duration,
    pub fewest_items: usize,
    /// Whether even one thread gets a pool, so that none of the caller's work can land on it.
    pub is_isolated: bool,
}

impl<'a> Stream<'a> {
    pub fn new(threads: Threads, cancel: &'a Cancel) -> Self {
        Self {
            threads,
            cancel,
            task_time: Duration::from_millis(25),
            fewest_items: 1,
            is_isolated: false,
        }
    }

    /// Does `work` on the blocks from `source`, each of which comes with its number of items, and
    /// passes the outputs to `sink` in order. `work` may hand back all items but its first.
    ///
    /// If `source` fails, what it gave before is still finished and written. Once the cancel flag
    /// is set nothing more is written, as work in progress may have been cut short.
    pub fn run<B: Any + Send + Sync, W: Send, O: Any + Send>(
        &self,
        mut source: impl FnMut() -> Result<Option<(B, usize)>> + Send,
        new_worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, &B, &mut Task) -> O + Sync,
        mut sink: impl FnMut(&B, O) -> Result<()> + Send,
    ) -> Result<()> {
        const SAME_TYPE: &str = "only this call has made blocks and outputs";
        let workers = PerThread::new(self.threads.count());
        self.run_any(
            &mut || Ok(source()?.map(|(block, len)| (Box::new(block) as AnyBlock, len))),
            &|block, task| {
                let block = block.downcast_ref().expect(SAME_TYPE);
                workers.with(&new_worker, |worker| {
                    // Making the worker is no part of the task's time.
                    task.renew(Duration::ZERO);
                    let start = Instant::now();
                    (
                        Box::new(work(worker, block, task)) as AnyOutput,
                        start.elapsed(),
                    )
                })
            },
            &mut |block, output| {
                sink(
                    block.downcast_ref().expect(SAME_TYPE),
                    *output.downcast().expect(SAME_TYPE),
                )
            },
        )
    }

    fn run_any<'s>(
        &'s self,
        source: BlockSource<'s>,
        work: Work<'s>,
        sink: Sink<'s>,
    ) -> Result<()> {
        let threads = self.threads.count();
        let is_inline = threads == 1 && !self.is_isolated;
        let pipeline = Pipeline {
            pool: if is_inline {
                None
            } else {
                self.threads.pool()?
            },
            settings: self,
            threads,
            work,
            state: Mutex::new(StreamState {
                source: Some(source),
                sink: Some(sink),
                schedule: Schedule::new(self.fewest_items),
                open_blocks: 0,
                tasks: 1,
                is_busy: vec![false; threads],
                is_stopped: false,
                error: None,
            }),
        };
        pipeline.run(is_inline)
    }
}

struct StreamState<'a> {
    /// Absent while a task reads, and after the end.
    source: Option<BlockSource<'a>>,
    /// Absent while a task writes.
    sink: Option<Sink<'a>>,
    schedule: Schedule<AnyBlock, AnyOutput>,
    open_blocks: usize,
    /// Those that run, or have been spawned.
    tasks: usize,
    /// By thread: whether it is in a task.
    is_busy: Vec<bool>,
    is_stopped: bool,
    error: Option<Error>,
}

impl StreamState<'_> {
    fn fail(&mut self, error: Error) {
        self.error = Some(error);
        self.is_stopped = true;
    }
}

struct Pipeline<'a> {
    settings: &'a Stream<'a>,
    /// Absent in the caller's pool.
    pool: Option<Pool>,
    threads: usize,
    work: Work<'a>,
    state: Mutex<StreamState<'a>>,
}

/// Absent if the stream runs on the calling thread alone.
type Spawner<'s, 'scope> = Option<&'s ScopeFifo<'scope>>;

impl<'a> Pipeline<'a> {
    fn run(&self, is_inline: bool) -> Result<()> {
        match &self.pool {
            _ if is_inline => self.serve(None),
            Some(pool) => pool.rayon.scope_fifo(|scope| self.serve(Some(scope))),
            None => rayon::scope_fifo(|scope| self.serve(Some(scope))),
        }
        let error = self.lock().error.take();
        error.map_or_else(|| self.settings.cancel.check(), Err)
    }

    fn lock(&self) -> MutexGuard<'_, StreamState<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_room(&self, state: &StreamState<'a>) -> bool {
        state.open_blocks < self.threads * BLOCKS_PER_THREAD
    }

    /// One task: it works, reads and writes for as long as it can.
    fn serve<'s>(&'s self, scope: Spawner<'_, 's>) {
        let thread = thread_index(self.threads);
        let mut state = self.lock();
        // A solver that waits for rayon steals other tasks meanwhile, which would land in its time.
        let was_busy = std::mem::replace(&mut state.is_busy[thread], true);
        while !was_busy && !state.is_stopped && !self.settings.cancel.is_set() {
            if let Some(piece) = state.schedule.take_waiting() {
                self.spawn_helper(state, scope);
                self.work(piece);
                self.write_what_is_next(scope);
            } else if self.has_room(&state)
                && let Some(source) = state.source.take()
            {
                drop(state);
                self.read(source);
            } else {
                break;
            }
            state = self.lock();
        }
        state.is_busy[thread] = was_busy;
        state.tasks -= 1;
    }

    /// Called by a task that is about to be busy. The one that it spawns spawns the next in turn.
    fn spawn_helper<'s>(&'s self, mut state: MutexGuard<StreamState<'a>>, scope: Spawner<'_, 's>) {
        let can_read = state.source.is_some() && self.has_room(&state);
        let has_work = can_read || state.schedule.has_waiting();
        if let Some(scope) = scope.filter(|_| has_work && state.tasks < self.threads) {
            state.tasks += 1;
            if let Some(Err(error)) = self.pool.as_ref().map(|pool| pool.grow_to(state.tasks)) {
                state.fail(error);
            }
            drop(state);
            scope.spawn_fifo(|scope| self.serve(Some(scope)));
        }
    }

    fn read(&self, source: BlockSource<'a>) {
        let next = source();
        let mut state = self.lock();
        match next {
            Ok(Some((block, len))) => {
                state.source = Some(source);
                if len > 0 {
                    state.schedule.add_block(block, len);
                    state.open_blocks += 1;
                }
            }
            Ok(None) => {}
            Err(error) => _ = state.error.get_or_insert(error),
        }
    }

    fn work(&self, piece: Piece<AnyBlock>) {
        let Stream {
            task_time, cancel, ..
        } = *self.settings;
        let mut task = Task::new(piece.items.clone(), task_time * OVERDUE_FACTOR, cancel);
        let (output, time) = (self.work)(&piece.block, &mut task);
        if !cancel.is_set() {
            let pace = time.div_duration_f64(task_time);
            let count = task.items().len();
            self.lock().schedule.finish(piece, count, output, pace);
        }
    }

    /// Writes the pieces that are done and next in order, unless another task is doing that.
    fn write_what_is_next<'s>(&'s self, scope: Spawner<'_, 's>) {
        let mut state = self.lock();
        let Some(sink) = state.sink.take() else {
            return;
        };
        while !state.is_stopped
            && let Some(Done { piece, output }) = state.schedule.release()
        {
            self.spawn_helper(state, scope);
            let written = sink(&piece.block, output);
            let ends_block = piece.ends_block();
            // Freeing a block takes a moment, and should not hold up the others.
            drop(piece);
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
    use rayon::prelude::*;
    use std::cell::Cell;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

    /// Copies numbers, stalls on the first, and hands back part of most tasks.
    fn copy(
        threads: usize,
        cancel: &Cancel,
        mut source: impl FnMut() -> Result<Vec<usize>> + Send,
        mut sink: impl FnMut(Vec<usize>) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |(): &mut (), block: &Vec<usize>, task: &mut Task| {
            let items = task.items();
            if block[items.start] == 0 {
                std::thread::sleep(Duration::from_millis(50));
            }
            let count = items.len().min(1 + block[items.start] % 7);
            task.hand_back_from(items.start + count);
            block[task.items()].to_vec()
        };
        let source = || source().map(|block| Some((block.clone(), block.len())));
        Stream::new(Threads::exactly(threads), cancel).run(source, || (), work, |_, it| sink(it))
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
                Ok((read - 20..read).collect())
            };
            let result = copy(threads, &Cancel::default(), source, |output| {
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
        let full = |_| Err(Error::invalid("full"));
        let result = copy(3, &Cancel::default(), || Ok(vec![1; 10]), full);
        assert_eq!(result.unwrap_err().to_string(), "full");
    }

    #[test]
    fn a_cancelled_job_does_not_pass_for_a_finished_one() {
        let flag = Arc::new(AtomicBool::new(false));
        let sink = |_| {
            flag.store(true, SeqCst);
            Ok(())
        };
        let result = copy(3, &Cancel::on(Arc::clone(&flag)), || Ok(vec![1; 10]), sink);
        assert!(matches!(result, Err(Error::Cancelled)));
    }

    #[test]
    fn work_that_calls_rayon_never_has_other_work_done_inside_it() {
        thread_local!(static IS_WORKING: Cell<bool> = const { Cell::new(false) });
        let mut blocks = (0..3000).map(|_| ((), 1));
        let work = |(): &mut (), (): &(), _: &mut Task| {
            assert!(!IS_WORKING.replace(true));
            let sum: usize = (0..64usize).into_par_iter().with_max_len(1).sum();
            IS_WORKING.set(false);
            sum
        };
        let mut total = 0;
        let sink = |(): &(), sum| {
            total += sum;
            Ok(())
        };
        let cancel = Cancel::default();
        let stream = Stream::new(Threads::exactly(4), &cancel);
        stream.run(|| Ok(blocks.next()), || (), work, sink).unwrap();
        assert_eq!(total, 3000 * 2016);
    }
}
