//! Text that is read and not yet cut into records.

use crate::error::Result;
use crate::input::binary::{self, BinarySchema};
use crate::input::cause::Cause;
use crate::input::errors;
use crate::input::options::ReadOptions;
use crate::input::record::form::JsonRewrite;
use crate::input::record::split::{BLOCK_RECORDS, Sample};
use crate::input::source::open::Opening;
use crate::input::source::stream::{Filled, TextStream};
use std::io;

/// A block's worth of plain lines.
const READ_SIZE: usize = BLOCK_RECORDS * 82;

pub struct TextBuffer {
    pub stream: TextStream,
    /// If the text is the rows of a binary file.
    pub binary: Option<BinarySchema>,
    text: Vec<u8>,
    pub last_fill: Filled,
    /// It is raised once the whole records before it are used up.
    failure: Option<io::Error>,
    /// Whether anything but spaces has come.
    pub has_had_text: bool,
}

impl TextBuffer {
    pub fn new(stream: TextStream) -> Self {
        Self {
            stream,
            binary: None,
            text: Vec::new(),
            last_fill: Filled::Some,
            failure: None,
            has_had_text: false,
        }
    }

    /// For an input that is called `name`. An archive's members must be inputs of their own by now.
    pub fn open(name: &str, opening: Opening, options: &ReadOptions) -> Result<Self> {
        let refusal = |cause: Cause| errors::refused(name, None, cause, options.setting_name);
        match opening {
            Opening::Text(source) => TextStream::new(source, options)
                .map(Self::new)
                .map_err(refusal),
            Opening::Binary(format, store) => {
                let (rows, schema) = binary::rows_of(format, &store)
                    .map_err(|cause| refusal(cause.to_string().into()))?;
                Ok(Self {
                    binary: Some(schema),
                    ..Self::new(TextStream::of_utf8(rows, &options.cancel))
                })
            }
            Opening::Archive(_) => Err(refusal(
                "an archive cannot follow another pipe here; give it first, or as a file".into(),
            )),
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
        self.failure.is_none() && matches!(self.last_fill, Filled::Some | Filled::Paused)
    }

    pub fn is_broken_off(&self) -> bool {
        !self.can_grow() && !self.at_end()
    }

    /// Growing by the size of an unfinished record keeps the time to find its end linear, so a pipe
    /// is waited for until it has given that much or pauses.
    pub fn grow(&mut self) {
        let length = self.text.len();
        let enough = if length > READ_SIZE { 2 * length } else { 0 };
        loop {
            match self.stream.fill(&mut self.text, READ_SIZE.max(length)) {
                Ok(filled) => self.last_fill = filled,
                Err(cause) => self.failure = Some(cause),
            }
            if self.text.len() >= enough || self.failure.is_some() || self.last_fill != Filled::Some
            {
                break;
            }
        }
        self.has_had_text = self.has_had_text || !self.text.trim_ascii().is_empty();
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
    pub fn take_failure_if(
        &mut self,
        is_wanted: impl FnOnce(&mut io::Error) -> bool,
    ) -> Option<io::Error> {
        let failure = self.failure.take_if(is_wanted)?;
        self.last_fill = Filled::Cancelled;
        Some(failure)
    }

    /// Starts again with what `json` makes of the whole text. None of that may have been discarded.
    pub fn rewrite(&mut self, json: JsonRewrite) {
        let start = std::mem::take(&mut self.text);
        self.stream
            .rewrite(start, self.failure.take(), json.rewrite);
        self.last_fill = Filled::Some;
    }

    /// One byte more shows that the input does not end with the sample.
    pub fn has_all_of_sample(&self, size: usize) -> bool {
        self.text.len() > size || !self.can_grow()
    }

    pub fn sample(&self, size: usize) -> Sample<'_> {
        Sample {
            text: &self.text[..self.text.len().min(size)],
            at_end: self.at_end() && self.text.len() <= size,
        }
    }
}
