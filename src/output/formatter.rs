//! Writes named fields in one style.

use super::csv::{Quoting, guarded, unguarded};
use super::style::Style;
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, Pencilmarks, PuzzleKind, Shape, draw};
use crate::input::{Datum, Frame, RecordField, Role};
use crate::text::printable;
use std::collections::HashMap;

/// So many bytes after a puzzle cannot be taken for a second grid.
const SHORT_NOTE: usize = 40;

pub struct Formatter {
    pub(super) style: Style,
    /// Of a table, or of rows that all have the same fields.
    pub(super) columns: Vec<String>,
    places: HashMap<String, usize>,
    pub(super) quoting: Quoting,
}

impl Formatter {
    pub fn new(style: Style, columns: Vec<String>) -> Self {
        let delimiter = match style {
            Style::Table { delimiter } => delimiter,
            _ => b',',
        };
        Self {
            style,
            quoting: Quoting::new(delimiter),
            places: columns.iter().cloned().zip(0..).collect(),
            columns,
        }
    }

    /// Refuses puzzles that the style cannot hold.
    pub fn check(&self, kind: PuzzleKind) -> Result<()> {
        if self.style == Style::Pencilmarks && kind.shape() != Shape::NINE {
            return Err(Error::invalid(format!(
                "{kind} cannot be written as pencilmarks, which are 9x9"
            )));
        }
        if self.style.is_numpy() && kind == PuzzleKind::Pencilmarks {
            return Err(Error::invalid(
                "pencilmarks cannot be written as an array of digits",
            ));
        }
        Ok(())
    }

    pub fn frame(&self) -> Frame {
        match self.style {
            Style::Lines | Style::Pencilmarks | Style::JsonLines | Style::Binary(_) => {
                Frame::lines()
            }
            Style::Json => Frame::array(),
            Style::Grids | Style::BareGrids => Frame::paragraphs(),
            Style::Table { delimiter } => {
                let mut header = Vec::new();
                for name in &self.columns {
                    self.quoting.push(&mut header, &guarded(unguarded(name)));
                    header.push(delimiter);
                }
                header.pop();
                Frame::lines_under(&header)
            }
        }
    }

