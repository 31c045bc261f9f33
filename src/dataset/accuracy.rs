//! The totals of many marks.

use super::mark::Mark;
use crate::solver::Status;
use crate::stats::wilson_interval;
use std::ops::RangeInclusive;

/// The share of puzzles that were solved, and of their blank cells that were filled in rightly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy {
    puzzles: u64,
    solved: u64,
    wrong: u64,
    blanks: u64,
    cells_right: u64,
}

impl Accuracy {
    /// Takes in a mark, unless its puzzle is at fault.
    pub fn add(&mut self, mark: &Mark) {
        if !mark.is_counted() {
            return;
        }
        self.puzzles += 1;
        match mark.status() {
            Status::Solved => self.solved += 1,
            Status::Wrong => self.wrong += 1,
            _ => {}
        }
        self.blanks += mark.blanks() as u64;
        self.cells_right += mark.cells_right() as u64;
    }

    /// The number of answers that count.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// Those that are valid solutions.
    pub fn solved(&self) -> u64 {
        self.solved
    }

    /// Those that are other grids.
    pub fn wrong(&self) -> u64 {
        self.wrong
    }

    /// Those that have no grid.
    pub fn malformed(&self) -> u64 {
        self.puzzles - self.solved - self.wrong
    }

    /// From 0 to 1. `None` without puzzles.
    pub fn share_solved(&self) -> Option<f64> {
        (self.puzzles > 0).then(|| self.solved as f64 / self.puzzles as f64)
    }

    /// Wilson's 95% interval for that share. It takes the puzzles to be drawn independently.
    pub fn interval(&self) -> Option<RangeInclusive<f64>> {
        (self.puzzles > 0).then(|| wilson_interval(self.solved, self.puzzles))
    }

    /// The share of all blank cells that are right, where an answer without a grid has none right.
    /// `None` without blanks.
    pub fn share_of_cells(&self) -> Option<f64> {
        (self.blanks > 0).then(|| self.cells_right as f64 / self.blanks as f64)
    }
}
