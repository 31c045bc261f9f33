//! Grids with a line for each row: what each line is, and the grid that the rows make.

use super::candidates::{self, CandidateRow};
use super::diagnosis::{a_cell, quoted};
use super::sheet::{Sheet, cells_of_sheet};
use super::titles::is_meant_as_record;
use crate::grid::find::drawn::{DrawnLine, RowStyle, grid_of_rows};
use crate::grid::notation::{Alphabet, Notation};
use crate::grid::{AnyGrid, Shape};
use crate::input::cause::Cause;
use crate::input::text::{all_lines, is_blank, is_comment, trimmed, without_bom, words};

/// The lines from which the way that a text draws its grids is told.
pub const LINES_TO_JUDGE: usize = 200;

/// With this many rows' worth of cells, a line may be a puzzle of its own.
const MIN_ROWS_OF_A_PUZZLE: usize = 3;

/// NumPy takes 25 bytes for a cell, which is the most of any style.
const MAX_BYTES_FOR_A_CELL: usize = 32;

/// How a text draws its grids.
#[derive(Clone, Copy)]
pub struct Drawing {
    pub notation: Notation,
    style: RowStyle,
    sheet: Option<Sheet>,
    has_candidates: bool,
}

/// What a line is to the grids around it.
pub enum LineRole {
    Blank,
    Comment,
    Rule,
    /// The names of the columns.
    Heading,
    Title,
    /// A few cells and nothing else: a grid's number, or what is left of a row.
    Scrap(usize),
    /// It has no cells if it is a spreadsheet's empty row, which may as well part two grids.
    Digits(Vec<u8>),
    Candidates(CandidateRow),
    /// So many cells, which are too many or too few for a row.
    WrongLength(usize),
    /// What else is wrong with a row, in words that follow "row 3".
    Damaged(String),
    /// A whole puzzle on one line.
    Puzzle,
}

impl LineRole {
    /// Whether it is a row, whole or damaged.
    pub fn is_row(&self) -> bool {
        matches!(
            self,
            Self::Digits(_) | Self::Candidates(_) | Self::WrongLength(_) | Self::Damaged(_)
        )
    }
}

impl Drawing {
    pub fn of<'a>(lines: impl Iterator<Item = &'a [u8]>, notation: &Notation) -> Self {
        let lines = lines.take(LINES_TO_JUDGE).map(without_bom);
        let lines: Vec<_> = lines.filter(|line| may_be_row(line, notation)).collect();
        Self {
            notation: *notation,
            style: RowStyle::of(&lines, notation),
            sheet: Sheet::of(&lines, notation),
            has_candidates: notation.is_nine() && candidates::are_in(&lines),
        }
    }

    pub fn description(&self) -> &'static str {
        if self.has_candidates {
            "grids of candidates"
        } else if self.sheet.is_some() {
            "spreadsheet grids"
        } else if self.notation.side() == 9 {
            "nine-line grids"
        } else {
            "grids with a line for each row"
        }
    }

    pub fn read(&self, line: &[u8]) -> LineRole {
        let (line, notation) = (without_bom(line), &self.notation);
        if is_comment(line.trim_ascii()) {
            return LineRole::Comment;
        }
        let sheet = self.sheet.filter(|sheet| line.contains(&sheet.delimiter));
        let drawn = match sheet {
            Some(sheet) => sheet.read(line, notation),
            None if is_blank(line) => return LineRole::Blank,
            None if self.has_candidates && candidates::names_columns(line) => DrawnLine::Heading,
            None => match self
                .has_candidates
                .then(|| candidates::read_row(line))
                .flatten()
            {
                Some(row) => return row.map_or_else(LineRole::Damaged, LineRole::Candidates),
                None => self.style.read(line, notation),
            },
        };
        let side = notation.side();
        let is_puzzle = |cells: usize| {
            cells >= MIN_ROWS_OF_A_PUZZLE * side && is_meant_as_record(line, notation)
        };
        if let DrawnLine::Cells(_) | DrawnLine::Stray(_) | DrawnLine::Prose = drawn
            && let Some(cells) = larger_row(line, side)
        {
            return LineRole::WrongLength(cells);
        }
        match drawn {
            DrawnLine::Row(cells) => LineRole::Digits(cells),
            DrawnLine::Rule => LineRole::Rule,
            DrawnLine::Heading => LineRole::Heading,
            DrawnLine::Cells(0) => LineRole::Blank,
            DrawnLine::Cells(cells) if is_puzzle(cells) => LineRole::Puzzle,
            DrawnLine::Cells(cells) if cells <= side / 2 && sheet.is_none() => {
                LineRole::Scrap(cells)
            }
            DrawnLine::Cells(cells) => LineRole::WrongLength(cells),
            _ if is_puzzle(notation.count_cells(line)) => LineRole::Puzzle,
            DrawnLine::Stray(stray) => {
                LineRole::Damaged(format!("has {}, not {}", quoted(stray), a_cell(notation)))
            }
            DrawnLine::Prose => LineRole::Title,
        }
    }

    /// The grid that the rows of a text make.
    pub fn grid_in(&self, text: &[u8]) -> Result<AnyGrid, Cause> {
        let side = self.notation.side();
        let mut rows = Vec::with_capacity(side);
        for line in all_lines(text) {
            let damage = match self.read(line) {
                LineRole::Damaged(damage) => damage,
                LineRole::WrongLength(cells) => wrong_length(cells, side),
                // Above the first row, a scrap is the grid's number.
                LineRole::Scrap(cells) if !rows.is_empty() => wrong_length(cells, side),
                role => {
                    rows.extend(Some(role).filter(LineRole::is_row));
                    continue;
                }
            };
            return Err(format!("row {} {damage}", rows.len() + 1).into());
        }
        if rows.len() == side + 1 && has_markdown_header(text) {
            rows.remove(0);
        }
        let digits = rows.iter().map(|row| match row {
            LineRole::Digits(digits) => Some(&digits[..]),
            _ => None,
        });
        match digits.collect::<Option<Vec<_>>>() {
            Some(rows) if self.sheet.is_some() => self.notation.grid(&cells_of_sheet(rows, side)?),
            _ if rows.len() != side => Err(format!("{} rows, expected {side}", rows.len()).into()),
            Some(rows) => self.grid_of(&rows),
            None => pencilmarks_of(&rows),
        }
    }

    fn grid_of(&self, rows: &[&[u8]]) -> Result<AnyGrid, Cause> {
        let side = self.notation.side();
        let Some(longest) = rows
            .iter()
            .map(|row| row.len())
            .max()
            .filter(|&it| it > side)
        else {
            return self.notation.grid(&rows.concat());
        };
        if let Some(grid) = grid_of_rows(rows, &self.notation) {
            return Ok(grid);
        }
        // What most rows have beyond their cells is labels, which make up for no missing cell.
        let usual =
            (side..=longest).max_by_key(|&it| rows.iter().filter(|row| row.len() == it).count());
        let odd = rows.iter().position(|row| Some(row.len()) != usual);
        let labels = odd.and(usual).map_or(0, |usual| usual - side);
        let odd = odd.unwrap_or(0);
        let damage = wrong_length(rows[odd].len() - labels, side);
        Err(format!("row {} {damage}", odd + 1).into())
    }
}

