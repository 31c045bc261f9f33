//! Cells as people write them, and what is wrong with text that is not quite a grid.

use crate::puzzle::Grid;

/// More cells than this in one piece of text are a grid, whole or damaged.
pub const HALF_GRID: usize = 40;

/// The digit, or 0 for any of the signs for a blank.
#[inline]
pub fn cell(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'_' | b'*' | b'-' | b'x' | b'X' => Some(0),
        _ => None,
    }
}

/// A cell that has a field or an array element to itself.
pub fn lone_cell(text: &[u8]) -> Option<u8> {
    match text.trim_ascii() {
        b"" | b"-1" | b"-1.0" | b"null" | b"None" | b"nil" => Some(0),
        [byte] => cell(*byte),
        [digit @ b'0'..=b'9', b'.'] | [digit @ b'0'..=b'9', b'.', b'0'] => cell(*digit),
        _ => None,
    }
}

pub fn count_cells(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| cell(byte).is_some()).count()
}

/// Exactly 81 cells, run together.
#[inline]
pub fn packed(text: &[u8]) -> Option<Grid> {
    let text: &[u8; 81] = text.try_into().ok()?;
    Grid::from_ascii(text).or_else(|| {
        let mut grid = Grid::EMPTY;
        grid.0
            .iter_mut()
            .zip(text)
            .try_for_each(|(digit, &byte)| cell(byte).map(|value| *digit = value))?;
        Some(grid)
    })
}

pub fn from_cells(cells: &[u8]) -> Result<Grid, String> {
    cells
        .try_into()
        .map(Grid)
        .map_err(|_| wrong_count(cells.len()))
}

pub fn is_full(grid: &Grid) -> bool {
    grid.clues() == 81
}

#[inline]
pub fn is_separator(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t'
            | b'\r'
            | b'\n'
            | b','
            | b';'
            | b':'
            | b'|'
            | b'"'
            | b'\''
            | b'`'
            | b'='
            | b'#'
            | b'/'
    ) || matches!(
        byte,
        b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | 0x80..
    )
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_separator(byte))
        .filter(|word| !word.is_empty())
}

/// The cells in words that are little else. Hashes and dates count for nothing.
pub fn grid_weight(text: &[u8]) -> usize {
    let weight = |word: &[u8]| Some(count_cells(word)).filter(|cells| cells * 10 >= word.len() * 9);
    words(text).filter_map(weight).sum()
}

/// `4.30021E+78`: what a spreadsheet makes of 81 digits.
pub fn has_huge_number(text: &[u8]) -> bool {
    text.windows(5).any(|five| {
        matches!(
            five,
            [b'0'..=b'9', b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9']
        )
    })
}

/// Whether text was meant as a grid, as opposed to a name, a title or a number.
pub fn is_grid_like(text: &[u8]) -> bool {
    grid_weight(text) > HALF_GRID || has_huge_number(text)
}

/// Whether an argument that names no file was meant as a puzzle.
pub fn is_typed_puzzle(text: &[u8]) -> bool {
    let letters = text
        .iter()
        .filter(|&&byte| byte.is_ascii_alphabetic() && cell(byte).is_none())
        .count();
    count_cells(text) >= 16 && letters <= 2
}

pub const TURNED_INTO_NUMBER: &str =
    "a spreadsheet turned this into a number, and its digits are lost; import the column as text";

pub fn wrong_count(cells: usize) -> String {
    let other_size = match cells {
        16 => "; 4x4 puzzles are not supported",
        256 => "; 16x16 puzzles are not supported",
        729 => "; pencilmark puzzles are not supported",
        _ => "",
    };
    format!(
        "{cells} cell{}, expected 81{other_size}",
        if cells == 1 { "" } else { "s" }
    )
}

/// Some of the user's text, for a message.
pub fn quoted(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(&text[..text.len().min(128)]);
    let shown: String = text.trim().chars().take(24).collect();
    format!(
        "'{shown}{}'",
        if shown.len() < text.trim().len() {
            "..."
        } else {
            ""
        }
    )
}

/// Why one word is not a grid.
pub fn diagnose(word: &[u8]) -> String {
    if has_huge_number(word) {
        return TURNED_INTO_NUMBER.into();
    }
    if word.len() == 256 {
        return wrong_count(256);
    }
    match word.iter().position(|&byte| cell(byte).is_none()) {
        Some(_) if count_cells(word) * 2 <= word.len() && word.len() != 81 => {
            format!("no puzzle in {}", quoted(word))
        }
        Some(at) => {
            let stray = String::from_utf8_lossy(&word[at..word.len().min(at + 4)])
                .chars()
                .next()
                .unwrap_or('?');
            format!("cell {} is '{stray}', not a digit or a blank", at + 1)
        }
        None if (HALF_GRID..81).contains(&word.len())
            && word[0] != b'0'
            && word.contains(&b'0')
            && word.iter().all(u8::is_ascii_digit) =>
        {
            wrong_count(word.len()) + "; leading zeros were probably dropped"
        }
        None => wrong_count(word.len()),
    }
}
