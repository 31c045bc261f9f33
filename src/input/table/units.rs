//! A row of units or types under a table's header, such as `(81 cells),(count),(ms)`.

use super::split_row;
use crate::input::notation::Notation;
use crate::input::titles::is_nearly_a_puzzle;

const UNITS: [&str; 31] = [
    "-", "ns", "us", "\u{b5}s", "ms", "s", "sec", "seconds", "min", "%", "count", "cells",
    "digits", "chars", "bytes", "text", "string", "str", "object", "int", "integer", "int64",
    "float", "float64", "double", "number", "numeric", "bool", "date", "unit", "units",
];

/// Whether most of the fields that are filled in are units. A dash stands for none.
pub fn is_row_of_units(line: &[u8], delimiter: u8, notation: &Notation) -> bool {
    let mut fields = split_row(line, delimiter);
    fields.retain(|field| !field.is_empty());
    let units = fields.iter().filter(|field| is_unit(field)).count();
    units * 2 > fields.len() && !is_nearly_a_puzzle(line, notation) && !notation.is_grid_like(line)
}

fn is_unit(field: &[u8]) -> bool {
    let is_in_brackets = matches!(field, [b'(', .., b')'] | [b'[', .., b']']);
    // As in `81 cells`.
    let last_word = field.rsplit(|&byte| byte == b' ').next().unwrap_or(field);
    let is_known = |unit: &&str| unit.as_bytes().eq_ignore_ascii_case(last_word);
    is_in_brackets || UNITS.iter().any(is_known)
}
