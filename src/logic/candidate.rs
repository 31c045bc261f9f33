//! One digit in one cell.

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
