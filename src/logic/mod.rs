//! Solving as people do, one named step at a time, on the scale of Sudoku Explainer.

mod board;
mod rating;
#[cfg(test)]
mod soundness;
mod step;
mod techniques;

pub use board::Board;
pub use rating::Rating;
pub use step::{Step, Technique};
pub use techniques::{TECHNIQUES, easiest_step};

use crate::puzzle::Puzzle;

/// The rating of a puzzle with one solution: the hardest step taken if the easiest always is. Also the
/// technique of that step. A full grid rates 0.0.
pub fn hardest_step(puzzle: &Puzzle) -> (Rating, Option<&'static Technique>) {
    let (mut board, mut hardest) = (Board::new(puzzle), (Rating(0), None));
    while !board.is_full() {
        let Some((technique, step)) = easiest_step(&board) else {
            return (Rating::BEYOND, None);
        };
        if technique.rating > hardest.0 {
            hardest = (technique.rating, Some(technique));
        }
        board.apply(&step);
    }
    hardest
}
