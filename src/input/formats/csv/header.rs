//! Finds a table's header, if it has one, and the number of fields in its rows.

use super::rows::{RowEnd, is_row_despite_mark, may_run_on};
use crate::grid::notation::Notation;
use crate::input::cells::delimited::{CsvField, split_row};
use crate::input::cells::titles::{is_meant_as_record, is_nearly_a_puzzle};
use crate::input::record::form::Probe;
use crate::input::text::{count_line_ends, first_line, is_blank, is_comment, trimmed, without_bom};
use crate::input::tree::roles::names_a_puzzle;
use std::ops::RangeInclusive;

/// The rows whose median width is the table's, as the first may be damaged.
const ROWS_TO_MEASURE: usize = 15;

const UNITS: [&str; 31] = [
    "-", "ns", "us", "\u{b5}s", "ms", "s", "sec", "seconds", "min", "%", "count", "cells",
    "digits", "chars", "bytes", "text", "string", "str", "object", "int", "integer", "int64",
    "float", "float64", "double", "number", "numeric", "bool", "date", "unit", "units",
];

/// What the start of a sample shows, with one delimiter.
pub enum TableStart<'a> {
    Found(TableHead<'a>),
    /// The sample ends in a quoted field, before any row has ended.
    InFirstRow,
    /// No row holds a grid.
    None,
}

pub struct TableHead<'a> {
    pub delimiter: u8,
    pub width: usize,
    pub header: Option<HeaderRow<'a>>,
}

pub struct HeaderRow<'a> {
    pub text: &'a [u8],
    /// Its own lines, and that of a row of units under it.
    pub lines: RangeInclusive<u64>,
}

struct SampledRow<'a> {
    text: &'a [u8],
    lines: RangeInclusive<u64>,
    fields: Vec<CsvField<'a>>,
}

impl<'a> TableStart<'a> {
    pub fn of(probe: Probe<'a>, delimiter: u8) -> Self {
        let (notation, at_end) = (probe.notation, probe.sample.at_end);
        let mut above = Vec::new();
        let mut widths = Vec::new();
        let (mut rest, mut number) = (probe.sample.text, 1);
        let mut trusts_quotes = true;
        while widths.len() < ROWS_TO_MEASURE
            && let Some(mut length) = first_line(rest, at_end)
        {
            if trusts_quotes && may_run_on(&rest[..length.without_end], delimiter) {
                match RowEnd::of(rest, delimiter, at_end, probe.wanted.record_limit()) {
                    RowEnd::At(whole) => length = whole,
                    RowEnd::NotYet
                        if widths.is_empty() && rest[..length.without_end].len() < rest.len() =>
                    {
                        return Self::InFirstRow;
                    }
                    _ => trusts_quotes = false,
                }
            }
            let text = &rest[..length.without_end];
            let lines = number..=number + count_line_ends(text);
            (rest, number) = (&rest[length.with_end..], lines.end() + 1);
            let row = SampledRow {
                text,
                lines,
                fields: split_row(without_bom(text), delimiter),
            };
            if row.holds_grid(delimiter, notation) {
                widths.push(row.fields.len());
            } else if widths.is_empty() && !is_blank(trimmed(text)) {
                above.push(row);
            }
        }
        widths.sort_unstable();
        let Some(&width) = widths.get(widths.len() / 2) else {
            return Self::None;
        };
        Self::Found(TableHead::under(above, delimiter, width, notation))
    }
}

impl<'a> TableHead<'a> {
    /// Of the rows `above` the first grid, the header is the nearest that names a puzzle column, as
    /// damaged rows may lie between. Failing that, it is the very nearest, if that fits the rows.
    fn under(
        mut above: Vec<SampledRow<'a>>,
        delimiter: u8,
        width: usize,
        notation: &Notation,
    ) -> Self {
        let has_several = above.len() > 1;
        let units = above.pop_if(|row| has_several && row.has_units(notation));
        let nearest = above.last().map(|row| row.lines.clone());
        // A comment is no header, but a first column may be named `#`.
        above.retain(|row| {
            !is_comment(trimmed(row.text)) || row.fields[0].len() == 1 && row.fields.len() > 1
        });
        let named = above.iter().rfind(|row| row.names_puzzle_column(width));
        let header = named.or(above.last().filter(|row| row.fits_rows(width, notation)));
        let with_units = |row: &SampledRow<'a>| {
            let last = units
                .as_ref()
                .filter(|_| nearest.as_ref() == Some(&row.lines))
                .unwrap_or(row);
            HeaderRow {
                text: row.text,
                lines: *row.lines.start()..=*last.lines.end(),
            }
        };
        Self {
            delimiter,
            width: header.map_or(width, |row| row.fields.len()),
            header: header.map(with_units),
        }
    }
}

impl SampledRow<'_> {
    fn holds_grid(&self, delimiter: u8, notation: &Notation) -> bool {
        let text = trimmed(self.text);
        if is_comment(text) && !is_row_despite_mark(text, delimiter, self.fields.len(), notation) {
            return false;
        }
        let cells = self
            .fields
            .iter()
            .filter(|field| notation.is_lone_cell(field));
        self.fields.iter().any(|field| notation.is_grid_like(field))
            || cells.count() > notation.nearly_all_cells() && !is_blank(text)
    }

    fn filled(&self) -> impl Iterator<Item = &CsvField<'_>> {
        self.fields.iter().filter(|field| !field.is_empty())
    }

    fn names_puzzle_column(&self, width: usize) -> bool {
        // A lone "Puzzles" above several columns is a title.
        let is_title = self.filled().count() <= 1 && width != 1;
        !is_title
            && self
                .filled()
                .any(|name| names_a_puzzle(&String::from_utf8_lossy(name)))
    }

    fn fits_rows(&self, width: usize, notation: &Notation) -> bool {
        let (count, filled) = (self.fields.len(), self.filled().count());
        // Cell columns may be named by bare numbers, which look like a record. pandas numbers from 0
        // the columns that have no names, and leaves that of its index empty.
        let is_numbered = filled > 0
            && (0..)
                .zip(self.filled())
                .all(|(it, name): (usize, _)| **name == *it.to_string().as_bytes());
        if count == width
            && (filled > notation.nearly_all_cells() || is_numbered && filled + 1 >= width)
        {
            return true;
        }
        // Rows may end in a delimiter that the header lacks.
        (count == width || count + 1 == width)
            && filled * 2 > width
            && !is_meant_as_record(self.text, notation)
    }

    /// Whether it is like `(81 cells),(count),(ms)`. A dash stands for no unit.
    fn has_units(&self, notation: &Notation) -> bool {
        let is_unit = |field: &&CsvField<'_>| {
            let last_word = field.rsplit(|&byte| byte == b' ').next().unwrap_or(field);
            let is_known = |unit: &&str| unit.as_bytes().eq_ignore_ascii_case(last_word);
            matches!(field[..], [b'(', .., b')'] | [b'[', .., b']']) || UNITS.iter().any(is_known)
        };
        self.filled().filter(is_unit).count() * 2 > self.filled().count()
            && !is_nearly_a_puzzle(self.text, notation)
    }
}
