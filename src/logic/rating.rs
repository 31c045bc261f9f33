//! Difficulty: always take the easiest step, and report the hardest one taken.

use super::{Board, TECHNIQUES, Technique, easiest_step};
use crate::Puzzle;
use std::fmt;

/// In tenths of a point on the Sudoku Explainer scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub u8);

impl Rating {
    /// Harder than every technique here.
    pub const BEYOND: Self = Self(u8::MAX);
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BEYOND => f.pad(&format!(">{}", TECHNIQUES[TECHNIQUES.len() - 1].rating)),
            Self(tenths) => f.pad(&format!("{}.{}", tenths / 10, tenths % 10)),
        }
    }
}

/// The rating of a puzzle with one solution, and the technique that earns it. A full grid rates 0.0.
pub fn hardest_step(puzzle: &Puzzle) -> (Rating, Option<&'static Technique>) {
    let (mut board, mut hardest) = (Board::new(puzzle), (Rating(0), None));
    while !board.is_full() {
        let Some((technique, step)) = easiest_step(&board) else { return (Rating::BEYOND, None) };
        if technique.rating > hardest.0 {
            hardest = (technique.rating, Some(technique));
        }
        board.apply(&step);
    }
    hardest
}
