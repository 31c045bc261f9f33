//! Arrays as people paste them, JSON, and JSON Lines.

use super::brackets::{MAX_VALUES, Next, Node, Parser, Value};
use super::cells::{HALF_GRID, cell, count_cells, from_cells, is_grid_like, lone_cell, quoted};
use super::form::{
    Cuts, Decode, Form, Frame, MAX_RECORD, Record, Sample, Split, count_line_ends, too_long,
};
use super::line_split::{LineSplitter, is_comment, trimmed};
use super::one_line;
use super::roles::{self, Field, Holds};
use crate::puzzle::Grid;
use std::sync::Arc;

/// A list of more bytes than this is a collection, and not the fields of one record.
const MAX_TUPLE: usize = 1 << 13;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Cell,
    Row,
    Grid,
    /// Named fields, one of them a puzzle.
    Entry,
    /// It has grids or entries somewhere inside.
    Holder,
    Other,
}

fn key(node: &Node<'_>) -> String {
    String::from_utf8_lossy(node.key.unwrap_or_default()).into_owned()
}

fn shape(node: &Node<'_>) -> Shape {
    let nodes = match &node.value {
        Value::Word(text) | Value::Quoted(text) if text.len() <= 2 || lone_cell(text).is_some() => {
            return Shape::Cell;
        }
        Value::Word(text) | Value::Quoted(text) if is_grid_like(text) => return Shape::Grid,
        Value::Quoted(text) if text.len() < 32 && (7..=11).contains(&count_cells(text)) => {
            return Shape::Row;
        }
        Value::Word(_) | Value::Quoted(_) => return Shape::Other,
        Value::Group(nodes) => nodes,
    };
    let shapes: Vec<_> = nodes.iter().map(shape).collect();
    let count = |wanted: Shape| shapes.iter().filter(|&&shape| shape == wanted).count();
    let mostly = |wanted: Shape| count(wanted) >= 3 && count(wanted) * 2 >= nodes.len();
    let names_puzzle = |node: &Node<'_>| {
        roles::names_a_puzzle(&key(node)) && matches!(node.value, Value::Quoted(_))
    };
    let has_holders = count(Shape::Holder) + count(Shape::Entry) > 0;
    match nodes.iter().filter(|node| node.is_member).count() * 2 > nodes.len() {
        true if has_holders => Shape::Holder,
        true if count(Shape::Grid) > 0 || nodes.iter().any(names_puzzle) => Shape::Entry,
        true => Shape::Other,
        false if mostly(Shape::Row) => Shape::Grid,
        false if has_holders || count(Shape::Grid) > 0 => Shape::Holder,
        false if mostly(Shape::Cell) => {
            if nodes.len() > HALF_GRID {
                Shape::Grid
            } else {
                Shape::Row
            }
        }
        false => Shape::Other,
    }
}

fn cells_of(node: &Node<'_>) -> Result<Vec<u8>, String> {
    let lone = |node: &Node<'_>| match node.value {
        Value::Word(text) | Value::Quoted(text) => {
            lone_cell(text).ok_or_else(|| format!("{} is not a digit or a blank", quoted(text)))
        }
        Value::Group(_) => Err("a cell holds a list; pencilmark puzzles are not supported".into()),
    };
    match &node.value {
        Value::Group(nodes) => nodes.iter().map(lone).collect(),
        Value::Word(text) | Value::Quoted(text) => {
            let signs = text.iter().filter(|byte| !b" ,|".contains(byte));
            signs
                .map(|&sign| cell(sign).ok_or_else(|| format!("{} is not a row", quoted(text))))
                .collect()
        }
    }
}

