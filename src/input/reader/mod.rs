//! Turns one input into blocks of records, in bounded memory.

use super::block::Block;
use super::buffer::{Detected, TextBuffer};
use super::dialect::InputDialect;
use super::errors;
use super::form::{Decode, Frame};
use super::interactive::{Answered, READ_OTHERWISE};
use super::notation::Notation;
use super::options::{Format, ReadOptions};
use super::sample::Sample;
use super::split::{BLOCK_RECORDS, Cuts, MAX_RECORD, Span, Split, too_long};
use super::stream::Stream;
use super::values::parse::whole_json;
use crate::error::{Error, Result};
use crate::grid::PuzzleKind;
use crate::text::{counted, grouped};
use std::fmt;
use std::sync::Arc;

/// Few records are shorter, so this says how many spans to make room for.
const SHORT_RECORD: usize = 64;

/// A splitter that leaves more text than this uncut will never find the end of a record in it.
const MAX_UNCUT: usize = 2 * MAX_RECORD;

/// What reading an input has shown.
///
/// ```
/// use sudoku_bench::input::{Input, ReadOptions};
///
/// let reading = Input::new("escargot").survey(&ReadOptions::default())?;
/// assert_eq!((reading.form(), reading.records()), ("one puzzle a line", 1));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(crate) name: String,
    pub(crate) form: String,
    pub(crate) kind: PuzzleKind,
    pub(crate) records: u64,
    pub(crate) skipped: u64,
}

impl fmt::Display for Reading {
    /// `file: 50 records, nine-line grids; 50 titles or headers skipped`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let records = counted(self.records, "record");
        write!(f, "{}: {records}, {}", self.name, self.form)?;
        match self.skipped {
            0 => Ok(()),
            1 => f.write_str("; 1 title or header skipped"),
            more => write!(f, "; {} titles or headers skipped", grouped(more)),
        }
    }
}

impl Reading {
    /// The input's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The input's form in words for people, such as `CSV, puzzles in column 'quizzes'`.
    pub fn form(&self) -> &str {
        &self.form
    }

    /// The kind of its puzzles. Plain 9x9 ones may stand among pencilmark puzzles, and the first of
    /// those makes the whole input count as such.
    pub fn kind(&self) -> PuzzleKind {
        self.kind
    }

    /// The number of records, malformed ones included.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// The number of titles, headers and notes that were passed over. Blank lines and comments do
    /// not count.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }
}

pub(crate) struct Reader {
    name: String,
    options: ReadOptions,
    method: Method,
    buffer: TextBuffer,
    cuts: Cuts,
    answered: Answered,
    state: State,
}

/// How the input is read, as far as that is known.
struct Method {
    format: Format,
    description: String,
    kind: PuzzleKind,
    notation: Notation,
    allows_candidates: bool,
    splitter: Box<dyn Split>,
    decoder: Arc<dyn Decode>,
    frame: Arc<Frame>,
}

/// What the reader does next.
enum State {
    /// Hand out so many records of a pipe that has paused, and keep their text.
    CutEarly(usize),
    /// Go on reading the sample.
    Detect,
    /// Cut the buffer text, which may hold a whole record.
    Cut,
    /// Read more text first.
    Read,
    /// Raise the splitter's error. The records before it have been handed out by then.
    Refuse(String),
}

/// What a reader goes on with.
struct Start {
    method: Method,
    state: State,
}

impl Start {
    fn detect(
        name: &str,
        buffer: &mut TextBuffer,
        options: &ReadOptions,
        answered: usize,
    ) -> Result<Self> {
        let detected = buffer
            .detect(options, answered)
            .map_err(|cause| errors::refused(name, cause, options.setting_name))?;
        let state = match &detected {
            Detected::Final(_) => State::Cut,
            Detected::Early(plan) => State::CutEarly(plan.settled),
        };
        let (Detected::Final(plan) | Detected::Early(plan)) = detected;
        let method = Method {
            format: plan.form.format,
            description: plan.form.description,
            kind: plan.kind,
            notation: plan.notation,
            allows_candidates: plan.allows_candidates,
            splitter: plan.form.splitter,
            decoder: plan.form.decoder,
            frame: Arc::new(plan.form.frame),
        };
        Ok(Self { method, state })
    }
}

impl Reader {
    pub(super) fn of_stream(name: &str, stream: Stream, options: &ReadOptions) -> Result<Self> {
        let mut buffer = TextBuffer::new(stream);
        let Start { method, state } = Start::detect(name, &mut buffer, options, 0)?;
        Ok(Self {
            name: name.into(),
            options: options.clone(),
            method,
            buffer,
            cuts: Cuts::new(),
            answered: Answered::default(),
            state,
        })
    }

    pub fn reading(&self) -> Reading {
        Reading {
            name: self.name.clone(),
            form: self.method.description.clone(),
            kind: self.method.kind,
            records: self.cuts.records.max(self.answered.count() as u64),
            skipped: self.cuts.skipped,
        }
    }

