//! Finds the puzzle, and perhaps its solution, among the other fields of one line.

use super::cause::Cause;
use super::cells::{
    CELLS, CELLS_OF_16X16, HALF_GRID, NEARLY_ALL_CELLS, SIDE, cell, count_cells, from_cells,
    grid_weight, has_huge_number, is_all_cells, is_cell, is_full, is_separator, packed, words,
};
use super::diagnosis::{TURNED_INTO_NUMBER, diagnose, no_puzzle_in, wrong_count};
use super::form::Parsed;
use super::text::has_digit;
use crate::puzzle::Grid;
use crate::support::setting::Setting;

const FIELD_DELIMITERS: [u8; 5] = *b"\t;:\",";

/// Fewer cells than this are a number in some text, and not what is left of a puzzle.
const MIN_CELLS_OF_A_REMNANT: usize = 5;

/// No title has a word with this many cells.
const MIN_CELLS_OF_A_LONG_WORD: usize = 24;

/// The most digits in the number of puzzles that some files start with.
const MAX_DIGITS_OF_A_COUNT: usize = 8;

/// Whether the input's other lines store a solution beside each puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Solutions {
    /// They do, so a lone full grid is a solution that has lost its puzzle.
    Expected,
    Optional,
}

#[inline]
pub fn decode(line: &[u8], solutions: Solutions) -> Result<Parsed, Cause> {
    // Nearly every line starts with its puzzle, and then has at most a note or a solution.
    if let Some((cells, rest)) = line.split_first_chunk()
        && rest.first().is_none_or(|&byte| is_separator(byte))
        && let Some(grid) = Grid::from_ascii(cells)
    {
        if solutions == Solutions::Optional
            && (rest.is_empty() || (rest.len() <= HALF_GRID && !is_full(&grid)))
        {
            return Ok(grid.into());
        }
        if let [_separator, second @ ..] = rest
            && let Some(solution) = packed(second)
            && is_full(&solution)
        {
            return Ok(with_solution(grid, Ok(solution)));
        }
    }
    search(line, solutions)
}

/// The puzzle in a field or a string, whatever else is in there.
pub fn grid_in(text: &[u8]) -> Result<Grid, Cause> {
    Ok(decode(text, Solutions::Optional)?.grid)
}

#[inline]
fn with_solution(grid: Grid, solution: Result<Grid, Cause>) -> Parsed {
    Parsed {
        grid,
        solution: Some(solution),
    }
}

/// The grids of a line, and what else in it looks like one.
#[derive(Default)]
struct Contents<'a> {
    with_blanks: Vec<Grid>,
    full: Vec<Grid>,
    /// The cells in long words that are not grids.
    loose_cells: usize,
    /// The first word that is most of a grid.
    damaged: Option<&'a [u8]>,
}

impl<'a> Contents<'a> {
    fn of(line: &'a [u8]) -> Self {
        let mut contents = Self::default();
        for word in words(line) {
            match leading_grid(word) {
                Some(grid) => contents.add_grid(grid),
                None if word.len() >= SIDE => contents.add_long_word(word),
                None => {}
            }
        }
        if contents.with_blanks.is_empty() {
            for grid in spaced_grids(line) {
                contents.add_grid(grid);
            }
        }
        contents
    }

    fn add_grid(&mut self, grid: Grid) {
        if is_full(&grid) {
            self.full.push(grid);
        } else {
            self.with_blanks.push(grid);
        }
    }

    fn add_long_word(&mut self, word: &'a [u8]) {
        let weight = grid_weight(word);
        self.loose_cells += weight;
        if weight > HALF_GRID && self.damaged.is_none() {
            self.damaged = Some(word);
        }
    }
}

fn search(line: &[u8], solutions: Solutions) -> Result<Parsed, Cause> {
    let contents = Contents::of(line);
    let expects_solution = solutions == Solutions::Expected;
    let has_lost_its_puzzle =
        || expects_solution || contents.loose_cells > HALF_GRID || has_huge_number(line);
    match (&contents.with_blanks[..], &contents.full[..]) {
        (&[grid], &[solution, ..]) => Ok(with_solution(grid, Ok(solution))),
        (&[grid], []) if has_huge_number(line) => {
            Ok(with_solution(grid, Err(TURNED_INTO_NUMBER.into())))
        }
        (&[grid], []) => match contents.damaged {
            Some(word) => Ok(with_solution(grid, Err(diagnose(word).into()))),
            None => Ok(grid.into()),
        },
        // Where solutions are stored, a second grid that is nearly full is one with gaps.
        (&[grid, second], []) if expects_solution && second.clues() > NEARLY_ALL_CELLS => {
            Ok(with_solution(grid, Ok(second)))
        }
        (puzzles @ [_, _, ..], _) => {
            let text = format!("{} puzzles on one line; choose a field", puzzles.len());
            Err(Cause::with_remedy(text, Setting::Column))
        }
        ([], &[grid, solution, ..]) => Ok(with_solution(grid, Ok(solution))),
        ([], &[grid]) if !has_lost_its_puzzle() => Ok(grid.into()),
        ([], _) => Err(why_no_puzzle(line).into()),
    }
}

