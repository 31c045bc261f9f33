//! Rows that list the candidates of each cell, as SudoCue's `.sdx` and the forums draw them.

use crate::input::notation::Notation;

/// Fewer rows than these could be typos.
const MIN_ROWS: usize = 2;

/// SudoCue's `u` before a digit that the user placed, and what people mark cells with.
const MARKS: &[u8] = b"*#@^%&$+-()[]{}<>'\"";
const MAX_LETTERS_OF_A_CELL: usize = 2;

/// For each cell, a set of digits whose lowest bit is the digit 1.
pub type Sets = Vec<u16>;

/// Whether these lines draw candidates.
pub fn are_in(lines: &[&[u8]], notation: &Notation) -> bool {
    let is_row = |sets: &Sets| sets.len() == 9 && sets.iter().any(|set| set.count_ones() > 1);
    let rows = lines.iter().filter_map(|line| sets_of(line)).filter(is_row);
    notation.is_nine() && rows.count() >= MIN_ROWS
}

/// The sets of a line that lists nothing else.
pub fn sets_of(line: &[u8]) -> Option<Sets> {
    cells_of(line).map(set_of).collect()
}

pub fn cells_of(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" \t|:!,;".contains(byte) || !byte.is_ascii())
        .filter(|word| !word.is_empty())
}

/// Distinct digits from 1 to 9, perhaps with marks.
pub fn set_of(word: &[u8]) -> Option<u16> {
    let mut set = 0;
    let mut letters = 0;
    for &sign in word {
        match sign {
            b'1'..=b'9' if set & (1 << (sign - b'1')) == 0 => set |= 1 << (sign - b'1'),
            // It is a blank, and no mark.
            b'x' | b'X' => return None,
            _ if sign.is_ascii_alphabetic() => letters += 1,
            _ if MARKS.contains(&sign) => {}
            _ => return None,
        }
    }
    (set != 0 && letters <= MAX_LETTERS_OF_A_CELL).then_some(set)
}

/// Whether the line is `c1 c2 ... c9`, or the like.
pub fn names_columns(line: &[u8]) -> bool {
    let names: Vec<_> = cells_of(line).collect();
    let is_next = |(name, digit): (&&[u8], u8)| name.eq_ignore_ascii_case(&[b'c', digit]);
    names.len() == 9 && names.iter().zip(b'1'..).all(is_next)
}
