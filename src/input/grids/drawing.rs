//! The lines of a file of nine-line grids: rows of cells, rules, and text.

use super::LINES_TO_JUDGE;
use crate::input::cells::{
    CELLS, SIDE, cell, count_cells, is_cell, is_grid_like, is_lone_cell, is_separator, lone_cell,
};
use crate::input::csv_fields::fields;
use crate::input::diagnosis::quoted;
use crate::input::one_line::is_meant_as_record;
use crate::input::sample::Sample;
use crate::input::text::{has_digit, is_blank, is_comment, trimmed, without_bom};

const SPREADSHEET_DELIMITERS: [u8; 3] = *b",;\t";

/// All the rows of one grid, less one that may be damaged.
const MIN_LABELLED_ROWS: usize = SIDE - 1;

/// Fewer cells than this are a scrap, and not a short row.
const MIN_CELLS_OF_A_ROW: usize = 5;

/// A line with more signs that are no cells is a title, and not a row with typos.
const MAX_STRAYS: usize = 2;

/// More blanks than this are too many for a row, even a damaged one.
const MAX_BLANKS_OF_A_ROW: usize = 12;

/// With a whole band of cells, a line may be a puzzle of its own.
const MIN_CELLS_OF_A_PUZZLE: usize = 3 * SIDE;

/// How a file draws its grids.
#[derive(Clone, Copy)]
pub struct Drawing {
    /// For a spreadsheet, where an empty field is a blank cell.
    delimiter: Option<u8>,
    /// `---|---|---` is then a row, not a rule.
    dashes_are_blanks: bool,
    /// Rows start with their name, so `1 2 3 4 5 6 7 8 9` names the columns.
    has_labels: bool,
}

pub enum Line {
    Blank,
    Comment,
    Rule,
    Title,
    /// A few cells and nothing else: a grid's number, or what is left of a row.
    Scrap {
        cells: usize,
    },
    /// A spreadsheet row with nothing in it, inside a grid or between two.
    EmptyRow,
    /// Its cells, or its damage in words that follow "row 3".
    Row(Result<Vec<u8>, String>),
    /// A whole puzzle on one line.
    Puzzle,
}

impl Line {
    fn row_of_wrong_length(cells: usize) -> Self {
        Self::Row(Err(format!("has {cells} cells, expected 9")))
    }

    fn row_with_stray(stray: &[u8]) -> Self {
        Self::Row(Err(format!(
            "has {}, not a digit or a blank",
            quoted(stray)
        )))
    }
}

impl Drawing {
    pub fn of(sample: Sample<'_>) -> Self {
        let lines: Vec<_> = sample
            .lines()
            .take(LINES_TO_JUDGE)
            .filter(|line| !is_comment(trimmed(line)))
            .collect();
        let delimiter = SPREADSHEET_DELIMITERS
            .into_iter()
            .find(|&delimiter| lines.iter().any(|line| is_row_with_gaps(line, delimiter)));
        let labelled_rows = lines.iter().filter_map(|line| without_label(trimmed(line)));
        Self {
            delimiter,
            dashes_are_blanks: lines.iter().any(|line| is_row_with_dashes(line)),
            has_labels: labelled_rows.count() >= MIN_LABELLED_ROWS,
        }
    }

    pub fn is_spreadsheet(self) -> bool {
        self.delimiter.is_some()
    }

    pub fn read(self, line: &[u8]) -> Line {
        let text = trimmed(line);
        if is_comment(text) {
            return Line::Comment;
        }
        if let Some(delimiter) = self.delimiter
            && line.contains(&delimiter)
        {
            return read_spreadsheet_row(without_bom(line), delimiter);
        }
        if is_blank(text) {
            return Line::Blank;
        }
        if self.has_labels {
            if let Some(row) = without_label(text) {
                return self.read_signs(row);
            }
            if signs_of(text) == b"123456789" {
                return Line::Title;
            }
        }
        self.read_signs(text)
    }

    fn read_signs(self, text: &[u8]) -> Line {
        let signs = signs_of(text);
        if self.is_rule(text, &signs) {
            return Line::Rule;
        }
        let names_columns = signs.eq_ignore_ascii_case(b"abcdefghi");
        if names_columns {
            return Line::Title;
        }
        let cells: Vec<_> = signs.iter().filter_map(|&sign| cell(sign)).collect();
        if cells.len() >= MIN_CELLS_OF_A_PUZZLE && is_meant_as_record(text) {
            return Line::Puzzle;
        }
        let strays = signs.len() - cells.len();
        let is_nearly_a_row = strays <= MAX_STRAYS && cells.len() >= SIDE - MAX_STRAYS;
        match signs.iter().find(|&&sign| !is_cell(sign)) {
            None if cells.len() == SIDE => Line::Row(Ok(cells)),
            None if cells.len() < MIN_CELLS_OF_A_ROW => Line::Scrap { cells: cells.len() },
            None => Line::row_of_wrong_length(cells.len()),
            Some(&stray) if is_nearly_a_row => Line::row_with_stray(&[stray]),
            Some(_) => Line::Title,
        }
    }

