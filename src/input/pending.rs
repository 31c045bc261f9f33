//! Text that is read and not yet cut into records.

use super::cause::Cause;
use super::cells::CELLS;
use super::detect;
use super::form::Form;
use super::lines;
use super::options::ReadOptions;
use super::sample::Sample;
use super::split::{BLOCK_RECORDS, MAX_RECORD};
use super::stream::{Filled, Stream};
use std::io;

/// A block's worth of plain lines.
const READ_SIZE: usize = BLOCK_RECORDS * (CELLS + 1);

/// The form is detected from this much text.
const SMALL_SAMPLE: usize = 1 << 15;

/// For an input whose small sample holds no record: the longest record, and a CRLF.
const LARGE_SAMPLE: usize = MAX_RECORD + 2;

pub struct Pending {
    stream: Stream,
    text: Vec<u8>,
    last_fill: Filled,
    /// Raised once the whole records before it are used up.
    failure: Option<io::Error>,
}

impl Pending {
    pub fn new(stream: Stream) -> Self {
        Self {
            stream,
            text: Vec::new(),
            last_fill: Filled::Some,
            failure: None,
        }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Whether the text reaches to the input's true end, as opposed to a failure or a cancellation.
    pub fn at_end(&self) -> bool {
        self.last_fill == Filled::End
    }

    pub fn can_grow(&self) -> bool {
        self.failure.is_none() && self.last_fill.is_open()
    }

    /// Growing by the size of an unfinished record keeps the time to find its end linear.
    pub fn grow(&mut self) {
        self.read(READ_SIZE.max(self.text.len()));
    }

    fn read(&mut self, wanted: usize) {
        match self.stream.fill(&mut self.text, wanted) {
            Ok(filled) => self.last_fill = filled,
            Err(cause) => self.failure = Some(cause),
        }
    }

    /// Whether to read more before cutting records from what there is. Topping up a short text
    /// keeps blocks full, but a pipe is not waited for.
    pub fn should_top_up(&self) -> bool {
        self.text.len() <= READ_SIZE / 2 && self.can_grow() && !self.stream.is_piped()
    }

    pub fn discard(&mut self, used: usize) {
        self.text.drain(..used);
    }

    /// Gives away the whole buffer, so that the records in its first `used` bytes need no copy. The
    /// bytes after those stay pending, in a new buffer with room for the next read.
    pub fn hand_over(&mut self, used: usize) -> Vec<u8> {
        let unused = &self.text[used..];
        let room = if self.at_end() { 0 } else { READ_SIZE };
        let mut rest = Vec::with_capacity(unused.len() + room);
        rest.extend_from_slice(unused);
        std::mem::replace(&mut self.text, rest)
    }

    /// The error that stopped the stream, once. Nothing is read after it.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        let failure = self.failure.take()?;
        self.last_fill = Filled::Cancelled;
        Some(failure)
    }

    /// Reads until the input's form can be told. All that was read stays pending.
    pub fn detect_form(&mut self, options: &ReadOptions) -> Result<Form, Cause> {
        let mut size = SMALL_SAMPLE;
        let mut tried_length = 0;
        loop {
            if !self.has_all_of_sample(size) {
                self.read(READ_SIZE);
            }
            let is_complete = self.has_all_of_sample(size);
            // A pipe that pauses may be waiting for an answer to what it has sent.
            let awaits_answer = self.last_fill == Filled::Paused && self.text.len() > tried_length;
            if !is_complete && !awaits_answer {
                continue;
            }
            tried_length = self.text.len();

            let sample = self.sample(size);
            let can_enlarge = size < LARGE_SAMPLE && self.text.len() >= size;
            // A trial uses up its form's splitter, so the form is made again to be returned.
            let form = || detect::form(sample, options.format, options.column.as_deref());
            match form().map(|form| detect::trial(form, sample)) {
                Ok(score) if score.whole > 0 => return form(),
                _ if !is_complete => continue,
                Ok(score) if score.records == 0 && can_enlarge => size = LARGE_SAMPLE,
                // What was read before a failure is no ground for a refusal.
                Err(_) if self.failure.is_some() => return Ok(lines::form(sample)),
                _ => return form(),
            }
        }
    }

    fn has_all_of_sample(&self, size: usize) -> bool {
        self.text.len() >= size || !self.can_grow()
    }

    fn sample(&self, size: usize) -> Sample<'_> {
        Sample {
            text: &self.text[..self.text.len().min(size)],
            at_end: self.at_end() && self.text.len() <= size,
        }
    }
}
