//! Grids among other fields whose cells stand apart: singly, by boxes or by rows.

use crate::grid::AnyGrid;
use crate::grid::find::grids_in;
use crate::grid::find::line::Line;
use crate::grid::notation::Notation;
use crate::input::text::{has_line_end, words};

const FIELD_DELIMITERS: [u8; 5] = *b"\t;:\",";

/// If a field of a line is long enough for a grid, only fields are searched: 80 cells with a digit
/// in another field must not pass for 81.
pub fn grids(text: &[u8], notation: &Notation) -> Vec<AnyGrid> {
    if has_line_end(text) {
        return grids_in_field(text, notation);
    }
    let mut has_long_field = false;
    for delimiter in FIELD_DELIMITERS {
        if !text.contains(&delimiter) {
            continue;
        }
        let fields = text.split(|&byte| byte == delimiter);
        let mut grids = Vec::new();
        for field in fields.filter(|field| field.len() > notation.cells()) {
            has_long_field = true;
            grids.extend(grids_in_field(field, notation));
        }
        if !grids.is_empty() {
            return grids;
        }
    }
    if has_long_field {
        Vec::new()
    } else {
        grids_in_field(text, notation)
    }
}

fn grids_in_field(field: &[u8], notation: &Notation) -> Vec<AnyGrid> {
    match plain_cells(field, notation) {
        Some(cells) if cells.len() == notation.cells() && !has_line_end(field) => {
            return Vec::from_iter(notation.grid(&cells));
        }
        // A long note has too few words and cells for a grid, unless it draws one with gaps.
        None if words(field).count() + notation.count_cells(field) < notation.cells()
            && !has_line_end(field) =>
        {
            return Vec::new();
        }
        _ => {}
    }
    let mut found = grids_in(field, notation);
    // A word that is a grid has been taken already. In `...-hard` the dash would count as a cell.
    found.retain(|it| it.bytes.len() > notation.cells() && !it.is_among_stray_rows);
    let grids: Vec<_> = found.into_iter().map(|it| it.grid).collect();
    // The signs of pencilmarks are as many as the cells of nine grids.
    if grids.len() == 9 {
        let signs: Vec<_> = grids.iter().flat_map(AnyGrid::digits).copied().collect();
        return notation.grid(&signs).map_or(grids, |marks| vec![marks]);
    }
    grids
}

/// The usual way needs no search: a sign for each cell and nothing else.
fn plain_cells(field: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let mut cells = Vec::with_capacity(notation.cells());
    for word in words(field) {
        cells.push(notation.cell(*word.first().filter(|_| word.len() == 1)?)?);
    }
    Some(cells)
}

/// The cells of the run that is nearest in length to a grid.
pub fn best_run(text: &[u8], notation: &Notation) -> Vec<u8> {
    let runs = Line::read(text, 0..text.len(), notation).runs.into_iter();
    let distance = |run: &Vec<u8>| {
        let is_short = run.len() <= notation.half_grid();
        (is_short, run.len().abs_diff(notation.cells()))
    };
    let long = runs.map(|run| run.cells).filter(|cells| cells.len() > 1);
    long.min_by_key(distance).unwrap_or_default()
}

/// The same, within any one field.
pub fn best_run_of_fields(line: &[u8], notation: &Notation) -> Vec<u8> {
    let fields = line.split(|byte| FIELD_DELIMITERS.contains(byte));
    let runs = fields.map(|field| best_run(field, notation));
    runs.max_by_key(Vec::len).unwrap_or_default()
}
