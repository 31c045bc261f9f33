//! Groups a table's columns into fields: each is one column, or 81 that hold a cell each.

use super::Row;
use super::decode::Place;
use crate::input::cells::{CELLS, is_grid_like, is_lone_cell};
use crate::input::diagnosis::quoted;
use crate::input::roles::{Field, Holds};
use std::ops::Range;

/// A puzzle's cells, and then its solution's.
const CELLS_OF_TWO_GRIDS: usize = 2 * CELLS;

pub struct Columns<'a> {
    names: Names<'a>,
    fields: Vec<Field>,
    /// The columns of each field.
    ranges: Vec<Range<usize>>,
}

impl<'a> Columns<'a> {
    /// `names` is the header's row, or empty.
    pub fn of(rows: &[Row<'_>], names: Row<'a>, width: usize) -> Self {
        let names = Names(names);
        let grouping = Grouping {
            rows,
            names: &names,
            width,
        };
        let ranges = grouping.ranges();
        let field = |range: &Range<usize>| Field {
            name: names.of(range.start),
            holds: mostly_held(rows, range),
        };
        let fields = ranges.iter().map(field).collect();
        Self {
            names,
            fields,
            ranges,
        }
    }

    pub fn fields(&self) -> &[Field] {
        &self.fields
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
            Place::Cells(self.names.order_of(range))
        } else {
            Place::Column(range.start)
        }
    }
}

fn is_cell_columns(range: &Range<usize>) -> bool {
    range.len() == CELLS
}

/// What a field holds in most of the rows where it holds a grid at all.
fn mostly_held(rows: &[Row<'_>], range: &Range<usize>) -> Holds {
    let mut held = Vec::new();
    for row in rows {
        let place = if is_cell_columns(range) {
            Place::Cells(range.clone().collect())
        } else if row
            .get(range.start)
            .is_some_and(|field| is_grid_like(field))
        {
            Place::Column(range.start)
        } else {
            continue;
        };
        held.push(Holds::of(&place.grid_in(row)));
    }
    let full = held.iter().filter(|&&holds| holds == Holds::FullGrid);
    if held.is_empty() {
        Holds::Other
    } else if full.count() * 2 > held.len() {
        Holds::FullGrid
    } else {
        Holds::Puzzle
    }
}

/// Finds the runs of columns that hold one grid.
struct Grouping<'a> {
    rows: &'a [Row<'a>],
    names: &'a Names<'a>,
    width: usize,
}

impl Grouping<'_> {
    fn ranges(&self) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        let mut start = 0;
        while start < self.width {
            let follows_grid = ranges.last().is_some_and(is_cell_columns);
            let length = if self.starts_grid(start, follows_grid) {
                CELLS
            } else {
                1
            };
            ranges.push(start..start + length);
            start += length;
        }
        ranges
    }

    /// A run of cell columns must be exactly one grid or two. If a column like `id` holds single
    /// digits too and makes it longer, only names can tell where the grid is.
    fn starts_grid(&self, start: usize, follows_grid: bool) -> bool {
        let starts_run = start == 0 || follows_grid || !self.holds_cells(start - 1);
        if starts_run && self.is_run_of_grids(start..self.width) {
            return true;
        }
        if self.names.is_missing() {
            return false;
        }
        let stem = self.names.stem_of(start);
        let starts_names = starts_run || self.names.stem_of(start - 1) != stem;
        let namesakes =
            (start..self.width).take_while(|&column| self.names.stem_of(column) == stem);
        starts_names && self.is_run_of_grids(namesakes)
    }

    /// Whether the first of these columns hold the cells of one grid or two, and the next does not.
    fn is_run_of_grids(&self, columns: impl Iterator<Item = usize>) -> bool {
        let run = columns
            .take(CELLS_OF_TWO_GRIDS + 1)
            .take_while(|&column| self.holds_cells(column));
        matches!(run.count(), CELLS | CELLS_OF_TWO_GRIDS)
    }

    /// Whether it holds a single cell in at least half of the rows.
    fn holds_cells(&self, column: usize) -> bool {
        let fields = self.rows.iter().filter_map(|row| row.get(column));
        let cells = fields.filter(|field| is_lone_cell(field)).count();
        cells > 0 && cells * 2 >= self.rows.len()
    }
}

/// The header's name for each column.
struct Names<'a>(Row<'a>);

impl Names<'_> {
    fn is_missing(&self) -> bool {
        self.0.is_empty()
    }

    /// Empty if the column has none.
    fn of(&self, column: usize) -> String {
        let name = self.0.get(column).copied().unwrap_or_default();
        String::from_utf8_lossy(name).into_owned()
    }

    /// The name without its digits: `r1c1` and `r9c9` have the same stem, and `id` has another.
    fn stem_of(&self, column: usize) -> Option<String> {
        match self.of(column).as_str() {
            "" => None,
            name => Some(name.replace(|c: char| c.is_ascii_digit(), "")),
        }
    }

    /// The numbers in the name, with a row's before a column's: `[2, 3]` for `r2c3` and for `c3r2`.
    fn numbers_of(&self, column: usize) -> Vec<u32> {
        let name = self.of(column).to_lowercase();
        let mut numbers: Vec<_> = name
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect();
        if name.starts_with('c') && name.contains('r') {
            numbers.reverse();
        }
        numbers
    }

    /// Cell columns named like `c7` or `r2c3` are taken in the order of their numbers, wherever
    /// they stand. If two have the same numbers, or none, all are taken as they stand.
    fn order_of(&self, columns: &Range<usize>) -> Vec<usize> {
        let mut sorted: Vec<_> = columns.clone().collect();
        sorted.sort_by_cached_key(|&column| self.numbers_of(column));
        let is_tie = |pair: &[usize]| self.numbers_of(pair[0]) == self.numbers_of(pair[1]);
        if sorted.windows(2).any(is_tie) {
            columns.clone().collect()
        } else {
            sorted
        }
    }
}
