//! The 9x9 grid, and the puzzle: a grid whose givens do not clash.

use super::conflict::Conflict;
use super::shape::Shape;
use super::validity;
use crate::error::Error;
use std::{fmt, ops::Deref, str::FromStr};

/// 81 cells in row order, each blank or a digit. The digits may clash: see [`Puzzle`].
///
/// ```
/// let text = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
/// let grid: sudoku_bench::Grid = text.parse()?;
/// assert_eq!((grid.clues(), grid.digits()[5]), (23, 7));
/// assert_eq!(grid.to_string(), text);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid(pub(crate) [u8; 81]);

impl Grid {
    /// The grid with no digits.
    pub const EMPTY: Self = Self([0; 81]);

    /// A grid from digits in row order, with 0 for a blank. `None` if any is above 9.
    #[inline(always)]
    pub fn from_digits(digits: [u8; 81]) -> Option<Self> {
        // The largest is found without a branch for each cell, so that it is vectorised.
        if digits.iter().copied().fold(0, u8::max) <= 9 {
            Some(Self(digits))
        } else {
            None
        }
    }

    /// The digits in row order, with 0 for a blank.
    pub fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The number of filled cells.
    pub fn clues(&self) -> usize {
        // A sum of bytes is vectorised better than a count, and 81 fits in one.
        usize::from(self.0.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>())
    }

    /// Whether this grid is full, obeys the rules and keeps every given of `puzzle`.
    pub fn solves(&self, puzzle: &Grid) -> bool {
        validity::solves(&self.0, &puzzle.0)
    }

    /// Reads digits and dots.
    #[inline(always)]
    pub(crate) fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        let mut grid = Self::EMPTY;
        grid.read_ascii(text).then_some(grid)
    }

    /// The same in place, which spares a copy. After `false` it must not be used as a grid. It has
    /// no branch for each cell, so that it is vectorised.
    #[inline(always)]
    pub(crate) fn read_ascii(&mut self, text: &[u8; 81]) -> bool {
        // Any byte that is no digit wraps round to more than 9, so one test at the end finds it.
        let mut has_stray = false;
        for (digit, &byte) in self.0.iter_mut().zip(text) {
            *digit = if byte == b'.' {
                0
            } else {
                byte.wrapping_sub(b'0')
            };
            has_stray |= *digit > 9;
        }
        !has_stray
    }

    /// Writes a line of text in place.
    #[inline(always)]
    pub(crate) fn write_line(&self, line: &mut [u8; 82]) {
        for (byte, &digit) in line.iter_mut().zip(&self.0) {
            *byte = symbol(digit);
        }
        line[81] = b'\n';
    }

    #[inline]
    pub(crate) fn to_ascii(self) -> [u8; 81] {
        let mut text = self.0;
        // Eighty bytes fill whole vectors, so the last cell is taken apart.
        let (most, last) = text.split_at_mut(80);
        most.iter_mut().for_each(|cell| *cell = symbol(*cell));
        last[0] = symbol(last[0]);
        text
    }

    /// Appends the text in place, without the copy that [`to_ascii`](Self::to_ascii) would take.
    #[inline(always)]
    pub(crate) fn push_ascii(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.to_ascii());
    }

    /// Every pair of equal digits in a unit, each pair once.
    pub(crate) fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        Conflict::all(Shape::NINE, &self.0)
    }

    #[inline]
    pub(crate) fn has_clash(&self) -> bool {
        validity::has_clash(&self.0)
    }

    /// Nearly every grid has none, which the quick test shows without looking at pairs.
    fn first_conflict(&self) -> Option<Conflict> {
        if self.has_clash() {
            self.conflicts().next()
        } else {
            None
        }
    }
}

/// The digit as text, or a dot for a blank. It has no branch, so that a whole grid is vectorised.
#[inline(always)]
fn symbol(digit: u8) -> u8 {
    b'0' + digit - (b'0' - b'.') * u8::from(digit == 0)
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_ascii()))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Grid {
    /// As its 81 characters.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Grid {
    type Err = Error;

    /// Reads exactly 81 characters: digits, with `.` or `0` for a blank.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(bytes) = text.as_bytes().try_into()
            && let Some(grid) = Self::from_ascii(bytes)
        {
            return Ok(grid);
        }
        let stray = text.chars().position(|c| c != '.' && !c.is_ascii_digit());
        Err(Error::invalid(match stray {
            Some(at) => format!("character {} is neither a digit nor a dot", at + 1),
            None => format!("{} cells, expected 81", text.len()),
        }))
    }
}

/// A grid whose givens do not clash. Solvers take nothing else. It may have any number of
/// solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle(pub(crate) Grid);

impl Puzzle {
    /// Checks the givens.
    #[inline]
    pub fn new(grid: Grid) -> Result<Self, Conflict> {
        match grid.first_conflict() {
            Some(conflict) => Err(conflict),
            None => Ok(Self(grid)),
        }
    }
}

impl Deref for Puzzle {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        &self.0
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(text.parse()?).map_err(|conflict| Error::invalid(conflict.to_string()))
    }
}
