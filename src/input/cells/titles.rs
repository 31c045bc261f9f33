//! Tells a title from a record that is damaged.

use super::diagnosis::has_huge_number;
use super::{programs, spaced};
use crate::grid::notation::Notation;
use crate::input::text::{is_whole_number, words};

/// No title has a word with this many cells.
const MIN_CELLS_OF_A_LONG_WORD: usize = 24;

/// The most digits in the number of puzzles that some files start with.
const MAX_DIGITS_OF_A_COUNT: usize = 8;

/// Whether a line that could be a title is rather a record, whole or damaged.
pub fn is_meant_as_record(line: &[u8], notation: &Notation) -> bool {
    // On a large board, many a short title is spelt in symbols.
    let may_be_words = notation.is_large() && notation.count_cells(line) < 2 * notation.side();
    let has_only_cells = !may_be_words
        && words(line).all(|word| notation.is_all_cells(word))
        && notation.has_symbol(line);
    is_nearly_a_puzzle(line, notation)
        || (has_only_cells && !is_count(line) && !is_date(line) && !is_size(line))
}

pub fn is_nearly_a_puzzle(line: &[u8], notation: &Notation) -> bool {
    words(line).any(|word| is_nearly_a_grid(word, notation))
        || has_huge_number(line)
        || programs::find(line).is_some()
        || spaced::best_run(line, notation).len() > notation.half_grid()
}

fn is_nearly_a_grid(word: &[u8], notation: &Notation) -> bool {
    let cells = notation.count_cells(word);
    // A word of a title may be as long as a small grid.
    let is_plausible = word.len() > MIN_CELLS_OF_A_LONG_WORD || cells * 2 > word.len();
    if notation.is_count_of_a_grid(word.len()) && is_plausible {
        return true;
    }
    // Three quarters is more than a hash in hexadecimal has.
    let has_most_cells = cells > notation.half_grid() && cells * 4 >= word.len() * 3;
    notation.has_symbol(word)
        && (has_most_cells
            || notation.grid_weight(word) >= MIN_CELLS_OF_A_LONG_WORD
            || has_unknown_blank(word, notation))
}

/// Whether the word would be most of a grid if one more sign stood for a blank.
fn has_unknown_blank(word: &[u8], notation: &Notation) -> bool {
    let mut strays = word.iter().filter(|&&byte| !notation.is_cell(byte));
    let first = strays.next();
    word.len() > notation.half_grid() && strays.all(|stray| Some(stray) == first)
}

fn is_count(line: &[u8]) -> bool {
    line.len() <= MAX_DIGITS_OF_A_COUNT && is_whole_number(line) && !line.starts_with(b"0")
}

/// Like `2011-06-30`.
fn is_date(line: &[u8]) -> bool {
    let digits = line.iter().filter(|byte| byte.is_ascii_digit());
    line.len() == "YYYY-MM-DD".len()
        && digits.count() == "YYYYMMDD".len()
        && line.starts_with(b"20")
}

/// Like `16x16`.
fn is_size(line: &[u8]) -> bool {
    let sides: Vec<_> = line.split(|&byte| byte == b'x').collect();
    matches!(sides[..], [rows, columns] if rows == columns && rows.len() <= 2)
}
