//! The lines of a file of drawn grids: rows of cells, rules, and text.

use super::LINES_TO_JUDGE;
use super::candidates::{self, Sets};
use super::labels::Labels;
use crate::input::csv_fields::fields;
use crate::input::diagnosis::{a_cell, quoted};
use crate::input::notation::Notation;
use crate::input::sample::Sample;
use crate::input::text::{is_blank, is_comment, is_separator, trimmed, without_bom};
use crate::input::titles::is_meant_as_record;

const SPREADSHEET_DELIMITERS: [u8; 3] = *b",;\t";

/// A row with more blanks than this above its side is too long even for a damaged one.
const MAX_EXTRA_BLANKS: usize = 3;

/// With this many rows' worth of cells, a line may be a puzzle of its own.
const MIN_ROWS_OF_A_PUZZLE: usize = 3;

/// How a file draws its grids.
#[derive(Clone, Copy)]
pub struct Drawing {
    pub notation: Notation,
    /// For a spreadsheet, where an empty field is a blank cell.
    delimiter: Option<u8>,
    /// `---|---|---` is then a row, not a rule.
    dashes_are_blanks: bool,
    labels: Labels,
    has_candidates: bool,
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
    Row(Result<Cells, String>),
    /// A whole puzzle on one line.
    Puzzle,
}

pub enum Cells {
    Digits(Vec<u8>),
    Candidates(Sets),
}

impl Drawing {
    pub fn of(sample: Sample<'_>, notation: &Notation) -> Self {
        let lines: Vec<_> = sample
            .lines()
            .take(LINES_TO_JUDGE)
            .map(without_bom)
            .filter(|line| !is_comment(trimmed(line)))
            .collect();
        let labels = Labels::of(&lines, notation);
        let rows: Vec<_> = lines
            .iter()
            .filter(|line| labels == Labels::None || !labels.is_heading(line, notation))
            .map(|line| labels.strip(line, notation).unwrap_or(line))
            .collect();
        let has_gaps = |&delimiter: &u8| {
            rows.iter()
                .any(|row| is_row_with_gaps(row, delimiter, notation))
        };
        Self {
            notation: *notation,
            delimiter: SPREADSHEET_DELIMITERS.into_iter().find(has_gaps),
            dashes_are_blanks: rows.iter().any(|row| is_row_with_dashes(row, notation)),
            labels,
            has_candidates: candidates::are_in(&rows, notation),
        }
    }

