//! Words for what is wrong with text that is not quite a grid.

use crate::error::Setting;
use crate::grid::Pencilmarks;
use crate::grid::notation::Notation;
use crate::input::cause::Cause;

pub const TURNED_INTO_NUMBER: &str =
    "a spreadsheet turned this into a number, and its digits are lost; import the column as text";

pub const LONE_SOLUTION: &str = "a solution without its puzzle";

/// How much of the user's text is looked at for a quotation, and how much of that is shown.
const BYTES_TO_QUOTE_FROM: usize = 128;
const CHARACTERS_TO_QUOTE: usize = 24;

const LONGEST_UTF8_CHARACTER: usize = 4;

/// The sides that have boxes, but no usual ones.
const UNUSUAL_SIDES: [usize; 7] = [14, 15, 18, 20, 21, 22, 24];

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

/// `4.30021E+78`: what a spreadsheet makes of 81 digits.
pub fn has_huge_number(text: &[u8]) -> bool {
    memchr::memchr_iter(b'+', text).any(|at| {
        matches!(
            text[at.saturating_sub(2)..],
            [b'0'..=b'9', b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9', ..]
        )
    })
}

fn unusual_side(cells: usize) -> Option<usize> {
    UNUSUAL_SIDES.into_iter().find(|side| side * side == cells)
}

pub fn wrong_count(cells: usize, notation: &Notation) -> Cause {
    if notation.is_nine() && cells.abs_diff(Pencilmarks::SIGNS) < notation.cells() {
        return format!("{cells} pencilmarks, expected {}", Pencilmarks::SIGNS).into();
    }
    let noun = if cells == 1 { "cell" } else { "cells" };
    let text = format!("{cells} {noun}, expected {}", notation.cells());
    match unusual_side(cells) {
        Some(side) => {
            let text = format!("{text}; for {side}x{side} puzzles, give their box");
            Cause::with_remedy(text, Setting::Box)
        }
        None => text.into(),
    }
}

/// What a cell must be, in words that follow "not".
pub fn a_cell(notation: &Notation) -> String {
    if notation.is_nine() {
        "a digit or a blank".into()
    } else {
        format!("a digit of a {0}x{0} puzzle or a blank", notation.side())
    }
}

/// `at` counts from 0, and `stray` is in quotes.
pub fn bad_cell(at: usize, stray: &str, notation: &Notation) -> String {
    format!("cell {} is {stray}, not {}", at + 1, a_cell(notation))
}

/// Why one word is not a grid.
pub fn diagnose(word: &[u8], notation: &Notation) -> Cause {
    if has_huge_number(word) {
        return TURNED_INTO_NUMBER.into();
    }
    let has_right_length = notation.is_count_of_a_grid(word.len());
    let is_other_size = word.len() > notation.cells() && word.len().isqrt().pow(2) == word.len();
    if is_other_size && !has_right_length {
        return wrong_count(word.len(), notation);
    }
    let was_meant_as_grid = has_right_length || notation.count_cells(word) * 2 > word.len();
    match word.iter().position(|&byte| !notation.is_cell(byte)) {
        Some(at) if was_meant_as_grid => {
            let stray = format!("'{}'", first_character(&word[at..]));
            bad_cell(at, &stray, notation).into()
        }
        Some(_) => no_puzzle_in(word).into(),
        None if lacks_leading_zeros(word, notation) => {
            let (found, expected) = (word.len(), notation.cells());
            format!("{found} cells, expected {expected}; leading zeros were probably dropped")
                .into()
        }
        None => {
            let cells: Vec<_> = word
                .iter()
                .filter_map(|&sign| notation.cell(sign))
                .collect();
            let cause = notation.grid(&cells).err();
            cause.unwrap_or_else(|| no_puzzle_in(word).into())
        }
    }
}

fn first_character(text: &[u8]) -> char {
    let head = String::from_utf8_lossy(&text[..text.len().min(LONGEST_UTF8_CHARACTER)]);
    head.chars().next().unwrap_or('?')
}

/// Whether the word looks like a grid with zeros for blanks that a program has read as a number.
fn lacks_leading_zeros(word: &[u8], notation: &Notation) -> bool {
    (notation.cells() / 2..notation.cells()).contains(&word.len())
        && !word.starts_with(b"0")
        && word.contains(&b'0')
        && word.iter().all(u8::is_ascii_digit)
}
