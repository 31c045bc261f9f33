//! One digit in one cell.

use crate::grid::units::CellName;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A digit in a cell, which a [`Step`](super::Step) places or rules out.
///
/// ```
/// let puzzle: sudoku_bench::Puzzle =
///     "1628574935341296787896435214753129869135867426287941353564782192419358678972613.4".parse()?;
/// let last = sudoku_bench::hint(&puzzle).placement().unwrap();
/// assert_eq!((last.cell(), last.row(), last.column(), last.digit()), (79, 9, 8, 5));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    cell: usize,
    digit: u8,
}

impl Candidate {
    /// `digit_index` counts from 0, as digits do on a board.
    #[inline]
    pub(super) fn new(cell: usize, digit_index: usize) -> Self {
        Self {
            cell,
            digit: digit_index as u8 + 1,
        }
    }

    #[inline]
    pub(super) fn digit_index(&self) -> usize {
        usize::from(self.digit - 1)
    }

    /// The cell's index in row order, from 0 to 80.
    pub fn cell(&self) -> usize {
        self.cell
    }

    /// The row as people count it, from 1 to 9.
    pub fn row(&self) -> usize {
        self.cell / 9 + 1
    }

    /// The column as people count it, from 1 to 9.
    pub fn column(&self) -> usize {
        self.cell % 9 + 1
    }

    /// The digit, from 1 to 9.
    pub fn digit(&self) -> u8 {
        self.digit
    }
}

impl Serialize for Candidate {
    /// Writes the `cell` by its name, such as `r1c2`, and its `row`, `column` and `digit` from 1.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Candidate", 4)?;
        fields.serialize_field("cell", &CellName(self.cell).to_string())?;
        fields.serialize_field("row", &self.row())?;
        fields.serialize_field("column", &self.column())?;
        fields.serialize_field("digit", &self.digit)?;
        fields.end()
    }
}
