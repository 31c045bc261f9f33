//! An array whose lines end anywhere, as NumPy and indented JSON print it.

use super::found::FoundGrid;
use super::line::{Line, LineKind};
use crate::grid::AnyGrid;
use crate::grid::notation::Notation;
use std::ops::Range;

#[derive(Default)]
pub struct WrappedArray {
    is_open: bool,
    /// Whether a line ends within a row. If none does, the rows are found as any others are.
    is_wrapped: bool,
    cells: Vec<u8>,
    bytes: Range<usize>,
}

impl WrappedArray {
    /// Takes the next line, and gives the grid that it completes.
    pub fn add(&mut self, text: &[u8], line: &Line, notation: &Notation) -> Option<FoundGrid> {
        self.is_open |= text.contains(&b'[');
        if !self.is_open {
            return None;
        }
        match &line.runs[..] {
            [run] if run.width == 1 && line.grids.is_empty() => {
                let bytes = run.bytes(0..run.cells.len());
                if self.cells.is_empty() {
                    self.bytes.start = bytes.start;
                }
                self.bytes.end = bytes.end;
                self.cells.extend(&run.cells);
                self.is_wrapped |= !self.cells.len().is_multiple_of(notation.side());
            }
            [] if line.kind == LineKind::Rule => {}
            _ => {
                *self = Self {
                    is_open: text.trim_ascii_end().ends_with(b"["),
                    ..Self::default()
                };
            }
        }
        // A bracket that closes within a row shows that a cell is missing, or is too many.
        let is_within_grid = self.cells.len() < notation.cells();
        if !text.contains(&b']')
            || is_within_grid && self.cells.len().is_multiple_of(notation.side())
        {
            return None;
        }
        let ended = std::mem::take(self);
        let grid = AnyGrid::from_digits(notation.shape(), &ended.cells)?;
        ended.is_wrapped.then(|| FoundGrid::new(grid, ended.bytes))
    }
}
