//! The lines of a file of nine-line grids: rows of cells, rules, and text.

use super::cells::{cell, count_cells, is_separator, lone_cell, quoted};
use super::csv_fields::fields;
use super::form::Sample;
use super::line_split::{is_blank, is_comment, trimmed};
use super::one_line;

/// How a file draws its grids.
#[derive(Clone, Copy, Default)]
pub struct Drawing {
    /// For a spreadsheet, where an empty field is a blank cell.
    pub delimiter: Option<u8>,
    /// `---|---|---` is then a row, not a rule.
    dashes_are_blanks: bool,
    /// Rows start with their name, so `1 2 3 4 5 6 7 8 9` names the columns.
    labelled: bool,
}

pub enum Line {
    Blank,
    Comment,
    Rule,
    Title,
    /// A few cells and nothing else: a grid's number, or what is left of a row.
    Scrap(usize),
    /// A spreadsheet row with nothing in it, inside a grid or between two.
    EmptyRow,
    Row(Result<Vec<u8>, String>),
    /// A whole puzzle on one line.
    Puzzle,
}

impl Drawing {
    pub fn of(sample: Sample<'_>) -> Self {
        let lines: Vec<_> = sample
            .lines()
            .take(200)
            .filter(|line| !is_comment(trimmed(line)))
            .collect();
        let count = |test: &dyn Fn(&[u8]) -> bool| lines.iter().filter(|line| test(line)).count();
        let has_digit = |line: &[u8]| line.iter().any(u8::is_ascii_digit);
        let delimiter = b",;\t".iter().copied().find(|&delimiter| {
            let is_row = |line: &[u8]| {
                let row: Vec<_> = fields(line, delimiter).map(|(field, _)| field).collect();
                let has_gap = row.iter().take(9).any(|field| field.is_empty());
                row.len() >= 9
                    && has_digit(line)
                    && has_gap
                    && row.iter().all(|field| lone_cell(field).is_some())
            };
            count(&is_row) > 0
        });
        let dashed_row = |line: &[u8]| {
            has_digit(line)
                && line.contains(&b'-')
                && count_cells(line) == 9
                && !line.iter().any(u8::is_ascii_alphabetic)
        };
        Self {
            delimiter,
            dashes_are_blanks: count(&dashed_row) > 0,
            labelled: count(&|line| without_label(trimmed(line)).is_some()) >= 8,
        }
    }

    pub fn read(self, line: &[u8]) -> Line {
        let text = trimmed(line);
        if is_comment(text) {
            return Line::Comment;
        }
        if let Some(delimiter) = self.delimiter.filter(|delimiter| line.contains(delimiter)) {
            return spreadsheet_row(
                line.strip_prefix(super::form::BOM).unwrap_or(line),
                delimiter,
            );
        }
        if is_blank(text) {
            return Line::Blank;
        }
        let unlabelled = without_label(text).filter(|_| self.labelled);
        let text = unlabelled.unwrap_or(text);
        let words: Vec<_> = text
            .split(|&byte| is_separator(byte) || b"+!".contains(&byte))
            .filter(|word| !word.is_empty())
            .collect();
        let signs: Vec<u8> = match words
            .iter()
            .map(|word| lone_cell(word).map(|digit| b'0' + digit))
            .collect()
        {
            Some(signs) if words.len() == 9 && text.iter().any(u8::is_ascii_digit) => signs,
            _ => words.concat(),
        };
        let cells: Vec<_> = signs.iter().filter_map(|&sign| cell(sign)).collect();
        let strays = signs.len() - cells.len();
        let only_lines = signs.iter().all(|sign| b"-.*_~".contains(sign));
        let is_dashed_row = self.dashes_are_blanks && cells.len() == 9 && !text.contains(&b'+');
        if only_lines
            && (signs.is_empty()
                || signs.contains(&b'-') && !is_dashed_row
                || signs.len() > 12 && signs.len() != 81 && !signs.contains(&b'.'))
        {
            return Line::Rule;
        }
        let names_columns = signs.eq_ignore_ascii_case(b"abcdefghi")
            || self.labelled && unlabelled.is_none() && signs == b"123456789";
        match (cells.len(), strays) {
            _ if names_columns => Line::Title,
            (27.., _) if one_line::is_meant_as_record(text) => Line::Puzzle,
            (9, 0) => Line::Row(Ok(cells)),
            (..5, 0) => Line::Scrap(cells.len()),
            (count, 0) => Line::Row(Err(format!("has {count} cells, expected 9"))),
            (7.., 1..=2) => {
                let stray = signs
                    .iter()
                    .position(|&sign| cell(sign).is_none())
                    .unwrap_or(0);
                Line::Row(Err(format!(
                    "has {}, not a digit or a blank",
                    quoted(&signs[stray..=stray])
                )))
            }
            _ => Line::Title,
        }
    }
}

/// The rest of a row that starts like `A |`, `1:` or `r1 `.
fn without_label(line: &[u8]) -> Option<&[u8]> {
    let rest = match line {
        [b'r' | b'R', b'1'..=b'9', rest @ ..] | [b'A'..=b'J' | b'a'..=b'j', rest @ ..] => rest,
        [b'1'..=b'9', rest @ ..]
            if matches!(rest.trim_ascii_start(), [b'|' | b':' | b')' | 0x80.., ..]) =>
        {
            rest
        }
        _ => return None,
    };
    (rest.first().is_some_and(|&byte| is_separator(byte)) && count_cells(rest) == 9).then_some(rest)
}

/// A row may be wider than nine fields, as the grid need not start in the first column.
fn spreadsheet_row(line: &[u8], delimiter: u8) -> Line {
    let row: Vec<_> = fields(line, delimiter).map(|(field, _)| field).collect();
    let filled = row.iter().filter(|field| !field.is_empty()).count();
    let strays: Vec<_> = row
        .iter()
        .filter(|field| lone_cell(field).is_none())
        .collect();
    match strays[..] {
        _ if filled == 0 => {
            if row.len() >= 9 {
                Line::EmptyRow
            } else {
                Line::Blank
            }
        }
        [] if row.len() < 9 => Line::Row(Err(format!("has {} cells, expected 9", row.len()))),
        [] => Line::Row(Ok(row
            .iter()
            .filter_map(|field| lone_cell(field))
            .collect())),
        _ if strays.iter().any(|field| super::cells::is_grid_like(field)) => Line::Puzzle,
        [stray] if filled > 1 && stray.len() <= 2 => Line::Row(Err(format!(
            "has {}, not a digit or a blank",
            quoted(stray)
        ))),
        _ => Line::Title,
    }
}