    /// Most of the signs that draw a rule can also be blanks, so a rule is what cannot be a row.
    fn is_rule(self, text: &[u8], signs: &[u8]) -> bool {
        if !signs.iter().all(|sign| b"-.*_~".contains(sign)) {
            return false;
        }
        let is_row_of_dashes =
            self.dashes_are_blanks && count_cells(signs) == SIDE && !text.contains(&b'+');
        let is_dashed_rule = signs.contains(&b'-') && !is_row_of_dashes;
        let is_long_rule =
            signs.len() > MAX_BLANKS_OF_A_ROW && signs.len() != CELLS && !signs.contains(&b'.');
        signs.is_empty() || is_dashed_rule || is_long_rule
    }
}

/// The line without spaces and walls. In a row of nine cells that stand apart, a cell like `-1`
/// becomes one sign.
fn signs_of(text: &[u8]) -> Vec<u8> {
    let words: Vec<_> = text
        .split(|&byte| is_separator(byte) || b"+!".contains(&byte))
        .filter(|word| !word.is_empty())
        .collect();
    if words.len() == SIDE && has_digit(text) && words.iter().all(|word| is_lone_cell(word)) {
        let digits = words.iter().filter_map(|word| lone_cell(word));
        return digits.map(|digit| b'0' + digit).collect();
    }
    words.concat()
}

/// Only a spreadsheet leaves a field empty for a blank.
fn is_row_with_gaps(line: &[u8], delimiter: u8) -> bool {
    let row: Vec<_> = fields(line, delimiter).collect();
    row.len() >= SIDE
        && has_digit(line)
        && row[..SIDE].iter().any(|field| field.is_empty())
        && row.iter().all(|field| is_lone_cell(field))
}

fn is_row_with_dashes(line: &[u8]) -> bool {
    has_digit(line)
        && line.contains(&b'-')
        && count_cells(line) == SIDE
        && !line.iter().any(u8::is_ascii_alphabetic)
}

/// The rest of a row that starts like `A |`, `1:` or `r1 `.
fn without_label(line: &[u8]) -> Option<&[u8]> {
    let rest = match line {
        [b'r' | b'R', b'1'..=b'9', rest @ ..] => rest,
        [b'A'..=b'J' | b'a'..=b'j', rest @ ..] => rest,
        // With only a space after it, a digit is a cell.
        [b'1'..=b'9', rest @ ..] if starts_with_wall(rest.trim_ascii_start()) => rest,
        _ => return None,
    };
    let is_set_apart = rest.first().is_some_and(|&byte| is_separator(byte));
    if is_set_apart && count_cells(rest) == SIDE {
        Some(rest)
    } else {
        None
    }
}

/// A byte beyond ASCII is taken for the start of a box-drawing character.
fn starts_with_wall(text: &[u8]) -> bool {
    text.first()
        .is_some_and(|byte| b"|:)".contains(byte) || !byte.is_ascii())
}

/// A row may be wider than nine fields, as the grid need not start in the first column.
fn read_spreadsheet_row(line: &[u8], delimiter: u8) -> Line {
    let row: Vec<_> = fields(line, delimiter).collect();
    let filled = row.iter().filter(|field| !field.is_empty()).count();
    let strays: Vec<_> = row.iter().filter(|field| !is_lone_cell(field)).collect();
    let is_wide_enough = row.len() >= SIDE;
    match strays[..] {
        [] if filled == 0 && is_wide_enough => Line::EmptyRow,
        [] if filled == 0 => Line::Blank,
        [] if is_wide_enough => {
            let cells = row.iter().filter_map(|field| lone_cell(field));
            Line::Row(Ok(cells.collect()))
        }
        [] => Line::row_of_wrong_length(row.len()),
        _ if strays.iter().any(|field| is_grid_like(field)) => Line::Puzzle,
        [stray] if filled > 1 && stray.len() <= MAX_STRAYS => Line::row_with_stray(stray),
        _ => Line::Title,
    }
}
