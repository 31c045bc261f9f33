//! The lines of a text that is known to draw grids.
//!
//! [`grids_in`](super::grids_in) passes over whatever is no grid. A file of puzzles must not lose one
//! in that way, so here a line that is nearly a row is a damaged row, and says what is wrong with it.

use super::boxed::boxed_row;
use super::line::{Line, Row, walled_row};
use super::stack::Stack;
use crate::grid::AnyGrid;
use crate::grid::notation::{Notation, is_separator};

/// A row with more blanks than this above its side is too long even for a damaged one.
const MAX_EXTRA_BLANKS: usize = 3;

/// Fewer rows than these that have spaces for blanks could be typos.
const MIN_ROWS_WITH_GAPS: usize = 3;

/// What one line cannot show about the way that a text draws its rows.
#[derive(Clone, Copy, Default)]
pub struct RowStyle {
    /// `---|---|---` is then a row, and no rule.
    dashes_are_blanks: bool,
    /// `|   |   |   |` is then a row, and no rule.
    spaces_are_blanks: bool,
    /// `1 2 3 4 5 6 7 8 9` then numbers the columns, and is no row.
    has_labels: bool,
}

pub enum DrawnLine<'a> {
    Rule,
    /// The names of the columns.
    Heading,
    Prose,
    /// With any labels that could be cells, which [`grid_of_rows`] takes off.
    Row(Vec<u8>),
    /// So many cells and nothing else, but not those of a row.
    Cells(usize),
    /// A row with this in the place of a cell.
    Stray(&'a [u8]),
}

impl RowStyle {
    pub fn of(lines: &[&[u8]], notation: &Notation) -> Self {
        let count = |test: fn(&[u8], &Notation) -> bool| {
            let with_symbols = lines.iter().filter(|line| notation.has_symbol(line));
            with_symbols.filter(|line| test(line, notation)).count()
        };
        Self {
            dashes_are_blanks: count(has_dashes) > 0,
            spaces_are_blanks: count(has_gaps) >= MIN_ROWS_WITH_GAPS,
            // Those are the rows of one grid, less one that is damaged and one that is empty.
            has_labels: count(has_label) + 2 >= notation.side(),
        }
    }

    pub fn read<'a>(&self, line: &'a [u8], notation: &Notation) -> DrawnLine<'a> {
        let is_plain = !self.has_labels && !self.spaces_are_blanks;
        if is_plain && let Some(cells) = plain_row(line, notation) {
            return DrawnLine::Row(cells);
        }
        let signs = signs_of_row(line, notation);
        if self.is_heading(&signs, notation) {
            return DrawnLine::Heading;
        }
        if self.spaces_are_blanks
            && let Some(cells) = row_with_gaps(line, notation)
        {
            return DrawnLine::Row(cells);
        }
        if self.is_rule(line, &signs, notation) {
            return DrawnLine::Rule;
        }
        // On a large board a letter is a cell too, and must not make up for a missing one.
        let unlabelled = without_letter(line).filter(|_| self.has_labels);
        let by_signs = match unlabelled {
            Some(row) => read_signs(&signs_of_row(row, notation), notation),
            None => read_signs(&signs, notation),
        };
        let is_sure = matches!(by_signs, DrawnLine::Row(_)) || unlabelled.is_some();
        // An ampersand parts the cells of a matrix in LaTeX.
        if !is_sure && (self.has_labels || line.contains(&b'&')) {
            return only_row(line, notation).map_or(by_signs, DrawnLine::Row);
        }
        by_signs
    }

    /// `A B C ... I`, or `1 2 3 ... 9` where that cannot be a row.
    fn is_heading(&self, signs: &[&[u8]], notation: &Notation) -> bool {
        let are_letters = (b'a'..=b'z')
            .zip(signs)
            .all(|(it, sign)| sign.eq_ignore_ascii_case(&[it]));
        let count_from = |first: usize| {
            (first..)
                .zip(signs)
                .all(|(number, sign)| *sign == number.to_string().as_bytes())
        };
        match self.has_labels {
            _ if signs.len() != notation.side() => false,
            true => are_letters || count_from(0) || count_from(1),
            false => are_letters && cells_of(signs, notation).is_none(),
        }
    }

    /// Most of the signs that draw a rule can also be blanks, so a rule is what cannot be a row.
    fn is_rule(&self, line: &[u8], signs: &[&[u8]], notation: &Notation) -> bool {
        let draws = |sign: &&[u8]| matches!(sign, [b'-' | b'.' | b'*' | b'_' | b'~' | b'+']);
        if !signs.iter().all(draws) {
            return false;
        }
        let side = notation.side();
        let is_row_of_dashes =
            self.dashes_are_blanks && signs.len() == side && !line.contains(&b'+');
        let is_dashed = line.contains(&b'-') && !is_row_of_dashes;
        let is_long = signs.len() > side + MAX_EXTRA_BLANKS
            && signs.len() != notation.cells()
            && !line.contains(&b'.');
        signs.is_empty() || is_dashed || is_long
    }
}

/// The grid of these rows, without their labels. `None` unless they make one.
pub fn grid_of_rows(rows: &[&[u8]], notation: &Notation) -> Option<AnyGrid> {
    let side = notation.side();
    if rows.len() != side || rows.iter().any(|row| row.len() < side) {
        return None;
    }
    let rows: Vec<_> = rows
        .iter()
        .map(|cells| Row::of_cells(cells.to_vec(), 0..0))
        .collect();
    let found = Stack::new(notation).grid_of(&Vec::from_iter(&rows))?;
    Some(found.grid)
}

