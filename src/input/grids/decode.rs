//! Reads the rows of one grid.

use super::drawing::{Cells, Drawing, Line};
use crate::grid::{AnyGrid, Shape};
use crate::input::block::Decoded;
use crate::input::cause::Cause;
use crate::input::form::{Decode, Parsed};
use crate::input::notation::{Notation, with_candidates};
use crate::input::one_line::{self, Solutions};
use crate::input::record_fields::{self, RecordField, Role};
use crate::input::text::{all_lines, has_line_end};

pub struct GridDecoder {
    pub drawing: Drawing,
}

impl Decode for GridDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let notation = &self.drawing.notation;
        let mut rows = Vec::new();
        for line in all_lines(text) {
            let number = rows.len() + 1;
            match self.drawing.read(line) {
                Line::Puzzle => return one_line::decode(line, Solutions::Optional, notation),
                Line::Row(Ok(cells)) => rows.push(cells),
                Line::Row(Err(damage)) => return Err(format!("row {number} {damage}").into()),
                Line::EmptyRow => rows.push(Cells::Digits(Vec::new())),
                // Above the first row, a scrap is the grid's number.
                Line::Scrap { .. } if rows.is_empty() => {}
                Line::Scrap { cells } => {
                    let side = notation.side();
                    return Err(format!("row {number} has {cells} cells, expected {side}").into());
                }
                Line::Blank | Line::Comment | Line::Rule | Line::Title => {}
            }
        }
        let digits: Option<Vec<_>> = rows.iter().map(digits_of).collect();
        let grid = match digits {
            Some(rows) => grid_of(rows, notation)?,
            None => pencilmarks_of(&rows)?,
        };
        Ok(grid.into())
    }

    fn fields<'a>(
        &'a self,
        text: &'a [u8],
        record: &Decoded,
        notation: &Notation,
    ) -> Vec<RecordField<'a>> {
        if !has_line_end(text) {
            return record_fields::of_line(text, record, notation);
        }
        let mut fields = vec![RecordField::of_grid(Role::Puzzle, &record.grid)];
        let remarks = all_lines(text).filter(|line| self.drawing.is_remark(line));
        fields.extend(RecordField::note(remarks));
        fields
    }
}

fn digits_of(row: &Cells) -> Option<&[u8]> {
    match row {
        Cells::Digits(digits) => Some(digits),
        Cells::Candidates(_) => None,
    }
}

fn pencilmarks_of(rows: &[Cells]) -> Result<AnyGrid, Cause> {
    let set_of = |&digit: &u8| match digit {
        0 => Shape::NINE.all_digits() as u16,
        _ => 1 << (digit - 1),
    };
    let mut sets = Vec::new();
    for row in rows {
        match row {
            Cells::Digits(digits) => sets.extend(digits.iter().map(set_of)),
            Cells::Candidates(row) => sets.extend(row),
        }
    }
    match sets.try_into() {
        Ok(sets) => with_candidates(sets),
        Err(sets) => Err(format!("{} cells, expected 81", sets.len()).into()),
    }
}

fn grid_of(mut rows: Vec<&[u8]>, notation: &Notation) -> Result<AnyGrid, Cause> {
    let side = notation.side();
    if rows.len() > side {
        // Empty spreadsheet rows part the bands.
        rows.retain(|row| !row.is_empty());
    }
    let left = left_edge(&rows, side)?;
    let mut cells = Vec::with_capacity(notation.cells());
    for row in rows {
        cells.extend((left..left + side).map(|column| digit_at(row, column)));
    }
    notation.grid(&cells)
}

/// A spreadsheet's row is blank beyond its end.
fn digit_at(row: &[u8], column: usize) -> u8 {
    row.get(column).copied().unwrap_or(0)
}

/// The column where the grid starts. In a wider sheet, its digits must leave no doubt.
fn left_edge(rows: &[&[u8]], side: usize) -> Result<usize, Cause> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    if width <= side {
        return Ok(0);
    }
    let has_digit = |&column: &usize| rows.iter().any(|row| digit_at(row, column) != 0);
    let used: Vec<_> = (0..width).filter(has_digit).collect();
    match (used.first(), used.last()) {
        (Some(&first), Some(&last)) if last - first + 1 == side => Ok(first),
        (Some(0), Some(&last)) if last < side => Ok(0),
        _ => Err(
            format!("rows of {width} cells; cannot tell which {side} columns are the grid").into(),
        ),
    }
}