    /// `first` is the first block that this reader gave.
    pub fn dialect(&self, first: &Block) -> InputDialect {
        let method = &self.method;
        InputDialect {
            input: self.name.clone(),
            format: method.format,
            kind: method.kind,
            frame: Arc::clone(&method.frame),
            columns: method.decoder.columns(),
            is_json: whole_json(first.text(0)).is_some(),
            description: method.description.clone(),
            notation: method.notation,
        }
    }

    /// The next records, at least one, or `None` at the end and when cancelled.
    pub fn next_block(&mut self) -> Result<Option<Block>> {
        loop {
            let mut block = match &self.state {
                State::CutEarly(records) => self.early_block(*records),
                State::Detect => {
                    self.detect_again()?;
                    continue;
                }
                State::Read if !self.buffer.can_grow() => {
                    self.check_end()?;
                    return Ok(None);
                }
                State::Cut | State::Read => match self.read_block() {
                    Some(block) => block,
                    None => continue,
                },
                State::Refuse(cause) => {
                    return Err(errors::broken_off(&self.name, self.cuts.line, cause));
                }
            };
            self.answered
                .remove_from(&mut block)
                .map_err(|line| errors::broken_off(&self.name, line, READ_OTHERWISE))?;
            if matches!(self.state, State::Detect) {
                self.answered.add(&block);
            }
            if block.len() > 0 {
                self.note_kind(&block);
                return Ok(Some(block));
            }
        }
    }

    fn early_block(&mut self, records: usize) -> Block {
        let text = self.buffer.text().to_vec();
        let sample = Sample {
            text: &text,
            at_end: false,
        };
        let mut spans = sample.spans(&mut *self.method.splitter);
        spans.truncate(records);
        self.state = State::Detect;
        self.block_of(text, spans)
    }

    fn detect_again(&mut self) -> Result<()> {
        let answered = self.answered.count();
        let Start { method, state } =
            Start::detect(&self.name, &mut self.buffer, &self.options, answered)?;
        // The records that were handed out may already have been written in their frame.
        let frame = Arc::clone(&self.method.frame);
        self.method = Method { frame, ..method };
        self.state = state;
        Ok(())
    }

    /// `None` if the text has no whole record yet.
    fn read_block(&mut self) -> Option<Block> {
        if matches!(self.state, State::Read) {
            self.buffer.grow();
        }
        let used = self.cut();
        if self.cuts.spans.is_empty() {
            self.buffer.discard(used);
            return None;
        }
        let text = self.buffer.hand_over(used);
        if matches!(self.state, State::Cut) && self.buffer.should_top_up() {
            self.state = State::Read;
        }
        let spans = std::mem::take(&mut self.cuts.spans);
        Some(self.block_of(text, spans))
    }

    fn block_of(&self, text: Vec<u8>, spans: Vec<Span>) -> Block {
        Block {
            text,
            spans,
            decoder: Arc::clone(&self.method.decoder),
            notation: self.method.notation,
            allows_candidates: self.method.allows_candidates,
            expects_solutions: self.method.decoder.expects_solutions(),
            setting_name: self.options.setting_name,
            frame: Arc::clone(&self.method.frame),
        }
    }

    /// Only a library of HoDoKu can show its first candidates after its sample.
    fn note_kind(&mut self, block: &Block) {
        if !self.method.allows_candidates || self.method.kind == PuzzleKind::Pencilmarks {
            return;
        }
        let mut records = (0..block.len()).filter_map(|index| block.decode(index).ok());
        if records.any(|record| record.grid.kind() == PuzzleKind::Pencilmarks) {
            self.method.kind = PuzzleKind::Pencilmarks;
        }
    }

    /// Runs the splitter over the buffer text, and returns the bytes that it has dealt with.
    fn cut(&mut self) -> usize {
        let text = self.buffer.text();
        let expected_records = BLOCK_RECORDS.min(text.len() / SHORT_RECORD);
        self.cuts.spans.reserve(expected_records);
        let used = match self
            .method
            .splitter
            .split(text, self.buffer.at_end(), &mut self.cuts)
        {
            Ok(used) => used,
            Err(cause) => {
                self.state = State::Refuse(cause);
                return text.len();
            }
        };
        let uncut = text.len() - used;
        self.state = if self.cuts.is_full() && uncut > 0 {
            State::Cut
        } else if uncut > MAX_UNCUT {
            State::Refuse(too_long())
        } else {
            State::Read
        };
        used
    }

    /// Fails if the stream did, or if the whole input had no record.
    fn check_end(&mut self) -> Result<()> {
        let name = &self.name;
        if let Some(cause) = self.buffer.take_failure() {
            return Err(Error::io(format!("{name}:{}", self.cuts.line), cause));
        }
        if !self.buffer.at_end() {
            return Ok(());
        }
        if let Some(line) = self.answered.first_beyond(self.cuts.records) {
            return Err(errors::broken_off(name, line, READ_OTHERWISE));
        }
        if self.cuts.records > 0 {
            return Ok(());
        }
        let message = if self.buffer.has_had_text() {
            format!("{name} holds no puzzle")
        } else {
            format!("{name} is empty")
        };
        Err(errors::unreadable(name, &message))
    }
}

#[cfg(test)]
mod tests;
