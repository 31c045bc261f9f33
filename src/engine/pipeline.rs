//! Ordered parallel work on a stream of blocks, shared by every batch command.
//!
//! There is no reader or writer thread. Each worker takes a chunk if one waits, and else reads the next
//! block; the worker that finishes the oldest chunk writes it. So `threads` is all that the job uses.

use crate::support::error::{Error, Result};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Blocks that are read but not yet written. The bound keeps memory flat behind one slow puzzle.
const BLOCKS_PER_THREAD: usize = 4;
/// A worker that has spent this long on a chunk should hand the rest back.
pub const OVERDUE: Duration = Duration::from_millis(400);

pub trait Job: Sync {
    type Block: Send + Sync;
    /// One thread's own state.
    type Worker;
    type Output: Send;

    /// Chunks are sized to take about this long.
    const CHUNK_TIME: Duration = Duration::from_millis(25);

    fn worker(&self) -> Self::Worker;

    fn smallest_chunk(&self) -> usize {
        1
    }

    /// Does the first of `items`, and as many more as it likes, in order. Returns how many it did.
    fn work(
        &self,
        worker: &mut Self::Worker,
        block: &Self::Block,
        items: Range<usize>,
    ) -> (Self::Output, usize);

    /// Once this is true, nothing more is written: work in progress may have been cut short.
    fn cancelled(&self) -> bool;
}

struct Chunk<B> {
    block: Arc<B>,
    items: Range<usize>,
    block_len: usize,
}

struct State<J: Job, Source, Sink> {
    /// Each is absent while a worker uses it.
    source: Option<Source>,
    sink: Option<Sink>,
    source_ended: bool,
    stopped: bool,
    error: Option<Error>,
    /// Both by the number of items that come before the chunk.
    waiting: BTreeMap<u64, Chunk<J::Block>>,
    done: BTreeMap<u64, (Chunk<J::Block>, J::Output)>,
    items_read: u64,
    items_written: u64,
    open_blocks: usize,
    chunk_size: usize,
}

struct Pipeline<'a, J: Job, Source, Sink> {
    job: &'a J,
    max_blocks: usize,
    state: Mutex<State<J, Source, Sink>>,
    changed: Condvar,
}

/// Runs `job` on the blocks from `source`, which come with their number of items, and passes the outputs
/// to `sink` in order. If `source` fails, what it gave before is still finished and written.
pub fn run<J: Job>(
    job: &J,
    threads: usize,
    source: impl FnMut() -> Result<Option<(J::Block, usize)>> + Send,
    sink: impl FnMut(&J::Block, J::Output) -> Result<()> + Send,
) -> Result<()> {
    let state = Mutex::new(State::<J, _, _> {
        source: Some(source),
        sink: Some(sink),
        source_ended: false,
        stopped: false,
        error: None,
        waiting: BTreeMap::new(),
        done: BTreeMap::new(),
        items_read: 0,
        items_written: 0,
        open_blocks: 0,
        chunk_size: job.smallest_chunk(),
    });
    let pipeline = Pipeline {
        job,
        max_blocks: threads.max(1) * BLOCKS_PER_THREAD,
        state,
        changed: Condvar::new(),
    };
    if threads <= 1 {
        pipeline.serve();
    } else {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads - 1)
            .build();
        let pool = pool
            .map_err(|cause| Error::invalid(format!("cannot start {threads} threads: {cause}")))?;
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| pipeline.serve());
            pipeline.serve();
        });
    }
    pipeline.lock().error.take().map_or(Ok(()), Err)
}

/// Runs its closure when dropped, even by a panic.
struct OnExit<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnExit<F> {
    fn drop(&mut self) {
        self.0();
    }
}

type Guard<'a, J, Source, Sink> = MutexGuard<'a, State<J, Source, Sink>>;

