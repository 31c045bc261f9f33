//! Reads the puzzle and the solution from one row of a table.

use crate::grid::AnyGrid;
use crate::grid::notation::{Notation, is_missing};
use crate::input::cause::Cause;
use crate::input::cells::delimited::{CsvField, split_row};
use crate::input::cells::diagnosis::{bad_cell, quoted};
use crate::input::cells::field::grid_in_text;
use crate::input::cells::grid::{Parsed, is_full};
use crate::input::record::fields::{Datum, Decoded, RecordField, Role, numbered_name};
use crate::input::record::form::{Decode, TableColumns};
use crate::input::text::without_bom;
use crate::input::tree::choose::{ChosenField, ChosenFields, GridPlace};
use crate::input::tree::paths::PathStep;
use std::borrow::Cow;
use std::collections::HashMap;

/// The one column of a field, or that of each of its cells.
pub fn columns_of(chosen: &ChosenField) -> Vec<usize> {
    let (GridPlace::At(steps) | GridPlace::Cells { steps, .. }) = &chosen.place;
    let column = |step: &PathStep| match step {
        PathStep::Item(index) | PathStep::Member { index, .. } => Some(*index),
        PathStep::Speaker(_) => None,
    };
    steps.iter().filter_map(column).collect()
}

pub struct RowDecoder {
    pub columns: TableColumns,
    notation: Notation,
    puzzle: Vec<usize>,
    /// Empty if there is none.
    solution: Vec<usize>,
    /// Of each column.
    roles: Vec<Role>,
}

impl RowDecoder {
    /// `header` has a name for each column, which may be empty.
    pub fn new(
        delimiter: u8,
        header: &[String],
        fields: &ChosenFields,
        notation: &Notation,
    ) -> Self {
        let puzzle = columns_of(&fields.puzzle);
        let solution = fields.solution.as_ref().map_or(Vec::new(), columns_of);
        let mut roles = vec![Role::Other; header.len()];
        let mut names = header.to_vec();
        for (columns, role) in [(&puzzle, Role::Puzzle), (&solution, Role::Solution)] {
            for &column in columns.iter().filter(|&&column| column < header.len()) {
                roles[column] = role;
                if columns.len() == 1 && names[column].is_empty() {
                    names[column] = role.name().into();
                }
            }
        }
        let columns = TableColumns {
            delimiter,
            names: distinct_names(names),
        };
        Self {
            columns,
            notation: *notation,
            puzzle,
            solution,
            roles,
        }
    }

    #[inline]
    fn grid_in(&self, row: &[CsvField<'_>], columns: &[usize]) -> Result<AnyGrid, Cause> {
        let field = |column: usize| {
            let ends_early = || {
                format!(
                    "the row ends after field {}, before its puzzle does",
                    row.len()
                )
            };
            row.get(column).ok_or_else(ends_early)
        };
        if let [column] = *columns {
            return grid_in_text(field(column)?, &self.notation);
        }
        let mut cells = Vec::with_capacity(columns.len());
        for &column in columns {
            let text = field(column)?;
            match self.notation.lone_cell(text) {
                Some(cell) => cells.push(cell),
                None => return Err(bad_cell(cells.len(), &quoted(text), &self.notation).into()),
            }
        }
        self.notation.grid(&cells)
    }

    /// Empty fields at the end do no harm. But among cell columns an empty field is a blank, so
    /// there only one is taken for a trailing delimiter.
    fn has_usual_width(&self, row: &[CsvField<'_>]) -> bool {
        row.get(self.roles.len()..).is_some_and(|extra| {
            (self.puzzle.len() == 1 || extra.len() <= 1)
                && extra.iter().all(|field| field.is_empty())
        })
    }

    /// In a row of another width the fields may have moved: cells by one, or a solution into the
    /// puzzle's place. Only a whole puzzle in one column can be trusted.
    fn puzzle_of_odd_row(&self, row: &[CsvField<'_>]) -> Result<AnyGrid, Cause> {
        let wrong_width = format!("{} fields, expected {}", row.len(), self.roles.len());
        match self.grid_in(row, &self.puzzle) {
            _ if self.puzzle.len() > 1 => Err(wrong_width.into()),
            Ok(grid) if is_full(&grid) => Err(wrong_width.into()),
            Ok(grid) => Ok(grid),
            Err(cause) => Err(cause.with_aside(wrong_width)),
        }
    }
}

impl Decode for RowDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let row = split_row(without_bom(text), self.columns.delimiter);
        let grid = if self.has_usual_width(&row) {
            self.grid_in(&row, &self.puzzle)?
        } else {
            self.puzzle_of_odd_row(&row)?
        };
        let is_filled = |&column: &usize| row.get(column).is_some_and(|field| !is_missing(field));
        let solution = self
            .solution
            .iter()
            .any(is_filled)
            .then(|| self.grid_in(&row, &self.solution));
        Ok(Parsed { grid, solution })
    }

    fn fields<'a>(&'a self, text: &'a [u8], _: &Decoded, _: &Notation) -> Vec<RecordField<'a>> {
        let row = split_row(without_bom(text), self.columns.delimiter);
        let mut fields = Vec::with_capacity(row.len() + 1);
        for (column, field) in row.into_iter().enumerate() {
            let is_empty = field.is_empty();
            let datum = Datum::Cell(match field {
                Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
                Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
            });
            match self.columns.names.get(column) {
                Some(name) => fields.push(RecordField::new(name, self.roles[column], datum)),
                None if is_empty => {}
                None => fields.push(RecordField::new(numbered_name(column), Role::Other, datum)),
            }
        }
        fields
    }
}

/// An empty name becomes like `column3`, and a second `name` becomes `name_2`.
fn distinct_names(mut names: Vec<String>) -> Vec<String> {
    let mut last_numbers = HashMap::<String, usize>::new();
    for (column, name) in names.iter_mut().enumerate() {
        let wish = if name.is_empty() {
            numbered_name(column)
        } else {
            name.clone()
        };
        name.clone_from(&wish);
        while last_numbers.contains_key(name) {
            let number = last_numbers.entry(wish.clone()).or_insert(1);
            *number += 1;
            *name = format!("{wish}_{number}");
        }
        last_numbers.insert(name.clone(), 1);
    }
    names
}
