//! Finds a table's header, if it has one, and the number of fields in its rows.

use super::units::is_row_of_units;
use super::{ROWS_TO_JUDGE, split_row};
use crate::input::csv_fields::{Dialect, MAX_LINES_IN_A_ROW};
use crate::input::notation::Notation;
use crate::input::roles::names_a_puzzle;
use crate::input::sample::Sample;
use crate::input::text::{Length, count_line_ends, first_line, is_blank, is_comment, trimmed};
use crate::input::titles::is_meant_as_record;
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct NumberedLine<'a> {
    pub number: u64,
    pub text: &'a [u8],
}

/// The lines that are not blank. One that opens a quote takes in the lines up to the closing one,
/// if they draw a grid.
pub fn filled_lines<'a>(sample: Sample<'a>, notation: &Notation) -> Vec<NumberedLine<'a>> {
    let mut lines = Vec::new();
    let mut rest = sample.text;
    let mut number = 1;
    while let Some(first) = first_line(rest, sample.at_end) {
        let length = quoted_grid(rest, sample.at_end, notation).unwrap_or(first);
        let text = &rest[..length.without_end];
        if !is_blank(trimmed(text)) {
            lines.push(NumberedLine { number, text });
        }
        number += count_line_ends(text) + 1;
        rest = &rest[length.with_end..];
    }
    lines
}

/// The lines that close a quote which the first leaves open, if a grid is spread over them.
fn quoted_grid(text: &[u8], at_end: bool, notation: &Notation) -> Option<Length> {
    let mut quotes = 0;
    let mut start = 0;
    for _ in 0..MAX_LINES_IN_A_ROW {
        let length = first_line(&text[start..], at_end)?;
        let line = &text[start..start + length.without_end];
        quotes += memchr::memchr_iter(b'"', line).count();
        if quotes == 0 || (start == 0 && notation.is_grid_like(line)) {
            return None;
        }
        if quotes % 2 == 0 {
            let all = Length {
                without_end: start + length.without_end,
                with_end: start + length.with_end,
            };
            let is_spread =
                !notation.is_grid_like(line) && notation.is_grid_like(&text[..all.without_end]);
            return is_spread.then_some(all);
        }
        start += length.with_end;
    }
    None
}

/// What the top of a table says about its rows.
pub struct Heading<'a> {
    pub dialect: Dialect,
    pub header: Option<Header<'a>>,
}

#[derive(Clone)]
pub struct Header<'a> {
    pub text: &'a [u8],
    /// Its own line, and that of a row of units under it.
    pub lines: RangeInclusive<u64>,
}

impl<'a> Heading<'a> {
    /// `None` if, with this delimiter, no row holds a grid.
    pub fn find(lines: &[NumberedLine<'a>], delimiter: u8, notation: &Notation) -> Option<Self> {
        let first_row = lines
            .iter()
            .position(|line| holds_grid(line.text, delimiter, notation))?;
        let (above, rows) = lines.split_at(first_row);
        let mut dialect = Dialect {
            delimiter,
            width: usual_width(rows, delimiter, notation),
            trusts_quotes: false,
        };
        let units = above
            .last()
            .filter(|line| above.len() > 1 && is_row_of_units(line.text, delimiter, notation));
        let names = match units {
            Some(_) => &above[..first_row - 1],
            None => above,
        };
        let header = find_header(names, dialect, notation).map(|header| {
            let is_nearest = names
                .last()
                .is_some_and(|last| last.number == header.number);
            let last = units.filter(|_| is_nearest).unwrap_or(&header);
            Header {
                text: header.text,
                lines: header.number..=last.number,
            }
        });
        if let Some(header) = &header {
            dialect.width = split_row(header.text, delimiter).len();
        }
        Some(Self { dialect, header })
    }
}

fn holds_grid(line: &[u8], delimiter: u8, notation: &Notation) -> bool {
    let row = split_row(line, delimiter);
    let dialect = Dialect {
        delimiter,
        width: row.len(),
        trusts_quotes: false,
    };
    if is_comment(trimmed(line)) && !dialect.is_numbered_row(line, notation) {
        return false;
    }
    let cells = row
        .iter()
        .filter(|field| notation.is_lone_cell(field))
        .count();
    cells > notation.nearly_all_cells() || row.iter().any(|field| notation.is_grid_like(field))
}

/// The median number of fields, as the first row may be damaged.
fn usual_width(rows: &[NumberedLine<'_>], delimiter: u8, notation: &Notation) -> usize {
    let mut widths: Vec<_> = rows
        .iter()
        .take(ROWS_TO_JUDGE)
        .filter(|row| holds_grid(row.text, delimiter, notation))
        .map(|row| split_row(row.text, delimiter).len())
        .collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(1)
}

/// Of the lines above the first grid, the header is the nearest that names a puzzle column, as
/// damaged rows may lie between. Failing that, it is the very nearest, if that fits the rows.
fn find_header<'a>(
    above: &[NumberedLine<'a>],
    dialect: Dialect,
    notation: &Notation,
) -> Option<NumberedLine<'a>> {
    let candidates: Vec<_> = above
        .iter()
        .filter(|line| may_be_header(line.text, dialect))
        .collect();
    if let Some(named) = candidates
        .iter()
        .rfind(|line| names_puzzle_column(line.text, dialect))
    {
        return Some(**named);
    }
    match candidates.last() {
        Some(nearest) if fits_rows(nearest.text, dialect, notation) => Some(**nearest),
        _ => None,
    }
}

/// A comment is no header, but a first column may be named `#`.
fn may_be_header(line: &[u8], dialect: Dialect) -> bool {
    !is_comment(trimmed(line)) || line.get(1) == Some(&dialect.delimiter)
}

fn count_filled(names: &[&[u8]]) -> usize {
    names.iter().filter(|name| !name.is_empty()).count()
}

fn names_puzzle_column(line: &[u8], dialect: Dialect) -> bool {
    let names = split_row(line, dialect.delimiter);
    // A lone "Puzzles" above several columns is a title.
    let is_title = count_filled(&names) <= 1 && dialect.width != 1;
    !is_title
        && names
            .iter()
            .any(|name| names_a_puzzle(&String::from_utf8_lossy(name)))
}

fn fits_rows(line: &[u8], dialect: Dialect, notation: &Notation) -> bool {
    let names = split_row(line, dialect.delimiter);
    let filled = count_filled(&names);
    // Cell columns may be named by bare numbers, which look like a record.
    if names.len() == dialect.width && filled > notation.nearly_all_cells() {
        return true;
    }
    if names.len() == dialect.width && are_numbered_from_zero(&names) {
        return true;
    }
    // Rows may end in a delimiter that the header lacks.
    let has_their_width = names.len() == dialect.width || names.len() + 1 == dialect.width;
    has_their_width && filled * 2 > dialect.width && !is_meant_as_record(line, notation)
}

/// pandas numbers the columns that have no names, and leaves that of its index empty.
fn are_numbered_from_zero(names: &[&[u8]]) -> bool {
    let names = names.strip_prefix(&[&b""[..]]).unwrap_or(names);
    let is_next = |(number, name): (usize, &&[u8])| *name == number.to_string().as_bytes();
    names.iter().enumerate().all(is_next)
}
