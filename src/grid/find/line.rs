//! The whole grids and the rows that one line has.

use super::boxed::boxed_row;
use super::found::FoundGrid;
use super::runs::{Run, Runs, split};
use super::words::{Stars, words};
use crate::grid::AnyGrid;
use crate::grid::notation::Notation;
use std::ops::Range;

/// A row's number may stand on both of its sides.
pub const MAX_LABELS: usize = 2;

/// What parts the cells of a spreadsheet's row, or of a matrix in LaTeX.
const DELIMITERS: [u8; 4] = *b",;\t&";

pub struct Line {
    pub kind: LineKind,
    pub grids: Vec<FoundGrid>,
    /// Several are of grids side by side, or of one that has fewer lines than rows.
    pub rows: Vec<Row>,
    pub runs: Vec<Run>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Blank,
    /// It may stand between the rows of a grid: `---+---+---`, `\hline` or `],`.
    Rule,
    Rows,
    /// Prose, or whole grids.
    Other,
}

#[derive(Clone)]
pub struct Row {
    /// With any labels that could be cells. Only the other rows can show which those are.
    pub cells: Vec<u8>,
    pub bytes: Range<usize>,
    /// The cells in each of its words.
    pub width: usize,
    /// Whether words come before it, as in `Row 1:`.
    pub follows_prose: bool,
    /// Its signs that are `-`.
    pub dashes: usize,
}

impl Row {
    pub(super) fn of_cells(cells: Vec<u8>, bytes: Range<usize>) -> Self {
        Self {
            cells,
            bytes,
            width: 1,
            follows_prose: false,
            dashes: 0,
        }
    }
}

impl Line {
    pub fn read(text: &[u8], bytes: Range<usize>, notation: &Notation) -> Self {
        let with = |stars| Self::read_words(text, bytes.clone(), stars, notation);
        let mut line = with(Stars::AreBlanks);
        if text[bytes.clone()].contains(&b'*') {
            let emphasised = with(Stars::AreEmphasis);
            if emphasised.cells_found(notation) > line.cells_found(notation) {
                line = emphasised;
            }
        }
        // Words cannot show an empty cell. Between walls, they could even take a label for it.
        let mut with_gaps = walled_row(text, bytes.clone(), notation);
        if line.cells_found(notation) == 0 {
            with_gaps = with_gaps.or_else(|| delimited_row(text, bytes.clone(), notation));
            with_gaps = with_gaps.or_else(|| {
                // An empty one may only make room between two rows.
                let cells = boxed_row(&text[bytes.clone()], notation)?;
                let has_digit = cells.iter().any(|&cell| cell > 0);
                has_digit.then(|| Row::of_cells(cells, bytes.clone()))
            });
        }
        if let Some(row) = with_gaps {
            line.rows = vec![row];
            line.kind = LineKind::Rows;
        }
        line
    }

    fn read_words(text: &[u8], bytes: Range<usize>, stars: Stars, notation: &Notation) -> Self {
        let words = words(text, bytes.clone(), stars, notation);
        let Runs {
            runs,
            mut grids,
            first_prose,
        } = Runs::of(text, &words, notation);
        let mut rows = Vec::new();
        for run in &runs {
            let follows_prose = first_prose
                .as_ref()
                .is_some_and(|it| it.end <= run.words[0].start);
            if run.cells.len().is_multiple_of(notation.cells()) {
                grids.extend(grids_of(run, notation));
            } else {
                rows.extend(rows_of(text, run, follows_prose, notation.side()));
            }
        }
        grids.sort_by_key(|found| found.bytes.start);
        let line = &text[bytes];
        let kind = if line.trim_ascii().is_empty() {
            LineKind::Blank
        } else if !grids.is_empty() {
            LineKind::Other
        } else if !rows.is_empty() && !is_rule(line) {
            LineKind::Rows
        } else if is_rule(line) || words.iter().all(|it| has_no_symbol(&text[it.clone()])) {
            LineKind::Rule
        } else {
            LineKind::Other
        };
        Self {
            kind,
            grids,
            rows,
            runs,
        }
    }

    fn cells_found(&self, notation: &Notation) -> usize {
        self.grids.len() * notation.cells() + self.rows.len() * notation.side()
    }
}

fn has_no_symbol(text: &[u8]) -> bool {
    !text.iter().any(u8::is_ascii_alphanumeric)
}

/// `---+---+---` or `x---x---x`. Without such joints, dashes may be a row of blanks.
fn is_rule(line: &[u8]) -> bool {
    let is_joint = |sign: &u8| b"+.xXoO".contains(sign);
    line.windows(2).any(|signs| signs == b"--")
        && line.iter().any(is_joint)
        && (line.iter()).all(|sign| is_joint(sign) || !sign.is_ascii_alphanumeric())
}

