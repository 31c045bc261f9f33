//! The call that makes a hint.
//!
//! The techniques do the reasoning. A solver adds what only a search can tell: how many solutions
//! the board has, and one of them to fall back on.

use super::path::{self, HintMethod, PathLength};
use super::result::Hint;
use super::reveal::Solution;
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, AnyPuzzle, Grid, UnitKind};
use crate::logic::board::Board;
use crate::logic::budget::Budget;
use crate::solver::verify::status_of;
use crate::solver::{Limits, Status, Strategy};

/// The work that the chains of one hint may take. It is enough for Golden Nugget, rated 11.9, but
/// pencilmarks can be made far harder.
const MAX_WORK: u64 = 30_000_000;

/// The easiest way to the next digit of a board. Any board gets an answer: see [`Hint::warning`].
///
/// ```
/// let puzzle: sudoku_bench::Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let hint = sudoku_bench::hint(&puzzle);
/// let next = hint.placement().unwrap();
/// assert_eq!(hint.board().digits()[next.cell()], next.digit());
/// for step in hint.steps() {
///     println!("{}: {}", step.technique(), step.explanation());
/// }
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub fn hint(grid: &Grid) -> Hint {
    let hint = HintOptions::default().hint(&AnyGrid::from(*grid), &Limits::default());
    hint.expect("the grid is 9x9, and nothing can cancel the search")
}

/// How a hint reasons, and how far it goes. The default is the easiest way to one digit.
///
/// ```
/// use sudoku_bench::{AnyGrid, HintOptions, Limits};
///
/// let grid: AnyGrid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let hint = HintOptions::default().whole_path(true).hint(&grid, &Limits::default())?;
/// assert_eq!(hint.board().clues(), 81);
/// print!("{hint}");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct HintOptions {
    method: HintMethod,
    length: PathLength,
    shows_candidates: bool,
    shows_nested_chains: bool,
}

impl HintOptions {
    /// Uses no technique but this: list the ways to complete each unit of one kind, and take a
    /// digit that all of them agree on.
    #[must_use]
    pub fn by(mut self, kind: UnitKind) -> Self {
        self.method = HintMethod::ByUnit(kind);
        self
    }

    /// Whether to go on until the board is full, instead of stopping at the first digit.
    #[must_use]
    pub fn whole_path(mut self, whole_path: bool) -> Self {
        self.length = if whole_path {
            PathLength::Whole
        } else {
            PathLength::NextDigit
        };
        self
    }

    /// Whether the hint's text and JSON list the candidates of each cell.
    #[must_use]
    pub fn show_candidates(mut self, show: bool) -> Self {
        self.shows_candidates = show;
        self
    }

    /// Whether the hint's text has the links of nested chains, which can take thousands of lines. Its
    /// steps and its JSON always have them.
    #[must_use]
    pub fn show_nested_chains(mut self, show: bool) -> Self {
        self.shows_nested_chains = show;
        self
    }

    /// The hint for a 9x9 grid, or for the pencilmarks that a player has left. Of those, a cell
    /// with one candidate is taken as filled, and [`Hint::applied_to`] gives the candidates after
    /// the steps.
    ///
    /// The timeout of `limits` ends the search for chains, after which a digit that needs one is
    /// taken from the solution. Their solutions and guesses do not apply.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a grid of another size, and [`Error::Cancelled`] if the flag given to
    /// [`Limits::cancel_on`] is set.
    pub fn hint(&self, grid: &AnyGrid, limits: &Limits) -> Result<Hint> {
        let givens = match grid {
            AnyGrid::Nine(givens) => givens,
            AnyGrid::Pencilmarks(marks) => marks.givens(),
            AnyGrid::Sized(_) => return Err(Error::invalid("hints are for 9x9 puzzles only")),
        };
        let hint = match AnyPuzzle::new(grid.clone()) {
            Ok(puzzle) => self.hint_for_puzzle(givens, &puzzle, limits),
            Err(_) => Hint::without_steps(givens, Status::Conflict),
        };
        limits.cancel.check()?;
        Ok(hint)
    }

    fn hint_for_puzzle(&self, givens: &Grid, puzzle: &AnyPuzzle, limits: &Limits) -> Hint {
        let count_to_two = Limits {
            cancel: limits.cancel.clone(),
            ..Limits::default()
        };
        let outcome = Strategy::simd_for_any().solve(puzzle, &count_to_two);
        let status = status_of(&outcome);
        let board = Board::of(puzzle).expect("the puzzle is 9x9");

        let mut hint = Hint::without_steps(givens, status);
        hint.candidates = std::array::from_fn(|cell| board.candidates(cell));
        hint.shows_candidates = self.shows_candidates;
        hint.shows_nested_chains = self.shows_nested_chains;
        let Some(first_solution) = outcome.first else {
            return hint;
        };

        let solution = Solution {
            grid: first_solution.nine_or_empty(),
            is_unique: status == Status::Unique,
        };
        let budget = Budget::new(limits.time_limit(), limits.cancel.clone()).most_work(MAX_WORK);
        let path = path::follow(board, &solution, self.method, self.length, budget);
        hint.steps = path.steps;
        hint.board = path.end;
        hint.stuck_on = path.stuck_on;
        hint
    }
}
