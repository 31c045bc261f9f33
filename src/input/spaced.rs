//! Grids on one line whose cells stand apart: singly, by boxes or by rows.

use super::notation::Notation;
use super::text::words;
use crate::grid::AnyGrid;

const FIELD_DELIMITERS: [u8; 5] = *b"\t;:\",";

/// How a word holds cells. A run keeps to one way, so that a rating or a count never joins it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    /// `5`, `12`, `-1`
    Single,
    /// So many cells run together.
    Group(usize),
    /// `5.0`, `5.0e+00`
    Decimal,
}

/// `5.0` is one cell or three, so words are read both ways.
#[derive(Clone, Copy)]
enum Dots {
    AreBlanks,
    ArePoints,
}

#[inline]
fn spacing_of(word: &[u8], dots: Dots, notation: &Notation) -> Option<Spacing> {
    let is_short = word.len() == 1 || (word.len() == 2 && !word.contains(&b'.'));
    let is_group = word.len() == notation.side() || word.len() == notation.shape().box_columns();
    match dots {
        Dots::AreBlanks if is_short && notation.is_lone_cell(word) => Some(Spacing::Single),
        Dots::AreBlanks if is_group && notation.is_all_cells(word) => {
            Some(Spacing::Group(word.len()))
        }
        Dots::ArePoints if !is_short && notation.is_lone_cell(word) => Some(Spacing::Decimal),
        _ => None,
    }
}

/// The cells of each run of words that hold them in one way.
fn runs(text: &[u8], notation: &Notation) -> Vec<Vec<u8>> {
    let mut runs: Vec<Vec<u8>> = Vec::new();
    for dots in [Dots::AreBlanks, Dots::ArePoints] {
        if matches!(dots, Dots::ArePoints) && memchr::memchr2(b'.', b'e', text).is_none() {
            break;
        }
        let mut previous = None;
        for word in words(text) {
            let spacing = spacing_of(word, dots, notation);
            if spacing.is_some() && spacing != previous {
                runs.push(Vec::new());
            }
            match (spacing, runs.last_mut()) {
                (Some(Spacing::Group(_)), Some(run)) => {
                    run.extend(word.iter().filter_map(|&sign| notation.cell(sign)));
                }
                (Some(_), Some(run)) => run.extend(notation.lone_cell(word)),
                _ => {}
            }
            previous = spacing;
        }
    }
    runs
}

/// The cells of the run that is nearest in length to a grid.
pub fn best_run(text: &[u8], notation: &Notation) -> Vec<u8> {
    let runs = runs(text, notation).into_iter();
    let long = runs.filter(|run| run.len() > 1);
    let distance = |run: &Vec<u8>| {
        let is_short = run.len() <= notation.half_grid();
        (is_short, run.len().abs_diff(notation.cells()))
    };
    long.min_by_key(distance).unwrap_or_default()
}

/// The same, within any one field.
pub fn best_run_of_fields(line: &[u8], notation: &Notation) -> Vec<u8> {
    let fields = line.split(|byte| FIELD_DELIMITERS.contains(byte));
    let runs = fields.map(|field| best_run(field, notation));
    runs.max_by_key(Vec::len).unwrap_or_default()
}

fn grids_of_runs(text: &[u8], notation: &Notation) -> Vec<AnyGrid> {
    runs(text, notation)
        .iter()
        .filter(|run| notation.is_count_of_a_grid(run.len()))
        .filter_map(|run| notation.grid(run).ok())
        .collect()
}

/// If a field is long enough for a grid, only fields are searched: 80 cells with a digit in another
/// field must not pass for 81.
pub fn grids(line: &[u8], notation: &Notation) -> Vec<AnyGrid> {
    let mut has_long_field = false;
    for delimiter in FIELD_DELIMITERS {
        let mut grids = Vec::new();
        for field in line.split(|&byte| byte == delimiter) {
            if field.len() > notation.cells() && field.len() < line.len() {
                has_long_field = true;
                grids.extend(grids_of_runs(field, notation));
            }
        }
        if !grids.is_empty() {
            return grids;
        }
    }
    if has_long_field {
        Vec::new()
    } else {
        grids_of_runs(line, notation)
    }
}
