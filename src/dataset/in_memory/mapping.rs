//! Calls a function for each index of a chunk.

use crate::parallel::{Job, Turn};
use std::ops::Range;

pub struct Mapping<Work>(pub Work);

impl<T: Send, Work: Fn(usize) -> T + Sync> Job for Mapping<Work> {
    type Block = Range<usize>;
    type Worker = ();
    type Output = Vec<T>;

    fn len(block: &Range<usize>) -> usize {
        block.len()
    }

    fn worker(&self) {}

    fn work(&self, (): &mut (), block: &Range<usize>, turn: &mut Turn) -> Vec<T> {
        let mut results = Vec::with_capacity(turn.items().len());
        for item in turn.items() {
            results.push(self.0(block.start + item));
            if turn.is_overdue() {
                turn.hand_back_from(item + 1);
                break;
            }
        }
        results
    }
}