/// A quick test, which spares one-line puzzles and long prose the search for rows.
pub fn may_be_row(line: &[u8], notation: &Notation) -> bool {
    line.len() <= MAX_BYTES_FOR_A_CELL * notation.side()
        && words(line).all(|word| word.len() <= MAX_BYTES_FOR_A_CELL)
        && words(line).nth(3 * notation.side()).is_none()
        && !is_comment(trimmed(line))
}

/// Whether a text has a table's header such as `| | | |` or `|1|2|3|`, which looks like a row. Only
/// the `|---|---|` under it tells the two apart.
pub fn has_markdown_header(text: &[u8]) -> bool {
    let mut lines = all_lines(text)
        .map(trimmed)
        .skip_while(|line| !line.starts_with(b"|"));
    let is_rule =
        |line: &[u8]| line.contains(&b'-') && line.iter().all(|sign| b"|-: ".contains(sign));
    lines.nth(1).is_some_and(is_rule)
}

/// The number of cells, if the line is a row of a board with more symbols, such as `1.D....4.A58..GC`.
fn larger_row(line: &[u8], side: usize) -> Option<usize> {
    let (count, signs) = words(line).fold((0, 0), |(count, signs), word| {
        (count + 1, signs + word.len())
    });
    let shape = [count, signs]
        .into_iter()
        .filter(|&it| it > side + 1)
        .find_map(Shape::of_side)?;
    let larger = Notation::new(shape, Alphabet::FromOne);
    let is_cells = |word: &[u8]| match count == shape.side() {
        true => larger.is_lone_cell(word),
        false => larger.is_all_cells(word),
    };
    words(line).all(is_cells).then_some(shape.side())
}

fn wrong_length(cells: usize, side: usize) -> String {
    format!("has {cells} cells, expected {side}")
}

fn pencilmarks_of(rows: &[LineRole]) -> Result<AnyGrid, Cause> {
    let set_of = |&digit: &u8| match digit {
        0 => Shape::NINE.all_digits() as u16,
        _ => 1 << (digit - 1),
    };
    let mut sets = Vec::new();
    for row in rows {
        match row {
            LineRole::Digits(digits) => sets.extend(digits.iter().map(set_of)),
            LineRole::Candidates(row) => sets.extend(row),
            _ => {}
        }
    }
    match sets.try_into() {
        Ok(sets) => super::grid::with_candidates(sets),
        Err(sets) => Err(format!("{} cells, expected 81", sets.len()).into()),
    }
}
