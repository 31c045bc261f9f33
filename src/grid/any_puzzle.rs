//! A puzzle of any kind.

use super::any_grid::AnyGrid;
use super::conflict::Conflict;
use super::nine::Puzzle;
use crate::error::Error;
use crate::rng::Rng;
use std::{fmt, ops::Deref, str::FromStr};

/// An [`AnyGrid`] whose givens do not clash. It may have any number of solutions.
///
/// ```
/// use sudoku_bench::AnyPuzzle;
///
/// assert_eq!(".1..2..4...2....".parse::<AnyPuzzle>()?.side(), 4);
/// assert!(".1.12..4...2....".parse::<AnyPuzzle>().is_err());
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyPuzzle(pub(crate) AnyGrid);

impl AnyPuzzle {
    /// Checks the givens.
    pub fn new(grid: AnyGrid) -> Result<Self, Conflict> {
        match grid.first_conflict() {
            Some(conflict) => Err(conflict),
            None => Ok(Self(grid)),
        }
    }

    /// The usual 9x9 puzzle, if it is one.
    #[inline]
    pub fn to_nine(&self) -> Option<Puzzle> {
        self.as_nine().copied().map(Puzzle)
    }

    pub(crate) fn shuffled_by(&self, rng: &mut Rng) -> Self {
        Self(self.0.shuffled_by(rng))
    }

    /// The puzzle in which this cell may hold any digit.
    pub(crate) fn without_clue(&self, cell: usize) -> Self {
        let mut grid = self.0.clone();
        match &mut grid {
            AnyGrid::Nine(grid) => grid.0[cell] = 0,
            AnyGrid::Sized(grid) => grid.digits[cell] = 0,
            AnyGrid::Pencilmarks(marks) => marks.open(cell),
        }
        Self(grid)
    }
}

impl From<Puzzle> for AnyPuzzle {
    #[inline]
    fn from(puzzle: Puzzle) -> Self {
        Self(puzzle.0.into())
    }
}

impl Deref for AnyPuzzle {
    type Target = AnyGrid;

    #[inline]
    fn deref(&self) -> &AnyGrid {
        &self.0
    }
}

impl fmt::Display for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for AnyPuzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(text.parse()?).map_err(|conflict| Error::invalid(conflict.to_string()))
    }
}
