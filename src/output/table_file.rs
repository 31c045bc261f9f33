//! A file of rows that are no puzzles, such as verdicts: CSV, unless its target asks for another table.

use super::binary::Packing;
use super::csv::as_text;
use super::formatter::{Formatter, push_string};
use super::record_file::{RecordFile, RecordTexts};
use super::style::Style;
use super::target::Target;
use crate::error::{Error, Result};
use crate::grid::AnyGrid;
use crate::input::{Datum, Role};
use crate::text::printable;
use std::fmt::Display;

pub struct TableFile {
    /// For workers to make the rows with.
    pub formatter: Formatter,
    pub file: RecordFile,
}

impl TableFile {
    pub fn open(target: &Target, columns: impl IntoIterator<Item: Into<String>>) -> Result<Self> {
        let columns: Vec<String> = columns.into_iter().map(Into::into).collect();
        let style = target.style_with_names()?;
        if style.is_numpy() && !columns.iter().any(|it| it == Role::Solution.name()) {
            return Err(Error::invalid(format!(
                "{target}: these rows are no grids; end the name in .csv or .parquet"
            )));
        }
        let packing = Packing {
            is_for_solutions: true,
            ..Packing::default()
        };
        let formatter = Formatter::new(style, columns);
        let file = RecordFile::new(target.open_for_records(packing)?, &formatter.frame())?;
        Ok(Self { formatter, file })
    }
}

/// Writes one row, a field at a time in the order of the columns. `None` is an empty field, or `null`.
pub struct TableRow<'a> {
    formatter: &'a Formatter,
    out: &'a mut Vec<u8>,
    /// Absent for JSON.
    delimiter: Option<u8>,
    column: usize,
}

impl Formatter {
    /// Adds the row that `fill` gives the fields of.
    pub fn push_table_row(&self, rows: &mut RecordTexts, fill: impl FnOnce(&mut TableRow)) {
        let delimiter = match self.style {
            Style::Table { delimiter } => Some(delimiter),
            _ => None,
        };
        rows.push(|out| {
            fill(&mut TableRow {
                formatter: self,
                out,
                delimiter,
                column: 0,
            });
            if delimiter.is_none() {
                out.push(b'}');
            }
        });
    }
}

impl TableRow<'_> {
    fn start_field(&mut self) {
        match self.delimiter {
            Some(_) if self.column == 0 => {}
            Some(delimiter) => self.out.push(delimiter),
            None => {
                self.out.push(if self.column == 0 { b'{' } else { b',' });
                push_string(self.out, &self.formatter.columns[self.column]);
                self.out.push(b':');
            }
        }
        self.column += 1;
    }

    /// A field that needs no escapes, and that JSON has as a string or bare.
    fn plain<T>(
        &mut self,
        value: Option<T>,
        is_string: bool,
        push: fn(T, &mut Vec<u8>),
    ) -> &mut Self {
        self.start_field();
        match (value, self.delimiter) {
            (None, Some(_)) => {}
            (None, None) => self.out.extend_from_slice(b"null"),
            (Some(value), None) if is_string => {
                self.out.push(b'"');
                push(value, self.out);
                self.out.push(b'"');
            }
            (Some(value), _) => push(value, self.out),
        }
        self
    }

    /// Text from anywhere.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.start_field();
        match self.delimiter {
            Some(_) if is_bare(text) => self.out.extend_from_slice(text.as_bytes()),
            Some(_) => self.formatter.quoting.push(self.out, &as_text(text)),
            None => push_string(self.out, &printable(text)),
        }
        self
    }

    /// One of this program's own words.
    pub fn word<'w>(&mut self, word: impl Into<Option<&'w str>>) -> &mut Self {
        self.plain(word.into(), true, |word, out| {
            out.extend_from_slice(word.as_bytes())
        })
    }

    pub fn grid(&mut self, grid: Option<&AnyGrid>) -> &mut Self {
        self.plain(grid, true, AnyGrid::push_ascii)
    }

    pub fn count(&mut self, count: impl Into<Option<u64>>) -> &mut Self {
        self.plain(count.into(), false, |count, out| {
            out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
        })
    }

    /// A number, or a bound such as `>=9.5`, which JSON has as a string.
    pub fn measure(&mut self, measure: Option<impl Display>) -> &mut Self {
        let text = measure.map(|it| it.to_string());
        let is_number = text.as_deref().is_some_and(is_finite_number);
        self.plain(text, !is_number, |text, out| out.extend(text.bytes()))
    }
}

/// A field of a record that holds a number, or a bound such as `>=9.5`.
pub fn number_or_bound(measure: impl Display) -> Datum<'static> {
    let text = measure.to_string();
    if is_finite_number(&text) {
        Datum::Json(text.into())
    } else {
        Datum::Text(text.into())
    }
}

/// Whether every reader of JSON can take it for a number.
fn is_finite_number(text: &str) -> bool {
    text.parse().is_ok_and(f64::is_finite)
}

/// Whether a field surely needs no quotes, escapes or guard, as is usual for the name of a file.
fn is_bare(text: &str) -> bool {
    let is_plain = |sign: u8| sign.is_ascii_alphanumeric() || b"._-".contains(&sign);
    !text.starts_with('-') && text.bytes().all(is_plain)
}
