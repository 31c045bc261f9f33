//! A line of a HoDoKu library: `:technique:digits:cells:deleted candidates:...`.
//!
//! A `+` marks a digit that was placed and not given. The rest of the line tells of the position
//! with those digits in it, so they count as givens.

use crate::grid::notation::Notation;
use crate::grid::{AnyGrid, Grid, Pencilmarks};
use crate::input::cause::Cause;
use crate::input::cells::diagnosis::{diagnose, quoted};
use crate::input::cells::grid::with_candidates;

pub fn resembles(line: &[u8]) -> bool {
    let [b':', technique @ ..] = line else {
        return false;
    };
    let digits = technique.iter().take_while(|byte| byte.is_ascii_digit());
    // A fifth digit tells the kind of a fish.
    let digits = digits.count();
    matches!(digits, 4 | 5) && matches!(technique[digits..], [b':' | b'-', ..])
}

pub fn decode(line: &[u8], notation: &Notation) -> Result<AnyGrid, Cause> {
    let mut fields = line.split(|&byte| byte == b':').skip(3);
    let mut cells = fields.next().unwrap_or_default().to_vec();
    cells.retain(|&sign| sign != b'+');
    let deleted = fields.next().unwrap_or_default().trim_ascii();
    match notation.packed(&cells) {
        None => Err(diagnose(&cells, notation)),
        Some(grid) if deleted.is_empty() => Ok(grid),
        Some(AnyGrid::Nine(grid)) => without_candidates(&grid, deleted),
        Some(_) => Err("only a 9x9 puzzle can have deleted candidates".into()),
    }
}

/// Each deleted candidate is three digits: itself, its row and its column.
fn without_candidates(grid: &Grid, deleted: &[u8]) -> Result<AnyGrid, Cause> {
    let mut candidates = *Pencilmarks::from(grid).candidates();
    let words = deleted.split(u8::is_ascii_whitespace);
    for word in words.filter(|word| !word.is_empty()) {
        let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *word else {
            let word = quoted(word);
            return Err(
                format!("the deleted candidate {word} is not a digit, a row and a column").into(),
            );
        };
        let cell = usize::from(row - b'1') * 9 + usize::from(column - b'1');
        candidates[cell] &= !(1 << (digit - b'1'));
    }
    with_candidates(candidates)
}
