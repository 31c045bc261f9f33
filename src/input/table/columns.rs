//! The fields of a table, and what each holds.

use super::Row;
use super::decode::Place;
use crate::grid::AnyGrid;
use crate::input::cause::Cause;
use crate::input::cell_runs::{self, Column};
use crate::input::diagnosis::quoted;
use crate::input::notation::Notation;
use crate::input::one_line::is_canonical_form;
use crate::input::roles::{Field, Holds};
use crate::input::to_grid;
use std::ops::Range;

pub struct Columns {
    columns: Vec<Column>,
    fields: Vec<Field>,
    /// The columns of each field.
    ranges: Vec<Range<usize>>,
    /// The grid of each field in the first row.
    examples: Vec<Option<AnyGrid>>,
}

impl Columns {
    /// `names` is the header's row, or empty.
    pub fn of(rows: &[Row<'_>], names: &[&[u8]], width: usize, notation: &Notation) -> Self {
        let column = |index: usize| {
            let fields = rows.iter().filter_map(|row| row.get(index));
            let cells = fields.filter(|field| notation.is_lone_cell(field)).count();
            let name = names.get(index).copied().unwrap_or_default();
            Column {
                name: String::from_utf8_lossy(name).into_owned(),
                holds_cells: cells > 0 && cells * 2 >= rows.len(),
            }
        };
        let columns: Vec<_> = (0..width).map(column).collect();
        let ranges = cell_runs::group(&columns, notation.cells());
        let field = |range: &Range<usize>| {
            let grids = rows.iter().filter_map(|row| grid_in(row, range, notation));
            let held = grids.map(|grid| Holds::of(&grid));
            Field::new(&columns[range.start].name, Holds::mostly(held))
        };
        let example = |range: &Range<usize>| grid_in(rows.first()?, range, notation)?.ok();
        Self {
            fields: ranges.iter().map(field).collect(),
            examples: ranges.iter().map(example).collect(),
            columns,
            ranges,
        }
    }

    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// A column named `puzzle` wins over those that repeat it, as a prompt does, and any puzzle wins
    /// over its canonical form.
    pub fn distinct(&self, mut contenders: Vec<usize>) -> Vec<usize> {
        let is_plain = |&field: &usize| self.fields[field].name == "puzzle";
        if let Some(plain) = contenders.iter().copied().find(is_plain)
            && let Some(puzzle) = &self.examples[plain]
        {
            let repeats = |field: usize| self.examples[field].as_ref() == Some(puzzle);
            contenders.retain(|&field| field == plain || !repeats(field));
        }
        if let [first, second] = contenders[..]
            && let (Some(puzzle), Some(form)) = (&self.examples[first], &self.examples[second])
            && is_canonical_form(form, puzzle)
        {
            contenders.pop();
        }
        contenders
    }

    pub fn has_cell_columns(&self) -> bool {
        self.ranges.iter().any(is_cell_columns)
    }

    /// A field as the description of a form names it.
    pub fn label(&self, field: usize) -> String {
        let range = &self.ranges[field];
        let name = &self.fields[field].name;
        if is_cell_columns(range) {
            format!("columns {} to {}", range.start + 1, range.end)
        } else if name.is_empty() {
            format!("column {}", range.start + 1)
        } else {
            format!("column {}", quoted(name.as_bytes()))
        }
    }

    pub fn place(&self, field: usize) -> Place {
        let range = &self.ranges[field];
        if is_cell_columns(range) {
            Place::Cells(cell_runs::order(&self.columns, range.clone()))
        } else {
            Place::Column(range.start)
        }
    }
}

fn is_cell_columns(range: &Range<usize>) -> bool {
    range.len() > 1
}

/// `None` unless the field looks like a grid.
fn grid_in(
    row: &[&[u8]],
    range: &Range<usize>,
    notation: &Notation,
) -> Option<Result<AnyGrid, Cause>> {
    if is_cell_columns(range) {
        return Some(Place::Cells(range.clone().collect()).grid_in(row, notation));
    }
    let field = row.get(range.start)?;
    (notation.is_grid_like(field)).then(|| to_grid::from_text(field, notation))
}
