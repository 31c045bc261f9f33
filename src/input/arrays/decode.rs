//! Reads the puzzle and the solution from one value.

use super::brackets::{Next, Node, Parser, Value};
use super::shape::Shape;
use crate::input::cause::Cause;
use crate::input::cells::{CELLS, HALF_GRID, SIDE, cell, lone_cell};
use crate::input::diagnosis::{counted_grid, no_puzzle_in, quoted, wrong_count};
use crate::input::form::{Decode, Parsed};
use crate::input::one_line;
use crate::input::roles::{self, Field, Holds};
use crate::input::text::trimmed;
use crate::puzzle::Grid;

/// A list of more bytes or items than this is a collection, and not the fields of one record.
pub const MAX_TUPLE_BYTES: usize = 1 << 13;
const MAX_TUPLE_FIELDS: usize = 15;

/// The sides of the other puzzles that people play.
const OTHER_SIDES: [usize; 5] = [4, 6, 12, 16, 25];

const SEVERAL_PUZZLES: &str = "more than one puzzle on the line";

pub struct ValueDecoder {
    column: Option<String>,
}

impl Decode for ValueDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let mut parser = Parser::new(trimmed(text), 0);
        let Next::Node(node) = parser.next(0)? else {
            return Err(no_puzzle_in(text).into());
        };
        if parser.is_partial() && matches!(node.value, Value::Group(_)) {
            return Err("a bracket is never closed".into());
        }
        if let Next::Node(second) = parser.next(0)?
            && Shape::of(&second).is_or_has_puzzle()
        {
            return Err(SEVERAL_PUZZLES.into());
        }
        self.record_of(&node)
    }
}

impl ValueDecoder {
    pub fn new(column: Option<&str>) -> Self {
        Self {
            column: column.map(String::from),
        }
    }

    fn record_of(&self, node: &Node<'_>) -> Result<Parsed, Cause> {
        let Value::Group(nodes) = &node.value else {
            return Ok(grid_of(node)?.into());
        };
        match Shape::of(node) {
            Shape::Grid => Ok(grid_of(node)?.into()),
            Shape::Row => Err(wrong_count(nodes.len()).into()),
            _ => self.record_among(nodes),
        }
    }

    /// The nodes are the fields of a record, or one of them wraps it.
    fn record_among(&self, nodes: &[Node<'_>]) -> Result<Parsed, Cause> {
        let wrappers: Vec<_> = nodes
            .iter()
            .filter(|node| Shape::of(node).has_puzzles_inside())
            .collect();
        let has_own_grid = || nodes.iter().any(|node| Shape::of(node) == Shape::Grid);
        match wrappers[..] {
            [] => self.record_of_fields(nodes),
            [only] if !has_own_grid() => self.record_of(only),
            _ => Err(SEVERAL_PUZZLES.into()),
        }
    }

    fn record_of_fields(&self, nodes: &[Node<'_>]) -> Result<Parsed, Cause> {
        let fields: Vec<_> = nodes.iter().map(field_of).collect();
        let roles = roles::assign(&fields, self.column.as_deref())?;
        let grid = grid_of(&nodes[roles.puzzle])?;
        let solution = match roles.solution {
            Some(index) if fields[index].holds_grid() => Some(grid_of(&nodes[index])),
            _ => None,
        };
        Ok(Parsed { grid, solution })
    }
}

/// A row of a table, such as `["name", puzzle, solution]`.
pub fn is_tuple(node: &Node<'_>) -> bool {
    let Value::Group(nodes) = &node.value else {
        return false;
    };
    if node.bytes.len() > MAX_TUPLE_BYTES || nodes.len() > MAX_TUPLE_FIELDS {
        return false;
    }
    if nodes
        .iter()
        .any(|node| Shape::of(node).has_puzzles_inside())
    {
        return false;
    }
    let held: Vec<_> = nodes.iter().map(held_by).collect();
    let count = |wanted| held.iter().filter(|&&holds| holds == wanted).count();
    count(Holds::Puzzle) == 1 && count(Holds::FullGrid) <= 1
}

fn field_of(node: &Node<'_>) -> Field {
    Field {
        name: node.name().into_owned(),
        holds: held_by(node),
    }
}

fn held_by(node: &Node<'_>) -> Holds {
    match Shape::of(node) {
        Shape::Grid => Holds::of(&grid_of(node)),
        _ => Holds::Other,
    }
}

fn grid_of(node: &Node<'_>) -> Result<Grid, Cause> {
    match &node.value {
        Value::Word(text) | Value::Quoted(text) => grid_of_text(text),
        Value::Group(cells) if cells.len() > HALF_GRID => counted_grid(&cells_of(node)?),
        Value::Group(rows) => grid_of_rows(rows),
    }
}

/// A string may have escaped line ends between its rows.
fn grid_of_text(text: &[u8]) -> Result<Grid, Cause> {
    let text = String::from_utf8_lossy(text)
        .replace("\\n", " ")
        .replace("\\r", " ");
    one_line::grid_in(text.as_bytes())
}

fn grid_of_rows(rows: &[Node<'_>]) -> Result<Grid, Cause> {
    if rows.len() != SIDE {
        return Err(wrong_row_count(rows).into());
    }
    let mut cells = Vec::with_capacity(CELLS);
    for (number, row) in (1..).zip(rows) {
        let row = cells_of(row).map_err(|cause| format!("row {number}: {cause}"))?;
        if row.len() != SIDE {
            return Err(format!("row {number} has {} cells, expected 9", row.len()).into());
        }
        cells.extend(row);
    }
    counted_grid(&cells)
}

fn wrong_row_count(rows: &[Node<'_>]) -> String {
    let side = rows.len();
    let is_square = rows
        .iter()
        .all(|row| matches!(&row.value, Value::Group(cells) if cells.len() == side));
    if is_square && OTHER_SIDES.contains(&side) {
        format!("{side}x{side} puzzles are not supported")
    } else {
        format!("{side} rows, expected 9")
    }
}

/// The cells of a list, or of a row that is written as one string.
fn cells_of(node: &Node<'_>) -> Result<Vec<u8>, String> {
    match &node.value {
        Value::Group(nodes) => nodes.iter().map(cell_of).collect(),
        Value::Word(text) | Value::Quoted(text) => {
            let signs = text.iter().filter(|byte| !b" ,|".contains(byte));
            let cells: Option<Vec<_>> = signs.map(|&sign| cell(sign)).collect();
            cells.ok_or_else(|| format!("{} is not a row", quoted(text)))
        }
    }
}

fn cell_of(node: &Node<'_>) -> Result<u8, String> {
    match node.value {
        Value::Word(text) | Value::Quoted(text) => {
            lone_cell(text).ok_or_else(|| format!("{} is not a digit or a blank", quoted(text)))
        }
        Value::Group(_) => Err("a cell holds a list; pencilmark puzzles are not supported".into()),
    }
}