    pub fn description(&self) -> &'static str {
        if self.has_candidates {
            "grids of candidates"
        } else if self.delimiter.is_some() {
            "spreadsheet grids"
        } else if self.notation.side() == 9 {
            "nine-line grids"
        } else {
            "grids with a line for each row"
        }
    }

    pub fn read(&self, line: &[u8]) -> Line {
        let line = without_bom(line);
        if is_comment(line.trim_ascii()) {
            return Line::Comment;
        }
        if let Some(row) = self.labels.strip(line, &self.notation) {
            return self.read_unlabelled(row);
        }
        if self.labels.is_heading(line, &self.notation) {
            return Line::Title;
        }
        match self.read_unlabelled(line) {
            // The label must not make up for a missing cell.
            Line::Row(Ok(Cells::Digits(cells))) if self.labels.start(line, &self.notation) => {
                self.row_of_wrong_length(cells.len() - 1)
            }
            line => line,
        }
    }

    /// Whether a line of a grid's text is a title, a number or a comment.
    pub fn is_remark(&self, line: &[u8]) -> bool {
        matches!(
            self.read(line),
            Line::Title | Line::Comment | Line::Scrap { .. }
        ) && !self.labels.is_heading(line, &self.notation)
    }

    fn read_unlabelled(&self, row: &[u8]) -> Line {
        if let Some(delimiter) = self.delimiter
            && row.contains(&delimiter)
        {
            return self.read_spreadsheet_row(row, delimiter);
        }
        let text = row.trim_ascii();
        if is_blank(text) {
            return Line::Blank;
        }
        if self.has_candidates
            && let Some(line) = self.read_candidates(text)
        {
            return line;
        }
        self.read_signs(text)
    }

    /// `None` unless most of a row's cells are lists of digits. A row with blanks has no lists.
    fn read_candidates(&self, text: &[u8]) -> Option<Line> {
        if candidates::names_columns(text) {
            return Some(Line::Title);
        }
        let mut cells: Vec<_> = candidates::cells_of(text).collect();
        let is_label = |word: &[u8]| matches!(word, [b'r' | b'R', _] | [b'A'..=b'J' | b'a'..=b'j']);
        if cells.len() > 9 && is_label(cells[0]) {
            cells.remove(0);
        }
        let sets: Sets = cells
            .iter()
            .filter_map(|cell| candidates::set_of(cell))
            .collect();
        if sets.len() <= 9 / 2 || cells.iter().all(|cell| cell.len() == 1) {
            return None;
        }
        Some(
            match cells.iter().find(|cell| candidates::set_of(cell).is_none()) {
                Some(stray) => Line::Row(Err(format!(
                    "has {}, not a list of candidates",
                    quoted(stray)
                ))),
                None if sets.len() == 9 => Line::Row(Ok(Cells::Candidates(sets))),
                None => self.row_of_wrong_length(sets.len()),
            },
        )
    }

    /// The usual row, with no need to take it apart: a sign for each cell, and perhaps walls.
    fn plain_row(&self, text: &[u8]) -> Option<Vec<u8>> {
        let notation = &self.notation;
        // Two signs may be one cell in `12` and in `-1`.
        if notation.is_large() || text.contains(&b'-') {
            return None;
        }
        let mut cells = Vec::with_capacity(notation.side());
        for &sign in text.iter().filter(|&&sign| !is_separator(sign)) {
            cells.push(notation.cell(sign)?);
        }
        (cells.len() == notation.side()).then_some(cells)
    }

    fn read_signs(&self, text: &[u8]) -> Line {
        if let Some(cells) = self.plain_row(text) {
            return Line::Row(Ok(Cells::Digits(cells)));
        }
        let notation = &self.notation;
        let (side, max_strays) = (notation.side(), notation.max_strays());
        let signs = notation.cells_of_row(text);
        if self.is_rule(text, &signs) {
            return Line::Rule;
        }
        let cells: Vec<_> = signs
            .iter()
            .filter_map(|sign| notation.lone_cell(sign))
            .collect();
        if cells.len() >= MIN_ROWS_OF_A_PUZZLE * side && is_meant_as_record(text, notation) {
            return Line::Puzzle;
        }
        let strays = signs.len() - cells.len();
        let is_nearly_a_row = strays <= max_strays && cells.len() >= side - max_strays;
        match signs.iter().find(|sign| !notation.is_lone_cell(sign)) {
            None if cells.len() == side => Line::Row(Ok(Cells::Digits(cells))),
            None if cells.len() <= side / 2 => Line::Scrap { cells: cells.len() },
            None => self.row_of_wrong_length(cells.len()),
            Some(stray) if is_nearly_a_row => self.row_with_stray(stray),
            Some(_) => Line::Title,
        }
    }

    /// Most of the signs that draw a rule can also be blanks, so a rule is what cannot be a row.
    fn is_rule(&self, text: &[u8], signs: &[&[u8]]) -> bool {
        if !signs
            .iter()
            .all(|sign| matches!(sign, [b'-' | b'.' | b'*' | b'_' | b'~']))
        {
            return false;
        }
        let side = self.notation.side();
        let is_row_of_dashes = self.dashes_are_blanks
            && self.notation.count_cells(text) == side
            && !text.contains(&b'+');
        let is_dashed_rule = text.contains(&b'-') && !is_row_of_dashes;
        let is_long_rule = signs.len() > side + MAX_EXTRA_BLANKS
            && signs.len() != self.notation.cells()
            && !text.contains(&b'.');
        signs.is_empty() || is_dashed_rule || is_long_rule
    }

    /// A row may have more fields than cells, as the grid need not start in the first column.
    fn read_spreadsheet_row(&self, line: &[u8], delimiter: u8) -> Line {
        let notation = &self.notation;
        let row: Vec<_> = fields(line, delimiter).collect();
        let filled = row.iter().filter(|field| !field.is_empty()).count();
        let strays: Vec<_> = row
            .iter()
            .filter(|field| !notation.is_lone_cell(field))
            .collect();
        let is_wide_enough = row.len() >= notation.side();
        match strays[..] {
            [] if filled == 0 && is_wide_enough => Line::EmptyRow,
            [] if filled == 0 => Line::Blank,
            [] if is_wide_enough => {
                let cells = row.iter().filter_map(|field| notation.lone_cell(field));
                Line::Row(Ok(Cells::Digits(cells.collect())))
            }
            [] => self.row_of_wrong_length(row.len()),
            _ if strays.iter().any(|field| notation.is_grid_like(field)) => Line::Puzzle,
            [stray] if filled > 1 && stray.len() <= 2 => self.row_with_stray(stray),
            _ => Line::Title,
        }
    }

    fn row_of_wrong_length(&self, cells: usize) -> Line {
        let side = self.notation.side();
        Line::Row(Err(format!("has {cells} cells, expected {side}")))
    }

    fn row_with_stray(&self, stray: &[u8]) -> Line {
        Line::Row(Err(format!(
            "has {}, not {}",
            quoted(stray),
            a_cell(&self.notation)
        )))
    }
}

/// Only a spreadsheet leaves a field empty for a blank.
fn is_row_with_gaps(line: &[u8], delimiter: u8, notation: &Notation) -> bool {
    if !line.contains(&delimiter) {
        return false;
    }
    let row: Vec<_> = fields(line, delimiter).collect();
    row.len() >= notation.side()
        && notation.has_symbol(line)
        && row[..notation.side()].iter().any(|field| field.is_empty())
        && row.iter().all(|field| notation.is_lone_cell(field))
}

fn is_row_with_dashes(line: &[u8], notation: &Notation) -> bool {
    if !line.contains(&b'-') || !notation.has_symbol(line) {
        return false;
    }
    let cells = notation.cells_of_row(line);
    cells.len() == notation.side()
        && cells.contains(&&b"-"[..])
        && cells.iter().all(|cell| notation.is_lone_cell(cell))
}
