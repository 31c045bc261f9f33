//! Finds the grids in whatever a program printed.
//!
//! Unlike a puzzle file, such output has no one form, and nothing in it is malformed: whatever is
//! not a grid is ignored.

use super::printed::PrintedGrid;
use super::sized_grids;
use crate::grid::{AnyGrid, Grid, Pencilmarks, Shape};

const SIDE: usize = 9;
const CELLS: usize = 81;
/// So many lines that only look like rows, such as the numbers of the columns, may precede a grid.
const MAX_FALSE_ROWS: usize = 2;

struct PrintedRow {
    cells: Vec<u8>,
    line: usize,
}

pub fn find(output: &str, shape: Shape) -> Vec<PrintedGrid> {
    if shape != Shape::NINE {
        return sized_grids::find(output, shape);
    }
    let mut grids = Vec::new();
    let mut rows = Vec::new();
    for (line, text) in output.lines().enumerate() {
        let whole = whole_grids(text);
        if whole.is_empty() {
            if let Some(cells) = row_cells(text, rows.len()) {
                rows.push(PrintedRow { cells, line });
                continue;
            }
            let is_rule_or_blank = !text.contains(char::is_alphanumeric);
            if is_rule_or_blank || is_lettered_rule(text) {
                continue;
            }
        }
        push_stacked(&rows, &mut grids);
        rows.clear();
        let whole = whole.into_iter().map(AnyGrid::from);
        grids.extend(whole.map(|grid| PrintedGrid { grid, line }));
    }
    push_stacked(&rows, &mut grids);
    grids
}

fn is_cell(sign: char) -> bool {
    sign.is_ascii_digit() || sign == '.'
}

fn cells_of(text: &str) -> Vec<u8> {
    let value = |sign: char| sign.to_digit(10).unwrap_or(0) as u8;
    text.chars().filter(|&c| is_cell(c)).map(value).collect()
}

fn grid_of(cells: &[u8]) -> Option<Grid> {
    Grid::from_digits(cells.try_into().ok()?)
}

/// The grids that stand on this line alone.
fn whole_grids(line: &str) -> Vec<Grid> {
    let mut grids = Vec::new();
    if line.len() < CELLS {
        return grids;
    }
    for run in line.split(|c| !is_cell(c)) {
        if run.len() == Pencilmarks::SIGNS && run.parse::<Pencilmarks>().is_ok() {
            // The puzzle is echoed. Nine cells with all their candidates would pass for a grid.
            continue;
        }
        if run.len().is_multiple_of(CELLS) {
            grids.extend(cells_of(run).chunks(CELLS).filter_map(grid_of));
        } else {
            // Its dots are full stops, or belong to a number.
            grids.extend(run.split('.').filter_map(|part| part.parse::<Grid>().ok()));
        }
    }
    if grids.is_empty() {
        grids.extend(spread_cells(line, CELLS).and_then(|cells| grid_of(&cells)));
    }
    grids
}

/// The cells of a row, which may follow its own number: `r2 | 5 3 4 1 2 9 6 7 8`.
fn row_cells(line: &str, rows_before: usize) -> Option<Vec<u8>> {
    if let Some(cells) = spread_cells(line, SIDE) {
        return Some(cells);
    }
    let (label, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())? + 1);
    let number: usize = label[label.len() - 1..].parse().ok()?;
    if number > rows_before + 1 || rest.starts_with(is_cell) {
        return None;
    }
    spread_cells(rest, SIDE)
}

/// So many cells in groups of one size, with no word among them. A label may come before or after:
/// `row: 162 857 493` has nine, and `took 0.0001234 s, 12 tries` has none.
fn spread_cells(line: &str, wanted: usize) -> Option<Vec<u8>> {
    line.split(char::is_alphabetic).find_map(|segment| {
        let groups = segment.split(|c| !is_cell(c));
        let mut sizes = groups.map(str::len).filter(|&size| size > 0);
        let size = sizes.next()?;
        let is_even = sizes.all(|other| other == size);
        let cells = cells_of(segment);
        (is_even && cells.len() == wanted).then_some(cells)
    })
}

