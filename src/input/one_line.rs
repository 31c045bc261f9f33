//! Finds the puzzle, and perhaps its solution, among the other fields of one line.

use super::cells::*;
use super::form::Record;
use crate::puzzle::Grid;

const FIELD_DELIMITERS: [u8; 5] = *b"\t;:\",";

/// With `has_solutions`, a lone full grid is a solution that has lost its puzzle.
#[inline]
pub fn decode(line: &[u8], has_solutions: bool) -> Result<Record, String> {
    if let Some((cells, rest)) = line.split_first_chunk()
        && rest.first().is_none_or(|&byte| is_separator(byte))
        && let Some(grid) = Grid::from_ascii(cells)
    {
        if rest.is_empty() && !has_solutions
            || rest.len() <= HALF_GRID && !is_full(&grid) && !has_solutions
        {
            return Ok(grid.into());
        }
        if let Some(solution) = rest.get(1..).and_then(packed).filter(is_full) {
            return Ok(Record {
                grid,
                solution: Some(Box::new(Ok(solution))),
            });
        }
    }
    search(line, has_solutions)
}

fn search(line: &[u8], has_solutions: bool) -> Result<Record, String> {
    let (mut open, mut full, mut other_weight) = (Vec::new(), Vec::new(), 0);
    let mut damaged = None;
    for word in words(line) {
        match leading_grid(word) {
            Some(grid) if is_full(&grid) => full.push(grid),
            Some(grid) => open.push(grid),
            None if word.len() >= 9 => {
                let weight = grid_weight(word);
                other_weight += weight;
                damaged = damaged.or((weight > HALF_GRID).then_some(word));
            }
            None => {}
        }
    }
    if open.is_empty() {
        for grid in spaced_grids(line) {
            if is_full(&grid) {
                full.push(grid)
            } else {
                open.push(grid)
            }
        }
    }
    let record = |grid, solution: Option<Result<Grid, String>>| {
        Ok(Record {
            grid,
            solution: solution.map(Box::new),
        })
    };
    match (&open[..], &full[..]) {
        ([grid], [solution, ..]) => record(*grid, Some(Ok(*solution))),
        ([grid], []) if has_huge_number(line) => {
            record(*grid, Some(Err(TURNED_INTO_NUMBER.into())))
        }
        ([grid], []) => record(*grid, damaged.map(|word| Err(diagnose(word)))),
        // Where solutions are stored, a second grid that extends the first is one with gaps.
        ([grid, other], []) if has_solutions && other.clues() > 72 => {
            record(*grid, Some(Ok(*other)))
        }
        ([_, _, ..], _) => Err(format!(
            "{} puzzles on one line; choose a field with --column",
            open.len()
        )),
        ([], [grid, solution, ..]) => record(*grid, Some(Ok(*solution))),
        ([], [grid]) if other_weight <= HALF_GRID && !has_huge_number(line) && !has_solutions => {
            record(*grid, None)
        }
        ([], _) => Err(why_not(line)),
    }
}

/// A word of 81 cells, which a name may follow directly.
fn leading_grid(word: &[u8]) -> Option<Grid> {
    let (cells, rest) = word.split_at_checked(81)?;
    let name_follows = rest.first().is_none_or(|&byte| cell(byte).is_none())
        && count_cells(rest) * 2 <= rest.len();
    packed(cells).filter(|_| name_follows && rest.len() != 1)
}

/// The cells of each run of words that all hold one, three or nine.
fn runs(text: &[u8]) -> Vec<Vec<u8>> {
    let (mut runs, mut size) = (Vec::<Vec<u8>>::new(), 0);
    for word in words(text) {
        let word = if word == b"-1" { b"." } else { word };
        let is_group = matches!(word.len(), 1 | 3 | 9) && count_cells(word) == word.len();
        if is_group && word.len() != size {
            runs.push(Vec::new());
        }
        size = if is_group { word.len() } else { 0 };
        if let Some(run) = runs.last_mut().filter(|_| is_group) {
            run.extend(word.iter().filter_map(|&byte| cell(byte)));
        }
    }
    runs
}

/// Grids whose cells are set apart, in the whole line or else in its fields.
fn spaced_grids(line: &[u8]) -> Vec<Grid> {
    let grids = |text: &[u8]| {
        runs(text)
            .into_iter()
            .filter_map(|run| from_cells(&run).ok())
            .collect::<Vec<_>>()
    };
    let mut found = grids(line);
    // A line of 80 cells with a digit in another field must not pass for 81.
    for delimiter in FIELD_DELIMITERS {
        let fields = line
            .split(|&byte| byte == delimiter)
            .filter(|field| field.len() > 81);
        let fields: Vec<_> = fields.filter(|field| field.len() < line.len()).collect();
        if !fields.is_empty() {
            found = fields.into_iter().flat_map(grids).collect();
            if !found.is_empty() {
                break;
            }
        }
    }
    found
}

fn why_not(line: &[u8]) -> String {
    if has_huge_number(line) {
        return TURNED_INTO_NUMBER.into();
    }
    let longest = |text: &[u8]| runs(text).iter().map(Vec::len).max().unwrap_or(0);
    let longest_run = match longest(line) {
        81 => line
            .split(|byte| FIELD_DELIMITERS.contains(byte))
            .map(longest)
            .max()
            .unwrap_or(0),
        other => other,
    };
    let fields = line
        .split(|&byte| is_separator(byte) && byte.is_ascii())
        .filter(|field| packed(field).is_none());
    match fields.max_by_key(|field| count_cells(field)) {
        Some(field)
            if count_cells(field) >= longest_run.max(5)
                || field.len() == 81
                || field.len() == 256 =>
        {
            diagnose(field)
        }
        _ if longest_run >= 5 => wrong_count(longest_run),
        _ if words(line).any(|word| packed(word).is_some()) => {
            "a solution without its puzzle".into()
        }
        _ => format!("no puzzle in {}", quoted(line)),
    }
}

/// Whether a line that could be a title is rather a record, whole or damaged.
pub fn is_meant_as_record(line: &[u8]) -> bool {
    let is_count =
        line.len() <= 8 && line.iter().all(u8::is_ascii_digit) && !line.starts_with(b"0");
    let only_cells = words(line).all(|word| count_cells(word) == word.len())
        && line.iter().any(u8::is_ascii_digit);
    let is_date = line.len() == 10
        && line.iter().filter(|byte| byte.is_ascii_digit()).count() == 8
        && line.starts_with(b"20");
    let long_word = words(line).any(|word| {
        matches!(word.len(), 81 | 256)
            || grid_weight(word) >= 24 && word.iter().any(u8::is_ascii_digit)
    });
    long_word
        || has_huge_number(line)
        || runs(line).iter().any(|run| run.len() > HALF_GRID)
        || only_cells && !is_count && !is_date
}
