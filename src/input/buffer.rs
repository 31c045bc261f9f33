//! Text that is read and not yet cut into records.

use super::cause::Cause;
use super::json::by_column;
use super::json::rows::Rows;
use super::options::{Format, ReadOptions};
use super::plan::Plan;
use super::sample::{LARGE_SAMPLE, SMALL_SAMPLE, Sample};
use super::split::BLOCK_RECORDS;
use super::stream::{Filled, Stream};
use std::io::{self, Cursor};

/// A block's worth of plain lines.
const READ_SIZE: usize = BLOCK_RECORDS * 82;

/// What the text has shown of an input's form.
pub enum Detected {
    Final(Plan),
    /// A pipe has paused before its sample is complete.
    Early(Plan),
}

pub struct TextBuffer {
    stream: Stream,
    text: Vec<u8>,
    last_fill: Filled,
    /// Raised once the whole records before it are used up.
    failure: Option<io::Error>,
    /// Whether anything but spaces has come.
    has_had_text: bool,
}

impl TextBuffer {
    pub fn new(stream: Stream) -> Self {
        Self {
            stream,
            text: Vec::new(),
            last_fill: Filled::Some,
            failure: None,
            has_had_text: false,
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
        self.has_had_text = self.has_had_text || !self.text.trim_ascii().is_empty();
    }

    pub fn has_had_text(&self) -> bool {
        self.has_had_text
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

    /// Reads until the input's form can be told, or until a pipe has more than the `answered`
    /// records to hand out early. All that was read stays pending.
    pub fn detect(&mut self, options: &ReadOptions, answered: usize) -> Result<Detected, Cause> {
        let mut size = SMALL_SAMPLE;
        let mut tried_length = self.text.len();
        let mut may_be_by_column = matches!(options.format, Format::Auto | Format::Arrays);
        loop {
            if !self.has_all_of_sample(size) {
                self.read(READ_SIZE);
            }
            let is_complete = self.has_all_of_sample(size);
            // A pipe that pauses may be waiting for an answer. One that has had some is not kept
            // waiting until it pauses again.
            let may_wait = self.last_fill == Filled::Paused || answered > 0;
            let awaits_answer = may_wait && self.text.len() > tried_length;
            if !is_complete && !awaits_answer {
                continue;
            }
            tried_length = self.text.len();

            if may_be_by_column && by_column::resembles(self.sample(size), &options.wanted) {
                if is_complete {
                    self.turn_columns_into_rows()?;
                    may_be_by_column = false;
                    size = SMALL_SAMPLE;
                }
                continue;
            }
            let sample = self.sample(size);
            let can_enlarge = size < LARGE_SAMPLE && self.text.len() > size;
            match Plan::of(sample, options) {
                Ok(plan) if !is_complete && plan.settled > answered => {
                    return Ok(Detected::Early(plan));
                }
                _ if !is_complete => {}
                Ok(plan) if plan.whole == 0 && can_enlarge => size = LARGE_SAMPLE,
                Err(_) if self.failure.is_some() => {
                    return Ok(Detected::Final(Plan::of_lines(sample)));
                }
                plan => return plan.map(Detected::Final),
            }
        }
    }

    /// Reads all of a table that is stored by column, and goes on as if it had come by rows.
    fn turn_columns_into_rows(&mut self) -> Result<(), Cause> {
        while self.can_grow() {
            if self.text.len() > by_column::MAX_DOCUMENT {
                return Err(by_column::too_large().into());
            }
            self.read(READ_SIZE);
        }
        if !self.at_end() {
            // The failure is what the user needs to know, and no row is whole.
            self.text.clear();
            return Ok(());
        }
        self.stream = match Rows::of(std::mem::take(&mut self.text)) {
            Ok(rows) => Stream::direct(rows),
            Err(text) => Stream::direct(Cursor::new(text)),
        };
        self.last_fill = Filled::Some;
        Ok(())
    }

    /// One byte more shows that the input does not end with the sample.
    fn has_all_of_sample(&self, size: usize) -> bool {
        self.text.len() > size || !self.can_grow()
    }

    fn sample(&self, size: usize) -> Sample<'_> {
        Sample {
            text: &self.text[..self.text.len().min(size)],
            at_end: self.at_end() && self.text.len() <= size,
        }
    }
}
