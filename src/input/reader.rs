//! Turns one input into blocks of records, in bounded memory.

use super::block::Block;
use super::cause::SettingName;
use super::errors;
use super::form::{Decode, Frame};
use super::options::ReadOptions;
use super::pending::Pending;
use super::source::Input;
use super::split::{BLOCK_RECORDS, Cuts, MAX_RECORD, Split, too_long};
use super::stream::Stream;
use crate::support::error::{Error, Result};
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
    pub(crate) records: u64,
    pub(crate) skipped: u64,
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

    /// The kind of its puzzles.
    pub fn kind(&self) -> crate::puzzle::PuzzleKind {
        crate::puzzle::PuzzleKind::NINE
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
    description: String,
    splitter: Box<dyn Split>,
    decoder: Arc<dyn Decode>,
    frame: Arc<Frame>,
    setting_name: Option<SettingName>,
    pending: Pending,
    cuts: Cuts,
    state: State,
}

/// What the reader does next.
enum State {
    /// Cut the pending text, which may hold a whole record.
    Cut,
    /// Read more text first.
    Read,
    /// Raise the splitter's error. The records before it have been handed out by then.
    Refuse(String),
}

impl Reader {
    pub fn open(input: &Input, options: &ReadOptions) -> Result<Self> {
        let stream = Stream::open(input, options.cancel.clone())?;
        Self::of_stream(&input.name, stream, options)
    }

    fn of_stream(name: &str, stream: Stream, options: &ReadOptions) -> Result<Self> {
        let mut pending = Pending::new(stream);
        let form = pending
            .detect_form(options)
            .map_err(|cause| errors::refused(name, cause, options.setting_name))?;
        Ok(Self {
            name: name.into(),
            description: form.description,
            splitter: form.splitter,
            decoder: form.decoder,
            frame: Arc::new(form.frame),
            setting_name: options.setting_name,
            pending,
            cuts: Cuts::new(),
            state: State::Cut,
        })
    }

    pub fn reading(&self) -> Reading {
        Reading {
            name: self.name.clone(),
            form: self.description.clone(),
            records: self.cuts.records,
            skipped: self.cuts.skipped,
        }
    }

    /// The next records, at least one, or `None` at the end and when cancelled.
    pub fn next_block(&mut self) -> Result<Option<Block>> {
        loop {
            match &self.state {
                State::Cut => {}
                State::Read if self.pending.can_grow() => self.pending.grow(),
                State::Read => {
                    self.check_end()?;
                    return Ok(None);
                }
                State::Refuse(cause) => {
                    return Err(errors::broken_off(&self.name, self.cuts.line, cause));
                }
            }
            let used = self.cut();
            if !self.cuts.spans.is_empty() {
                return Ok(Some(self.take_block(used)));
            }
            self.pending.discard(used);
        }
    }

    /// The block of an input that has exactly one record, or `None` if it has more.
    pub fn only_record(mut self) -> Result<Option<Block>> {
        let Some(block) = self.next_block()? else {
            return Ok(None);
        };
        if block.len() > 1 {
            return Ok(None);
        }
        match self.next_block()? {
            Some(_) => Ok(None),
            None => Ok(Some(block)),
        }
    }

