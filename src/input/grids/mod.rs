//! Grids with a line for each row: bare, numbered, boxed, from a spreadsheet, or of candidates.
//!
//! Rows with no blank line or title between them form a run. A run is cut into grids only if its
//! rows come out even, so a grid that lacks a row never takes one from the next.

mod candidates;
mod decode;
mod drawing;
mod labels;
mod run;
mod sdk;
mod split;

use super::form::{Form, Frame};
use super::notation::Notation;
use super::options::Format;
use super::sample::Sample;
use super::split::Split;
use decode::GridDecoder;
use drawing::{Drawing, Line};
use sdk::SectionSplitter;
use split::GridSplitter;
use std::sync::Arc;

/// The lines from which the way that a file draws its grids is told.
const LINES_TO_JUDGE: usize = 200;

/// With this many whole rows, a text is a grid, if a damaged one.
const MIN_ROWS_OF_A_GRID: usize = 4;

pub fn form(sample: Sample<'_>, notation: &Notation) -> Form {
    let drawing = Drawing::of(sample, notation);
    let grids = GridSplitter::new(drawing, sample);
    let splitter: Box<dyn Split> = if sdk::resembles(sample) {
        Box::new(SectionSplitter::new(grids))
    } else {
        Box::new(grids)
    };
    Form {
        format: Format::Grids,
        description: drawing.description().into(),
        splitter,
        decoder: Arc::new(GridDecoder { drawing }),
        frame: Frame::paragraphs(),
    }
}

pub fn resembles(sample: Sample<'_>, notation: &Notation) -> bool {
    let drawing = Drawing::of(sample, notation);
    let whole_rows = sample
        .lines()
        .filter(|line| matches!(drawing.read(line), Line::Row(Ok(_))));
    whole_rows.take(MIN_ROWS_OF_A_GRID).count() == MIN_ROWS_OF_A_GRID
}

/// Whether a line could be a row or a rule of a drawn grid, whatever the lines around it are.
pub fn may_draw(line: &[u8], notation: &Notation) -> bool {
    let sample = Sample {
        text: line,
        at_end: true,
    };
    matches!(
        Drawing::of(sample, notation).read(line),
        Line::Row(Ok(_)) | Line::Rule
    )
}
