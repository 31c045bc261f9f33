//! A stream's bookkeeping: which pieces wait, which are done, and how large the next one is.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// A piece grows by no more than this factor at once, as a few quick items prove little.
const GROWTH: usize = 8;

/// Some items of one block.
pub struct Piece<B> {
    pub block: Arc<B>,
    pub items: Range<usize>,
    /// The number of items in all earlier blocks.
    offset: u64,
    block_len: usize,
}

impl<B> Piece<B> {
    /// The number of items before the piece, in the whole job.
    fn position(&self) -> u64 {
        self.offset + self.items.start as u64
    }

    pub fn ends_block(&self) -> bool {
        self.items.end == self.block_len
    }
}

pub struct Done<B, O> {
    pub piece: Piece<B>,
    pub output: O,
}

pub struct Schedule<B, O> {
    /// Both by position.
    waiting: BTreeMap<u64, Piece<B>>,
    done: BTreeMap<u64, Done<B, O>>,
    items_read: u64,
    /// The position of the next piece to write.
    items_released: u64,
    piece_size: usize,
    smallest_piece: usize,
}

impl<B, O> Schedule<B, O> {
    pub fn new(smallest_piece: usize) -> Self {
        Self {
            waiting: BTreeMap::new(),
            done: BTreeMap::new(),
            items_read: 0,
            items_released: 0,
            piece_size: smallest_piece,
            smallest_piece,
        }
    }

    pub fn add_block(&mut self, block: B, len: usize) {
        let whole = Piece {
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

    /// The oldest piece that waits.
    pub fn take_waiting(&mut self) -> Option<Piece<B>> {
        let (_, mut piece) = self.waiting.pop_first()?;
        // A remainder smaller than a piece goes along with it.
        if piece.items.len() >= 2 * self.piece_size {
            self.cut(&mut piece, self.piece_size);
        }
        Some(piece)
    }

    /// Files the output for the first `count` items of `piece`; the others wait again. `pace` is
    /// the time that they took, over the time that a piece should take.
    pub fn finish(&mut self, mut piece: Piece<B>, count: usize, output: O, pace: f64) {
        let fitting = (count as f64 / pace) as usize;
        let largest = self.piece_size.max(count * GROWTH);
        self.piece_size = fitting.min(largest).max(self.smallest_piece);
        self.cut(&mut piece, count);
        self.done.insert(piece.position(), Done { piece, output });
    }

    /// The next piece in order, if it is done.
    pub fn release(&mut self) -> Option<Done<B, O>> {
        let done = self.done.remove(&self.items_released)?;
        self.items_released += done.piece.items.len() as u64;
        Some(done)
    }

    /// Cuts `piece` to `count` items, and lets the rest wait.
    fn cut(&mut self, piece: &mut Piece<B>, count: usize) {
        let rest = Piece {
            block: Arc::clone(&piece.block),
            items: piece.items.start + count..piece.items.end,
            ..*piece
        };
        piece.items.end = rest.items.start;
        if !rest.items.is_empty() {
            self.waiting.insert(rest.position(), rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(schedule: &mut Schedule<(), ()>) -> Piece<()> {
        schedule.take_waiting().unwrap()
    }

    #[test]
    fn pieces_grow_while_they_are_quick() {
        let mut schedule = Schedule::new(1);
        schedule.add_block((), 2000);
        for expected in [0..1, 1..9, 9..73, 73..585, 585..2000] {
            let piece = take(&mut schedule);
            assert_eq!(piece.items, expected);
            schedule.finish(piece, expected.len(), (), 1e-6);
        }
    }

    #[test]
    fn slow_items_that_are_handed_back_go_out_one_by_one() {
        let mut schedule = Schedule::new(1);
        schedule.piece_size = 2000;
        schedule.add_block((), 300);
        let whole = take(&mut schedule);
        assert_eq!(whole.items, 0..300);
        schedule.finish(whole, 2, (), 20.0);
        let [third, fourth] = [take(&mut schedule), take(&mut schedule)];
        assert_eq!([&third.items, &fourth.items], [&(2..3), &(3..4)]);

        schedule.finish(fourth, 1, (), 10.0);
        assert_eq!(schedule.release().unwrap().piece.items, 0..2);
        assert!(schedule.release().is_none());
        schedule.finish(third, 1, (), 10.0);
        assert_eq!(schedule.release().unwrap().piece.items, 2..3);
        assert_eq!(schedule.release().unwrap().piece.items, 3..4);
    }
}
