//! Counts the puzzles of a data set that have the same canonical (minlex) form as another.

use crate::dataset::Class;
use crate::grid::AnyGrid;
use std::collections::HashSet;

/// A canonical form takes several times as long as reading a row, so only so many are looked at.
const MAX_PUZZLES: u64 = 100_000;

/// The classes of the first puzzles of a data set, in the first round of its first solver.
#[derive(Default)]
pub struct Equivalents {
    round: Option<u32>,
    classes: HashSet<u64>,
    pub puzzles: u64,
}

impl Equivalents {
    #[inline]
    pub fn add(&mut self, round: u32, puzzle: &AnyGrid) {
        if self.puzzles < MAX_PUZZLES && *self.round.get_or_insert(round) == round {
            self.classes.insert(Class::of_equivalents(puzzle).0 as u64);
            self.puzzles += 1;
        }
    }

    /// The number of puzzles that are equivalent to an earlier one.
    pub fn repeats(&self) -> u64 {
        self.puzzles - self.classes.len() as u64
    }

    pub fn has_seen_all(&self) -> bool {
        self.puzzles < MAX_PUZZLES
    }
}
