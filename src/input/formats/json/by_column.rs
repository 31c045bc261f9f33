//! Tables that are stored by column, as pandas does by default: `{"puzzle": {"0": ...}, ...}`.

use super::head::DocumentHead;
use super::rows::as_rows;
use crate::grid::Shape;
use crate::grid::notation::{Alphabet, Notation};
use crate::input::cause::Cause;
use crate::input::options::Format;
use crate::input::record::form::{InputFormat, JsonRewrite, Likelihood, Probe, ReadAs};
use crate::input::tree::grid::cell_of;
use crate::input::tree::judge::MAX_FIELDS;
use crate::input::tree::outline::Outline;
use crate::input::tree::roles::{Holds, names_a_puzzle};
use crate::input::tree::value::Value;

const ROWS_TO_JUDGE: usize = 3;

pub struct JsonByColumn;

impl InputFormat for JsonByColumn {
    fn choice(&self) -> Format {
        Format::Arrays
    }

    fn recognise(&self, probe: Probe<'_>) -> Likelihood {
        let is_table = |head: &DocumentHead<'_>| {
            let is_all = head
                .after
                .is_some_and(|after| after.trim_ascii().is_empty());
            head.is_json && !head.value.members().is_empty() && (is_all || head.is_large)
        };
        let Some(head) = DocumentHead::of(probe).filter(is_table) else {
            return Likelihood::No;
        };
        let table = Outline::of(&head.value, probe.notation);
        Likelihood::certain_if(if head.value.children().all(is_keyed_column) {
            has_cell_columns(&head.value, head.is_large) || has_keyed_rows(&table)
        } else {
            // Lists of puzzles can be streamed, unless their solutions are asked for.
            let is_asked = probe.wanted.solution.is_some();
            (is_asked || !head.is_large) && has_parallel_lists(&table, is_asked)
        })
    }

    fn open(&self, _: Probe<'_>) -> Result<ReadAs, Cause> {
        Ok(ReadAs::Json(JsonRewrite {
            name: "JSON",
            rewrite: as_rows,
        }))
    }
}

fn is_keyed_column(value: &Value<'_>) -> bool {
    !value.members().is_empty() && !value.children().any(|it| matches!(it, Value::Object(_)))
}

/// How well some values do as the fields of a record with one for each cell. More is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CellFit {
    is_sound: bool,
    side: usize,
}

impl CellFit {
    /// `None` unless they are about as many as the cells of a grid or two.
    fn of<'v, 'a: 'v>(values: impl Iterator<Item = &'v Value<'a>> + Clone) -> Option<Self> {
        let count = values.clone().filter(|value| value.is_short()).count();
        let fit = |grids: usize| {
            let shape = Shape::of_side((count / grids).isqrt())?;
            let notation = Notation::new(shape, Alphabet::FromOne);
            let cells: Vec<_> = values
                .clone()
                .filter_map(|value| cell_of(value, &notation))
                .collect();
            let others = cells
                .len()
                .checked_sub(grids * shape.cells())
                .filter(|&it| it < shape.side())?;
            let is_sound = |cells: &[u8]| {
                notation
                    .grid(cells)
                    .is_ok_and(|grid| grid.clues() > 0 && !grid.has_clash())
            };
            Some(Self {
                is_sound: cells.windows(shape.cells()).take(others + 1).any(is_sound),
                side: shape.side(),
            })
        };
        fit(1).max(fit(2))
    }
}

/// Whether the cells of a grid run across the inner objects, and not along one. With as many rows as
/// cells, only givens that clash show that.
fn has_cell_columns(table: &Value<'_>, is_large: bool) -> bool {
    let first = table.children().take(ROWS_TO_JUDGE);
    let along = first
        .filter_map(|inner| CellFit::of(inner.children()))
        .max();
    if is_large {
        // Only some of the columns are in sight.
        let is_long = |inner: &Value<'_>| {
            inner.is_numbered() && inner.child_count() >= Shape::MIN_SIDE.pow(2)
        };
        return table
            .children()
            .any(|inner| inner.child_count() > MAX_FIELDS)
            || (table.children().any(is_long) && !along.is_some_and(|along| along.is_sound));
    }
    let across = CellFit::of(table.children().filter_map(|column| column.child(0)));
    across.is_some() && across >= along
}

/// Whether the puzzles of an object of objects run along the inner keys, and not the outer ones.
fn has_keyed_rows(table: &Outline<'_, '_>) -> bool {
    let columns = &table.children;
    let first = columns[0].value;
    if columns
        .iter()
        .any(|it| it.value.members()[0].key != first.members()[0].key)
    {
        return false;
    }
    let puzzles_down = |column: &Outline<'_, '_>| {
        column
            .children
            .iter()
            .filter(|it| it.holds == Holds::Puzzle)
            .count()
    };
    let in_first_row = |holds: Holds| {
        columns
            .iter()
            .filter(|it| it.children[0].holds == holds)
            .count()
    };
    let mut named = table.value.members().iter().zip(columns);
    let has_several = columns.iter().any(|column| puzzles_down(column) > 1);
    if named.any(|(member, column)| names_a_puzzle(&member.name()) && puzzles_down(column) > 0) {
        return first.is_numbered() || has_several;
    }
    let has_row_numbers = first.is_numbered() && !table.value.is_numbered();
    in_first_row(Holds::Puzzle) == 1
        && (has_row_numbers || has_several || in_first_row(Holds::FullGrid) > 0)
}

/// Whether one list has puzzles, and another of its length their solutions, unless those are asked
/// for by name.
fn has_parallel_lists(table: &Outline<'_, '_>, is_asked: bool) -> bool {
    let lists_of = |holds: Holds| {
        let members = table.value.members().iter().zip(&table.children);
        members.filter(move |(_, list)| {
            !list.value.items().is_empty() && list.children[0].holds == holds
        })
    };
    let mut puzzles: Vec<_> = lists_of(Holds::Puzzle).collect();
    if puzzles.len() > 1 {
        puzzles.retain(|(member, _)| names_a_puzzle(&member.name()));
    }
    let [(_, puzzles)] = puzzles[..] else {
        return false;
    };
    is_asked
        || lists_of(Holds::FullGrid).any(|(_, list)| list.children.len() == puzzles.children.len())
}
