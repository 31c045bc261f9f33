//! What a generator gives.

use super::carver::Carved;
use crate::grid::{AnyGrid, AnyPuzzle, Grid, Puzzle, Shape};

/// A puzzle from a [`Generator`](super::Generator), with the solution that it was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated<P = Puzzle, G = Grid> {
    puzzle: P,
    solution: Option<G>,
    ran_out_of_guesses: bool,
}

/// The same for a board of any shape.
pub type AnyGenerated = Generated<AnyPuzzle, AnyGrid>;

impl<P, G> Generated<P, G> {
    /// The puzzle.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    /// An unsolvable puzzle has none.
    pub fn solution(&self) -> Option<&G> {
        self.solution.as_ref()
    }

    /// Whether some clue stayed only because its test ran out of guesses, so that the puzzle does
    /// not count as minimal. That happens only on boards larger than 16x16.
    pub fn ran_out_of_guesses(&self) -> bool {
        self.ran_out_of_guesses
    }
}

impl AnyGenerated {
    pub(super) fn new(
        shape: Shape,
        made: &Carved<impl AsRef<[u8]>>,
        is_solvable: bool,
    ) -> Option<Self> {
        let solution = AnyGrid::from_digits(shape, made.solution.as_ref())?;
        Some(Self {
            puzzle: AnyPuzzle(AnyGrid::from_digits(shape, made.puzzle.as_ref())?),
            solution: is_solvable.then_some(solution),
            ran_out_of_guesses: made.ran_out_of_guesses,
        })
    }

    pub(super) fn to_nine(&self) -> Generated {
        Generated {
            puzzle: Puzzle(self.puzzle.nine_or_empty()),
            solution: self.solution().map(AnyGrid::nine_or_empty),
            ran_out_of_guesses: self.ran_out_of_guesses,
        }
    }
}