/// A word of 81 cells, which a name may follow directly.
fn leading_grid(word: &[u8]) -> Option<Grid> {
    let (cells, rest) = word.split_at_checked(CELLS)?;
    if rest.is_empty() || is_name(rest) {
        packed(cells)
    } else {
        None
    }
}

/// As opposed to a stray sign, or to more cells of an overlong grid.
fn is_name(text: &[u8]) -> bool {
    text.len() > 1 && !is_cell(text[0]) && count_cells(text) * 2 <= text.len()
}

/// The cells of each run of words that all hold one cell, or all three, or all nine.
fn runs(text: &[u8]) -> Vec<Vec<u8>> {
    let mut runs: Vec<Vec<u8>> = Vec::new();
    let mut last_group_size = None;
    for word in words(text) {
        let word = if word == b"-1" { b"." } else { word };
        let is_group = matches!(word.len(), 1 | 3 | SIDE) && is_all_cells(word);
        if !is_group {
            last_group_size = None;
            continue;
        }
        let cells = word.iter().filter_map(|&byte| cell(byte));
        match runs.last_mut() {
            Some(run) if last_group_size == Some(word.len()) => run.extend(cells),
            _ => runs.push(cells.collect()),
        }
        last_group_size = Some(word.len());
    }
    runs
}

fn longest_run(text: &[u8]) -> usize {
    runs(text).iter().map(Vec::len).max().unwrap_or(0)
}

fn grids_of_runs(text: &[u8]) -> Vec<Grid> {
    runs(text)
        .iter()
        .filter_map(|run| from_cells(run))
        .collect()
}

/// Grids whose cells are set apart. If a field is long enough for one, only fields are searched:
/// 80 cells with a digit in another field must not pass for 81.
fn spaced_grids(line: &[u8]) -> Vec<Grid> {
    let mut has_long_field = false;
    for delimiter in FIELD_DELIMITERS {
        let mut grids = Vec::new();
        for field in line.split(|&byte| byte == delimiter) {
            if field.len() > CELLS && field.len() < line.len() {
                has_long_field = true;
                grids.extend(grids_of_runs(field));
            }
        }
        if !grids.is_empty() {
            return grids;
        }
    }
    if has_long_field {
        Vec::new()
    } else {
        grids_of_runs(line)
    }
}

/// Blames the part of the line that comes nearest to a puzzle.
fn why_no_puzzle(line: &[u8]) -> String {
    if has_huge_number(line) {
        return TURNED_INTO_NUMBER.into();
    }
    let mut spaced_cells = longest_run(line);
    if spaced_cells == CELLS {
        // This run was not taken for a grid, so it crosses from one field into another.
        let fields = line.split(|byte| FIELD_DELIMITERS.contains(byte));
        spaced_cells = fields.map(longest_run).max().unwrap_or(0);
    }
    // Bytes beyond ASCII stay in their words here, so that a stray one can be named.
    let fullest_word = line
        .split(|&byte| is_separator(byte) && byte.is_ascii())
        .filter(|word| packed(word).is_none())
        .max_by_key(|word| count_cells(word));

    if let Some(word) = fullest_word
        && (has_length_of_a_grid(word)
            || count_cells(word) >= spaced_cells.max(MIN_CELLS_OF_A_REMNANT))
    {
        diagnose(word)
    } else if spaced_cells >= MIN_CELLS_OF_A_REMNANT {
        wrong_count(spaced_cells)
    } else if words(line).any(|word| packed(word).is_some()) {
        "a solution without its puzzle".into()
    } else {
        no_puzzle_in(line)
    }
}

fn has_length_of_a_grid(word: &[u8]) -> bool {
    matches!(word.len(), CELLS | CELLS_OF_16X16)
}

/// Whether a line that could be a title is rather a record, whole or damaged.
pub fn is_meant_as_record(line: &[u8]) -> bool {
    let has_only_cells = words(line).all(is_all_cells) && has_digit(line);
    words(line).any(is_long_word_of_cells)
        || has_huge_number(line)
        || longest_run(line) > HALF_GRID
        || (has_only_cells && !is_count(line) && !is_date(line))
}

fn is_long_word_of_cells(word: &[u8]) -> bool {
    has_length_of_a_grid(word) || (grid_weight(word) >= MIN_CELLS_OF_A_LONG_WORD && has_digit(word))
}

fn is_count(line: &[u8]) -> bool {
    line.len() <= MAX_DIGITS_OF_A_COUNT
        && line.iter().all(u8::is_ascii_digit)
        && !line.starts_with(b"0")
}

/// Like `2011-06-30`.
fn is_date(line: &[u8]) -> bool {
    let digits = line.iter().filter(|byte| byte.is_ascii_digit());
    line.len() == "YYYY-MM-DD".len()
        && digits.count() == "YYYYMMDD".len()
        && line.starts_with(b"20")
}