/// Whether the line is a rule that is drawn with letters, such as `x---x---x`.
fn is_lettered_rule(line: &str) -> bool {
    line.contains("---")
        && line
            .chars()
            .all(|c| "xXoO".contains(c) || !c.is_alphanumeric())
}

/// Cuts rows that follow each other into grids.
fn push_stacked(mut rows: &[PrintedRow], grids: &mut Vec<PrintedGrid>) {
    while rows.len() >= SIDE {
        let is_solved = |&start: &usize| {
            stacked(&rows[start..]).is_some_and(|found| found.grid.solves(&Grid::EMPTY.into()))
        };
        let start = (0..=MAX_FALSE_ROWS).find(is_solved).unwrap_or(0);
        grids.extend(stacked(&rows[start..]));
        rows = &rows[start + SIDE..];
    }
}

/// The grid of the first nine rows.
fn stacked(rows: &[PrintedRow]) -> Option<PrintedGrid> {
    let rows = rows.get(..SIDE)?;
    let cells: Vec<u8> = rows.iter().flat_map(|row| &row.cells).copied().collect();
    Some(PrintedGrid {
        grid: grid_of(&cells)?.into(),
        line: rows[SIDE - 1].line,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::external::filter::printed::plain_text;

    const SOLVED: &str =
        "162857493534129678789643521475312986913586742628794135356478219241935867897261354";

    /// A line for each row, from its number and its digits.
    fn drawn(row: impl Fn(usize, Vec<String>) -> String) -> String {
        let digits = |index: usize| SOLVED[index * 9..][..9].chars().map(String::from).collect();
        (0..9).map(|at| row(at + 1, digits(at)) + "\n").collect()
    }

    fn found(output: &str) -> Vec<String> {
        let grids = find(&plain_text(output.as_bytes()), Shape::NINE);
        grids.iter().map(|found| found.grid.to_string()).collect()
    }

    #[test]
    fn a_grid_is_found_however_it_is_drawn() {
        let spaced = drawn(|_, row| row.join(" "));
        let outputs = [
            format!("v1.2\nSolution 1: {SOLVED}.\ntook 0.0001234 s"),
            format!("17.{SOLVED},1,0.25"),
            drawn(|_, row| row.concat()).replace('\n', "\r\n"),
            drawn(|_, row| format!("│ {} │\n├───┼───┤", row.join(" │ "))),
            drawn(|_, row| format!("|{}|\nX-----x-----X", row.join("|"))),
            drawn(|_, row| format!("\u{1b}[1;32m{}\u{1b}[0m", row.join(" "))),
            drawn(|_, row| row.join("\u{1b}(B\u{1b}[m ")),
            drawn(|_, row| format!("[{}], ", row.join(", "))).replace('\n', ""),
            drawn(|number, row| format!("r{number} | {}", row.join(" "))),
            format!("1 2 3 4 5 6 7 8 9\n{spaced}"),
            format!("Enter a puzzle: {spaced}0.0001234\n"),
        ];
        for output in outputs {
            assert_eq!(found(&output), [SOLVED], "{output}");
        }
    }

    #[test]
    fn grids_that_touch_are_told_apart_and_a_wrong_one_is_kept() {
        let wrong = SOLVED.replacen('1', "2", 1);
        let right = drawn(|_, row| row.join(" "));
        let output = right.replacen('1', "2", 1) + &right.replace('5', "0") + &right;
        assert_eq!(found(&output), [&wrong, &SOLVED.replace('5', "."), SOLVED]);
        assert_eq!(found(&format!("{wrong}{SOLVED}")), [&wrong, SOLVED]);
    }

    #[test]
    fn what_is_nearly_a_grid_is_none() {
        let eight_rows = drawn(|number, row| {
            if number == 4 {
                "oops".into()
            } else {
                row.concat()
            }
        });
        for output in [&SOLVED[1..], &format!("{SOLVED}1"), &eight_rows, "é1é"] {
            assert!(found(output).is_empty(), "{output}");
        }
    }
}
