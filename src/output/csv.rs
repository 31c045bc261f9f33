//! CSV, by the `csv` crate, in which users' text stays text in a spreadsheet.

use crate::text::{is_unsafe, printable};
use std::borrow::Cow;

/// Spreadsheets in some locales split at semicolons, which would expose a formula further in. The
/// crate quotes any field that has the comment sign, so a semicolon is made that.
const ALSO_QUOTED: Option<u8> = Some(b';');

/// The first row of a file with these columns.
pub fn header(columns: &[&str]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns).expect("memory takes any row");
    writer.into_inner().expect("memory takes any row")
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
        // Readers, ours too, drop the spaces around a field that has no quotes.
        if !self.0.should_quote(field.as_bytes()) && field.trim_ascii().len() == field.len() {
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

/// Whether a row has any sign that a formula starts with.
pub fn may_hold_formula(row: &[u8]) -> bool {
    row.iter().any(|sign| b"=+-@".contains(sign))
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
        let mut row = Vec::new();
        Quoting::new(b',').push(&mut row, &as_text(text));
        String::from_utf8(row).unwrap() + "\n"
    }

    #[test]
    fn formulas_stay_text() {
        assert_eq!(row_of("=1+1"), "'=1+1\n");
        assert_eq!(row_of("@x,\"y\""), "\"'@x,\"\"y\"\"\"\n");
        assert_eq!(row_of("a;=1"), "\"a;=1\"\n");
        assert_eq!(row_of("x\ny"), "x\\ny\n");
        assert_eq!(row_of("plain"), "plain\n");
        assert_eq!(unguarded("'=1+1"), "=1+1");
        assert_eq!(unguarded("'tis"), "'tis");
    }
}
