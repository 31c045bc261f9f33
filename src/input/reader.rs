//! Turns one input into blocks of records, in bounded memory.

use super::detect::{self, Format};
use super::form::{BLOCK_RECORDS, Cuts, Form, Frame, MAX_RECORD, Sample, too_long};
use super::stream::{Filled, Stream};
use super::{Block, Input};
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result};
use std::io;
use std::sync::Arc;

/// A block's worth of plain lines.
const READ_SIZE: usize = BLOCK_RECORDS * 82;

/// The form is detected from this much text, or from the next size if that holds no record.
const SAMPLE_SIZES: [usize; 2] = [1 << 15, MAX_RECORD + 2];

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub format: Format,
    /// The puzzle's column or key: a name, or a number from 1.
    pub column: Option<String>,
    /// Ends the wait for a pipe.
    pub cancel: Cancel,
}

impl ReadOptions {
    pub fn cancelled(&self) -> bool {
        self.cancel.is_set()
    }
}

/// What reading an input has shown so far.
#[derive(Clone, Debug)]
pub struct Reading {
    pub name: String,
    pub form: String,
    pub records: u64,
    /// Titles and headers.
    pub skipped: u64,
}

/// Text that is read and not yet cut.
struct Pending {
    stream: Stream,
    text: Vec<u8>,
    last_fill: Filled,
    /// Raised once the whole records before it are used up.
    failure: Option<io::Error>,
}

impl Pending {
    fn can_grow(&self) -> bool {
        self.failure.is_none() && matches!(self.last_fill, Filled::Some | Filled::Paused)
    }

    fn grow(&mut self, wanted: usize) {
        match self.stream.fill(&mut self.text, wanted) {
            Ok(filled) => self.last_fill = filled,
            Err(cause) => self.failure = Some(cause),
        }
    }

    fn detect(&mut self, options: &ReadOptions) -> Result<Form, String> {
        let (mut size, mut tried) = (SAMPLE_SIZES[0], 0);
        loop {
            if self.text.len() < size && self.can_grow() {
                self.grow(READ_SIZE);
            }
            let is_complete = self.text.len() >= size || !self.can_grow();
            // A pipe that pauses may be waiting for an answer to what it has sent.
            if !is_complete && (self.last_fill != Filled::Paused || tried == self.text.len()) {
                continue;
            }
            tried = self.text.len();
            let sample = Sample {
                text: &self.text[..tried.min(size)],
                at_end: self.at_end() && tried <= size,
            };
            let form = || detect::form(sample, options.format, options.column.as_deref());
            match form().map(|form| detect::trial(form, sample)) {
                Ok((_, 1..)) => return form(),
                _ if !is_complete => {}
                Ok((0, _)) if size < SAMPLE_SIZES[1] && tried >= size => size = SAMPLE_SIZES[1],
                // What was read before a failure is no ground for a refusal.
                Err(_) if self.failure.is_some() => {
                    return detect::form(sample, Format::Lines, None);
                }
                _ => return form(),
            }
        }
    }

    fn at_end(&self) -> bool {
        self.last_fill == Filled::End
    }
}

pub struct Reader {
    name: String,
    pending: Pending,
    form: Form,
    frame: Arc<Frame>,
    cuts: Cuts,
    /// Whether the pending text may still hold a whole record.
    has_more: bool,
    /// The splitter's error, raised after the records before it.
    refusal: Option<String>,
}

impl Reader {
    pub fn open(input: &Input, options: &ReadOptions) -> Result<Self> {
        let stream = Stream::open(input, options.cancel.clone())?;
        let mut pending = Pending {
            stream,
            text: Vec::new(),
            last_fill: Filled::Some,
            failure: None,
        };
        let form = pending
            .detect(options)
            .map_err(|cause| Error::invalid(format!("{}: {cause}", input.name)))?;
        let frame = Arc::new(form.frame.clone());
        Ok(Self {
            name: input.name.clone(),
            pending,
            form,
            frame,
            cuts: Cuts::new(),
            has_more: true,
            refusal: None,
        })
    }

    pub fn reading(&self) -> Reading {
        let Cuts {
            records, skipped, ..
        } = self.cuts;
        Reading {
            name: self.name.clone(),
            form: self.form.description.clone(),
            records,
            skipped,
        }
    }

    /// The next records, or `None` at the end and when cancelled.
    pub fn next_block(&mut self) -> Result<Option<Block>> {
        loop {
            if let Some(cause) = &self.refusal {
                return Err(Error::invalid(format!(
                    "{}:{}: {cause}",
                    self.name, self.cuts.line
                )));
            }
            if !self.has_more {
                if !self.pending.can_grow() {
                    return self.end().map(|()| None);
                }
                // Growing by the size of an unfinished record keeps the time to find its end linear.
                self.pending.grow(READ_SIZE.max(self.pending.text.len()));
            }
            let (at_end, text) = (self.pending.at_end(), &mut self.pending.text);
            self.cuts.spans.reserve(BLOCK_RECORDS.min(text.len() / 64));
            let used = self
                .form
                .splitter
                .split(text, at_end, &mut self.cuts)
                .unwrap_or_else(|cause| {
                    self.refusal = Some(cause);
                    text.len()
                });
            self.has_more = self.cuts.is_full() && used < text.len();
            if !self.has_more && text.len() - used > 2 * MAX_RECORD {
                self.refusal = Some(too_long());
            }
            if self.cuts.spans.is_empty() {
                text.drain(..used);
                continue;
            }
            let mut rest = Vec::with_capacity(
                text.len() - used
                    + if self.pending.last_fill == Filled::End {
                        0
                    } else {
                        READ_SIZE
                    },
            );
            rest.extend_from_slice(&text[used..]);
            // Topping up a short rest keeps blocks full. A pipe is not waited for.
            self.has_more &= rest.len() > READ_SIZE / 2
                || at_end
                || self.pending.failure.is_some()
                || matches!(self.pending.stream, Stream::Piped { .. });
            let (text, spans) = (
                std::mem::replace(text, rest),
                std::mem::take(&mut self.cuts.spans),
            );
            return Ok(Some(Block {
                text,
                spans,
                decoder: Arc::clone(&self.form.decoder),
                frame: Arc::clone(&self.frame),
            }));
        }
    }

    /// The block of an input that has exactly one record, or `None` if it has more.
    pub fn only_record(mut self) -> Result<Option<Block>> {
        Ok(match self.next_block()? {
            Some(block) if block.len() == 1 && self.next_block()?.is_none() => Some(block),
            _ => None,
        })
    }

    fn end(&mut self) -> Result<()> {
        if let Some(cause) = self.pending.failure.take() {
            self.pending.last_fill = Filled::Cancelled;
            return Err(Error::io(
                format!("{}:{}", self.name, self.cuts.line),
                cause,
            ));
        }
        match (self.cuts.records, self.cuts.line) {
            (0, 1) if self.pending.at_end() => {
                Err(Error::invalid(format!("{} is empty", self.name)))
            }
            (0, _) if self.pending.at_end() => {
                Err(Error::invalid(format!("{} holds no puzzle", self.name)))
            }
            _ => Ok(()),
        }
    }
}
