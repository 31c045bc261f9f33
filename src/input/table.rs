//! CSV and TSV: the puzzle in one column, or one column for each cell.

use super::cells::{
    count_cells, from_cells, has_huge_number, is_full, is_grid_like, lone_cell, packed, quoted,
};
use super::csv_fields::{Dialect, fields};
use super::form::{Decode, Form, Frame, Record, Sample};
use super::line_split::{LineSplitter, is_blank, is_comment, trimmed};
use super::one_line;
use super::roles::{self, Field, Holds};
use crate::puzzle::Grid;
use std::ops::Range;
use std::sync::Arc;

const DELIMITERS: [(u8, &str); 6] = [
    (b',', "CSV"),
    (b';', "CSV with semicolons"),
    (b'\t', "TSV"),
    (b'|', "table"),
    (b':', "table"),
    (b' ', "table"),
];
const ROWS_TO_JUDGE: usize = 64;

type Row<'a> = Vec<&'a [u8]>;

struct Table {
    dialect: Dialect,
    /// Each is one column, or 81.
    puzzle: Vec<usize>,
    solution: Option<Vec<usize>>,
}

fn split(row: &[u8], delimiter: u8) -> Row<'_> {
    fields(row.strip_prefix(super::form::BOM).unwrap_or(row), delimiter)
        .map(|(field, _)| field)
        .collect()
}

/// `None` if the sample is no table, or one that reads as well line by line. With `insist`, any table counts.
pub fn form(
    sample: Sample<'_>,
    column: Option<&str>,
    insist: bool,
) -> Option<Result<Form, String>> {
    let lines: Vec<_> = (1..)
        .zip(sample.lines())
        .filter(|(_, line)| !is_blank(trimmed(line)))
        .collect();
    let usual = if insist || column.is_some() { 6 } else { 3 };
    DELIMITERS[..usual].iter().find_map(|&(delimiter, kind)| {
        let first = lines
            .iter()
            .position(|(_, line)| is_data(line, delimiter))?;
        let (dialect, header) = find_header(
            &lines[..first],
            delimiter,
            usual_width(&lines[first..], delimiter),
        );
        let rows = sample_rows(sample, dialect, header.map_or(0, |(number, _)| number));
        let names = header.map_or_else(Vec::new, |(_, line)| split(line, delimiter));
        let (columns, fields) = group_columns(&rows, &names, dialect.width);
        let has_line_ends = rows
            .iter()
            .flatten()
            .any(|field| field.contains(&b'\n') || field.contains(&b'\r'));
        let is_needed =
            header.is_some() || has_line_ends || columns.iter().any(|range| range.len() == 81);
        let is_lone_column =
            dialect.width == 1 && delimiter == DELIMITERS[usual - 1].0 && usual == 6;
        if !(dialect.width > 1 && (is_needed || usual == 6) || is_lone_column) {
            return None;
        }
        if column.is_none() && fields.iter().all(|field| field.holds == Holds::Other) {
            return None;
        }
        Some(roles::assign(&fields, column).map(|(puzzle, solution)| {
            let label = |index: usize| match (columns[index].len(), fields[index].name.as_str()) {
                (81, _) => format!(
                    "columns {} to {}",
                    columns[index].start + 1,
                    columns[index].end
                ),
                (_, "") => format!("column {}", columns[index].end),
                (_, name) => format!("column {}", quoted(name.as_bytes())),
            };
            let solutions = solution.map_or(String::new(), |index| {
                format!(", solutions in {}", label(index))
            });
            let table = Table {
                dialect,
                puzzle: in_named_order(&columns[puzzle], &names),
                solution: solution.map(|index| in_named_order(&columns[index], &names)),
            };
            Form {
                description: format!("{kind}, puzzles in {}{solutions}", label(puzzle)),
                splitter: Box::new(LineSplitter::for_table(
                    dialect,
                    header.map_or(0, |(number, _)| number),
                )),
                decoder: Arc::new(table),
                frame: Frame::lines(header.map_or(b"", |(_, line)| line)),
            }
        }))
    })
}

