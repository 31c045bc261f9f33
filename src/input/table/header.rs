//! Finds a table's header, if it has one, and the number of fields in its rows.

use super::{ROWS_TO_JUDGE, split_row};
use crate::input::cells::{NEARLY_ALL_CELLS, is_grid_like, is_lone_cell};
use crate::input::csv_fields::Dialect;
use crate::input::one_line::is_meant_as_record;
use crate::input::roles::names_a_puzzle;
use crate::input::sample::Sample;
use crate::input::text::{is_blank, is_comment, trimmed};

#[derive(Clone, Copy)]
pub struct NumberedLine<'a> {
    pub number: u64,
    pub text: &'a [u8],
}

/// The lines that are not blank.
pub fn filled_lines(sample: Sample<'_>) -> Vec<NumberedLine<'_>> {
    (1..)
        .zip(sample.lines())
        .map(|(number, text)| NumberedLine { number, text })
        .filter(|line| !is_blank(trimmed(line.text)))
        .collect()
}

/// What the top of a table says about its rows.
pub struct Heading<'a> {
    pub dialect: Dialect,
    pub header: Option<NumberedLine<'a>>,
}

impl<'a> Heading<'a> {
    /// `None` if, with this delimiter, no line holds a grid.
    pub fn find(lines: &[NumberedLine<'a>], delimiter: u8) -> Option<Self> {
        let first_row = lines
            .iter()
            .position(|line| holds_grid(line.text, delimiter))?;
        let (above, rows) = lines.split_at(first_row);
        let mut dialect = Dialect {
            delimiter,
            width: usual_width(rows, delimiter),
        };
        let header = find_header(above, dialect);
        if let Some(header) = header {
            dialect.width = split_row(header.text, delimiter).len();
        }
        Some(Self { dialect, header })
    }
}

fn holds_grid(line: &[u8], delimiter: u8) -> bool {
    let row = split_row(line, delimiter);
    let dialect = Dialect {
        delimiter,
        width: row.len(),
    };
    if is_comment(trimmed(line)) && !dialect.is_numbered_row(line) {
        return false;
    }
    let cells = row.iter().filter(|field| is_lone_cell(field)).count();
    cells > NEARLY_ALL_CELLS || row.iter().any(|field| is_grid_like(field))
}

/// The median number of fields, as the first row may be damaged.
fn usual_width(rows: &[NumberedLine<'_>], delimiter: u8) -> usize {
    let mut widths: Vec<_> = rows
        .iter()
        .take(ROWS_TO_JUDGE)
        .filter(|row| holds_grid(row.text, delimiter))
        .map(|row| split_row(row.text, delimiter).len())
        .collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(1)
}

/// Of the lines above the first grid, the header is the nearest that names a puzzle column, as
/// damaged rows may lie between. Failing that, it is the very nearest, if that fits the rows.
fn find_header<'a>(above: &[NumberedLine<'a>], dialect: Dialect) -> Option<NumberedLine<'a>> {
    let candidates: Vec<_> = above
        .iter()
        .filter(|line| may_be_header(line.text, dialect))
        .collect();
    if let Some(named) = candidates
        .iter()
        .rfind(|line| names_puzzle_column(line.text, dialect))
    {
        return Some(**named);
    }
    match candidates.last() {
        Some(nearest) if fits_rows(nearest.text, dialect) => Some(**nearest),
        _ => None,
    }
}

/// A comment is no header, but a first column may be named `#`.
fn may_be_header(line: &[u8], dialect: Dialect) -> bool {
    !is_comment(trimmed(line)) || line.get(1) == Some(&dialect.delimiter)
}

fn count_filled(names: &[&[u8]]) -> usize {
    names.iter().filter(|name| !name.is_empty()).count()
}

fn names_puzzle_column(line: &[u8], dialect: Dialect) -> bool {
    let names = split_row(line, dialect.delimiter);
    // A lone "Puzzles" above several columns is a title.
    let is_title = count_filled(&names) <= 1 && dialect.width != 1;
    !is_title
        && names
            .iter()
            .any(|name| names_a_puzzle(&String::from_utf8_lossy(name)))
}

fn fits_rows(line: &[u8], dialect: Dialect) -> bool {
    let names = split_row(line, dialect.delimiter);
    let filled = count_filled(&names);
    // Cell columns may be named by bare numbers, which look like a record.
    if names.len() == dialect.width && filled > NEARLY_ALL_CELLS {
        return true;
    }
    // Rows may end in a delimiter that the header lacks.
    let has_their_width = names.len() == dialect.width || names.len() + 1 == dialect.width;
    has_their_width && filled * 2 > dialect.width && !is_meant_as_record(line)
}
