//! A row for each mark, with the other fields of its record.

use crate::dataset::engine::Location;
use crate::dataset::mark::Mark;
use crate::grid::AnyGrid;
use crate::input::{Datum, RecordField, Role, free_name, names_a_solution};
use crate::text::{is_unsafe, printable};

pub const COLUMNS: [&str; 7] = [
    "dataset",
    "line",
    "puzzle",
    "status",
    "blanks",
    "cells_right",
    "note",
];

/// Those that are neither the puzzle, nor an answer or a solution.
pub fn other_fields(mut fields: Vec<RecordField<'_>>) -> Vec<RecordField<'_>> {
    fields.retain(|field| field.role == Role::Other && !names_a_solution(&field.name));
    for field in fields
        .iter_mut()
        .filter(|field| COLUMNS.contains(&&*field.name))
    {
        field.name = free_name(&field.name, |name| COLUMNS.contains(&name)).into();
    }
    // These rows are often looked at in a terminal, and are never read back as records.
    let is_control = |sign: char| is_unsafe(sign) && !sign.is_ascii_whitespace();
    for field in fields
        .iter_mut()
        .filter(|it| it.datum.text().contains(is_control))
    {
        field.datum = Datum::Text(printable(&field.datum.text()).into());
    }
    fields
}

/// The fields of [`COLUMNS`].
pub fn own_fields<'a>(
    at: Location<'a>,
    puzzle: Option<&AnyGrid>,
    mark: &'a Mark,
) -> Vec<RecordField<'a>> {
    let cells = |count: usize| match puzzle {
        Some(_) => Datum::number(count as u64),
        None => Datum::NOTHING,
    };
    let data = [
        Datum::Text(at.input.into()),
        Datum::number(at.line()),
        puzzle.cloned().map_or(Datum::NOTHING, Datum::Grid),
        Datum::Text(mark.status().name().into()),
        cells(mark.blanks()),
        cells(mark.cells_right()),
        Datum::Text(printable(mark.note()).into()),
    ];
    RecordField::named(COLUMNS, data)
}