fn is_data(line: &[u8], delimiter: u8) -> bool {
    let row = split(line, delimiter);
    let is_numbered = Dialect {
        delimiter,
        width: row.len(),
    }
    .is_numbered_row(line);
    let cells = row
        .iter()
        .filter(|field| lone_cell(field).is_some())
        .count();
    (!is_comment(trimmed(line)) || is_numbered)
        && (cells > 72 || row.iter().any(|field| is_grid_like(field)))
}

/// The median number of fields, as the first row may be damaged.
fn usual_width(lines: &[(u64, &[u8])], delimiter: u8) -> usize {
    let rows = lines
        .iter()
        .take(ROWS_TO_JUDGE)
        .filter(|(_, line)| is_data(line, delimiter));
    let mut widths: Vec<_> = rows.map(|(_, line)| split(line, delimiter).len()).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(1)
}

/// Of the lines before the first grid, the header is the last if it has as many fields as a row, or an
/// earlier one that names a puzzle column, as damaged rows may lie between.
fn find_header<'a>(
    before: &[(u64, &'a [u8])],
    delimiter: u8,
    width: usize,
) -> (Dialect, Option<(u64, &'a [u8])>) {
    let names_puzzle = |line: &[u8]| {
        let names = split(line, delimiter);
        let filled = names.iter().filter(|name| !name.is_empty()).count();
        (filled > 1 || width == 1)
            && names
                .iter()
                .any(|name| roles::names_a_puzzle(&String::from_utf8_lossy(name)))
    };
    let fits = |line: &[u8]| {
        let names = split(line, delimiter);
        let filled = names.iter().filter(|name| !name.is_empty()).count();
        (names.len() == width || names.len() + 1 == width)
            && filled * 2 > width
            && !one_line::is_meant_as_record(line)
            || names.len() == width && filled > 72
    };
    let mut candidates = before
        .iter()
        .rev()
        .filter(|(_, line)| !is_comment(trimmed(line)) || line.get(1) == Some(&delimiter));
    let named = candidates.clone().find(|(_, line)| names_puzzle(line));
    let header = named
        .or(candidates.next().filter(|(_, line)| fits(line)))
        .copied();
    (
        Dialect {
            delimiter,
            width: header.map_or(width, |(_, line)| split(line, delimiter).len()),
        },
        header,
    )
}

fn sample_rows(sample: Sample<'_>, dialect: Dialect, header_line: u64) -> Vec<Row<'_>> {
    let cuts = sample.cut(&mut LineSplitter::for_table(dialect, header_line));
    cuts.spans
        .into_iter()
        .take(ROWS_TO_JUDGE)
        .map(|span| split(&sample.text[span.bytes], dialect.delimiter))
        .collect()
}

/// Joins each 81 columns of single cells into one field, and says what each field mostly holds.
fn group_columns(
    rows: &[Row<'_>],
    names: &Row<'_>,
    width: usize,
) -> (Vec<Range<usize>>, Vec<Field>) {
    let mostly = |test: &dyn Fn(&Row<'_>) -> bool| {
        rows.iter().filter(|row| test(row)).count() * 2 >= rows.len().max(1)
    };
    let name = |column: usize| {
        String::from_utf8_lossy(names.get(column).copied().unwrap_or_default()).into_owned()
    };
    let holds_cells = |column: usize| {
        mostly(&|row| {
            row.get(column)
                .is_some_and(|field| lone_cell(field).is_some())
        })
    };
    // `r1c1` and `r9c9` have the same stem, and `id` has another.
    let stem = |column: usize| {
        (
            name(column).is_empty(),
            name(column).replace(|c: char| c.is_ascii_digit(), ""),
        )
    };
    let mut columns = Vec::new();
    while let Some(start) = Some(columns.last().map_or(0, |last: &Range<usize>| last.end))
        .filter(|&start| start < width)
    {
        let run = |test: &dyn Fn(usize) -> bool| {
            (start..width)
                .take(244)
                .take_while(|&c| holds_cells(c) && test(c))
                .count()
        };
        let starts_run = start == 0
            || !holds_cells(start - 1)
            || columns.last().is_some_and(|last| last.len() == 81);
        let is_grid = |count: usize| count == 81 || count == 162;
        let by_name = !names.is_empty()
            && (starts_run || stem(start - 1) != stem(start))
            && is_grid(run(&|c| stem(c) == stem(start)));
        columns.push(
            start
                ..start
                    + if by_name || starts_run && is_grid(run(&|_| true)) {
                        81
                    } else {
                        1
                    },
        );
    }
    let field = |range: &Range<usize>| {
        let is_grid = |row: &&Row<'_>| {
            range.len() == 81
                || row
                    .get(range.start)
                    .is_some_and(|field| is_grid_like(field))
        };
        let held: Vec<_> = rows
            .iter()
            .filter(is_grid)
            .map(|row| Holds::of(&grid_in(row, &range.clone().collect::<Vec<_>>())))
            .collect();
        let holds = match held
            .iter()
            .filter(|&&holds| holds == Holds::FullGrid)
            .count()
        {
            _ if held.is_empty() => Holds::Other,
            full if full * 2 > held.len() => Holds::FullGrid,
            _ => Holds::Puzzle,
        };
        Field {
            name: name(range.start),
            holds,
        }
    };
    let fields = columns.iter().map(field).collect();
    (columns, fields)
}

/// Cell columns named like `c7` or `r2c3` are taken in the order of their numbers, wherever they stand.
fn in_named_order(columns: &Range<usize>, names: &Row<'_>) -> Vec<usize> {
    let numbers = |column: &usize| -> Vec<u32> {
        let name =
            String::from_utf8_lossy(names.get(*column).copied().unwrap_or_default()).to_lowercase();
        let mut numbers: Vec<_> = name
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect();
        if name.starts_with('c') && name.contains('r') {
            numbers.reverse();
        }
        numbers
    };
    let mut order: Vec<_> = columns.clone().collect();
    order.sort_by_cached_key(numbers);
    if order
        .windows(2)
        .all(|pair| numbers(&pair[0]) != numbers(&pair[1]))
    {
        order
    } else {
        columns.clone().collect()
    }
}

fn picked<'a>(row: &Row<'a>, columns: &[usize]) -> Option<Row<'a>> {
    columns
        .iter()
        .map(|&column| row.get(column).copied())
        .collect()
}

fn grid_in(row: &Row<'_>, columns: &[usize]) -> Result<Grid, String> {
    match picked(row, columns).as_deref() {
        None => Err(format!(
            "the row ends after field {}, before its puzzle does",
            row.len()
        )),
        Some([[]]) => Err("the field is empty".into()),
        Some([field]) => packed(field).map_or_else(
            || one_line::decode(field, false).map(|record| record.grid),
            Ok,
        ),
        Some(fields) => {
            let cell = |(index, field): (usize, &&[u8])| {
                lone_cell(field).ok_or_else(|| {
                    format!(
                        "cell {} is {}, not a digit or a blank",
                        index + 1,
                        quoted(field)
                    )
                })
            };
            from_cells(
                &fields
                    .iter()
                    .enumerate()
                    .map(cell)
                    .collect::<Result<Vec<_>, _>>()?,
            )
        }
    }
}

impl Decode for Table {
    fn decode(&self, text: &[u8]) -> Result<Record, String> {
        let (row, width) = (split(text, self.dialect.delimiter), self.dialect.width);
        // In a row of another width the fields may have moved: cells by one, or a solution into the puzzle's place.
        let moved = row.len() < width || row[width..].iter().any(|field| !field.is_empty());
        let wrong_width = || format!("{} fields, expected {width}", row.len());
        if self.puzzle.len() == 81 && (moved || row.len() > width + 1) {
            return Err(wrong_width());
        }
        let grid = grid_in(&row, &self.puzzle).map_err(|cause| {
            if moved {
                format!("{cause} ({})", wrong_width())
            } else {
                cause
            }
        })?;
        if moved && is_full(&grid) {
            return Err(wrong_width());
        }
        let is_stored = |columns: &&Vec<usize>| {
            let fields = picked(&row, columns).unwrap_or_default();
            fields.iter().map(|field| count_cells(field)).sum::<usize>() >= 9
                || fields.iter().any(|field| has_huge_number(field))
        };
        Ok(Record {
            grid,
            solution: self
                .solution
                .as_ref()
                .filter(is_stored)
                .map(|columns| Box::new(grid_in(&row, columns))),
        })
    }
}
