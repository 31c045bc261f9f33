//! Grids as a spreadsheet saves them, with an empty field for a blank.

use super::delimited::{CsvField, split_row};
use crate::grid::find::drawn::DrawnLine;
use crate::grid::notation::Notation;
use crate::input::cause::Cause;

const DELIMITERS: [u8; 3] = *b",;\t";

#[derive(Clone, Copy)]
pub struct Sheet {
    pub delimiter: u8,
    /// Whether its first column names the rows.
    has_labels: bool,
}

impl Sheet {
    /// `None` unless a row has an empty field.
    pub fn of(lines: &[&[u8]], notation: &Notation) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let lines = lines.iter().filter(|line| line.contains(&delimiter));
            let mut rows: Vec<_> = lines.map(|line| split_row(line, delimiter)).collect();
            rows.retain(|row| row.len() >= notation.side());
            let has_labels = are_labelled(&rows, notation.side());
            let sheet = Self {
                delimiter,
                has_labels,
            };
            let has_gaps = |row: &Vec<CsvField<'_>>| {
                let cells = sheet.without_labels(row);
                cells
                    .iter()
                    .take(notation.side())
                    .any(|field| field.is_empty())
                    && cells.iter().any(|field| notation.has_symbol(field))
                    && cells.iter().all(|field| notation.is_lone_cell(field))
            };
            rows.iter().any(has_gaps).then_some(sheet)
        })
    }

    fn without_labels<'r, 'a>(&self, row: &'r [CsvField<'a>]) -> &'r [CsvField<'a>] {
        match row {
            _ if !self.has_labels => row,
            [first, cells @ .., last]
                if first == last && first.iter().any(u8::is_ascii_alphabetic) =>
            {
                cells
            }
            _ => &row[1..],
        }
    }

    /// A row may have more fields than cells, as the grid need not start in the first column. One
    /// with nothing in it has no cells at all.
    pub fn read<'a>(&self, line: &'a [u8], notation: &Notation) -> DrawnLine<'a> {
        let row = split_row(line, self.delimiter);
        let fields = self.without_labels(&row);
        let cells: Vec<_> = fields
            .iter()
            .filter_map(|field| notation.lone_cell(field))
            .collect();
        let filled = fields.iter().filter(|field| !field.is_empty()).count();
        let mut strays = fields.iter().filter(|field| !notation.is_lone_cell(field));
        match (strays.next(), strays.next()) {
            _ if self.has_labels && row[0].is_empty() && filled > 0 => DrawnLine::Heading,
            (None, _) if filled == 0 && row[0].is_empty() => {
                let is_row = !self.has_labels && cells.len() >= notation.side();
                if is_row {
                    DrawnLine::Row(Vec::new())
                } else {
                    DrawnLine::Cells(0)
                }
            }
            (None, _) if filled == 0 && label_number(&row[0]).is_none() => DrawnLine::Prose,
            (None, _) if cells.len() >= notation.side() => DrawnLine::Row(cells),
            (None, _) => DrawnLine::Cells(cells.len()),
            (Some(CsvField::Borrowed(stray)), None) if filled > 1 && stray.len() <= 2 => {
                DrawnLine::Stray(stray)
            }
            _ => DrawnLine::Prose,
        }
    }
}

/// Whether the first fields count up, in rows that have a grid's cells besides.
fn are_labelled(rows: &[Vec<CsvField<'_>>], side: usize) -> bool {
    let label = |row: &Vec<CsvField<'_>>| label_number(&row[0]).filter(|_| row.len() > side);
    let labels: Vec<_> = rows.iter().map(label).collect();
    let counts_up = |two: &[Option<usize>]| two[0].is_some_and(|it| two[1] == Some(it + 1));
    labels
        .windows(side - 1)
        .any(|run| run.windows(2).all(counts_up))
}

/// The place that `C`, `3` or `r3` stands for.
fn label_number(label: &[u8]) -> Option<usize> {
    match label {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_uppercase())),
        [b'r' | b'R', digits @ ..] | digits => str::from_utf8(digits)
            .ok()?
            .parse::<u8>()
            .ok()
            .map(usize::from),
    }
}

/// The cells of a grid in a sheet's rows, which are blank beyond their ends.
pub fn cells_of_sheet(mut rows: Vec<&[u8]>, side: usize) -> Result<Vec<u8>, Cause> {
    if rows.len() > side {
        // Empty rows part the bands.
        rows.retain(|row| !row.is_empty());
    }
    let left = left_edge(&rows, side)?;
    let cells = rows
        .iter()
        .flat_map(|row| (left..left + side).map(|column| digit_at(row, column)));
    Ok(cells.collect())
}

fn digit_at(row: &[u8], column: usize) -> u8 {
    row.get(column).copied().unwrap_or(0)
}

/// The column where the grid starts. In a wider sheet, its digits must leave no doubt.
fn left_edge(rows: &[&[u8]], side: usize) -> Result<usize, Cause> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let has_digit = |&column: &usize| rows.iter().any(|row| digit_at(row, column) != 0);
    let mut used = (0..width).filter(has_digit);
    match (used.next(), used.next_back()) {
        _ if width <= side => Ok(0),
        (Some(first), Some(last)) if last - first + 1 == side => Ok(first),
        (Some(0), Some(last)) if last < side => Ok(0),
        _ => Err(
            format!("rows of {width} cells; cannot tell which {side} columns are the grid").into(),
        ),
    }
}