    /// Appends a record, without a line end after it. The last `added` fields are this program's.
    pub fn push(&self, out: &mut Vec<u8>, fields: &[RecordField<'_>], added: usize) {
        match self.style {
            Style::Lines | Style::Pencilmarks => self.push_line(out, fields, added),
            Style::Table { delimiter } => self.push_row(out, fields, delimiter),
            Style::JsonLines | Style::Json | Style::Binary(_) => self.push_object(out, fields),
            Style::Grids | Style::BareGrids => self.push_drawing(out, fields),
        }
    }

    fn push_line(&self, out: &mut Vec<u8>, fields: &[RecordField<'_>], added: usize) {
        match grid_of(fields, Role::Puzzle) {
            Some(AnyGrid::Nine(grid)) if self.style == Style::Pencilmarks => {
                Pencilmarks::from(grid).push_ascii(out);
            }
            Some(grid) => grid.push_ascii(out),
            None => {}
        }
        if let Some(solution) = grid_of(fields, Role::Solution) {
            out.push(b' ');
            solution.push_ascii(out);
        }
        let (own, added) = fields.split_at(fields.len() - added);
        let note_start = out.len();
        push_words(out, others(own), b' ');
        if out.len() - note_start > SHORT_NOTE {
            out.splice(note_start..note_start, *b" #");
        }
        push_words(out, others(added), b' ');
    }

    /// A field that has no column follows the others, so that it is not lost.
    fn push_row(&self, out: &mut Vec<u8>, fields: &[RecordField<'_>], delimiter: u8) {
        let mut row = vec![None; self.columns.len()];
        for (place, field) in fields.iter().enumerate() {
            let column = match self.columns.get(place) {
                Some(name) if *name == field.name => Some(&place),
                _ => self.places.get(&*field.name),
            };
            match column {
                Some(&column) if row[column].is_none() => row[column] = Some(field),
                _ => row.push(Some(field)),
            }
        }
        for field in row {
            match field.map(|field| (&field.datum, field.role)) {
                Some((Datum::Grid(grid), _)) => grid.push_ascii(out),
                // A dash is a blank here, and nothing that a spreadsheet could run.
                Some((Datum::Cell(text), Role::Puzzle)) if is_plain(text) => {
                    self.quoting.push(out, text)
                }
                Some((Datum::Cell(text), _)) => self.quoting.push(out, &guarded(unguarded(text))),
                Some((datum, _)) => self.quoting.push(out, &guarded(&datum.text())),
                None => {}
            }
            out.push(delimiter);
        }
        out.pop();
    }

    fn push_object(&self, out: &mut Vec<u8>, fields: &[RecordField<'_>]) {
        let is_typed = matches!(self.style, Style::Binary(_));
        out.push(b'{');
        for (place, field) in fields.iter().enumerate() {
            if place > 0 {
                out.push(b',');
            }
            let is_from_table = matches!(field.datum, Datum::Cell(_));
            push_string(
                out,
                if is_from_table {
                    unguarded(&field.name)
                } else {
                    &field.name
                },
            );
            out.push(b':');
            match &field.datum {
                Datum::Grid(grid) => {
                    out.push(b'"');
                    grid.push_ascii(out);
                    out.push(b'"');
                }
                Datum::Text(text) => push_string(out, text),
                Datum::Cell(text) if is_typed && text.is_empty() => out.extend_from_slice(b"null"),
                Datum::Cell(text) if is_typed && is_number(text) => {
                    out.extend_from_slice(text.as_bytes())
                }
                Datum::Cell(text) => push_string(out, unguarded(text)),
                // A line end in JSON is never part of a string.
                Datum::Json(json) => out.extend(
                    json.split(['\r', '\n'])
                        .flat_map(|line| line.trim().bytes()),
                ),
            }
        }
        out.push(b'}');
    }

    /// The solution is a comment too, so that the file reads back as puzzles only.
    fn push_drawing(&self, out: &mut Vec<u8>, fields: &[RecordField<'_>]) {
        push_comments(out, others(fields));
        for (role, prefix) in [(Role::Puzzle, ""), (Role::Solution, "# ")] {
            for line in grid_of(fields, role).map_or(Vec::new(), |grid| self.lines_of(grid)) {
                out.extend(format!("{prefix}{line}\n").bytes());
            }
        }
        out.pop();
    }

    fn lines_of(&self, grid: &AnyGrid) -> Vec<String> {
        if self.style == Style::Grids || grid.kind() == PuzzleKind::Pencilmarks {
            return draw::lines(grid, &[]);
        }
        let word = grid.to_string();
        let rows = word.as_bytes().chunks(grid.side());
        rows.map(|row| String::from_utf8_lossy(row).into())
            .collect()
    }
}

/// As JSON has them, so that an id such as `007` is none.
fn is_number(text: &str) -> bool {
    text.trim() == text && text.parse::<serde_json::Number>().is_ok()
}

fn is_plain(text: &str) -> bool {
    text.chars()
        .all(|sign| sign.is_ascii_alphanumeric() || "-. ".contains(sign))
}

fn grid_of<'f>(fields: &'f [RecordField<'_>], role: Role) -> Option<&'f AnyGrid> {
    fields.iter().find_map(|field| match &field.datum {
        Datum::Grid(grid) if field.role == role => Some(grid),
        _ => None,
    })
}

fn others<'f, 'a>(fields: &'f [RecordField<'a>]) -> impl Iterator<Item = &'f RecordField<'a>> {
    fields.iter().filter(|field| field.role == Role::Other)
}

/// Appends each field that is not empty, after a separator.
pub(super) fn push_words<'f, 'a: 'f>(
    out: &mut Vec<u8>,
    fields: impl IntoIterator<Item = &'f RecordField<'a>>,
    separator: u8,
) {
    for text in fields.into_iter().map(|field| field.datum.text()) {
        if !text.is_empty() {
            out.push(separator);
            out.extend(printable(&text).bytes());
        }
    }
}

/// Appends a line for each field that is not empty.
pub(super) fn push_comments<'f, 'a: 'f>(
    out: &mut Vec<u8>,
    fields: impl IntoIterator<Item = &'f RecordField<'a>>,
) {
    for field in fields {
        let comment = match field.datum.text() {
            text if text.is_empty() => continue,
            text if field.name == Role::Other.name() => text.into_owned(),
            text => format!("{}: {text}", field.name),
        };
        out.extend(format!("# {}\n", printable(&comment)).bytes());
    }
}

pub(super) fn push_string(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("memory takes any string");
}
