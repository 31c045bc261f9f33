//! A game as OpenSudoku saves it: `version: 1`, and for each cell `digit|notes|editable|`.
//!
//! Later versions have more fields for notes. The digit of an editable cell is the player's, and no
//! part of the puzzle.

use crate::grid::AnyGrid;
use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::cells::diagnosis::{bad_cell, quoted};

const MARK: &[u8] = b"version:";

pub fn resembles(text: &[u8]) -> bool {
    text.starts_with(MARK) && text.ends_with(b"|")
}

pub fn decode(text: &[u8], notation: &Notation) -> Result<AnyGrid, Cause> {
    let fields: Vec<_> = text[MARK.len()..]
        .split(|byte| *byte == b'|' || byte.is_ascii_whitespace())
        .filter(|field| !field.is_empty())
        .skip(1)
        .collect();
    let width = fields.len() / notation.cells();
    if width < 3 || fields.len() % notation.cells() != 0 {
        let (fields, cells) = (fields.len(), notation.cells());
        return Err(format!(
            "the {fields} fields of the saved game are not those of {cells} cells"
        )
        .into());
    }
    let mut cells = Vec::with_capacity(notation.cells());
    for (at, cell) in fields.chunks(width).enumerate() {
        match (notation.lone_cell(cell[0]), cell[width - 1]) {
            (Some(given), b"0") => cells.push(given),
            (Some(_), b"1") => cells.push(0),
            _ => return Err(bad_cell(at, &quoted(&cell.join(&b'|')), notation).into()),
        }
    }
    notation.grid(&cells)
}
