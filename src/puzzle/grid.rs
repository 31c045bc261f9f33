//! The 9x9 grid, and the puzzle: a grid whose givens do not clash.

use super::units::{CellName, Unit};
use super::validity;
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
    pub fn from_digits(digits: [u8; 81]) -> Option<Self> {
        digits
            .iter()
            .all(|&digit| digit <= 9)
            .then_some(Self(digits))
    }

    /// The digits in row order, with 0 for a blank.
    pub fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The number of filled cells.
    pub fn clues(&self) -> usize {
        usize::from(self.0.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>())
    }

    /// Whether this grid is full, obeys the rules and keeps every given of `puzzle`.
    pub fn solves(&self, puzzle: &Grid) -> bool {
        validity::solves(&self.0, &puzzle.0)
    }

    /// Why this grid does not solve `puzzle`, if it does not.
    pub(crate) fn flaw(&self, puzzle: &Grid) -> Option<String> {
        if self.solves(puzzle) {
            return None;
        }
        Some(
            if let Some(cell) = self.0.iter().position(|&digit| digit == 0) {
                format!("{} is blank", CellName(cell))
            } else if let Some(cell) =
                (0..81).find(|&i| puzzle.0[i] != 0 && puzzle.0[i] != self.0[i])
            {
                format!(
                    "{} is {}, but the given is {}",
                    CellName(cell),
                    self.0[cell],
                    puzzle.0[cell]
                )
            } else {
                self.first_conflict()?.to_string()
            },
        )
    }

    /// Reads digits and dots. It has no branch for each cell, so that it is vectorised.
    #[inline(always)]
    pub(crate) fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        let (mut digits, mut highest) = ([0; 81], 0);
        for (digit, &byte) in digits.iter_mut().zip(text) {
            *digit = if byte == b'.' {
                0
            } else {
                byte.wrapping_sub(b'0')
            };
            highest = highest.max(*digit);
        }
        (highest <= 9).then_some(Self(digits))
    }

    #[inline]
    pub(crate) fn to_ascii(self) -> [u8; 81] {
        self.0.map(sign)
    }

    /// Appends the text in place, without the copy that [`to_ascii`](Self::to_ascii) would take.
    #[inline]
    pub(crate) fn push_ascii(&self, out: &mut Vec<u8>) {
        out.extend(self.0.iter().map(|&digit| sign(digit)));
    }

    /// Every pair of equal digits in a unit, each pair once.
    pub(crate) fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        let pairs = (0..81)
            .filter(|&a| self.0[a] != 0)
            .flat_map(|a| (a + 1..81).map(move |b| (a, b)));
        pairs
            .filter(|&(a, b)| self.0[a] == self.0[b])
            .filter_map(|(a, b)| {
                let unit = Unit::of(a)
                    .into_iter()
                    .find(|unit| Unit::of(b).contains(unit))?;
                Some(Conflict {
                    cells: [a, b],
                    digit: self.0[a],
                    unit,
                })
            })
    }

    #[inline]
    pub(crate) fn has_clash(&self) -> bool {
        validity::has_clash(&self.0)
    }

    fn first_conflict(&self) -> Option<Conflict> {
        if self.has_clash() {
            self.conflicts().next()
        } else {
            None
        }
    }
}

#[inline(always)]
fn sign(digit: u8) -> u8 {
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
    type Err = crate::support::error::Error;

    /// Reads exactly 81 characters: digits, with `.` or `0` for a blank.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.as_bytes()
            .try_into()
            .ok()
            .and_then(Self::from_ascii)
            .ok_or_else(|| {
                crate::support::error::Error::invalid(
                    match text.chars().position(|c| c != '.' && !c.is_ascii_digit()) {
                        Some(at) => format!("character {} is neither a digit nor a dot", at + 1),
                        None => format!("{} cells, expected 81", text.len()),
                    },
                )
            })
    }
}

/// Two equal digits in one row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("two {digit}s in {unit}: {} and {}", CellName(cells[0]), CellName(cells[1]))]
pub struct Conflict {
    cells: [usize; 2],
    digit: u8,
    unit: Unit,
}

impl Conflict {
    /// The two cells, as indexes in row order.
    pub fn cells(&self) -> [usize; 2] {
        self.cells
    }
}

/// A grid whose givens do not clash. Solvers take nothing else. It may have any number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle(pub(crate) Grid);

impl Puzzle {
    /// Checks the givens.
    #[inline]
    pub fn new(grid: Grid) -> Result<Self, Conflict> {
        grid.first_conflict().map_or(Ok(Self(grid)), Err)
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
    type Err = crate::support::error::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(text.parse()?)
            .map_err(|conflict| crate::support::error::Error::invalid(conflict.to_string()))
    }
}
