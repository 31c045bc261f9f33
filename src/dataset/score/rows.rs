//! A row for each mark, with the other fields of its record.

use super::Marked;
use crate::input::{Datum, RecordField, Role, free_name, names_a_solution};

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
    fields
}

/// The fields of [`COLUMNS`].
pub fn own_fields(marked: &Marked) -> Vec<RecordField<'_>> {
    let mark = marked.mark();
    let cells = |count: usize| match marked.puzzle() {
        Some(_) => Datum::number(count as u64),
        None => Datum::NOTHING,
    };
    let data = [
        Datum::Text(marked.input().into()),
        Datum::number(marked.line()),
        marked.puzzle().cloned().map_or(Datum::NOTHING, Datum::Grid),
        Datum::Text(mark.status().name().into()),
        cells(mark.blanks()),
        cells(mark.cells_right()),
        Datum::Text(mark.note().into()),
    ];
    RecordField::named(COLUMNS, data)
}
