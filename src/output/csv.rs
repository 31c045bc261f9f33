//! The one way that a CSV row is written.
//!
//! Workers format rows themselves, byte by byte: a row takes a general CSV writer longer than the
//! puzzle takes the solver.

use crate::text::printable;
use std::borrow::Cow;

/// Users' text, escaped once for a column that repeats it in every row.
pub struct Field(Vec<u8>);

impl Field {
    pub fn new(text: &str) -> Self {
        let mut bytes = Vec::new();
        push_escaped(&mut bytes, text);
        Self(bytes)
    }
}

/// A row that is being appended to a buffer. Each field is followed by a comma, and
/// [`end`](Self::end) turns the last one into the line's end.
#[must_use = "a row must be ended"]
pub struct RowWriter<'a>(&'a mut Vec<u8>);

impl<'a> RowWriter<'a> {
    #[inline]
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self(out)
    }

    /// A field that `push` writes, and that can need no escaping.
    #[inline]
    pub fn plain(self, push: impl FnOnce(&mut Vec<u8>)) -> Self {
        push(self.0);
        self.0.push(b',');
        self
    }

    /// One of this program's own words.
    #[inline]
    pub fn word(self, word: &str) -> Self {
        self.plain(|out| out.extend_from_slice(word.as_bytes()))
    }

    #[inline]
    pub fn field(self, field: &Field) -> Self {
        self.plain(|out| out.extend_from_slice(&field.0))
    }

    /// Text from anywhere. It stays on one line, and stays text in a spreadsheet.
    #[inline]
    pub fn text(self, text: &str) -> Self {
        self.plain(|out| {
            if !text.is_empty() {
                push_escaped(out, text);
            }
        })
    }

    /// `None` leaves the field empty.
    #[inline]
    pub fn number(self, number: impl Into<Option<u64>>) -> Self {
        match number.into() {
            // Rounds, clues and most counts are short, and this way need no call to copy them.
            Some(number @ ..10) => self.plain(|out| out.push(b'0' + number as u8)),
            Some(number @ ..100) => self.plain(|out| {
                out.extend([number / 10, number % 10].map(|digit| b'0' + digit as u8))
            }),
            Some(number) => self.word(itoa::Buffer::new().format(number)),
            None => self.word(""),
        }
    }

    #[inline]
    pub fn end(self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}

/// The first row of a file with these columns.
pub fn header(columns: &[&str]) -> Vec<u8> {
    let mut line = Vec::new();
    let row = RowWriter::new(&mut line);
    columns.iter().fold(row, |row, name| row.word(name)).end();
    line
}

/// Apostrophes are looked past so that guarding can be undone without ambiguity.
fn starts_like_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' '])
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
}

fn push_escaped(out: &mut Vec<u8>, text: &str) {
    push_quoted(out, &with_guard(&printable(text)), b',');
}

/// The apostrophe keeps a spreadsheet from running it.
fn with_guard(text: &str) -> Cow<'_, str> {
    if starts_like_formula(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// A value that stays what it is in a spreadsheet: a number a number, and any other text text.
pub fn guarded(value: &str) -> Cow<'_, str> {
    if value.starts_with('-') && value.parse::<f64>().is_ok_and(f64::is_finite) {
        return value.into();
    }
    with_guard(value)
}

/// Appends a field with all its characters, in quotes if it needs them.
pub fn push_quoted(out: &mut Vec<u8>, field: &str, delimiter: u8) {
    // Spreadsheets in some locales split at semicolons, which would expose a formula further in.
    let is_special = |byte: u8| byte == delimiter || matches!(byte, b';' | b'"' | b'\r' | b'\n');
    if field.bytes().any(is_special) {
        out.extend(format!("\"{}\"", field.replace('"', "\"\"")).bytes());
    } else {
        out.extend_from_slice(field.as_bytes());
    }
}

/// A field as it was before [`RowWriter::text`] guarded it against spreadsheets.
pub fn unguarded(field: &str) -> &str {
    match field.strip_prefix('\'') {
        Some(rest) if starts_like_formula(rest) => rest,
        _ => field,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row_of(text: &str) -> String {
        let mut out = Vec::new();
        RowWriter::new(&mut out).text(text).end();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn formulas_stay_text() {
        assert_eq!(row_of("=1+1"), "'=1+1\n");
        assert_eq!(row_of("@x,\"y\""), "\"'@x,\"\"y\"\"\"\n");
        assert_eq!(row_of("a;=1"), "\"a;=1\"\n");
        assert_eq!(row_of("plain"), "plain\n");
        assert_eq!(unguarded("'=1+1"), "=1+1");
        assert_eq!(unguarded("'tis"), "'tis");
    }

    #[test]
    fn a_row_is_one_line_with_its_empty_fields() {
        let mut out = header(&["a", "b", "c", "d"]);
        let row = RowWriter::new(&mut out);
        row.number(7).number(None).text("x\ny").text("").end();
        assert_eq!(out, b"a,b,c,d\n7,,x\\ny,\n");
    }
}
