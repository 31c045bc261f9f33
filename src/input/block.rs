//! A run of records, cut from their input but not yet decoded.

use super::form::{BLOCK_RECORDS, Decode, Frame, MAX_RECORD, Record, Span};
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
    pub fn text(&self, index: usize) -> &[u8] {
        &self.text[self.spans[index].bytes.clone()]
    }

    /// The record, or why it is malformed.
    #[inline]
    pub fn decode(&self, index: usize) -> Result<Record, String> {
        match &self.spans[index].fault {
            Some(cause) => Err(cause.to_string()),
            None => self.decoder.decode(self.text(index)),
        }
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
            self.spans.push(Span { bytes: start..self.text.len(), ..span.clone() });
        }
    }
}
