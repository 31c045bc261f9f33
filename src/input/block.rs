//! A run of records, cut from their input but not yet decoded.

use super::form::{BLOCK_RECORDS, Decode, Frame, MAX_RECORD, Record, Span, Stored};
use crate::puzzle::Grid;
use fearless_simd::{Level, dispatch};
use std::ops::Range;
use std::sync::Arc;

pub struct Block {
    pub(super) text: Vec<u8>,
    pub(super) spans: Vec<Span>,
    pub(super) decoder: Arc<dyn Decode>,
    pub frame: Arc<Frame>,
}

impl Block {
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The line where record `index` starts.
    pub fn line(&self, index: usize) -> u64 {
        self.spans[index].line
    }

    /// The number of records before record `index` in its input.
    pub fn ordinal(&self, index: usize) -> u64 {
        self.spans[index].ordinal
    }

    /// The record as the input has it, without the final line end.
    #[inline]
    pub fn text(&self, index: usize) -> &[u8] {
        &self.text[self.spans[index].bytes.clone()]
    }

    /// The record, or why it is malformed.
    pub fn decode(&self, index: usize) -> Result<Record, String> {
        match &self.spans[index].fault {
            Some(cause) => Err(cause.to_string()),
            None => self.decoder.decode(self.text(index)),
        }
    }

    /// Decodes a range of records. Each adds a grid to `grids`, unless it is malformed. `notable` gets
    /// the index of each that is more than a grid, with its stored solution or why it is malformed.
    pub fn decode_all(
        &self,
        items: Range<usize>,
        grids: &mut Vec<Grid>,
        mut notable: impl FnMut(usize, Result<Stored, String>),
    ) {
        let is_plain = self.decoder.is_plain();
        grids.reserve(items.len());
        dispatch!(Level::new(), _ => for index in items {
            let text = self.text(index).try_into().ok().filter(|_| is_plain);
            match text.and_then(Grid::from_ascii) {
                Some(grid) => grids.push(grid),
                None => match self.decode(index) {
                    Ok(Record { grid, solution }) => {
                        grids.push(grid);
                        solution.into_iter().for_each(|stored| notable(index, Ok(stored)));
                    }
                    Err(cause) => notable(index, Err(cause)),
                },
            }
        });
    }

    /// Keeps the records for which `keep`, called in order, says so.
    pub fn retain(&mut self, mut keep: impl FnMut() -> bool) {
        self.spans.retain(|_| keep());
    }

    /// Whether it is about as large as the blocks of a file from which every record is taken.
    pub fn is_ample(&self) -> bool {
        self.len() >= BLOCK_RECORDS * 3 / 4 || self.text.len() > MAX_RECORD
    }

    /// Appends the records of a later block of the same input.
    pub fn append(&mut self, later: &Self) {
        for (index, span) in later.spans.iter().enumerate() {
            let start = self.text.len();
            self.text.extend_from_slice(later.text(index));
            self.spans.push(Span {
                bytes: start..self.text.len(),
                ..span.clone()
            });
        }
    }
}
