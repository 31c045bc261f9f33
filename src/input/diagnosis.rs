//! Words for what is wrong with text that is not quite a grid.

use super::cause::Cause;
use super::cells::{
    CELLS, CELLS_OF_4X4, CELLS_OF_16X16, HALF_GRID, PENCILMARKS, count_cells, from_cells,
    has_huge_number, is_cell,
};
use crate::puzzle::Grid;

pub const TURNED_INTO_NUMBER: &str =
    "a spreadsheet turned this into a number, and its digits are lost; import the column as text";

/// How much of the user's text is looked at for a quotation, and how much of that is shown.
const BYTES_TO_QUOTE_FROM: usize = 128;
const CHARACTERS_TO_QUOTE: usize = 24;

const LONGEST_UTF8_CHARACTER: usize = 4;

/// Some of the user's text, for a message.
pub fn quoted(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(&text[..text.len().min(BYTES_TO_QUOTE_FROM)]);
    let text = text.trim();
    let shown: String = text.chars().take(CHARACTERS_TO_QUOTE).collect();
    if shown.len() < text.len() {
        format!("'{shown}...'")
    } else {
        format!("'{shown}'")
    }
}

pub fn no_puzzle_in(text: &[u8]) -> String {
    format!("no puzzle in {}", quoted(text))
}

pub fn wrong_count(cells: usize) -> String {
    let noun = if cells == 1 { "cell" } else { "cells" };
    let other_size = match cells {
        CELLS_OF_4X4 => "; 4x4 puzzles are not supported",
        CELLS_OF_16X16 => "; 16x16 puzzles are not supported",
        PENCILMARKS => "; pencilmark puzzles are not supported",
        _ => "",
    };
    format!("{cells} {noun}, expected 81{other_size}")
}

/// The grid of these cells, or that their number is wrong.
pub fn counted_grid(cells: &[u8]) -> Result<Grid, Cause> {
    from_cells(cells).ok_or_else(|| wrong_count(cells.len()).into())
}

/// Why one word is not a grid.
pub fn diagnose(word: &[u8]) -> String {
    if has_huge_number(word) {
        return TURNED_INTO_NUMBER.into();
    }
    if word.len() == CELLS_OF_16X16 {
        return wrong_count(word.len());
    }
    let was_meant_as_grid = word.len() == CELLS || count_cells(word) * 2 > word.len();
    match word.iter().position(|&byte| !is_cell(byte)) {
        Some(at) if was_meant_as_grid => {
            let stray = first_character(&word[at..]);
            format!("cell {} is '{stray}', not a digit or a blank", at + 1)
        }
        Some(_) => no_puzzle_in(word),
        None if lacks_leading_zeros(word) => {
            wrong_count(word.len()) + "; leading zeros were probably dropped"
        }
        None => wrong_count(word.len()),
    }
}

fn first_character(text: &[u8]) -> char {
    let head = String::from_utf8_lossy(&text[..text.len().min(LONGEST_UTF8_CHARACTER)]);
    head.chars().next().unwrap_or('?')
}

/// Whether the word looks like a grid with zeros for blanks that a program has read as a number.
fn lacks_leading_zeros(word: &[u8]) -> bool {
    (HALF_GRID..CELLS).contains(&word.len())
        && !word.starts_with(b"0")
        && word.contains(&b'0')
        && word.iter().all(u8::is_ascii_digit)
}
