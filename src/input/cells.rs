//! Cells as people write them, and text that is made of them.

use crate::puzzle::Grid;

/// The cells in a row, and the rows in a grid.
pub const SIDE: usize = 9;
pub const CELLS: usize = SIDE * SIDE;

/// More cells than this in one piece of text are a grid, whole or damaged.
pub const HALF_GRID: usize = CELLS / 2;

/// More cells than this are a whole grid, short of less than a row.
pub const NEARLY_ALL_CELLS: usize = CELLS - SIDE;

pub const CELLS_OF_4X4: usize = 4 * 4;
pub const CELLS_OF_16X16: usize = 16 * 16;

/// A pencilmark puzzle has a sign for each candidate of each cell.
pub const PENCILMARKS: usize = CELLS * SIDE;

/// The digit, or 0 for any of the signs for a blank.
#[inline]
pub fn cell(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'_' | b'*' | b'-' | b'x' | b'X' => Some(0),
        _ => None,
    }
}

#[inline]
pub fn is_cell(byte: u8) -> bool {
    cell(byte).is_some()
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

pub fn is_lone_cell(text: &[u8]) -> bool {
    lone_cell(text).is_some()
}

pub fn count_cells(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| is_cell(byte)).count()
}

pub fn is_all_cells(text: &[u8]) -> bool {
    count_cells(text) == text.len()
}

/// Exactly 81 cells, run together.
#[inline]
pub fn packed(text: &[u8]) -> Option<Grid> {
    let text: &[u8; CELLS] = text.try_into().ok()?;
    // Digits and dots are the usual signs, and have a vectorised reader.
    if let Some(grid) = Grid::from_ascii(text) {
        return Some(grid);
    }
    let mut digits = [0; CELLS];
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = cell(byte)?;
    }
    Some(Grid(digits))
}

/// The grid of exactly 81 values that [`cell`] or [`lone_cell`] gave.
pub fn from_cells(cells: &[u8]) -> Option<Grid> {
    cells.try_into().ok().map(Grid)
}

pub fn is_full(grid: &Grid) -> bool {
    grid.clues() == CELLS
}

/// Bytes beyond ASCII are separators too, as they draw boxes and spell names.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    match byte {
        b' ' | b'\t' | b'\r' | b'\n' => true,
        b',' | b';' | b':' | b'|' | b'=' | b'#' | b'/' => true,
        b'"' | b'\'' | b'`' => true,
        b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' => true,
        _ => !byte.is_ascii(),
    }
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_separator(byte))
        .filter(|word| !word.is_empty())
}

/// The cells in words that are at least nine tenths cells. Hashes count for nothing.
pub fn grid_weight(text: &[u8]) -> usize {
    let mut weight = 0;
    for word in words(text) {
        let cells = count_cells(word);
        if cells * 10 >= word.len() * 9 {
            weight += cells;
        }
    }
    weight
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

/// Whether an argument that names no file was meant as a puzzle, of any size, even with a typo.
pub fn is_typed_puzzle(text: &[u8]) -> bool {
    const MAX_TYPOS: usize = 2;
    let is_typo = |byte: &&u8| byte.is_ascii_alphabetic() && !is_cell(**byte);
    count_cells(text) >= CELLS_OF_4X4 && text.iter().filter(is_typo).count() <= MAX_TYPOS
}
