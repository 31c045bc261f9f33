//! Reads the puzzle and the solution from one row of a table.

use super::split_row;
use crate::input::cause::Cause;
use crate::input::cells::{CELLS, SIDE, count_cells, has_huge_number, is_full, lone_cell, packed};
use crate::input::csv_fields::Dialect;
use crate::input::diagnosis::quoted;
use crate::input::form::{Decode, Parsed};
use crate::input::one_line;
use crate::puzzle::Grid;

/// Where a row has a grid.
pub enum Place {
    Column(usize),
    /// The column of each of the 81 cells.
    Cells(Vec<usize>),
}

impl Place {
    fn columns(&self) -> &[usize] {
        match self {
            Self::Column(column) => std::slice::from_ref(column),
            Self::Cells(columns) => columns,
        }
    }

    fn is_within(&self, row: &[&[u8]]) -> bool {
        self.columns().iter().all(|&column| column < row.len())
    }

    pub fn grid_in(&self, row: &[&[u8]]) -> Result<Grid, Cause> {
        if !self.is_within(row) {
            let last = row.len();
            return Err(format!("the row ends after field {last}, before its puzzle does").into());
        }
        match self {
            Self::Column(column) => grid_of_field(row[*column]),
            Self::Cells(columns) => grid_of_cells(row, columns),
        }
    }

    /// Whether the row has a grid here, whole or damaged, as opposed to nothing or a short note.
    fn is_filled_in(&self, row: &[&[u8]]) -> bool {
        if !self.is_within(row) {
            return false;
        }
        let mut fields = self.columns().iter().map(|&column| row[column]);
        let cells: usize = fields.clone().map(count_cells).sum();
        cells >= SIDE || fields.any(has_huge_number)
    }
}

fn grid_of_field(field: &[u8]) -> Result<Grid, Cause> {
    if field.is_empty() {
        return Err("the field is empty".into());
    }
    match packed(field) {
        Some(grid) => Ok(grid),
        None => one_line::grid_in(field),
    }
}

fn grid_of_cells(row: &[&[u8]], columns: &[usize]) -> Result<Grid, Cause> {
    let mut digits = [0; CELLS];
    for (index, &column) in columns.iter().enumerate() {
        let Some(digit) = lone_cell(row[column]) else {
            let stray = quoted(row[column]);
            return Err(format!("cell {} is {stray}, not a digit or a blank", index + 1).into());
        };
        digits[index] = digit;
    }
    Ok(Grid(digits))
}

pub struct RowDecoder {
    pub dialect: Dialect,
    pub puzzle: Place,
    pub solution: Option<Place>,
}

impl Decode for RowDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let row = split_row(text, self.dialect.delimiter);
        let grid = if self.has_usual_width(&row) {
            self.puzzle.grid_in(&row)?
        } else {
            self.puzzle_of_odd_row(&row)?
        };
        let solution = match &self.solution {
            Some(place) if place.is_filled_in(&row) => Some(place.grid_in(&row)),
            _ => None,
        };
        Ok(Parsed { grid, solution })
    }
}

impl RowDecoder {
    /// Empty fields at the end do no harm. But among cell columns an empty field is a blank, so
    /// there only one is taken for a trailing delimiter.
    fn has_usual_width(&self, row: &[&[u8]]) -> bool {
        let Some(extra) = row.get(self.dialect.width..) else {
            return false;
        };
        let may_be_cells = matches!(self.puzzle, Place::Cells(_)) && extra.len() > 1;
        !may_be_cells && extra.iter().all(|field| field.is_empty())
    }

    /// In a row of another width the fields may have moved: cells by one, or a solution into the
    /// puzzle's place. Only a whole puzzle in one column can be trusted.
    fn puzzle_of_odd_row(&self, row: &[&[u8]]) -> Result<Grid, Cause> {
        let wrong_width = || format!("{} fields, expected {}", row.len(), self.dialect.width);
        if matches!(self.puzzle, Place::Cells(_)) {
            return Err(wrong_width().into());
        }
        match self.puzzle.grid_in(row) {
            Ok(grid) if is_full(&grid) => Err(wrong_width().into()),
            Ok(grid) => Ok(grid),
            Err(cause) => Err(cause.with_aside(wrong_width())),
        }
    }
}
