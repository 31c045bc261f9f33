//! The grid in a value: a string, a list of cells, or a list of rows.

use super::value::Value;
use crate::grid::AnyGrid;
use crate::grid::find::drawn::signs_of_row;
use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::cells::diagnosis::{a_cell, no_puzzle_in, quoted, wrong_count};
use crate::input::cells::field::grid_in_text;

#[inline]
pub fn grid_in_value(value: &Value<'_>, notation: &Notation) -> Result<AnyGrid, Cause> {
    match value {
        Value::Word(text) => grid_in_text(text, notation),
        Value::Text(text) => grid_in_text(text, notation),
        Value::List(items) => match &items[..] {
            [only @ Value::List(_)] => grid_in_value(only, notation),
            items => grid_in_list(items, notation),
        },
        Value::Number(_) => grid_in_text(value.shown().as_bytes(), notation),
        Value::Object(_) | Value::Statements(_) => {
            Err(no_puzzle_in(value.shown().as_bytes()).into())
        }
    }
}

fn grid_in_list(items: &[Value<'_>], notation: &Notation) -> Result<AnyGrid, Cause> {
    let mut cells = Vec::with_capacity(notation.cells());
    let side = notation.side();
    if items.len() > notation.half_grid() {
        push_cells(items, notation, &mut cells)?;
        return notation.grid(&cells);
    }
    if items.iter().all(|item| cell_of(item, notation).is_some()) {
        return Err(wrong_count(items.len(), notation));
    }
    if items.len() != side {
        return Err(format!("{} rows, expected {side}", items.len()).into());
    }
    for (number, row) in (1..).zip(items) {
        let before = cells.len();
        push_row(row, notation, &mut cells).map_err(|cause| format!("row {number}: {cause}"))?;
        let count = cells.len() - before;
        if count != side {
            return Err(format!("row {number} has {count} cells, expected {side}").into());
        }
    }
    notation.grid(&cells)
}

fn push_row(row: &Value<'_>, notation: &Notation, cells: &mut Vec<u8>) -> Result<(), String> {
    if row.is_group() {
        return push_cells(row.children(), notation, cells);
    }
    let text = row.shown();
    for sign in signs_of_row(text.as_bytes(), notation) {
        let cell = notation.lone_cell(sign);
        cells.push(cell.ok_or_else(|| format!("{} is not a row", quoted(text.as_bytes())))?);
    }
    Ok(())
}

fn push_cells<'v, 'a: 'v>(
    values: impl IntoIterator<Item = &'v Value<'a>>,
    notation: &Notation,
    cells: &mut Vec<u8>,
) -> Result<(), String> {
    for value in values {
        let stray = || {
            format!(
                "{} is not {}",
                quoted(value.shown().as_bytes()),
                a_cell(notation)
            )
        };
        cells.push(cell_of(value, notation).ok_or_else(stray)?);
    }
    Ok(())
}

/// The digit of a value that is one cell, or 0 for a blank.
#[inline]
pub fn cell_of(value: &Value<'_>, notation: &Notation) -> Option<u8> {
    match value {
        Value::Number(number) => notation.number(*number),
        _ => notation.lone_cell(value.text()?),
    }
}
