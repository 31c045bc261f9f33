//! The pipeline's bookkeeping: which chunks wait, which are done, and how large the next one is.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// A chunk grows by no more than this factor at once, as a few quick items prove little.
const GROWTH: usize = 8;

/// Some items of one block.
pub struct Chunk<B> {
    pub block: Arc<B>,
    pub items: Range<usize>,
    /// The number of items in all earlier blocks.
    offset: u64,
    block_len: usize,
}

impl<B> Chunk<B> {
    /// The number of items before the chunk, in the whole job.
    fn position(&self) -> u64 {
        self.offset + self.items.start as u64
    }

    pub fn ends_block(&self) -> bool {
        self.items.end == self.block_len
    }
}

pub struct Done<B, O> {
    pub chunk: Chunk<B>,
    pub output: O,
}

pub struct Schedule<B, O> {
    /// Both by position.
    waiting: BTreeMap<u64, Chunk<B>>,
    done: BTreeMap<u64, Done<B, O>>,
    items_read: u64,
    /// The position of the next chunk to write.
    items_released: u64,
    chunk_size: usize,
    smallest_chunk: usize,
}

impl<B, O> Schedule<B, O> {
    pub fn new(smallest_chunk: usize) -> Self {
        Self {
            waiting: BTreeMap::new(),
            done: BTreeMap::new(),
            items_read: 0,
            items_released: 0,
            chunk_size: smallest_chunk,
            smallest_chunk,
        }
    }

    pub fn add_block(&mut self, block: B, len: usize) {
        let whole = Chunk {
            block: Arc::new(block),
            items: 0..len,
            offset: self.items_read,
            block_len: len,
        };
        self.waiting.insert(whole.position(), whole);
        self.items_read += len as u64;
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The oldest chunk that waits.
    pub fn take_waiting(&mut self) -> Option<Chunk<B>> {
        let (_, mut chunk) = self.waiting.pop_first()?;
        // A remainder smaller than a chunk goes along with it.
        if chunk.items.len() >= 2 * self.chunk_size {
            self.cut(&mut chunk, self.chunk_size);
        }
        Some(chunk)
    }

    /// Files the output for the first `count` items of `chunk`; the others wait again. `pace` is
    /// the time that they took, over the time that a chunk should take.
    pub fn finish(&mut self, mut chunk: Chunk<B>, count: usize, output: O, pace: f64) {
        let fitting = (count as f64 / pace) as usize;
        let largest = self.chunk_size.max(count * GROWTH);
        self.chunk_size = fitting.min(largest).max(self.smallest_chunk);
        self.cut(&mut chunk, count);
        self.done.insert(chunk.position(), Done { chunk, output });
    }

    /// The next chunk in order, if it is done.
    pub fn release(&mut self) -> Option<Done<B, O>> {
        let done = self.done.remove(&self.items_released)?;
        self.items_released += done.chunk.items.len() as u64;
        Some(done)
    }

    /// Cuts `chunk` to `count` items, and lets the rest wait.
    fn cut(&mut self, chunk: &mut Chunk<B>, count: usize) {
        let rest = Chunk {
            block: Arc::clone(&chunk.block),
            items: chunk.items.start + count..chunk.items.end,
            ..*chunk
        };
        chunk.items.end = rest.items.start;
        if !rest.items.is_empty() {
            self.waiting.insert(rest.position(), rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(schedule: &mut Schedule<(), ()>) -> Chunk<()> {
        schedule.take_waiting().unwrap()
    }

    #[test]
    fn chunks_grow_while_they_are_quick() {
        let mut schedule = Schedule::new(1);
        schedule.add_block((), 2000);
        for expected in [0..1, 1..9, 9..73, 73..585, 585..2000] {
            let chunk = take(&mut schedule);
            assert_eq!(chunk.items, expected);
            schedule.finish(chunk, expected.len(), (), 1e-6);
        }
    }

    #[test]
    fn slow_items_that_are_handed_back_go_out_one_by_one() {
        let mut schedule = Schedule::new(1);
        schedule.chunk_size = 2000;
        schedule.add_block((), 300);
        let whole = take(&mut schedule);
        assert_eq!(whole.items, 0..300);
        schedule.finish(whole, 2, (), 20.0);
        let [third, fourth] = [take(&mut schedule), take(&mut schedule)];
        assert_eq!([&third.items, &fourth.items], [&(2..3), &(3..4)]);

        schedule.finish(fourth, 1, (), 10.0);
        assert_eq!(schedule.release().unwrap().chunk.items, 0..2);
        assert!(schedule.release().is_none());
        schedule.finish(third, 1, (), 10.0);
        assert_eq!(schedule.release().unwrap().chunk.items, 2..3);
        assert_eq!(schedule.release().unwrap().chunk.items, 3..4);
    }
}
