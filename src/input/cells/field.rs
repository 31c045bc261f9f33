//! The grid in one field or string, whatever format that is from and however the grid is written.

use super::drawing::{Drawing, LineRole};
use super::grid::is_full;
use super::one_line::{self, Solutions};
use super::programs;
use crate::grid::AnyGrid;
use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::text::{all_lines, has_line_end};

/// The grid in a text: on one line, drawn on several or as an array, with any prose around it.
#[inline]
pub fn grid_in_text(text: &[u8], notation: &Notation) -> Result<AnyGrid, Cause> {
    match notation.packed(text) {
        Some(grid) => Ok(grid),
        None => search(text, notation),
    }
}

fn search(text: &[u8], notation: &Notation) -> Result<AnyGrid, Cause> {
    if text.trim_ascii().is_empty() {
        return Err("the field is empty".into());
    }
    let found = one_line::decode(text, Solutions::Optional, notation).map(|parsed| parsed.grid);
    let is_settled = match &found {
        Ok(grid) => !is_full(grid),
        Err(cause) => cause.remedy().is_some(),
    };
    if is_settled || !has_line_end(text) || programs::find(text).is_some() {
        return found;
    }
    // Beside rows with blanks, a full grid is the solution of a puzzle that is damaged.
    let drawing = Drawing::of(all_lines(text), notation);
    let is_telling = |role: &LineRole| match role {
        LineRole::Digits(cells) if found.is_ok() => cells.contains(&0),
        _ => role.is_row(),
    };
    let rows = all_lines(text)
        .map(|line| drawing.read(line))
        .filter(is_telling);
    if rows.count() > notation.side() / 2 {
        return drawing.grid_in(text);
    }
    found
}
