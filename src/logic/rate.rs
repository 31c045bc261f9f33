//! Rates the difficulty of one puzzle.

use super::board::Board;
use super::budget::Budget;
use super::full_grade::full_grade;
use super::grade::{Grade, grade_from};
use super::trial;
use crate::grid::{AnyGrid, AnyPuzzle, Puzzle};
use crate::solver::worker::Worker;
use crate::solver::{Limits, Status};

/// Rates a puzzle on the whole scale of Sudoku Explainer. `None` unless it has exactly one solution.
///
/// The hardest puzzles take seconds. [`RateOptions::rate`] takes a timeout.
///
/// ```
/// let escargot: sudoku_bench::Puzzle =
///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
/// assert_eq!(sudoku_bench::rate(&escargot).unwrap().to_string(), "10.5/1.2/1.2");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub fn rate(puzzle: &Puzzle) -> Option<Grade> {
    RateOptions::default().rate(&(*puzzle).into(), &Limits::default())
}

/// Which measures to take. The default is the rating on the whole scale.
#[derive(Clone, Debug, Default)]
pub struct RateOptions {
    pub(crate) is_quick: bool,
    pub(crate) lists_first_steps: bool,
    pub(crate) depth: bool,
    pub(crate) backdoor: bool,
}

impl RateOptions {
    /// `false` stops at 4.4, which is much quicker for hard puzzles. `true` also gives
    /// [rows](crate::Collection::rate_to) the columns `ep` and `ed`.
    #[must_use]
    pub fn full(mut self, full: bool) -> Self {
        self.is_quick = !full;
        self.lists_first_steps = full;
        self
    }

    /// Whether to find the [trial-and-error depth](Grade::depth).
    #[must_use]
    pub fn depth(mut self, depth: bool) -> Self {
        self.depth = depth;
        self
    }

    /// Whether to find the size of the smallest [backdoor](Grade::backdoor).
    #[must_use]
    pub fn backdoor(mut self, backdoor: bool) -> Self {
        self.backdoor = backdoor;
        self
    }

    /// `None` unless the puzzle is 9x9, and is found to have exactly one solution within `limits`.
    /// Their timeout is for all the measures together. One that it or the cancel flag ends gives the bound that it has
    /// reached.
    pub fn rate(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Option<Grade> {
        let result = Worker::simd().solve(puzzle, &limits.clone().solutions(2));
        let solution = result
            .solution
            .filter(|_| result.status == Status::Unique)?;
        self.rate_unique(puzzle, &solution, limits)
    }

    /// The same for a puzzle that is known to have just this solution.
    pub(crate) fn rate_unique(
        &self,
        puzzle: &AnyPuzzle,
        solution: &AnyGrid,
        limits: &Limits,
    ) -> Option<Grade> {
        let (board, solution) = (Board::of(puzzle)?, solution.as_nine()?);
        let budget = Budget::new(limits.timeout, limits.cancel.clone());
        let mut grade = match self.is_quick {
            true => grade_from(board.clone()),
            false => full_grade(board.clone(), budget.clone()),
        };
        grade.depth = self.depth.then(|| trial::depth(&board, solution, &budget));
        grade.backdoor = self
            .backdoor
            .then(|| trial::backdoor(&board, solution, &budget));
        Some(grade)
    }
}