fn grid_of(node: &Node<'_>) -> Result<Grid, String> {
    let rows = match &node.value {
        Value::Word(text) | Value::Quoted(text) => {
            let text = String::from_utf8_lossy(text)
                .replace("\\n", " ")
                .replace("\\r", " ");
            return one_line::decode(text.as_bytes(), false).map(|record| record.grid);
        }
        Value::Group(nodes) if nodes.len() > HALF_GRID => return from_cells(&cells_of(node)?),
        Value::Group(rows) => rows,
    };
    let is_square = rows
        .iter()
        .all(|row| matches!(&row.value, Value::Group(cells) if cells.len() == rows.len()));
    match rows.len() {
        9 => {}
        size @ (4 | 6 | 12 | 16 | 25) if is_square => {
            return Err(format!("{size}x{size} puzzles are not supported"));
        }
        count => return Err(format!("{count} rows, expected 9")),
    }
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        match cells_of(row).map_err(|cause| format!("row {number}: {cause}"))? {
            row if row.len() == 9 => cells.extend(row),
            row => return Err(format!("row {number} has {} cells, expected 9", row.len())),
        }
    }
    from_cells(&cells)
}

fn fields_of(nodes: &[Node<'_>]) -> Vec<Field> {
    let holds = |node| {
        if shape(node) == Shape::Grid {
            Holds::of(&grid_of(node))
        } else {
            Holds::Other
        }
    };
    nodes
        .iter()
        .map(|node| Field {
            name: key(node),
            holds: holds(node),
        })
        .collect()
}

/// A row of a table, such as `["name", puzzle, solution]`.
fn is_tuple(node: &Node<'_>) -> bool {
    let Value::Group(nodes) = &node.value else {
        return false;
    };
    let count = |wanted| {
        fields_of(nodes)
            .iter()
            .filter(|field| field.holds == wanted)
            .count()
    };
    node.end - node.start <= MAX_TUPLE
        && nodes.len() < 16
        && nodes
            .iter()
            .all(|node| !matches!(shape(node), Shape::Holder | Shape::Entry))
        && count(Holds::Puzzle) == 1
        && count(Holds::FullGrid) <= 1
}

struct Values {
    column: Option<String>,
}

impl Decode for Values {
    fn decode(&self, text: &[u8]) -> Result<Record, String> {
        let mut parser = Parser::new(trimmed(text), 0);
        let Next::Node(node) = parser.next(0)? else {
            return Err(format!("no puzzle in {}", quoted(text)));
        };
        if parser.is_partial && matches!(node.value, Value::Group(_)) {
            return Err("a bracket is never closed".into());
        }
        if matches!(parser.next(0)?, Next::Node(more) if matches!(shape(&more), Shape::Grid | Shape::Entry | Shape::Holder))
        {
            return Err("more than one puzzle on the line".into());
        }
        self.record_of(&node)
    }
}

impl Values {
    fn record_of(&self, node: &Node<'_>) -> Result<Record, String> {
        let nodes = match &node.value {
            Value::Group(nodes) if !matches!(shape(node), Shape::Grid | Shape::Row) => nodes,
            Value::Group(nodes) if shape(node) == Shape::Row => {
                return Err(super::cells::wrong_count(nodes.len()));
            }
            _ => return grid_of(node).map(Record::from),
        };
        let inner: Vec<_> = nodes
            .iter()
            .filter(|node| matches!(shape(node), Shape::Entry | Shape::Holder))
            .collect();
        match inner[..] {
            [] => {}
            [only] if nodes.iter().all(|node| shape(node) != Shape::Grid) => {
                return self.record_of(only);
            }
            _ => return Err("more than one puzzle on the line".into()),
        }
        let fields = fields_of(nodes);
        let (puzzle, solution) = roles::assign(&fields, self.column.as_deref())?;
        let solution = solution.filter(|&index| fields[index].holds != Holds::Other);
        Ok(Record {
            grid: grid_of(&nodes[puzzle])?,
            solution: solution.map(|index| Box::new(grid_of(&nodes[index]))),
        })
    }
}

/// Walks into holders without keeping them, so that a document may have any size.
struct Walker {
    /// The opening bracket of each holder that has been entered, and its line.
    open: Vec<(u8, u64)>,
}

impl Split for Walker {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut consumed = 0;
        while !cuts.is_full() {
            let mut parser = Parser::new(text, consumed);
            let next = parser.next(self.open.len())?;
            let is_too_big = parser.is_over_budget() || parser.at - consumed > MAX_RECORD;
            // A small value is waited for, so that its shape never depends on where a read ended.
            let is_large_holder = || matches!(&next, Next::Node(node) if node.end - node.start > MAX_TUPLE && shape(node) == Shape::Holder);
            if parser.is_partial && !at_end && !is_too_big && !is_large_holder() {
                break;
            }
            let end = match next {
                Next::End if is_too_big => return Err(too_long()),
                Next::End => {
                    return match self.open.iter().find(|(bracket, _)| *bracket != b'(') {
                        Some((_, line)) => Err(format!(
                            "the input ends, but the bracket on line {line} is still open"
                        )),
                        None => Ok(text.len()),
                    };
                }
                Next::Closer => {
                    self.open.pop();
                    parser.at
                }
                Next::Node(node) => self.visit(
                    text,
                    &node,
                    cuts.line + count_line_ends(&text[consumed..node.start]),
                    is_too_big,
                    cuts,
                )?,
            };
            cuts.line += count_line_ends(&text[consumed..end]);
            consumed = end;
        }
        Ok(consumed)
    }
}