/// The cells of one row, without its spaces and walls. Each is a word or a single sign, which
/// [`Notation::lone_cell`] reads unless it is a typo.
pub fn signs_of_row<'a>(text: &'a [u8], notation: &Notation) -> Vec<&'a [u8]> {
    let has_exponent = memchr::memchr_iter(b'+', text)
        .any(|at| matches!(text[at.saturating_sub(1)..], [b'e' | b'E', b'+', b'0', ..]));
    let is_wall =
        |sign: u8| sign == b'!' || (sign == b'+' && !has_exponent && !notation.is_cell(sign));
    let words = text.split(|&sign| is_separator(sign) || is_wall(sign));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    // Where each word is one cell, `-1` and `12` must not be taken for two.
    let is_cell =
        |word: &&[u8]| notation.is_lone_cell(word) || (notation.is_large() && word.len() <= 2);
    if words.len() > notation.side() / 2 && words.iter().all(is_cell) && notation.has_symbol(text) {
        return words;
    }
    words.iter().flat_map(|word| word.chunks(1)).collect()
}

fn cells_of(signs: &[&[u8]], notation: &Notation) -> Option<Vec<u8>> {
    signs.iter().map(|sign| notation.lone_cell(sign)).collect()
}

fn read_signs<'a>(signs: &[&'a [u8]], notation: &Notation) -> DrawnLine<'a> {
    let cells: Vec<_> = signs
        .iter()
        .filter_map(|sign| notation.lone_cell(sign))
        .collect();
    let strays = signs.len() - cells.len();
    let is_nearly_a_row =
        strays <= notation.max_strays() && cells.len() + notation.max_strays() >= notation.side();
    match signs.iter().find(|sign| !notation.is_lone_cell(sign)) {
        None if cells.len() == notation.side() => DrawnLine::Row(cells),
        None => DrawnLine::Cells(cells.len()),
        Some(stray) if is_nearly_a_row => DrawnLine::Stray(stray),
        Some(_) => DrawnLine::Prose,
    }
}

/// The usual row, with no need to take it apart: a sign for each cell, and perhaps walls.
fn plain_row(line: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    // Two signs may be one cell in `12` and in `-1`.
    if notation.is_large() || line.contains(&b'-') {
        return None;
    }
    let mut cells = Vec::with_capacity(notation.side());
    for &sign in line.iter().filter(|&&sign| !is_separator(sign)) {
        cells.push(notation.cell(sign)?);
    }
    (cells.len() == notation.side()).then_some(cells)
}

/// A row after a word is a title such as `Seed 123456789`, unless that word is `Row` or like `r1`.
fn only_row(line: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let [row] = <[Row; 1]>::try_from(Line::read(line, 0..line.len(), notation).rows).ok()?;
    (!row.follows_prose || names_row(line)).then_some(row.cells)
}

fn names_row(line: &[u8]) -> bool {
    let mut words = line
        .split(|&sign| is_separator(sign))
        .filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default();
    first.eq_ignore_ascii_case(b"row") || matches!(first, [b'r' | b'R', b'0'..=b'9', ..])
}

fn row_with_gaps(line: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let walled = walled_row(line, 0..line.len(), notation).map(|row| row.cells);
    walled.or_else(|| boxed_row(line, notation))
}

/// The rest of `A53..7....`, or of `A | 5 3 . . 7 . . . . | A`. Some skip the I, so Z may be needed.
fn without_letter(line: &[u8]) -> Option<&[u8]> {
    let start = line.iter().position(|&sign| !is_separator(sign))?;
    let (letter, rest) = line[start..].split_first()?;
    if !letter.is_ascii_alphabetic() || letter.eq_ignore_ascii_case(&b'x') || names_row(line) {
        return None;
    }
    // A last letter that touches the cells, or that is one of only so many words, is a cell itself.
    let end = rest.iter().rposition(|&sign| !is_separator(sign))?;
    let has_second = rest[end] == *letter && end > 0 && is_separator(rest[end - 1]);
    Some(if has_second { &rest[..end] } else { rest })
}

fn has_dashes(line: &[u8], notation: &Notation) -> bool {
    let signs = signs_of_row(line, notation);
    signs.len() >= notation.side()
        && signs.contains(&&b"-"[..])
        && cells_of(&signs, notation).is_some()
}

fn has_gaps(line: &[u8], notation: &Notation) -> bool {
    signs_of_row(line, notation).len() < notation.side() && row_with_gaps(line, notation).is_some()
}

fn has_label(line: &[u8], notation: &Notation) -> bool {
    if plain_row(line, notation).is_some() {
        return false;
    }
    let side = notation.side();
    let is_row = |row: &[u8]| {
        matches!(
            read_signs(&signs_of_row(row, notation), notation),
            DrawnLine::Row(_)
        )
    };
    let has_letter = without_letter(line).is_some_and(|row| {
        is_row(row) || (!notation.is_large() && row_with_gaps(line, notation).is_some())
    });
    has_letter
        || only_row(line, notation).is_some_and(|cells| cells.len() > side || names_row(line))
}