    /// Runs the splitter over the pending text, and returns the bytes that it has dealt with.
    fn cut(&mut self) -> usize {
        let text = self.pending.text();
        let expected_records = BLOCK_RECORDS.min(text.len() / SHORT_RECORD);
        self.cuts.spans.reserve(expected_records);
        let used = match self
            .splitter
            .split(text, self.pending.at_end(), &mut self.cuts)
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

    fn take_block(&mut self, used: usize) -> Block {
        let text = self.pending.hand_over(used);
        if matches!(self.state, State::Cut) && self.pending.should_top_up() {
            self.state = State::Read;
        }
        Block {
            text,
            spans: std::mem::take(&mut self.cuts.spans),
            decoder: Arc::clone(&self.decoder),
            setting_name: self.setting_name,
            frame: Arc::clone(&self.frame),
        }
    }

    /// Fails if the stream did, or if the whole input had no record.
    fn check_end(&mut self) -> Result<()> {
        let name = &self.name;
        if let Some(cause) = self.pending.take_failure() {
            return Err(Error::io(format!("{name}:{}", self.cuts.line), cause));
        }
        if self.cuts.records > 0 || !self.pending.at_end() {
            return Ok(());
        }
        let message = if self.cuts.line == 1 {
            format!("{name} is empty")
        } else {
            format!("{name} holds no puzzle")
        };
        Err(errors::unreadable(name, &message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::testing::PUZZLE;
    use crate::support::cancel::Cancel;
    use std::io;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::mpsc::{Sender, channel};

    fn reader_of(text: &str) -> Reader {
        Reader::open(&Input::from_bytes("in", text), &ReadOptions::default()).unwrap()
    }

    /// A reader of a pipe that has sent `first`, and the pipe's other end.
    fn reader_of_pipe(first: &str, cancel: Cancel) -> (Reader, Sender<io::Result<Vec<u8>>>) {
        let (sender, pieces) = channel();
        sender.send(Ok(first.into())).unwrap();
        let stream = Stream::Piped { pieces, cancel };
        let reader = Reader::of_stream("in", stream, &ReadOptions::default()).unwrap();
        (reader, sender)
    }

    fn next_block(reader: &mut Reader) -> Block {
        reader.next_block().unwrap().unwrap()
    }

    fn next_error(reader: &mut Reader) -> Error {
        reader.next_block().err().unwrap()
    }

    #[test]
    fn blocks_are_full_and_count_on_from_each_other() {
        let mut reader = reader_of(&format!("{PUZZLE}\n").repeat(2 * BLOCK_RECORDS + 5));
        let mut records = 0;
        for length in [BLOCK_RECORDS, BLOCK_RECORDS, 5] {
            let block = next_block(&mut reader);
            assert_eq!(block.len(), length);
            assert_eq!((block.ordinal(0), block.line(0)), (records, records + 1));
            records += length as u64;
        }
        assert!(reader.next_block().unwrap().is_none());
        assert_eq!(reader.reading().records, records);
    }

    #[test]
    fn a_read_may_end_anywhere_in_a_record() {
        let line = format!("{PUZZLE} 7.1\r\n");
        let records = BLOCK_RECORDS + 1;
        for shift in 0..line.len() {
            let mut reader =
                reader_of(&format!("#{}\n{}", " ".repeat(shift), line.repeat(records)));
            let mut lines = Vec::new();
            while let Some(block) = reader.next_block().unwrap() {
                for index in 0..block.len() {
                    assert_eq!(block.text(index), line.trim_end().as_bytes());
                    lines.push(block.line(index));
                }
            }
            assert_eq!(lines, Vec::from_iter((2..).take(records)), "shift {shift}");
        }
    }

    #[test]
    fn a_long_preamble_does_not_hide_the_form() {
        let preamble = "# a comment\n".repeat(20_000);
        let reader = reader_of(&format!("{preamble}id,puzzle\n1,{PUZZLE}\n"));
        assert_eq!(reader.reading().form, "CSV, puzzles in column 'puzzle'");
    }

    #[test]
    fn a_refusal_comes_after_the_records_before_it() {
        let mut reader = reader_of(&format!("<opensudoku>\n<game data='{PUZZLE}'/>\n<ga"));
        assert_eq!(next_block(&mut reader).len(), 1);
        assert_eq!(
            next_error(&mut reader).to_string(),
            "in:2: the XML is cut off"
        );
    }

    #[test]
    fn a_record_with_no_end_is_not_held_for_ever() {
        let endless = " ".repeat(3 * MAX_RECORD);
        let mut reader = reader_of(&format!("<opensudoku><game {endless}"));
        assert!(next_error(&mut reader).to_string().ends_with(&too_long()));
    }

    #[test]
    fn a_pipe_that_pauses_gets_its_records_read() {
        let (start, end) = PUZZLE.split_at(40);
        let (mut reader, pipe) = reader_of_pipe(&format!("{PUZZLE}\n{start}"), Cancel::default());
        assert_eq!(next_block(&mut reader).len(), 1);
        pipe.send(Ok(end.into())).unwrap();
        drop(pipe);
        assert_eq!(next_block(&mut reader).text(0), PUZZLE.as_bytes());
        assert!(reader.next_block().unwrap().is_none());
    }

    #[test]
    fn a_failure_keeps_the_whole_records_and_drops_the_unfinished_one() {
        let (mut reader, pipe) = reader_of_pipe(&format!("{PUZZLE}\n1..."), Cancel::default());
        pipe.send(Err(io::Error::other("broken"))).unwrap();
        assert_eq!(next_block(&mut reader).len(), 1);
        assert_eq!(next_error(&mut reader).to_string(), "in:2: broken");
        assert!(reader.next_block().unwrap().is_none());
    }

    #[test]
    fn cancelling_ends_the_wait_for_a_pipe() {
        let flag = Arc::new(AtomicBool::new(false));
        let cancel = Cancel::on(Arc::clone(&flag));
        let (mut reader, _open_pipe) = reader_of_pipe(&format!("{PUZZLE}\n"), cancel);
        assert_eq!(next_block(&mut reader).len(), 1);
        flag.store(true, Ordering::Relaxed);
        assert!(reader.next_block().unwrap().is_none());
    }
}
