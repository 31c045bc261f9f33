//! `hint`: the next digit, and why.
//!
//! The reasoning is in `logic`. This adds what only a search can tell: how many solutions the board
//! has, and one of them to fall back on.

use super::board::Board;
use super::budget::Budget;
use super::candidate::Candidate;
use super::path::{self, Extent, Method};
use super::reveal::Solution;
use super::step::Step;
use crate::cancel::Cancel;
use crate::grid::units::{PEERS, members};
use crate::grid::{AnyGrid, AnyPuzzle, Conflict, Grid, Pencilmarks, UnitKind};
use crate::solver::verify::status_of;
use crate::solver::{Limits, Status, Strategy};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The work that the chains of one hint may take. It is enough for Golden Nugget, rated 11.9, but
/// pencilmarks can be made far harder.
const MOST_WORK: u64 = 30_000_000;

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
    hint_with(grid, &HintOptions::default())
}

/// Like [`hint`], with a choice of how to reason and how far to go.
///
/// ```
/// use sudoku_bench::{HintOptions, Puzzle, hint_with};
///
/// let puzzle: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let hint = hint_with(&puzzle, &HintOptions::default().whole_path(true));
/// assert!(hint.board().solves(&puzzle));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub fn hint_with(grid: &Grid, options: &HintOptions) -> Hint {
    hint_from(grid, AnyGrid::from(*grid), options)
}

/// Like [`hint_with`], from the candidates that a player has left. A cell with one is taken as
/// filled. [`Hint::applied_to`] gives the candidates after the steps.
pub fn hint_from_pencilmarks(marks: &Pencilmarks, options: &HintOptions) -> Hint {
    hint_from(marks.givens(), marks.clone().into(), options)
}

/// `start` is `grid`, or pencilmarks with its givens.
fn hint_from(grid: &Grid, start: AnyGrid, options: &HintOptions) -> Hint {
    let Ok(puzzle) = AnyPuzzle::new(start) else {
        let mut hint = Hint::without_steps(grid, Status::Conflict);
        hint.warning = Some(HintWarning::Clashes(grid.conflicts().collect()));
        return hint;
    };
    let outcome = Strategy::simd_for_any().solve(&puzzle, &Limits::default());
    let mut hint = Hint::without_steps(grid, status_of(&outcome));
    let board = Board::of(&puzzle).expect("the puzzle is 9x9");
    hint.candidates = std::array::from_fn(|cell| board.candidates(cell));

    let Some(first_solution) = outcome.first else {
        hint.warning = Some(HintWarning::NoSolution);
        return hint;
    };
    if board.is_full() {
        hint.note = Some(HintNote::AlreadySolved);
        return hint;
    }
    let solution = Solution {
        grid: first_solution.nine_or_empty(),
        is_unique: hint.status == Status::Unique,
    };
    if !solution.is_unique {
        hint.warning = Some(HintWarning::SeveralSolutions);
    }
    let budget = Budget::new(None, options.cancel.clone()).most_work(MOST_WORK);
    let path = path::follow(board, &solution, options.method, options.extent, budget);
    hint.steps = path.steps;
    hint.board = path.end;
    hint.note = path.stuck_on.map(HintNote::NoClue);
    hint
}

/// What [`hint_with`] looks for. The default is the easiest way to one digit.
#[derive(Clone, Debug, Default)]
pub struct HintOptions {
    method: Method,
    extent: Extent,
    pub(crate) cancel: Cancel,
}

impl HintOptions {
    /// Uses no technique but this: list the ways to complete each unit of one kind, and take a
    /// digit that all of them agree on.
    #[must_use]
    pub fn by(mut self, kind: UnitKind) -> Self {
        self.method = Method::ByUnit(kind);
        self
    }

    /// Whether to go on until the board is full, instead of stopping at the first digit.
    #[must_use]
    pub fn whole_path(mut self, whole_path: bool) -> Self {
        self.extent = if whole_path {
            Extent::Whole
        } else {
            Extent::NextDigit
        };
        self
    }

    /// Stops the search for techniques soon after `flag` is set. The hint is then of no use.
    #[must_use]
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Cancel::on(flag);
        self
    }
}

/// What is wrong with a board that does not have exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintWarning {
    /// These pairs of digits clash. There are no steps.
    Clashes(Vec<Conflict>),
    /// No digits clash yet, but one of them is wrong, or a needed candidate is gone. There are no steps.
    NoSolution,
    /// Logic alone cannot finish the board. A digit that is not reasoned fits only some solutions.
    SeveralSolutions,
}

/// Why a board that has a solution got fewer steps than were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintNote {
    /// The board was complete and correct.
    AlreadySolved,
    /// In each unit of this kind, every blank differs between the ways to complete it.
    NoClue(UnitKind),
}

/// The steps that [`hint`] or [`hint_with`] found for a board.
#[derive(Clone, Debug)]
pub struct Hint {
    puzzle: Grid,
    status: Status,
    warning: Option<HintWarning>,
    steps: Vec<Step>,
    note: Option<HintNote>,
    board: Grid,
    /// For each cell of `puzzle`, a bit for each digit, with 1 lowest.
    candidates: [u16; 81],
}

impl Hint {
    fn without_steps(grid: &Grid, status: Status) -> Self {
        Self {
            puzzle: *grid,
            status,
            warning: None,
            steps: Vec::new(),
            note: None,
            board: *grid,
            candidates: [0; 81],
        }
    }

    /// The board before the steps.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// Whether that board is unique, has multiple solutions, is unsolvable or has a conflict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What a player must know before any step. `None` if the board has exactly one solution.
    pub fn warning(&self) -> Option<&HintWarning> {
        self.warning.as_ref()
    }

    /// The steps in order. The last one places a digit.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The first digit that the steps place.
    pub fn placement(&self) -> Option<Candidate> {
        self.steps.iter().find_map(Step::placement)
    }

    /// Why the steps end early or there are none, unless the warning says so.
    pub fn note(&self) -> Option<HintNote> {
        self.note
    }

    /// The board after the steps.
    pub fn board(&self) -> &Grid {
        &self.board
    }

    /// The pencilmarks after the steps: without the candidates that they eliminate, and those that
    /// their digits rule out.
    pub fn applied_to(&self, marks: &Pencilmarks) -> Pencilmarks {
        let bit = |candidate: Candidate| 1 << (candidate.digit() - 1);
        let mut candidates = *marks.candidates();
        for step in &self.steps {
            for &eliminated in step.eliminations() {
                candidates[eliminated.cell()] &= !bit(eliminated);
            }
            if let Some(placed) = step.placement() {
                for peer in members(PEERS[placed.cell()]) {
                    candidates[peer] &= !bit(placed);
                }
                candidates[placed.cell()] = bit(placed);
            }
        }
        Pencilmarks::new(candidates)
    }

    /// The digits that a cell's row, column and box, and any pencilmarks, leave it before the
    /// steps, lowest first. A filled cell has none, and nor has any cell of a board whose digits
    /// clash.
    ///
    /// # Panics
    ///
    /// If `cell`, an index in row order, is above 80.
    pub fn candidates(&self, cell: usize) -> Vec<u8> {
        let indexes = members(self.candidates[cell]);
        indexes.map(|index| index as u8 + 1).collect()
    }
}
