//! How many of a data set's puzzles are others of it in disguise.

use crate::dataset::class::Class;
use crate::grid::AnyGrid;
use std::collections::HashSet;

/// A canonical form takes several times as long as reading a row, so only so many are looked at.
const PUZZLES_LOOKED_AT: u64 = 100_000;

/// The first puzzles of a data set, in the first round of its first solver.
#[derive(Default)]
pub struct Equivalents {
    round: Option<u32>,
    classes: HashSet<u64>,
    pub puzzles: u64,
}

impl Equivalents {
    #[inline]
    pub fn note(&mut self, round: u32, puzzle: &AnyGrid) {
        if self.puzzles < PUZZLES_LOOKED_AT && *self.round.get_or_insert(round) == round {
            self.classes.insert(Class::of_equivalents(puzzle).0 as u64);
            self.puzzles += 1;
        }
    }

    /// The puzzles that are equivalent to an earlier one.
    pub fn repeats(&self) -> u64 {
        self.puzzles - self.classes.len() as u64
    }

    pub fn has_seen_all(&self) -> bool {
        self.puzzles < PUZZLES_LOOKED_AT
    }
}
