//! How much thought the guesses for one puzzle get. Where most guesses are right, thought does not
//! pay.

use crate::grid::Grid;

/// A board with this many givens that needs a guess is nearly always easy, or has many solutions.
const MANY_GIVENS: usize = 31;
/// This many dead ends since the last solution show that it is not so easy after all.
const FEW_DEAD_ENDS: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Care {
    seems_easy: bool,
    pub dead_ends: u32,
}

impl Care {
    #[inline(always)]
    pub fn new(puzzle: &Grid) -> Self {
        Self {
            seems_easy: puzzle.clues() >= MANY_GIVENS,
            dead_ends: 0,
        }
    }

    #[inline(always)]
    pub fn found_solution(&mut self, solutions: u64) {
        *self = Self {
            seems_easy: self.seems_easy || solutions > 1,
            dead_ends: 0,
        };
    }

    #[inline(always)]
    pub fn is_hasty(self) -> bool {
        self.seems_easy && self.dead_ends < FEW_DEAD_ENDS
    }
}
