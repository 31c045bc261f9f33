//! A 9x9 puzzle that says which digits each cell may hold.

use super::nine::Grid;
use crate::error::Error;
use std::{fmt, str::FromStr};

const ALL_DIGITS: u16 = 0x1ff;

/// The candidates of each cell of a 9x9 board. A cell with just one counts as a given.
///
/// ```
/// use sudoku_bench::Pencilmarks;
///
/// let marks: Pencilmarks = format!("1.3......{}", "123456789".repeat(80)).parse()?;
/// assert_eq!(marks.candidates()[..2], [0b101, 0b1_1111_1111]);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pencilmarks {
    candidates: [u16; 81],
    givens: Grid,
}

impl Pencilmarks {
    /// The length of the text, which has a symbol for each digit of each cell.
    pub(crate) const SIGNS: usize = 81 * 9;

    /// Takes a set for each cell in row order, with bit 0 for the digit 1. `None` if any has a bit
    /// beyond the nine.
    pub fn from_candidates(candidates: [u16; 81]) -> Option<Self> {
        let fits = candidates.iter().all(|&set| set <= ALL_DIGITS);
        fits.then(|| Self::new(candidates))
    }

    pub(crate) fn new(candidates: [u16; 81]) -> Self {
        let only_digit = |set: u16| match set.count_ones() {
            1 => set.trailing_zeros() as u8 + 1,
            _ => 0,
        };
        Self {
            candidates,
            givens: Grid(candidates.map(only_digit)),
        }
    }

    /// The set of each cell in row order, with bit 0 for the digit 1.
    pub fn candidates(&self) -> &[u16; 81] {
        &self.candidates
    }

    /// The cells that have just one candidate.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Lets a cell hold any digit.
    pub(super) fn open(&mut self, cell: usize) {
        self.candidates[cell] = ALL_DIGITS;
        self.givens.0[cell] = 0;
    }

    pub(crate) fn push_ascii(&self, out: &mut Vec<u8>) {
        for set in self.candidates {
            for digit in 0..9 {
                let is_candidate = set & (1 << digit) != 0;
                out.push(if is_candidate { b'1' + digit } else { b'.' });
            }
        }
    }
}

impl From<&Grid> for Pencilmarks {
    /// The same puzzle: a blank may hold any digit.
    fn from(grid: &Grid) -> Self {
        Self::new(grid.0.map(|digit| match digit {
            0 => ALL_DIGITS,
            _ => 1 << (digit - 1),
        }))
    }
}

impl fmt::Display for Pencilmarks {
    /// As 729 characters: for each cell `123456789`, with a dot for each digit that it lacks.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(Self::SIGNS);
        self.push_ascii(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Pencilmarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Pencilmarks {
    type Err = Error;

    /// Reads the 729 characters that it displays as. A zero may stand for a dot.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let length = text.chars().count();
        if length != Self::SIGNS {
            let message = format!("{length} characters, expected {}", Self::SIGNS);
            return Err(Error::invalid(message));
        }
        let mut candidates = [0; 81];
        for (at, symbol) in text.chars().enumerate() {
            let (cell, digit) = (at / 9, at as u32 % 9 + 1);
            if symbol.to_digit(10) == Some(digit) {
                candidates[cell] |= 1 << (digit - 1);
            } else if symbol != '.' && symbol != '0' {
                let message = format!("character {} is neither {digit} nor a dot", at + 1);
                return Err(Error::invalid(message));
            }
        }
        Ok(Self::new(candidates))
    }
}
