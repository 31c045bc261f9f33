//! Tables that are stored by column, as pandas does by default: `{"puzzle": {"0": ...}, ...}`.
//!
//! A row has a value in each column, so the whole document is held in memory. It is then read as
//! the array of its rows, each on the line of its first value with a grid.

use super::{Head, LOOK_AHEAD, MAX_FIELDS};
use crate::grid::Shape;
use crate::input::notation::{Alphabet, Notation, is_full};
use crate::input::roles::{Holds, Wanted, names_a_puzzle};
use crate::input::sample::Sample;
use crate::input::to_grid;
use crate::input::values::look::held_by;
use crate::input::values::parse::End;
use crate::input::values::{Member, Value};

const MIB: usize = 1 << 20;
pub const MAX_DOCUMENT: usize = 256 * MIB;

const ROWS_TO_JUDGE: usize = 3;

pub fn too_large() -> String {
    format!(
        "JSON that is stored by column is read in memory, up to a limit of {} MiB; save it by rows",
        MAX_DOCUMENT / MIB
    )
}

pub fn resembles(sample: Sample<'_>, wanted: &Wanted) -> bool {
    let Some(Head { start, parse }) = Head::of(sample, &Notation::nine()) else {
        return false;
    };
    let is_large = match parse.end {
        _ if !parse.is_json || parse.value.members().is_empty() => return false,
        End::After(length) if sample.text[start + length..].trim_ascii().is_empty() => false,
        End::NotYet if sample.text.len() >= start + LOOK_AHEAD => true,
        _ => return false,
    };
    let table = &parse.value;
    if table.children().all(is_keyed_column) {
        has_cell_columns(table, is_large)
            || notations().any(|notation| has_keyed_rows(table, &notation))
    } else if is_large {
        // Lists of puzzles can be streamed, unless their solutions are asked for.
        wanted.solution.is_some()
            && notations().any(|notation| lists_of(table, Holds::Puzzle, &notation).len() == 1)
    } else {
        notations().any(|notation| has_parallel_lists(table, wanted, &notation))
    }
}

fn notations() -> impl Iterator<Item = Notation> {
    Shape::usual().map(|shape| Notation::new(shape, Alphabet::FromOne))
}

fn is_keyed_column(value: &Value<'_>) -> bool {
    !value.members().is_empty()
        && !value
            .children()
            .any(|value| matches!(value, Value::Object(_)))
}

fn first_of<'v, 'a>(column: &'v Value<'a>) -> &'v Value<'a> {
    &column.members()[0].value
}

/// How well some values do as the fields of a record with one for each cell. More is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_sound: bool,
    side: usize,
}

impl Fit {
    /// `None` if they are too few or too many at every size.
    fn of<'v, 'a: 'v>(values: impl Iterator<Item = &'v Value<'a>> + Clone) -> Option<Self> {
        let fit = |notation: Notation| {
            let cells: Vec<_> = values
                .clone()
                .filter_map(|value| to_grid::cell(value, &notation))
                .collect();
            let (grids, others) = (
                cells.len() / notation.cells(),
                cells.len() % notation.cells(),
            );
            let is_sound = |cells: &[u8]| {
                notation
                    .grid(cells)
                    .is_ok_and(|grid| grid.clues() > 0 && !grid.has_clash())
            };
            ((1..=2).contains(&grids) && others < notation.side()).then(|| Self {
                is_sound: cells
                    .windows(notation.cells())
                    .take(others + 1)
                    .any(is_sound),
                side: notation.side(),
            })
        };
        notations().filter_map(fit).max()
    }
}

/// Whether the cells of a grid run across the inner objects, and not along one. With as many rows as
/// cells, only givens that clash show that.
fn has_cell_columns(table: &Value<'_>, is_large: bool) -> bool {
    let along = table
        .children()
        .take(ROWS_TO_JUDGE)
        .filter_map(|inner| Fit::of(inner.children()))
        .max();
    if is_large {
        // Only some of the columns are in sight.
        return table
            .children()
            .any(|inner| inner.child_count() > MAX_FIELDS)
            || (table.children().any(is_long_column)
                && !along.is_some_and(|along| along.is_sound));
    }
    let across = Fit::of(table.children().map(first_of));
    across.is_some() && across >= along
}

fn is_long_column(inner: &Value<'_>) -> bool {
    inner.is_numbered() && inner.child_count() >= Shape::MIN_SIDE.pow(2)
}

/// Whether the puzzles of an object of objects run along the inner keys, and not the outer ones.
fn has_keyed_rows(table: &Value<'_>, notation: &Notation) -> bool {
    let first = &table.members()[0].value;
    let first_key = &first.members()[0].key;
    if table
        .children()
        .any(|column| column.members()[0].key != *first_key)
    {
        return false;
    }
    let is_puzzle =
        |value: &&Value<'_>| to_grid::from_value(value, notation).is_ok_and(|grid| !is_full(&grid));
    let puzzles_down = |column: &Value<'_>| column.children().filter(is_puzzle).count();
    let firsts = table.children().map(first_of);
    let is_named = table
        .members()
        .iter()
        .any(|column| names_a_puzzle(&column.name()) && puzzles_down(&column.value) > 0);
    let has_row_numbers = first.is_numbered() && !table.is_numbered();
    let has_solution = firsts
        .clone()
        .any(|first| held_by(first, notation) == Holds::FullGrid);
    match firsts.filter(is_puzzle).count() {
        _ if is_named => {
            first.is_numbered() || table.children().any(|column| puzzles_down(column) > 1)
        }
        0 => false,
        1 => {
            has_row_numbers
                || has_solution
                || table.children().any(|column| puzzles_down(column) > 1)
        }
        _ => false,
    }
}

/// The members that are lists whose first item holds this.
fn lists_of<'v, 'a>(
    table: &'v Value<'a>,
    holds: Holds,
    notation: &Notation,
) -> Vec<&'v Member<'a>> {
    let starts_so = |list: &&Member<'_>| {
        list.value
            .items()
            .first()
            .is_some_and(|first| held_by(first, notation) == holds)
    };
    table.members().iter().filter(starts_so).collect()
}

/// Whether one list has puzzles, and another of its length their solutions.
fn has_parallel_lists(table: &Value<'_>, wanted: &Wanted, notation: &Notation) -> bool {
    let mut puzzles = lists_of(table, Holds::Puzzle, notation);
    if puzzles.len() > 1 {
        puzzles.retain(|list| names_a_puzzle(&list.name()));
    }
    let [puzzles] = puzzles[..] else {
        return false;
    };
    let is_as_long = |list: &&Member<'_>| list.value.child_count() == puzzles.value.child_count();
    wanted.solution.is_some()
        || lists_of(table, Holds::FullGrid, notation)
            .iter()
            .any(is_as_long)
}
