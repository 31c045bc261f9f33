//! Divides a run of rows into grids.

use crate::input::record::split::Cuts;
use std::ops::Range;

/// The most empty spreadsheet rows between two grids.
const MAX_GAP: usize = 3;

/// Up to this many rows are nearer to one grid than to two.
fn max_rows_of_one_grid(side: usize) -> usize {
    side + side / 2
}

pub struct RunRow {
    /// They take in the titles and rules above the row, and the rules below.
    pub bytes: Range<usize>,
    pub line: u64,
    /// A spreadsheet row with nothing in it, which may or may not be part of a grid.
    pub is_empty: bool,
    /// How many cells it has, if it has nothing else and they are too few or too many.
    pub odd_length: Option<usize>,
}

/// `rows` must not be empty.
pub fn bytes_of(rows: &[RunRow]) -> Range<usize> {
    rows[0].bytes.start..rows[rows.len() - 1].bytes.end
}

/// Cuts the run's grids. If there is not exactly one way to do that, all of them are malformed.
pub fn cut_run(run: &[RunRow], side: usize, cuts: &mut Cuts) {
    let Some(filled) = filled_part(run) else {
        return;
    };
    let rows = &run[filled.clone()];
    if let Some(other) = rows[0].odd_length
        && rows.len().is_multiple_of(other)
        && rows.iter().all(|row| row.odd_length == Some(other))
    {
        // These are grids of another size, and each is one malformed record.
        return cut_damaged_grids(
            rows,
            other,
            &format!("rows of {other} cells, expected {side}"),
            cuts,
        );
    }
    match &layouts(run, &filled, side)[..] {
        [starts] => {
            for &start in starts {
                cut_grid(&run[start..start + side], cuts);
            }
        }
        [] if is_one_grid_with_gaps(rows, side) => cut_grid(rows, cuts),
        [] => cut_damaged_grids(rows, side, &wrong_row_count(rows.len(), side), cuts),
        _ => {
            let fault = "cannot tell which empty rows belong to the grid; write its blanks as 0";
            cut_damaged_grids(rows, side, fault, cuts);
        }
    }
}

pub fn cut_grid(rows: &[RunRow], cuts: &mut Cuts) {
    cuts.push(bytes_of(rows), rows[0].line);
}

/// From the first row that is not empty to the last.
fn filled_part(run: &[RunRow]) -> Option<Range<usize>> {
    let first = run.iter().position(|row| !row.is_empty)?;
    let last = run.iter().rposition(|row| !row.is_empty)?;
    Some(first..last + 1)
}

/// Every way to lay evenly spaced grids over the filled rows, as the row where each grid starts.
/// Empty rows may come before the first grid, between grids and after the last, or be part of one.
fn layouts(run: &[RunRow], filled: &Range<usize>, side: usize) -> Vec<Vec<usize>> {
    let mut layouts = Vec::new();
    let earliest = filled.start.saturating_sub(side - 1);
    for first in earliest..=filled.start {
        for gap in 0..=MAX_GAP {
            let starts: Vec<_> = (first..filled.end).step_by(side + gap).collect();
            let fits = starts
                .iter()
                .all(|&start| starts_with_grid(&run[start..], side, gap));
            if fits && !layouts.contains(&starts) {
                layouts.push(starts);
            }
        }
    }
    layouts
}

/// Whether there are `side` rows, not all empty, and nothing in the `gap` rows after them.
fn starts_with_grid(rows: &[RunRow], side: usize, gap: usize) -> bool {
    let Some((grid, after)) = rows.split_at_checked(side) else {
        return false;
    };
    grid.iter().any(|row| !row.is_empty) && after.iter().take(gap).all(|row| row.is_empty)
}

/// A spreadsheet may part a grid's bands with empty rows.
fn is_one_grid_with_gaps(rows: &[RunRow], side: usize) -> bool {
    let filled = rows.iter().filter(|row| !row.is_empty).count();
    filled == side && rows.len() <= max_rows_of_one_grid(side)
}

fn wrong_row_count(rows: usize, side: usize) -> String {
    match rows {
        1 => format!("1 row, expected {side}"),
        _ if rows <= max_rows_of_one_grid(side) => format!("{rows} rows, expected {side}"),
        _ => format!(
            "one of {rows} rows with no blank line between them, \
             which do not divide into grids of {side}"
        ),
    }
}

/// Cuts as many records as the rows come nearest to, so that the count of records stays right.
fn cut_damaged_grids(rows: &[RunRow], side: usize, fault: &str, cuts: &mut Cuts) {
    let mut rest = rows;
    while !rest.is_empty() {
        let is_last = rest.len() <= max_rows_of_one_grid(side);
        let length = if is_last { rest.len() } else { side };
        let (grid, after) = rest.split_at(length);
        cuts.push_damaged(bytes_of(grid), grid[0].line, fault);
        rest = after;
    }
}
