//! Measures of how much a piece of text is like a row or a grid.

use super::notation::Notation;
use super::text::{is_separator, words};

/// Dates, times and serial numbers have up to this many signs that could be cells.
const MAX_CELLS_OF_A_NUMBER: usize = 24;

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

    /// The most typos that a row may have and still be taken for one.
    pub fn max_strays(&self) -> usize {
        if self.side() < 8 { 1 } else { 2 }
    }

    pub fn count_cells(&self, text: &[u8]) -> usize {
        text.iter().filter(|&&byte| self.is_cell(byte)).count()
    }

    pub fn is_all_cells(&self, text: &[u8]) -> bool {
        text.iter().all(|&byte| self.is_cell(byte))
    }

    /// Whether the text has a numeral or another symbol, as opposed to blanks only.
    pub fn has_symbol(&self, text: &[u8]) -> bool {
        let is_symbol = |&byte: &u8| byte.is_ascii_digit() || self.cell(byte) > Some(0);
        text.iter().any(is_symbol)
    }

    /// The cells in words that are at least nine tenths cells. Hashes count for nothing.
    pub fn grid_weight(&self, text: &[u8]) -> usize {
        let mut weight = 0;
        for word in words(text) {
            let cells = self.count_cells(word);
            if word.len() > 3 && word[0].is_ascii_digit() && self.is_lone_cell(word) {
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
            || super::programs::find(text).is_some()
    }

    /// The cells of one row, without its spaces and walls. Each is a word or a single sign, which
    /// [`lone_cell`](Self::lone_cell) reads.
    pub fn cells_of_row<'a>(&self, text: &'a [u8]) -> Vec<&'a [u8]> {
        let walls: &[u8] = if has_exponent(text) { b"!" } else { b"+!" };
        let words: Vec<_> = text
            .split(|&byte| is_separator(byte) || walls.contains(&byte))
            .filter(|word| !word.is_empty())
            .collect();
        if self.stand_apart(&words) && self.has_symbol(text) {
            return words;
        }
        words.iter().flat_map(|word| word.chunks(1)).collect()
    }

    /// Whether each word is one cell, so that `-1` or `12` must not be taken for two.
    fn stand_apart(&self, words: &[&[u8]]) -> bool {
        if words.len() <= self.side() / 2 {
            return false;
        }
        let is_number = |word: &&[u8]| self.is_large() && word.len() <= 2;
        let is_cell = |word: &&[u8]| self.is_lone_cell(word) || is_number(word);
        words.iter().all(is_cell)
    }
}

fn has_exponent(text: &[u8]) -> bool {
    memchr::memchr_iter(b'+', text).any(|at| {
        matches!(
            text[at.saturating_sub(1)..],
            [b'e' | b'E', b'+', b'0', b'0' | b'1', ..]
        )
    })
}

/// `4.30021E+78`: what a spreadsheet makes of 81 digits.
pub fn has_huge_number(text: &[u8]) -> bool {
    memchr::memchr_iter(b'+', text).any(|at| {
        matches!(
            text[at.saturating_sub(2)..],
            [b'0'..=b'9', b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9', ..]
        )
    })
}