impl Walker {
    /// Returns where to go on.
    fn visit(
        &mut self,
        text: &[u8],
        node: &Node<'_>,
        line: u64,
        is_too_big: bool,
        cuts: &mut Cuts,
    ) -> Result<usize, String> {
        let in_list = node.key.is_none()
            && self
                .open
                .last()
                .is_some_and(|&(bracket, _)| bracket == b'[');
        let is_solution =
            roles::names_a_solution(&key(node)) && (cuts.records > 0 || !self.open.is_empty());
        let is_stray = self.open.is_empty() && matches!(node.value, Value::Word(_));
        match shape(node) {
            Shape::Holder | Shape::Grid if is_solution && !is_too_big && node.end < text.len() => {
                cuts.skipped += 1
            }
            Shape::Holder if !(in_list && is_tuple(node)) => {
                self.open.push((text[node.start], line));
                return Ok(node.start + 1);
            }
            _ if is_too_big => {
                return Err(format!("{}, or has over {MAX_VALUES} values", too_long()));
            }
            Shape::Grid if is_stray => cuts.push(
                node.start..node.end,
                line,
                Some("a puzzle outside any array or string".into()),
            ),
            Shape::Grid | Shape::Entry | Shape::Holder => {
                cuts.push(node.start..node.end, line, None)
            }
            _ if in_list => cuts.push(node.start..node.end, line, None),
            _ => {}
        }
        Ok(node.end)
    }
}

pub fn document(column: Option<&str>) -> Form {
    Form {
        description: "arrays or JSON".into(),
        splitter: Box::new(Walker { open: Vec::new() }),
        decoder: Arc::new(Values {
            column: column.map(String::from),
        }),
        frame: Frame {
            start: b"[\n".into(),
            between: ",\n",
            end: "]\n",
        },
    }
}

pub fn json_lines(column: Option<&str>) -> Form {
    Form {
        description: "JSON Lines".into(),
        splitter: Box::new(LineSplitter::for_values()),
        frame: Frame::lines(b""),
        ..document(column)
    }
}

/// Whether most lines are one bracketed record each, with no comma after it.
pub fn is_json_lines(sample: Sample<'_>) -> bool {
    let lines: Vec<_> = sample
        .lines()
        .map(trimmed)
        .filter(|line| !line.is_empty() && !is_comment(line))
        .take(64)
        .collect();
    let is_record = |line: &[u8]| {
        let mut parser = Parser::new(line, 0);
        matches!(parser.next(0), Ok(Next::Node(node)) if node.start == 0 && node.end == line.len() && !parser.is_partial
        && match shape(&node) {
            Shape::Grid | Shape::Entry => true,
            Shape::Holder => lines.len() > 1 && is_tuple(&node),
            _ => false,
        })
    };
    let opens_document = lines
        .first()
        .is_some_and(|line| matches!(line.last(), Some(b'[' | b'{' | b',')) && !is_grid_like(line));
    let is_list = lines
        .iter()
        .any(|line| line.ends_with(b"},") || line.ends_with(b"],"));
    !opens_document
        && !is_list
        && lines.iter().filter(|line| is_record(line)).count() * 2 >= lines.len().max(1)
}