fn grids_of(run: &Run, notation: &Notation) -> impl Iterator<Item = FoundGrid> {
    let starts = (0..run.cells.len()).step_by(notation.cells());
    starts.filter_map(|start| {
        let cells = start..start + notation.cells();
        let grid = AnyGrid::from_digits(notation.shape(), &run.cells[cells.clone()])?;
        Some(FoundGrid::new(grid, run.bytes(cells)))
    })
}

/// The rows that a run divides into, if it does.
fn rows_of(text: &[u8], run: &Run, follows_prose: bool, side: usize) -> Vec<Row> {
    let count = run.cells.len();
    let most_labels = if run.width == 1 { MAX_LABELS } else { 0 };
    let even = (side..=side + most_labels).find(|&length| count.is_multiple_of(length));
    let (first, length) = match even {
        Some(length) => (0, length),
        // Grids side by side share one label.
        None if run.width == 1 && count == 2 * side + 1 => (1, side),
        None => return Vec::new(),
    };
    let row = |start: usize| {
        let bytes = run.bytes(start..start + length);
        Row {
            cells: run.cells[start..start + length].into(),
            dashes: text[bytes.clone()]
                .iter()
                .filter(|&&sign| sign == b'-')
                .count(),
            bytes,
            width: run.width,
            follows_prose,
        }
    };
    (first..count).step_by(length).map(row).collect()
}

/// `| 4 |   | 3 |`, as Markdown and boxes of line-drawing characters have it.
pub(super) fn walled_row(text: &[u8], line: Range<usize>, notation: &Notation) -> Option<Row> {
    let is_wall = |byte: u8| byte == b'|' || !byte.is_ascii();
    let mut fields: Vec<_> = split(text, line.clone(), is_wall).collect();
    let is_space = |field: &Range<usize>| text[field.clone()].trim_ascii().is_empty();
    fields.pop_if(|last| is_space(last));
    if fields.first().is_some_and(is_space) {
        fields.remove(0);
    }
    // Nothing lies within a double wall, unless there is one wall for each cell: `|4||3||`.
    if fields.len() != notation.side() || !text[line].is_ascii() {
        fields.retain(|field| !field.is_empty());
    }
    let mut row = row_of_fields(text, &fields, notation)?;
    remove_spacers(&mut row.cells, notation);
    (row.cells.len() <= notation.side() + MAX_LABELS).then_some(row)
}

/// A table may have an empty column between its boxes.
fn remove_spacers(cells: &mut Vec<u8>, notation: &Notation) {
    let period = notation.shape().box_columns() + 1;
    let stacks = notation.side() / (period - 1);
    let has_spacers = cells.len() + 1 == stacks * period
        && cells
            .iter()
            .skip(period - 1)
            .step_by(period)
            .all(|&it| it == 0)
        && (stacks > 2 || cells.iter().filter(|&&it| it == 0).count() == 1)
        && (cells[0] == 0 || cells.last() != cells.first());
    if has_spacers {
        *cells = cells
            .chunks(period)
            .flat_map(|it| &it[..period - 1])
            .copied()
            .collect();
    }
}

/// `4,,3,5,,,,,1`.
fn delimited_row(text: &[u8], line: Range<usize>, notation: &Notation) -> Option<Row> {
    DELIMITERS.into_iter().find_map(|delimiter| {
        let fields: Vec<_> = split(text, line.clone(), |byte| byte == delimiter).collect();
        row_of_fields(text, &fields, notation)
            .filter(|row| row.cells.len() <= notation.side() + MAX_LABELS)
    })
}

/// `None` unless each field has one cell or none, and one has none. A word may label the row on
/// either side.
fn row_of_fields(text: &[u8], fields: &[Range<usize>], notation: &Notation) -> Option<Row> {
    if fields.len() < notation.side() {
        return None;
    }
    let bytes = fields[0].start..fields[fields.len() - 1].end;
    let mut has_gap = false;
    let mut cells = Vec::with_capacity(fields.len());
    for (place, field) in fields.iter().enumerate() {
        let cell = match &words(text, field.clone(), Stars::AreEmphasis, notation)[..] {
            [] => {
                has_gap = true;
                Some(0)
            }
            [word] => notation.lone_cell(&text[word.clone()]),
            _ => None,
        };
        match cell {
            Some(cell) => cells.push(cell),
            None if place == 0 || place + 1 == fields.len() => {}
            None => return None,
        }
    }
    (has_gap && cells.len() >= notation.side()).then(|| Row::of_cells(cells, bytes))
}
