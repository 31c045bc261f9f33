//! Reads the rows of one grid.

use super::drawing::{Drawing, Line};
use crate::input::cause::Cause;
use crate::input::cells::{CELLS, SIDE};
use crate::input::diagnosis::counted_grid;
use crate::input::form::{Decode, Parsed};
use crate::input::one_line::{self, Solutions};
use crate::input::text::all_lines;
use crate::puzzle::Grid;

pub struct GridDecoder {
    pub drawing: Drawing,
}

impl Decode for GridDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let mut rows = Vec::new();
        for line in all_lines(text) {
            let number = rows.len() + 1;
            match self.drawing.read(line) {
                Line::Puzzle => return one_line::decode(line, Solutions::Optional),
                Line::Row(Ok(cells)) => rows.push(cells),
                Line::Row(Err(damage)) => return Err(format!("row {number} {damage}").into()),
                Line::EmptyRow => rows.push(Vec::new()),
                // Above the first row, a scrap is the grid's number.
                Line::Scrap { .. } if rows.is_empty() => {}
                Line::Scrap { cells } => {
                    return Err(format!("row {number} has {cells} cells, expected 9").into());
                }
                Line::Blank | Line::Comment | Line::Rule | Line::Title => {}
            }
        }
        if rows.len() > SIDE {
            // Empty spreadsheet rows part the bands.
            rows.retain(|row| !row.is_empty());
        }
        Ok(grid_of(&rows)?.into())
    }
}

fn grid_of(rows: &[Vec<u8>]) -> Result<Grid, Cause> {
    let left = left_edge(rows)?;
    let mut cells = Vec::with_capacity(CELLS);
    for row in rows {
        cells.extend((left..left + SIDE).map(|column| digit_at(row, column)));
    }
    counted_grid(&cells)
}

/// A spreadsheet's row is blank beyond its end.
fn digit_at(row: &[u8], column: usize) -> u8 {
    row.get(column).copied().unwrap_or(0)
}

/// The column where the grid starts. In a wider sheet, its digits must leave no doubt.
fn left_edge(rows: &[Vec<u8>]) -> Result<usize, Cause> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if width <= SIDE {
        return Ok(0);
    }
    let has_digit = |&column: &usize| rows.iter().any(|row| digit_at(row, column) != 0);
    let used: Vec<_> = (0..width).filter(has_digit).collect();
    match (used.first(), used.last()) {
        (Some(&first), Some(&last)) if last - first + 1 == SIDE => Ok(first),
        (Some(0), Some(&last)) if last < SIDE => Ok(0),
        _ => {
            let text =
                format!("rows of {width} cells; cannot tell which nine columns are the grid");
            Err(text.into())
        }
    }
}
