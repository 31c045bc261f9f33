//! The grid in one field, whatever form the field is from and however the grid is written.

use super::cause::Cause;
use super::diagnosis::{a_cell, no_puzzle_in, quoted, wrong_count};
use super::notation::{Notation, is_full};
use super::one_line::{self, Solutions, several_puzzles};
use super::sample::Sample;
use super::text::has_line_end;
use super::values::Value;
use super::values::literal::{Next, Parser};
use super::values::look::Look;
use super::{grids, programs};
use crate::grid::AnyGrid;

/// The grid in a text: on one line, drawn on several or as an array, with any prose around it.
#[inline]
pub fn from_text(text: &[u8], notation: &Notation) -> Result<AnyGrid, Cause> {
    match notation.packed(text) {
        Some(grid) => Ok(grid),
        None => search(text, notation),
    }
}

fn search(text: &[u8], notation: &Notation) -> Result<AnyGrid, Cause> {
    if text.trim_ascii().is_empty() {
        return Err("the field is empty".into());
    }
    let mut fault = None;
    if has_line_end(text) && programs::find(text).is_none() {
        match drawn(text, notation) {
            Drawn::Grid(grid) => return grid,
            Drawn::Rows(cause) => fault = Some(cause),
            Drawn::Nothing => {}
        }
    }
    match one_line::decode(text, Solutions::Optional, notation) {
        Ok(parsed) => Ok(parsed.grid),
        Err(cause) => in_brackets(text, notation).ok_or(fault.unwrap_or(cause)),
    }
}

enum Drawn {
    /// Whole, or with a damaged row.
    Grid(Result<AnyGrid, Cause>),
    /// Too few or too many. Prose may share a line with the first.
    Rows(Cause),
    Nothing,
}

fn drawn(text: &[u8], notation: &Notation) -> Drawn {
    let sample = Sample { text, at_end: true };
    let mut form = grids::form(sample, notation);
    let mut grids = Vec::new();
    let mut rows = None;
    for span in sample.spans(&mut *form.splitter) {
        match span.fault {
            Some(fault) => rows = Some(Cause::from(fault.as_str())),
            None => match form.decoder.decode(&text[span.bytes]) {
                Ok(parsed) => grids.push(parsed.grid),
                Err(cause) => return Drawn::Grid(Err(cause)),
            },
        }
    }
    let puzzles = grids.iter().filter(|grid| !is_full(grid)).count();
    let best = grids.into_iter().min_by_key(is_full);
    match (best, rows) {
        _ if puzzles > 1 => Drawn::Grid(Err(several_puzzles(puzzles, "in one text"))),
        // The full grid is then the solution of the damaged one.
        (Some(_), Some(cause)) if puzzles == 0 => Drawn::Grid(Err(cause)),
        (Some(grid), _) => Drawn::Grid(Ok(grid)),
        (None, Some(cause)) => Drawn::Rows(cause),
        (None, None) => Drawn::Nothing,
    }
}

/// The grid of the only array in a text, for one like `[np.int64(5), None, ...]`.
fn in_brackets(text: &[u8], notation: &Notation) -> Option<AnyGrid> {
    let mut parser = Parser::new(text, memchr::memchr3(b'[', b'{', b'(', text)?, notation);
    let mut arrays = Vec::new();
    while let Next::Node(node) = parser.next(0).ok()? {
        if node.value.is_group() && Look::of(&node.value, notation).is_or_has_puzzle() {
            arrays.push(node.value);
        }
    }
    match &arrays[..] {
        // `array([...], dtype=int8)`
        [call] if Look::of(call, notation) == Look::Holder => {
            let mut inside = call.children().filter(|child| child.is_group());
            let array = inside.next().filter(|_| inside.next().is_none())?;
            from_list(array.items(), notation).ok()
        }
        [array] => from_list(array.items(), notation).ok(),
        _ => None,
    }
}

/// The grid in a string, in a list of cells, or in a list of rows.
#[inline]
pub fn from_value(value: &Value<'_>, notation: &Notation) -> Result<AnyGrid, Cause> {
    match value {
        Value::Word(text) => from_text(text, notation),
        Value::Text(text) => from_text(text, notation),
        Value::List(items) => match &items[..] {
            [only @ Value::List(_)] => from_value(only, notation),
            items => from_list(items, notation),
        },
        Value::Number(_) => from_text(value.shown().as_bytes(), notation),
        Value::Object(_) => Err(no_puzzle_in(value.shown().as_bytes()).into()),
    }
}

fn from_list(items: &[Value<'_>], notation: &Notation) -> Result<AnyGrid, Cause> {
    let mut cells = Vec::with_capacity(notation.cells());
    let side = notation.side();
    if items.len() > notation.half_grid() {
        push_cells(items, notation, &mut cells)?;
        return notation.grid(&cells);
    }
    if items.iter().all(|item| cell(item, notation).is_some()) {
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
    for sign in notation.cells_of_row(text.as_bytes()) {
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
        cells.push(cell(value, notation).ok_or_else(stray)?);
    }
    Ok(())
}

/// The digit of a value that is one cell, or 0 for a blank.
#[inline]
pub fn cell(value: &Value<'_>, notation: &Notation) -> Option<u8> {
    match value {
        Value::Number(number) => notation.number(*number),
        _ => notation.lone_cell(value.text()?),
    }
}
