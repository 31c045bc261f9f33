//! Grids with a line for each row: bare, numbered, boxed, from a spreadsheet, or of candidates.
//!
//! Rows with no blank line or title between them form a run. A run is cut into grids only if its
//! rows come out even, so a grid that lacks a row never takes one from the next.

mod run;
mod split;
#[cfg(test)]
mod tests;

use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::cells::drawing::{Drawing, LineRole, may_be_row};
use crate::input::cells::grid::Parsed;
use crate::input::cells::one_line::{self, Solutions};
use crate::input::options::Format;
use crate::input::record::fields::{self, Decoded, RecordField, Role};
use crate::input::record::form::{Decode, Form, Frame, InputFormat, Likelihood, Probe, ReadAs};
use crate::input::text::{all_lines, has_line_end};
use split::GridSplitter;

/// With this many whole rows, a text is a grid, if a damaged one.
const MIN_ROWS_OF_A_GRID: usize = 4;

pub struct DrawnGrids;

impl InputFormat for DrawnGrids {
    fn choice(&self) -> Format {
        Format::Grids
    }

    fn recognise(&self, probe: Probe<'_>) -> Likelihood {
        let drawing = Drawing::of(probe.sample.lines(), probe.notation);
        let lines = probe
            .sample
            .lines()
            .filter(|line| may_be_row(line, probe.notation));
        let mut rows = lines.filter(|line| {
            matches!(
                drawing.read(line),
                LineRole::Digits(_) | LineRole::Candidates(_)
            )
        });
        rows.nth(MIN_ROWS_OF_A_GRID - 1)
            .map_or(Likelihood::No, |_| Likelihood::Possible)
    }

    fn open(&self, probe: Probe<'_>) -> Result<ReadAs, Cause> {
        let Probe {
            sample, notation, ..
        } = probe;
        let drawing = Drawing::of(sample.lines(), notation);
        let (name, decoder) = (drawing.description(), GridDecoder(drawing));
        let grids = GridSplitter::new(drawing, sample);
        let form = Form::new(Format::Grids, name, notation, grids, decoder);
        Ok(Form {
            frame: Frame::paragraphs(),
            ..form
        }
        .into())
    }
}

/// A record of one line is a puzzle that stands among the grids.
struct GridDecoder(Drawing);

impl Decode for GridDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        if has_line_end(text) {
            return Ok(self.0.grid_in(text)?.into());
        }
        one_line::decode(text, Solutions::Optional, &self.0.notation)
    }

    fn fields<'a>(
        &'a self,
        text: &'a [u8],
        record: &Decoded,
        notation: &Notation,
    ) -> Vec<RecordField<'a>> {
        if !has_line_end(text) {
            return fields::of_line(text, record, notation);
        }
        let is_remark = |line: &&[u8]| {
            matches!(
                self.0.read(line),
                LineRole::Title | LineRole::Comment | LineRole::Scrap(_)
            )
        };
        let mut fields = vec![RecordField::of_grid(Role::Puzzle, &record.grid)];
        fields.extend(RecordField::note(all_lines(text).filter(is_remark)));
        fields
    }
}
