//! Decides whether the guesses for one puzzle are scored or *quick*, which is to take any cell with
//! two candidates. Where most guesses are right, as on a newspaper's puzzle or a nearly empty
//! board, scoring does not pay.

use crate::grid::Grid;

/// A board with this many givens that needs a guess is nearly always easy, or has many solutions.
const MANY_GIVENS: usize = 31;
/// This many dead ends since the last solution show that it is not so easy after all.
const FEW_DEAD_ENDS: u32 = 4;

#[derive(Clone, Copy, Default)]
pub struct GuessEffort {
    seems_easy: bool,
    pub dead_ends: u32,
}

impl GuessEffort {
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
    pub fn is_quick(self) -> bool {
        self.seems_easy && self.dead_ends < FEW_DEAD_ENDS
    }
}
