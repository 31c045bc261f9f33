//! CSV, by the `csv` crate, in which users' text stays text in a spreadsheet.

use crate::grid::AnyGrid;
use crate::text::{is_unsafe, printable};
use std::borrow::Cow;

/// Spreadsheets in some locales split at semicolons, which would expose a formula further in. The
/// crate quotes any field that has the comment sign, so a semicolon is made that.
const ALSO_QUOTED: Option<u8> = Some(b';');

/// Rows in memory, as a worker makes them.
pub struct CsvRows {
    writer: csv::Writer<Vec<u8>>,
    /// The crate writes a whole record several times as fast as one field after another.
    row: csv::ByteRecord,
    grid_text: Vec<u8>,
}

impl Default for CsvRows {
    fn default() -> Self {
        Self {
            writer: csv::WriterBuilder::new()
                .comment(ALSO_QUOTED)
                .from_writer(Vec::new()),
            row: csv::ByteRecord::new(),
            grid_text: Vec::new(),
        }
    }
}

impl CsvRows {
    /// One of this program's own words or numbers.
    pub fn word(&mut self, word: &str) -> &mut Self {
        self.row.push_field(word.as_bytes());
        self
    }

    /// Text from anywhere.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.word(&as_text(text))
    }

    /// `None` leaves the field empty, here and below.
    pub fn number(&mut self, number: impl Into<Option<u64>>) -> &mut Self {
        match number.into() {
            Some(number) => self.word(itoa::Buffer::new().format(number)),
            None => self.word(""),
        }
    }

    pub fn value(&mut self, value: Option<impl ToString>) -> &mut Self {
        self.word(&value.map(|it| it.to_string()).unwrap_or_default())
    }

    pub fn grid(&mut self, grid: Option<&AnyGrid>) -> &mut Self {
        self.grid_text.clear();
        if let Some(grid) = grid {
            grid.push_ascii(&mut self.grid_text);
        }
        self.row.push_field(&self.grid_text);
        self
    }

    pub fn end_row(&mut self) {
        let ended = self.writer.write_byte_record(&self.row);
        ended.expect("all rows have the same columns");
        self.row.clear();
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.writer.into_inner().expect("memory takes any row")
    }
}

/// The first row of a file with these columns.
pub fn header(columns: &[&str]) -> Vec<u8> {
    let mut row = CsvRows::default();
    for name in columns {
        row.word(name);
    }
    row.end_row();
    row.into_bytes()
}

/// Quotes single fields, for records that are put together in a buffer of another's.
pub struct Quoting(csv_core::Writer);

impl Quoting {
    pub fn new(delimiter: u8) -> Self {
        Self(
            csv_core::WriterBuilder::new()
                .delimiter(delimiter)
                .comment(ALSO_QUOTED)
                .build(),
        )
    }

    /// Appends a field with all its characters, in quotes if it needs them.
    pub fn push(&self, out: &mut Vec<u8>, field: &str) {
        if !self.0.should_quote(field.as_bytes()) {
            return out.extend_from_slice(field.as_bytes());
        }
        let mut doubled = vec![0; 2 * field.len()];
        let (_, _, length) = csv_core::quote(field.as_bytes(), &mut doubled, b'"', b'"', true);
        out.push(b'"');
        out.extend_from_slice(&doubled[..length]);
        out.push(b'"');
    }
}

/// Text that stays on one line, and stays text in a spreadsheet.
pub fn as_text(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) {
        return with_guard(&printable(text)).into_owned().into();
    }
    with_guard(text)
}

/// Apostrophes are looked past so that guarding can be undone without ambiguity.
fn starts_like_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' '])
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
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

/// A field as it was before [`as_text`] guarded it against spreadsheets.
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
        let mut row = CsvRows::default();
        row.text(text).end_row();
        String::from_utf8(row.into_bytes()).unwrap()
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
        let mut row = CsvRows::default();
        row.number(7).number(None).text("x\ny").text("").end_row();
        out.extend(row.into_bytes());
        assert_eq!(out, b"a,b,c,d\n7,,x\\ny,\n");
    }
}
