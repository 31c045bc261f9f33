//! A puzzle of any kind.

use super::{AnyGrid, Conflict, Puzzle};
use crate::support::error::Error;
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
    pub fn to_nine(&self) -> Option<Puzzle> {
        self.as_nine().copied().map(Puzzle)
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
