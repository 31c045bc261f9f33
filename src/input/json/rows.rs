//! Turns a table that is stored by column into the text of an array of its rows.

use super::tokens;
use crate::grid::Shape;
use crate::input::text::count_line_ends;
use crate::input::values::parse::{End, json_end};
use std::io::{self, Read};
use std::ops::Range;

/// One column, and how far it has been read.
struct Column {
    /// In JSON's quotes.
    name: String,
    is_keyed: bool,
    at: usize,
    rows: usize,
    /// Of its longest value.
    bytes: usize,
}

/// A value of a column.
struct Entry {
    key: Vec<u8>,
    bytes: Range<usize>,
}

impl Column {
    /// `Ok(None)` after the last.
    fn next(&mut self, text: &[u8]) -> Result<Option<Entry>, Damaged> {
        let mut start = tokens::after_filler(text, self.at, true).ok_or(Damaged)?;
        if matches!(text.get(start), Some(b']' | b'}')) {
            self.at = start + 1;
            return Ok(None);
        }
        let mut key = Vec::new();
        if self.is_keyed {
            let member = tokens::member(text, start).ok().flatten().ok_or(Damaged)?;
            key = member.key.into_owned();
            start = member.value;
        }
        let Some(End::After(length)) = json_end(&text[start..], true) else {
            return Err(Damaged);
        };
        self.at = start + length;
        Ok(Some(Entry {
            key,
            bytes: start..self.at,
        }))
    }

    fn of(name: &[u8], text: &[u8], bracket: usize) -> Self {
        Self {
            name: serde_json::Value::from(String::from_utf8_lossy(name)).to_string(),
            is_keyed: text[bracket] == b'{',
            at: bracket + 1,
            rows: 0,
            bytes: 0,
        }
    }

    fn measured(mut self, text: &[u8]) -> Result<Self, Damaged> {
        let start = self.at;
        while let Some(entry) = self.next(text)? {
            self.rows += 1;
            self.bytes = self.bytes.max(entry.bytes.len());
        }
        self.at = start;
        Ok(self)
    }
}

struct Damaged;

/// The text of the array of rows.
pub struct Rows {
    text: Vec<u8>,
    columns: Vec<Column>,
    /// The column whose lines the rows keep, and the place in it that has been reached.
    leader: usize,
    reached: usize,
    rows_left: usize,
    ready: io::Cursor<Vec<u8>>,
}

impl Rows {
    /// Gives the text back if it is no table after all, or is cut off.
    pub fn of(text: Vec<u8>) -> Result<Self, Vec<u8>> {
        let Ok(mut columns) = columns_of(&text) else {
            return Err(text);
        };
        let widest = |columns: &[Column]| {
            (0..columns.len())
                .rev()
                .max_by_key(|&index| columns[index].bytes)
        };
        let Some(rows) = widest(&columns)
            .map(|index| columns[index].rows)
            .filter(|&rows| rows > 0)
        else {
            return Err(text);
        };
        // A shorter list is a note on the whole table, but a shorter column would lose rows.
        if columns.iter().any(|column| {
            column.rows != rows
                && (column.is_keyed || column.bytes >= Shape::MIN_SIDE.pow(2) && column.rows > rows)
        }) {
            return Err(text);
        }
        columns.retain(|column| column.rows == rows);
        Ok(Self {
            text,
            leader: widest(&columns).unwrap_or(0),
            columns,
            reached: 0,
            rows_left: rows,
            ready: io::Cursor::new(b"[".into()),
        })
    }

    fn next_row(&mut self) -> io::Result<Vec<u8>> {
        let unlike = || io::Error::other("the columns of the JSON table do not list the same rows");
        let mut row = Vec::new();
        let mut row_key = None;
        let mut lines = 0;
        for (index, column) in self.columns.iter_mut().enumerate() {
            let entry = column.next(&self.text).ok().flatten().ok_or_else(unlike)?;
            if column.is_keyed && *row_key.get_or_insert_with(|| entry.key.clone()) != entry.key {
                return Err(unlike());
            }
            if index == self.leader {
                lines = count_line_ends(&self.text[self.reached..entry.bytes.start]);
                self.reached = entry.bytes.start;
            }
            row.push(if index == 0 { b'{' } else { b',' });
            row.extend(column.name.as_bytes());
            row.push(b':');
            // A line end in JSON is never part of a string.
            row.extend(
                self.text[entry.bytes]
                    .iter()
                    .filter(|byte| !b"\r\n".contains(byte)),
            );
        }
        self.rows_left -= 1;
        row.extend(if self.rows_left == 0 { b"}]" } else { b"}," });
        Ok([vec![b'\n'; lines as usize], row].concat())
    }
}

fn columns_of(text: &[u8]) -> Result<Vec<Column>, Damaged> {
    let bracket = tokens::after_filler(text, 0, true).ok_or(Damaged)?;
    let mut table = Column::of(b"", text, bracket);
    let mut columns = Vec::new();
    while let Some(Entry { key, bytes }) = table.next(text)? {
        if matches!(text[bytes.start], b'[' | b'{') {
            columns.push(Column::of(&key, text, bytes.start).measured(text)?);
        }
    }
    if text[table.at..].trim_ascii().is_empty() {
        Ok(columns)
    } else {
        Err(Damaged)
    }
}

impl Read for Rows {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.ready.read(buffer)?;
        if count > 0 || self.rows_left == 0 || buffer.is_empty() {
            return Ok(count);
        }
        self.ready = io::Cursor::new(self.next_row()?);
        self.ready.read(buffer)
    }
}
