//! The seam for other sizes: a grid as files, rows and reports carry it.

use super::Grid;
use std::fmt;

/// A grid of any size that this release knows.
///
/// ```
/// use sudoku_bench::{AnyGrid, Grid};
///
/// let grid = AnyGrid::from(Grid::EMPTY);
/// assert_eq!((grid.side(), grid.digits().len(), grid.clues()), (9, 81, 0));
/// assert_eq!(grid.as_nine(), Some(&Grid::EMPTY));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnyGrid {
    /// The usual 9x9 grid.
    Nine(Grid),
}

impl AnyGrid {
    /// The 9x9 grid, if it is one.
    pub fn as_nine(&self) -> Option<&Grid> {
        match self {
            Self::Nine(grid) => Some(grid),
        }
    }

    /// The number of cells in a row.
    pub fn side(&self) -> usize {
        match self {
            Self::Nine(_) => 9,
        }
    }

    /// The digits in row order, with 0 for a blank.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        match self {
            Self::Nine(grid) => grid.digits(),
        }
    }

    /// The number of filled cells.
    #[inline]
    pub fn clues(&self) -> usize {
        match self {
            Self::Nine(grid) => grid.clues(),
        }
    }

    /// Why this grid does not solve `puzzle`, if it does not.
    #[inline]
    pub(crate) fn flaw(&self, puzzle: &Self) -> Option<String> {
        match (self, puzzle) {
            (Self::Nine(grid), Self::Nine(puzzle)) => grid.flaw(puzzle),
        }
    }

    /// Appends the cells as one word, with dots for blanks.
    #[inline]
    pub(crate) fn push_ascii(&self, out: &mut Vec<u8>) {
        match self {
            Self::Nine(grid) => grid.push_ascii(out),
        }
    }
}

impl From<Grid> for AnyGrid {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self::Nine(grid)
    }
}

impl fmt::Display for AnyGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nine(grid) => grid.fmt(f),
        }
    }
}

impl serde::Serialize for AnyGrid {
    /// As the word that it displays as.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl std::str::FromStr for AnyGrid {
    type Err = crate::support::error::Error;

    /// Reads the word that a grid displays as.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self::Nine)
    }
}
