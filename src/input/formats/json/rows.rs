//! Turns a table that is stored by column into the text of an array of its rows.
//!
//! A row has a value in each column, so the whole document is held in memory. Each row is put on the
//! line of its value in the widest column, which is that of a grid.

use crate::grid::Shape;
use crate::input::cause::Cause;
use crate::input::source::compression::Bytes;
use crate::input::source::stream::read_of_pieces;
use crate::input::text::count_line_ends;
use crate::input::tree::json::json_length;
use crate::input::tree::literal::filler_length;
use std::io::{self, Read};
use std::ops::Range;

const MAX_MIB: usize = 256;

/// A text that is no such table after all, or is cut off, stays as it is.
pub fn as_rows(mut document: Bytes) -> Bytes {
    let mut table: Option<ColumnTable> = None;
    read_of_pieces(move |out| {
        if let Some(table) = &mut table {
            return table.push_row(out);
        }
        let mut text = Vec::new();
        document
            .by_ref()
            .take((MAX_MIB << 20) as u64 + 1)
            .read_to_end(&mut text)?;
        if text.len() > MAX_MIB << 20 {
            let limit = format!(
                "JSON that is stored by column is read in memory, up to a limit of {MAX_MIB} MiB; save it by rows"
            );
            return Err(io::Error::other(Cause::from(limit)));
        }
        let Some(columns) = columns_of(&text) else {
            *out = text;
            return Ok(false);
        };
        table = Some(ColumnTable {
            text,
            columns,
            reached: 0,
        });
        out.push(b'[');
        Ok(true)
    })
}

/// One column, and how far it has been read.
#[derive(Clone, Default)]
struct ColumnCursor {
    /// With its quotes.
    name: Range<usize>,
    is_keyed: bool,
    at: usize,
    rows_left: usize,
    longest_value: usize,
    is_widest: bool,
}

struct KeyedBytes {
    /// Empty in a list.
    key: Range<usize>,
    value: Range<usize>,
}

impl ColumnCursor {
    fn new(text: &[u8], name: Range<usize>, bracket: usize) -> Self {
        let is_keyed = text[bracket] == b'{';
        Self {
            name,
            is_keyed,
            at: bracket + 1,
            ..Self::default()
        }
    }

    fn next_value(&mut self, text: &[u8]) -> Option<Range<usize>> {
        let start = self.at + filler_length(&text[self.at..])?;
        self.at = start + json_length(&text[start..])?.ok()?;
        Some(start..self.at)
    }

    fn next(&mut self, text: &[u8]) -> Option<KeyedBytes> {
        let key = if self.is_keyed {
            self.next_value(text)?
        } else {
            0..0
        };
        let value = self.next_value(text)?;
        Some(KeyedBytes { key, value })
    }
}

fn columns_of(text: &[u8]) -> Option<Vec<ColumnCursor>> {
    serde_json::from_slice::<serde::de::IgnoredAny>(text).ok()?;
    let mut table = ColumnCursor::new(text, 0..0, filler_length(text)?);
    let mut columns = Vec::new();
    while let Some(KeyedBytes { key, value }) = table.next(text) {
        if matches!(text[value.start], b'[' | b'{') {
            let mut column = ColumnCursor::new(text, key, value.start);
            let mut scout = column.clone();
            while let Some(entry) = scout.next(text) {
                column.rows_left += 1;
                column.longest_value = column.longest_value.max(entry.value.len());
            }
            columns.push(column);
        }
    }
    let widest = columns.iter_mut().rev().max_by_key(|it| it.longest_value)?;
    widest.is_widest = true;
    let rows = widest.rows_left;
    // A shorter list is a note on the whole table, but a shorter column would lose rows.
    let loses_rows = |it: &ColumnCursor| {
        let may_have_grids = it.longest_value >= Shape::MIN_SIDE.pow(2);
        it.rows_left != rows && (it.is_keyed || may_have_grids && it.rows_left > rows)
    };
    if rows == 0 || columns.iter().any(loses_rows) {
        return None;
    }
    columns.retain(|column| column.rows_left == rows);
    Some(columns)
}

struct ColumnTable {
    text: Vec<u8>,
    columns: Vec<ColumnCursor>,
    /// The place in the widest column up to which line ends have been written.
    reached: usize,
}

impl ColumnTable {
    /// Returns whether another follows.
    fn push_row(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        let unlike = || {
            io::Error::other(Cause::from(
                "the columns of the JSON table do not list the same rows",
            ))
        };
        let text = &self.text;
        let mut row = Vec::new();
        let mut row_key = None;
        for column in &mut self.columns {
            let KeyedBytes { key, value } = column.next(text).ok_or_else(unlike)?;
            column.rows_left -= 1;
            if column.is_keyed && *row_key.get_or_insert(&text[key.clone()]) != &text[key] {
                return Err(unlike());
            }
            if column.is_widest {
                let lines = count_line_ends(&text[self.reached..value.start]);
                out.resize(out.len() + lines as usize, b'\n');
                self.reached = value.start;
            }
            row.push(if row.is_empty() { b'{' } else { b',' });
            row.extend(&text[column.name.clone()]);
            row.push(b':');
            // A line end in JSON is never part of a string.
            row.extend(text[value].iter().filter(|byte| !b"\r\n".contains(byte)));
        }
        let has_more = self.columns[0].rows_left > 0;
        out.extend(row);
        out.extend(if has_more { b"}," } else { b"}]" });
        Ok(has_more)
    }
}
