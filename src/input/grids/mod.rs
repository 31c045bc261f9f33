//! Nine-line grids: bare, numbered, boxed or from a spreadsheet.
//!
//! Rows with no blank line or title between them form a run. A run is cut into grids only if its
//! rows come out even, so a grid that lacks a row never takes one from the next.

mod decode;
mod drawing;
mod run;
mod split;

use super::form::{Form, Frame};
use super::sample::Sample;
use decode::GridDecoder;
use drawing::{Drawing, Line};
use split::GridSplitter;
use std::sync::Arc;

/// The lines from which the way that a file draws its grids is told.
const LINES_TO_JUDGE: usize = 200;

/// With this many whole rows, a text is a grid, if a damaged one.
const MIN_ROWS_OF_A_GRID: usize = 4;

pub fn form(sample: Sample<'_>) -> Form {
    let drawing = Drawing::of(sample);
    let description = if drawing.is_spreadsheet() {
        "spreadsheet grids"
    } else {
        "nine-line grids"
    };
    Form {
        description: description.into(),
        splitter: Box::new(GridSplitter::new(drawing, sample)),
        decoder: Arc::new(GridDecoder { drawing }),
        frame: Frame {
            between: "\n\n",
            ..Frame::lines()
        },
    }
}

pub fn resembles(sample: Sample<'_>) -> bool {
    let drawing = Drawing::of(sample);
    let whole_rows = sample
        .lines()
        .filter(|line| matches!(drawing.read(line), Line::Row(Ok(_))));
    whole_rows.take(MIN_ROWS_OF_A_GRID).count() == MIN_ROWS_OF_A_GRID
}
