//! Reads the puzzle and the solution from one row of a table.

use super::split_row;
use crate::grid::AnyGrid;
use crate::input::block::Decoded;
use crate::input::cause::Cause;
use crate::input::csv_fields::{Dialect, values};
use crate::input::diagnosis::{bad_cell, quoted};
use crate::input::dialect::Columns;
use crate::input::form::{Decode, Parsed};
use crate::input::notation::{Notation, is_full, is_missing};
use crate::input::record_fields::{Datum, RecordField, Role, free_name, numbered_name};
use crate::input::text::without_bom;
use crate::input::to_grid;
use std::collections::HashSet;

/// Where a row has a grid.
pub enum Place {
    Column(usize),
    /// The column of each cell.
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

    pub fn grid_in(&self, row: &[&[u8]], notation: &Notation) -> Result<AnyGrid, Cause> {
        if !self.is_within(row) {
            let last = row.len();
            return Err(format!("the row ends after field {last}, before its puzzle does").into());
        }
        match self {
            Self::Column(column) => to_grid::from_text(row[*column], notation),
            Self::Cells(columns) => grid_of_cells(row, columns, notation),
        }
    }

    fn is_filled_in(&self, row: &[&[u8]]) -> bool {
        self.is_within(row)
            && self
                .columns()
                .iter()
                .any(|&column| !is_missing(row[column]))
    }
}

fn grid_of_cells(row: &[&[u8]], columns: &[usize], notation: &Notation) -> Result<AnyGrid, Cause> {
    let mut cells = vec![0; columns.len()];
    for (at, &column) in columns.iter().enumerate() {
        let Some(cell) = notation.lone_cell(row[column]) else {
            return Err(bad_cell(at, &quoted(row[column]), notation).into());
        };
        cells[at] = cell;
    }
    notation.grid(&cells)
}

pub struct RowDecoder {
    dialect: Dialect,
    notation: Notation,
    puzzle: Place,
    solution: Option<Place>,
    /// Of each column.
    roles: Vec<Role>,
    names: Vec<String>,
}

impl Decode for RowDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let row = split_row(text, self.dialect.delimiter);
        let grid = if self.has_usual_width(&row) {
            self.puzzle.grid_in(&row, &self.notation)?
        } else {
            self.puzzle_of_odd_row(&row)?
        };
        let solution = match &self.solution {
            Some(place) if place.is_filled_in(&row) => Some(place.grid_in(&row, &self.notation)),
            _ => None,
        };
        Ok(Parsed { grid, solution })
    }

    fn fields<'a>(&'a self, text: &'a [u8], _: &Decoded, _: &Notation) -> Vec<RecordField<'a>> {
        let mut fields = Vec::with_capacity(self.names.len() + 1);
        for (column, value) in values(without_bom(text), self.dialect.delimiter).enumerate() {
            let is_empty = value.is_empty();
            let datum = Datum::Cell(value);
            match self.names.get(column) {
                Some(name) => fields.push(RecordField::new(name, self.roles[column], datum)),
                None if is_empty => {}
                None => fields.push(RecordField::new(numbered_name(column), Role::Other, datum)),
            }
        }
        fields
    }

    fn columns(&self) -> Option<Columns> {
        Some(Columns {
            delimiter: self.dialect.delimiter,
            names: self.names.clone(),
        })
    }

    fn expects_solutions(&self) -> bool {
        self.solution.is_some()
    }
}

impl RowDecoder {
    pub fn new(
        dialect: Dialect,
        header: Option<&[u8]>,
        puzzle: Place,
        solution: Option<Place>,
        notation: &Notation,
    ) -> Self {
        let mut roles = vec![Role::Other; dialect.width];
        let mut names: Vec<_> = (0..dialect.width).map(numbered_name).collect();
        for (place, role) in [
            (Some(&puzzle), Role::Puzzle),
            (solution.as_ref(), Role::Solution),
        ] {
            for &column in place.map_or(&[][..], Place::columns) {
                roles[column] = role;
            }
            if let Some(&Place::Column(column)) = place {
                names[column] = role.name().into();
            }
        }
        let own_names = values(without_bom(header.unwrap_or_default()), dialect.delimiter);
        let mut taken = HashSet::new();
        for (name, own) in names.iter_mut().zip(own_names) {
            let wish = if own.is_empty() { name.as_str() } else { &own };
            *name = free_name(wish, |name| taken.contains(name));
            taken.insert(name.clone());
        }
        Self {
            dialect,
            notation: *notation,
            puzzle,
            solution,
            roles,
            names,
        }
    }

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
    fn puzzle_of_odd_row(&self, row: &[&[u8]]) -> Result<AnyGrid, Cause> {
        let wrong_width = || format!("{} fields, expected {}", row.len(), self.dialect.width);
        if matches!(self.puzzle, Place::Cells(_)) {
            return Err(wrong_width().into());
        }
        match self.puzzle.grid_in(row, &self.notation) {
            Ok(grid) if is_full(&grid) => Err(wrong_width().into()),
            Ok(grid) => Ok(grid),
            Err(cause) => Err(cause.with_aside(wrong_width())),
        }
    }
}
