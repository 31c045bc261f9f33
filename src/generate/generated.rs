//! What a generator gives.

use super::workshop::Made;
use crate::grid::{AnyGrid, AnyPuzzle, Grid, Puzzle, Shape};

/// A puzzle from a [`Generator`](super::Generator).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    puzzle: Puzzle,
    solution: Option<Grid>,
}

impl Generated {
    pub(super) fn of_nine(made: &AnyGenerated) -> Self {
        Self {
            puzzle: Puzzle(made.puzzle.nine_or_empty()),
            solution: made.solution().map(AnyGrid::nine_or_empty),
        }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The solution that it was made from. An unsolvable puzzle has none.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }
}

/// A puzzle of any shape from a [`Generator`](super::Generator).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyGenerated {
    puzzle: AnyPuzzle,
    solution: Option<AnyGrid>,
    ran_out_of_guesses: bool,
}

impl AnyGenerated {
    pub(super) fn new(
        shape: Shape,
        made: &Made<impl AsRef<[u8]>>,
        is_solvable: bool,
    ) -> Option<Self> {
        let solution = AnyGrid::from_digits(shape, made.solution.as_ref())?;
        Some(Self {
            puzzle: AnyPuzzle(AnyGrid::from_digits(shape, made.puzzle.as_ref())?),
            solution: is_solvable.then_some(solution),
            ran_out_of_guesses: made.ran_out_of_guesses,
        })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &AnyPuzzle {
        &self.puzzle
    }

    /// The solution that it was made from. An unsolvable puzzle has none.
    pub fn solution(&self) -> Option<&AnyGrid> {
        self.solution.as_ref()
    }

    /// Whether some clue stayed only because its test ran out of guesses, so that the puzzle does
    /// not count as minimal. That happens only on boards larger than 16x16.
    pub fn ran_out_of_guesses(&self) -> bool {
        self.ran_out_of_guesses
    }
}
