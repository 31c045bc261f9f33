//! An input as a program sees it: one decoded record after another.

use super::errors;
use super::options::ReadOptions;
use super::reader::block::Block;
use super::reader::buffer::TextBuffer;
use super::reader::readers::Readers;
use super::reader::reading::Reading;
use super::record::fields::Decoded;
use super::source::input::Input;
use super::source::open::Opening;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::notation::Notation;
use crate::grid::{AnyGrid, AnyPuzzle, Puzzle};
use std::ffi::OsStr;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::sync::Arc;

/// Opens a path, `-` for standard input, a built-in name or a typed puzzle, and detects its form.
///
/// ```
/// for record in sudoku_bench::input::open("famous")? {
///     let record = record?;
///     match record.grid() {
///         Ok(grid) => println!("{grid}"),
///         Err(cause) => eprintln!("line {}: {cause}", record.line()),
///     }
/// }
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Input::open`].
pub fn open(argument: impl AsRef<OsStr>) -> Result<Records> {
    Input::new(argument).open(&ReadOptions::default())
}

impl Input {
    /// Detects the form, and starts to read. Only a pipe cannot be opened again.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchInput`] if it is missing, [`Error::UnreadableInput`] if it is a folder or its
    /// first bytes are refused, and [`Error::Io`]. What only further reading shows, such as that
    /// there is no record, comes from the [`Records`].
    pub fn open(&self, options: &ReadOptions) -> Result<Records> {
        Records::open(self, options)
    }

    /// Reads to the end, and counts the records without decoding them. This uses up a pipe.
    ///
    /// # Errors
    ///
    /// Any that [`open`](Self::open) or its [`Records`] would give.
    pub fn survey(&self, options: &ReadOptions) -> Result<Reading> {
        let mut reader = Readers::open(self, options)?;
        while !options.cancelled() {
            if reader.next_block()?.is_none() {
                break;
            }
        }
        Ok(reader.reading())
    }

    /// Its text, unpacked and in UTF-8. It must not be an archive.
    pub(crate) fn text(&self, options: &ReadOptions) -> Result<impl Read + Send + use<>> {
        let opening = Opening::of(self, &options.cancel)?;
        Ok(TextBuffer::open(&self.name, opening, options)?
            .stream
            .into_read())
    }
}

/// The grid in a text that holds one record, in any form and of any usual size. Its givens may clash.
///
/// ```
/// let grid = sudoku_bench::input::grid_in("[[0, 1, 0, 0], [2, 0, 0, 4], [0, 0, 0, 2], [0, 0, 0, 0]]")?;
/// assert_eq!(grid.to_string(), ".1..2..4...2....");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Invalid`], with the cause alone.
pub fn grid_in(text: &str) -> Result<AnyGrid> {
    const NAME: &str = "the text";
    if let Some(grid) = Notation::nine().packed(text.trim().as_bytes()) {
        return Ok(grid);
    }
    let grid = only_grid(&Input::from_bytes(NAME, text), &ReadOptions::default());
    grid.map_err(|error| match error {
        Error::BadRecord { cause, .. } => Error::invalid(cause.trim_start_matches("malformed: ")),
        other => Error::invalid(other.to_string()),
    })
}

/// The records of an input, in order. Memory does not grow with their number. An archive gives
/// those of each member in turn.
///
/// A malformed record is a [`Record`] like any other. An error means that the input holds no
/// record or breaks off. It comes after all the records before it, and nothing follows it.
pub struct Records {
    reader: Readers,
    cancel: Cancel,
    state: RecordsState,
}

enum RecordsState {
    BetweenBlocks,
    /// `next` is the index of a record of the block.
    InBlock {
        block: Box<Block>,
        next: usize,
    },
    Ended,
}

impl Records {
    fn open(input: &Input, options: &ReadOptions) -> Result<Self> {
        Ok(Self {
            reader: Readers::open(input, options)?,
            cancel: options.cancel.clone(),
            state: RecordsState::BetweenBlocks,
        })
    }

    /// What reading has shown so far. Its counts run ahead of the iteration, and are the input's
    /// totals once that has ended.
    pub fn reading(&self) -> Reading {
        self.reader.reading()
    }

