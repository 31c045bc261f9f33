//! What reading an input has shown.

use crate::grid::PuzzleKind;
use crate::text::{counted, grouped};
use std::fmt;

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
