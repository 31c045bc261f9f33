//! Measures of how much a piece of text is like a row or a grid.

use super::diagnosis::has_huge_number;
use super::programs;
use crate::grid::find::drawn::signs_of_row;
use crate::grid::find::grids_in;
use crate::grid::notation::{Notation, is_missing};
use crate::input::text::{has_line_end, words};

/// Dates, times and serial numbers have up to this many signs that could be cells.
const MAX_CELLS_OF_A_NUMBER: usize = 24;

/// The text of a row takes at most this for each cell, with its spaces and walls.
const MAX_BYTES_FOR_A_CELL: usize = 4;

impl Notation {
    /// More cells than this in one piece of text are a grid, whole or damaged. It is half of a
    /// grid, or more of a small one.
    pub fn half_grid(&self) -> usize {
        (self.cells() / 2).max(MAX_CELLS_OF_A_NUMBER.min(self.cells() - 2))
    }

    /// More cells than this are a whole grid, short of less than a row.
    pub fn nearly_all_cells(&self) -> usize {
        self.cells() - self.side()
    }

    pub fn count_cells(&self, text: &[u8]) -> usize {
        text.iter().filter(|&&byte| self.is_cell(byte)).count()
    }

    pub fn is_all_cells(&self, text: &[u8]) -> bool {
        text.iter().all(|&byte| self.is_cell(byte))
    }

    /// The cells in words that are at least nine tenths cells. Hashes count for nothing.
    pub fn grid_weight(&self, text: &[u8]) -> usize {
        let mut weight = 0;
        for word in words(text) {
            let cells = self.count_cells(word);
            let is_float = word.len() > 3 && word[0].is_ascii_digit() && self.is_lone_cell(word);
            if is_float || is_missing(word) {
                weight += 1;
            } else if cells * 10 >= word.len() * 9 {
                weight += cells;
            }
        }
        weight
    }

    /// Whether text was meant as a grid, as opposed to a name, a title or a number.
    pub fn is_grid_like(&self, text: &[u8]) -> bool {
        self.grid_weight(text) > self.half_grid()
            || has_huge_number(text)
            || programs::find(text).is_some()
            || self.has_grid_of_gaps(text)
    }

    /// A drawing with spaces for its blanks has too few signs to weigh much.
    fn has_grid_of_gaps(&self, text: &[u8]) -> bool {
        let walls = memchr::memchr2_iter(b'|', b',', text).count();
        walls >= 2 * self.side() && has_line_end(text) && !grids_in(text, self).is_empty()
    }

    /// Whether a string is a row, give or take a cell or two.
    pub fn is_row_like(&self, text: &[u8]) -> bool {
        if text.len() > MAX_BYTES_FOR_A_CELL * self.side() {
            return false;
        }
        let signs = signs_of_row(text, self);
        let cells = signs.iter().filter(|sign| self.is_lone_cell(sign)).count();
        cells.abs_diff(self.side()) <= self.max_strays() && signs.len() - cells <= self.max_strays()
    }
}
