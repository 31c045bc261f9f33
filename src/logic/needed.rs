//! Shortens the way to a digit. The easiest steps include many that have nothing to do with it.

use super::Board;
use super::techniques::Found;

/// Drops each elimination without which the later deductions still hold. `chain` begins at `start`,
/// and its last deduction places the digit.
pub fn only_needed(start: &Board, mut chain: Vec<Found>) -> Vec<Found> {
    let last = chain.len() - 1;
    // From the back, so that a deduction that only served a dropped one is dropped too.
    for skipped in (0..last).rev() {
        if let Some(shorter) = replay_without(start, &chain, skipped) {
            chain = shorter;
        }
    }
    chain
}

/// Finds the other deductions again, in order, or `None` if one no longer holds. They are found
/// afresh because each may now eliminate more than it did.
fn replay_without(start: &Board, chain: &[Found], skipped: usize) -> Option<Vec<Found>> {
    let mut board = start.clone();
    let mut replayed = Vec::new();
    for (index, old) in chain.iter().enumerate() {
        if index == skipped {
            continue;
        }
        let technique = old.technique;
        let deduction = (technique.find)(&board, &|new| new.has_same_pattern(&old.deduction))?;
        board.apply(&deduction);
        replayed.push(Found {
            technique,
            deduction,
        });
    }
    Some(replayed)
}
