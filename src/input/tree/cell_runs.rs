//! Finds the grids that have a column of a table, or a member of an object, for each cell.

use std::ops::Range;

/// What is known of one column.
pub struct ColumnSurvey {
    /// Empty if it has none.
    pub name: String,
    /// Whether it holds a single cell in most rows.
    pub holds_cells: bool,
}

impl ColumnSurvey {
    /// The name without its digits: `r1c1` and `r9c9` have the same stem, and `id` has another.
    fn stem(&self) -> Option<String> {
        match self.name.as_str() {
            "" => None,
            name => Some(name.replace(|c: char| c.is_ascii_digit(), "")),
        }
    }

    /// The numbers in the name, with a row's before a column's: `[2, 3]` for `r2c3` and for `c3r2`.
    fn numbers(&self) -> Vec<u32> {
        let name = self.name.to_lowercase();
        let mut numbers: Vec<_> = name
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect();
        if name.starts_with('c') && name.contains('r') {
            numbers.reverse();
        }
        numbers
    }
}

/// For each grid of so many `cells`, the column of each cell.
pub fn grids_among(columns: &[ColumnSurvey], cells: usize) -> Vec<Vec<usize>> {
    let stems = columns.iter().map(ColumnSurvey::stem).collect();
    let grouping = CellColumns {
        columns,
        stems,
        cells,
    };
    let mut grids = Vec::new();
    let (mut start, mut follows_grid) = (0, false);
    while start < columns.len() {
        follows_grid = grouping.starts_grid(start, follows_grid);
        if follows_grid {
            grids.push(order(columns, start..start + cells));
        }
        start += if follows_grid { cells } else { 1 };
    }
    grids
}

/// Cell columns named like `c7` or `r2c3` are taken in the order of their numbers, wherever they
/// stand. If two have the same numbers, or none, all are taken as they stand.
fn order(columns: &[ColumnSurvey], range: Range<usize>) -> Vec<usize> {
    let mut sorted: Vec<_> = range.clone().collect();
    sorted.sort_by_cached_key(|&column| columns[column].numbers());
    let is_tie = |pair: &[usize]| columns[pair[0]].numbers() == columns[pair[1]].numbers();
    if sorted.windows(2).any(is_tie) {
        range.collect()
    } else {
        sorted
    }
}

struct CellColumns<'a> {
    columns: &'a [ColumnSurvey],
    stems: Vec<Option<String>>,
    cells: usize,
}

impl CellColumns<'_> {
    /// A run of cell columns must be exactly one grid or two. If a column like `id` holds single
    /// digits too and makes it longer, only names can tell where the grid is.
    fn starts_grid(&self, start: usize, follows_grid: bool) -> bool {
        let rest = start..self.columns.len();
        let starts_run = start == 0 || follows_grid || !self.columns[start - 1].holds_cells;
        if starts_run && self.is_run_of_grids(rest.clone()) {
            return true;
        }
        let stem = &self.stems[start];
        let starts_names = starts_run || self.stems[start - 1] != *stem;
        let namesakes = rest.take_while(|&column| self.stems[column] == *stem);
        starts_names && self.is_run_of_grids(namesakes)
    }

    /// Whether the first of these columns hold the cells of one grid or two, and the next does not.
    fn is_run_of_grids(&self, columns: impl Iterator<Item = usize>) -> bool {
        let run = columns
            .take(2 * self.cells + 1)
            .take_while(|&column| self.columns[column].holds_cells);
        [self.cells, 2 * self.cells].contains(&run.count())
    }
}
