//! The grid in one field or string, whatever format that is from and however the grid is written.

use super::drawing::Drawing;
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
    // A full grid among more rows than it has is the solution of a puzzle that is damaged.
    let most_rows = if found.is_ok() {
        notation.side() * 3 / 2
    } else {
        notation.side() / 3
    };
    let drawing = Drawing::of(all_lines(text), notation);
    let rows = all_lines(text).filter(|line| drawing.read(line).is_row());
    match rows.count() {
        rows if rows <= most_rows => found,
        _ => drawing.grid_in(text),
    }
}
