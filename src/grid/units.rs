//! Rows, columns and boxes. A cell is its index in row order.

use std::fmt;

pub const fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

/// A cell's place in its box, in row order.
pub const fn position_of(cell: usize) -> usize {
    cell / 9 % 3 * 3 + cell % 3
}

/// Of the 324 things that a solution has exactly once, the four that a digit from 0 in a cell provides: the
/// cell is filled, and its row, its column and its box have the digit.
pub const fn constraints(cell: usize, digit: usize) -> [usize; 4] {
    [cell, 81 + cell / 9 * 9 + digit, 162 + cell % 9 * 9 + digit, 243 + box_of(cell) * 9 + digit]
}

/// A row, a column or a box, numbered from 0 and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Row(usize),
    Column(usize),
    Box(usize),
}

impl Unit {
    pub const fn of(cell: usize) -> [Self; 3] {
        [Self::Row(cell / 9), Self::Column(cell % 9), Self::Box(box_of(cell))]
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(i) => write!(f, "row {}", i + 1),
            Self::Column(i) => write!(f, "column {}", i + 1),
            Self::Box(i) => write!(f, "box {}", i + 1),
        }
    }
}

/// Shows a cell as `r1c1` to `r9c9`.
pub struct CellName(pub usize);

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0 / 9 + 1, self.0 % 9 + 1)
    }
}
