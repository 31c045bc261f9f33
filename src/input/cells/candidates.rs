//! Rows that list the candidates of each cell, as SudoCue's `.sdx` and the forums draw them.

use super::diagnosis::quoted;

/// Fewer rows than these could be typos.
const MIN_ROWS: usize = 2;

/// SudoCue's `u` before a digit that the user placed, and what people mark cells with.
const MARKS: &[u8] = b"*#@^%&$+-()[]{}<>'\"";
const MAX_LETTERS_OF_A_CELL: usize = 2;

/// For each cell, a set of digits whose lowest bit is the digit 1.
pub type CandidateRow = Vec<u16>;

/// Whether these lines draw candidates.
pub fn are_in(lines: &[&[u8]]) -> bool {
    let is_row =
        |sets: &CandidateRow| sets.len() == 9 && sets.iter().any(|set| set.count_ones() > 1);
    let rows = lines.iter().filter_map(|line| sets_of(line)).filter(is_row);
    rows.count() >= MIN_ROWS
}

/// A row, or its damage in words that follow "row 3". `None` unless most of its cells are lists of
/// digits. A row with blanks has no lists.
pub fn read_row(line: &[u8]) -> Option<Result<CandidateRow, String>> {
    let mut cells: Vec<_> = cells_of(line).collect();
    let is_label = |word: &[u8]| matches!(word, [b'r' | b'R', _] | [b'A'..=b'J' | b'a'..=b'j']);
    if cells.len() > 9 && is_label(cells[0]) {
        cells.remove(0);
    }
    let sets: CandidateRow = cells.iter().filter_map(|cell| set_of(cell)).collect();
    if sets.len() <= 9 / 2 || cells.iter().all(|cell| cell.len() == 1) {
        return None;
    }
    Some(match cells.iter().find(|cell| set_of(cell).is_none()) {
        Some(stray) => Err(format!("has {}, not a list of candidates", quoted(stray))),
        None if sets.len() == 9 => Ok(sets),
        None => Err(format!("has {} cells, expected 9", sets.len())),
    })
}

/// The sets of a line that lists nothing else.
fn sets_of(line: &[u8]) -> Option<CandidateRow> {
    cells_of(line).map(set_of).collect()
}

fn cells_of(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" \t|:!,;".contains(byte) || !byte.is_ascii())
        .filter(|word| !word.is_empty())
}

/// Distinct digits from 1 to 9, perhaps with marks.
fn set_of(word: &[u8]) -> Option<u16> {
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