    /// The records as 9x9 puzzles. One that is malformed, of another kind, or whose givens clash, is
    /// an [`Error::BadRecord`], and the iteration goes on after it.
    ///
    /// ```
    /// use sudoku_bench::Error;
    /// use sudoku_bench::input::{Input, ReadOptions};
    ///
    /// let text = format!("11{0}\n12{0}\n", ".".repeat(79));
    /// let mut puzzles = Input::from_bytes("two", text).open(&ReadOptions::default())?.puzzles();
    /// assert!(matches!(puzzles.next(), Some(Err(Error::BadRecord { line: 1, .. }))));
    /// assert!(matches!(puzzles.next(), Some(Ok(_))));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn puzzles(self) -> impl Iterator<Item = Result<Puzzle>> {
        let name = self.reading().name;
        self.map(move |record| record?.puzzle(&name))
    }

    /// The same for puzzles of any size, and with candidates.
    ///
    /// ```
    /// let mut puzzles = sudoku_bench::input::open(".1..2..4...2....")?.any_puzzles();
    /// assert_eq!(puzzles.next().transpose()?.map(|puzzle| puzzle.side()), Some(4));
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn any_puzzles(self) -> impl Iterator<Item = Result<AnyPuzzle>> {
        let name = self.reading().name;
        self.map(move |record| record?.any_puzzle(&name))
    }

    fn next_record(&mut self) -> Result<Option<Record>> {
        loop {
            match &mut self.state {
                RecordsState::Ended => return Ok(None),
                RecordsState::BetweenBlocks if self.cancel.is_set() => {
                    self.state = RecordsState::Ended
                }
                RecordsState::BetweenBlocks => {
                    self.state = match self.reader.next_block()? {
                        Some(block) => RecordsState::InBlock {
                            block: block.into(),
                            next: 0,
                        },
                        None => RecordsState::Ended,
                    };
                }
                RecordsState::InBlock { block, next } => {
                    let record = Record::of(block, *next, self.reader.member());
                    *next += 1;
                    if *next == block.len() {
                        self.state = RecordsState::BetweenBlocks;
                    }
                    return Ok(Some(record));
                }
            }
        }
    }
}

impl Iterator for Records {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_record();
        if next.is_err() {
            self.state = RecordsState::Ended;
        }
        next.transpose()
    }
}

impl FusedIterator for Records {}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records")
            .field("reading", &self.reading())
            .finish_non_exhaustive()
    }
}

/// What an input gives as one puzzle, whole or damaged.
///
/// A cause may quote the input, control characters and all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    member: Option<Arc<str>>,
    line: u64,
    text: Vec<u8>,
    decoded: Result<Decoded, String>,
}

impl Record {
    fn of(block: &Block, index: usize, member: Option<&Arc<str>>) -> Self {
        Self {
            member: member.cloned(),
            line: block.line(index),
            text: block.text(index).into(),
            decoded: block.decode(index),
        }
    }

    /// If it comes from an archive, the archive's name and its member's path.
    pub fn member(&self) -> Option<&str> {
        self.member.as_deref()
    }

    /// The line where it starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Its grid, whose givens may clash, or why it is malformed.
    pub fn grid(&self) -> Result<&AnyGrid, &str> {
        match &self.decoded {
            Ok(decoded) => Ok(&decoded.grid),
            Err(cause) => Err(cause),
        }
    }

    /// The solution stored beside the puzzle, unchecked, or why that cannot be read. `None` if
    /// there is none, or the record is malformed.
    pub fn stored_solution(&self) -> Option<Result<&AnyGrid, &str>> {
        let decoded = self.decoded.as_ref().ok()?;
        let solution = decoded.solution.as_deref()?;
        Some(solution.as_ref().map_err(String::as_str))
    }

    /// Its text as the input has it, unpacked and in UTF-8, without the final line end. A line that is over
    /// the limit of 1 MiB has none.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    fn any_puzzle(&self, input: &str) -> Result<AnyPuzzle> {
        let input = self.member().unwrap_or(input);
        let grid = self
            .grid()
            .map_err(|cause| malformed(input, self.line, cause))?;
        AnyPuzzle::new(grid.clone()).map_err(|conflict| {
            errors::bad_record(input, self.line, &format!("conflict: {conflict}"))
        })
    }

    fn puzzle(&self, input: &str) -> Result<Puzzle> {
        let input = self.member().unwrap_or(input);
        let puzzle = self.any_puzzle(input)?;
        puzzle.to_nine().ok_or_else(|| {
            let cause = format!("{} are not the usual 9x9", puzzle.kind());
            errors::bad_record(input, self.line, &cause)
        })
    }
}

fn malformed(input: &str, line: u64, cause: &str) -> Error {
    errors::bad_record(input, line, &format!("malformed: {cause}"))
}

/// The grid of an input that must hold exactly one.
pub(crate) fn only_grid(input: &Input, options: &ReadOptions) -> Result<AnyGrid> {
    let name = input.name();
    let Some(block) = Readers::open(input, options)?.only_record()? else {
        let message = format!("{name} holds more than one record; give just one");
        return Err(errors::unreadable(name, &message));
    };
    match block.decode(0) {
        Ok(decoded) => Ok(decoded.grid),
        Err(cause) => Err(malformed(name, block.line(0), &cause)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::record::testing::PUZZLE;

    #[test]
    fn the_only_grid_must_be_alone_and_whole() {
        let only = |text: &str| only_grid(&Input::from_bytes("in", text), &ReadOptions::default());
        assert_eq!(only(PUZZLE).unwrap().to_string(), PUZZLE);

        let two = only(&format!("{PUZZLE}\n{PUZZLE}\n"));
        assert!(matches!(two, Err(Error::UnreadableInput { .. })));

        let short = only(&PUZZLE[1..]).unwrap_err();
        assert!(matches!(short, Error::BadRecord { .. }));
        assert_eq!(short.to_string(), "in:1: malformed: 80 cells, expected 81");
    }
}
