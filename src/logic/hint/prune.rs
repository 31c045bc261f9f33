//! Shortens the way to a digit. The easiest steps include many that have nothing to do with it.

use crate::logic::board::Board;
use crate::logic::step_finder::Move;
use crate::logic::techniques::PatternMatch;

/// Drops each elimination without which the later moves still hold. `moves` begin at `start`, and
/// the last places the digit.
pub fn only_needed(start: &Board, mut moves: Vec<Move>) -> Vec<Move> {
    let last = moves.len() - 1;
    // From the back, so that a move that only served a dropped one is dropped too.
    for skipped in (0..last).rev() {
        if let Some(shorter) = replay_without(start, &moves, skipped) {
            moves = shorter;
        }
    }
    moves
}

/// Makes the other moves again, in order, or gives `None` if one no longer holds.
fn replay_without(start: &Board, moves: &[Move], skipped: usize) -> Option<Vec<Move>> {
    let mut board = start.clone();
    let mut replayed = Vec::new();
    for (index, old) in moves.iter().enumerate() {
        if index == skipped {
            continue;
        }
        let new = again(&board, old)?;
        new.make(&mut board);
        replayed.push(new);
    }
    Some(replayed)
}

/// A pattern is found afresh, because it may now eliminate more than it did.
fn again(board: &Board, old: &Move) -> Option<Move> {
    match old {
        Move::Pattern(old) => {
            let technique = old.technique;
            let deduction = (technique.find)(board, &|new| new.has_same_pattern(&old.deduction))?;
            Some(Move::Pattern(PatternMatch {
                technique,
                deduction,
            }))
        }
        Move::Inferred(inference) => inference.holds_on(board).then(|| old.clone()),
    }
}