impl<J, Source, Sink> Pipeline<'_, J, Source, Sink>
where
    J: Job,
    Source: FnMut() -> Result<Option<(J::Block, usize)>>,
    Sink: FnMut(&J::Block, J::Output) -> Result<()>,
{
    fn lock(&self) -> Guard<'_, J, Source, Sink> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) {
        // However a worker leaves, the others must not wait for it.
        let _release = OnExit(|| {
            self.lock().stopped = true;
            self.changed.notify_all();
        });
        let mut worker = None;
        let mut state = self.lock();
        while !(state.stopped
            || self.job.cancelled()
            || state.source_ended && state.open_blocks == 0)
        {
            if let Some((before, chunk)) = state.next_chunk() {
                drop(state);
                state = self.work(
                    worker.get_or_insert_with(|| self.job.worker()),
                    before,
                    chunk,
                );
            } else if state.open_blocks < self.max_blocks
                && let Some(source) = state.source.take()
            {
                drop(state);
                state = self.read(source);
            } else {
                state = self
                    .changed
                    .wait(state)
                    .unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            self.changed.notify_all();
        }
    }

    fn read(&self, mut source: Source) -> Guard<'_, J, Source, Sink> {
        let next = source();
        let mut state = self.lock();
        match next {
            Ok(Some((block, block_len))) => {
                state.source = Some(source);
                if block_len > 0 {
                    let before = state.items_read;
                    state.waiting.insert(
                        before,
                        Chunk {
                            block: Arc::new(block),
                            items: 0..block_len,
                            block_len,
                        },
                    );
                    state.items_read += block_len as u64;
                    state.open_blocks += 1;
                }
            }
            Ok(None) => state.source_ended = true,
            Err(error) => {
                state.source_ended = true;
                state.error.get_or_insert(error);
            }
        }
        state
    }

    fn work(
        &self,
        worker: &mut J::Worker,
        before: u64,
        mut chunk: Chunk<J::Block>,
    ) -> Guard<'_, J, Source, Sink> {
        let start = Instant::now();
        let (output, count) = self.job.work(worker, &chunk.block, chunk.items.clone());
        let fitting = count as f64 * J::CHUNK_TIME.as_secs_f64() / start.elapsed().as_secs_f64();
        let mut state = self.lock();
        if self.job.cancelled() {
            return state;
        }
        let largest = state.chunk_size.max(count * 8);
        state.chunk_size = (fitting as usize)
            .min(largest)
            .max(self.job.smallest_chunk());
        state.put_back(before, &mut chunk, count);
        state.done.insert(before, (chunk, output));
        while state.sink.is_some() && !state.stopped {
            let oldest = state.items_written;
            let Some(((chunk, output), mut sink)) = state
                .done
                .remove(&oldest)
                .and_then(|done| Some((done, state.sink.take()?)))
            else {
                break;
            };
            drop(state);
            let written = sink(&chunk.block, output);
            let (items, closes_block) = (chunk.items.len(), chunk.items.end == chunk.block_len);
            drop(chunk);
            state = self.lock();
            state.sink = Some(sink);
            state.items_written += items as u64;
            state.open_blocks -= usize::from(closes_block);
            if let Err(error) = written {
                (state.error, state.stopped) = (Some(error), true);
            }
            self.changed.notify_all();
        }
        state
    }
}

impl<J: Job, Source, Sink> State<J, Source, Sink> {
    fn next_chunk(&mut self) -> Option<(u64, Chunk<J::Block>)> {
        let (before, mut chunk) = self.waiting.pop_first()?;
        // A remainder smaller than a chunk goes along with it.
        if chunk.items.len() >= 2 * self.chunk_size {
            self.put_back(before, &mut chunk, self.chunk_size);
        }
        Some((before, chunk))
    }

    /// Cuts `chunk` to `keep` items, and lets the rest wait.
    fn put_back(&mut self, before: u64, chunk: &mut Chunk<J::Block>, keep: usize) {
        let rest = chunk.items.start + keep..chunk.items.end;
        chunk.items.end = rest.start;
        if !rest.is_empty() {
            let rest = Chunk {
                block: Arc::clone(&chunk.block),
                items: rest,
                block_len: chunk.block_len,
            };
            self.waiting.insert(before + keep as u64, rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    /// Copies numbers, stalls on the first, and hands back part of most chunks.
    struct Copier;

    impl Job for Copier {
        type Block = Vec<usize>;
        type Worker = ();
        type Output = Vec<usize>;

        fn worker(&self) {}

        fn work(
            &self,
            (): &mut (),
            block: &Vec<usize>,
            items: Range<usize>,
        ) -> (Vec<usize>, usize) {
            if block[items.start] == 0 {
                std::thread::sleep(Duration::from_millis(50));
            }
            let count = items.len().min(1 + block[items.start] % 7);
            (block[items][..count].to_vec(), count)
        }

        fn cancelled(&self) -> bool {
            false
        }
    }

    #[test]
    fn order_holds_memory_is_bounded_and_a_failing_source_loses_nothing() {
        for threads in [1, 2, 5] {
            let (mut read, written, mut seen) = (0, AtomicUsize::new(0), Vec::new());
            let source = || {
                assert!(read - written.load(SeqCst) <= threads * BLOCKS_PER_THREAD * 20);
                read += 20;
                if read > 4000 {
                    Err(Error::invalid("cut off"))
                } else {
                    Ok(Some(((read - 20..read).collect(), 20)))
                }
            };
            let result = run(&Copier, threads, source, |_, output| {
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
        let result = run(
            &Copier,
            3,
            || Ok(Some((vec![1; 10], 10))),
            |_, _| Err(Error::invalid("full")),
        );
        assert_eq!(result.unwrap_err().to_string(), "full");
    }
}
