//! How an input is to be read.

use super::answers::Answering;
use super::cause::SettingName;
use super::roles::Wanted;
use crate::cancel::Cancel;
use crate::grid::Shape;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The form of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Format {
    /// Whichever form the input's first bytes show.
    #[default]
    Auto,
    /// One puzzle a line, anywhere among other fields.
    Lines,
    /// CSV, TSV and similar tables, with the puzzle in one column or in one for each cell.
    Csv,
    /// Grids with a line for each row: bare, numbered, boxed, from a spreadsheet, or of candidates.
    Grids,
    /// JSON, and the array literals of common languages.
    Arrays,
    /// One JSON value a line.
    JsonLines,
    /// XML, such as that of OpenSudoku.
    Xml,
    /// The rows of an SQL dump.
    Sql,
}

/// How to read an input. By default, its form, the column of its puzzles, their size and their
/// symbols are detected.
///
/// ```
/// use sudoku_bench::input::{Format, Input, ReadOptions};
///
/// let input = Input::from_bytes("pairs", format!("easy,hard\n{0},{0}\n", ".".repeat(81)));
/// let options = ReadOptions::default().format(Format::Csv).column("hard");
/// assert_eq!(input.survey(&options)?.form(), "CSV, puzzles in column 'hard'");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(crate) format: Format,
    pub(crate) wanted: Wanted,
    pub(crate) shape: Option<Shape>,
    pub(crate) symbols: Option<String>,
    pub(crate) answering: Option<Answering>,
    pub(crate) cancel: Cancel,
    /// If it is given, a cause that a setting would mend names that setting.
    pub(crate) setting_name: Option<SettingName>,
}

impl ReadOptions {
    /// Reads the input in this form, whatever it looks like.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Takes the puzzles from this column or key: a name in any letter case, a path such as
    /// `metadata.puzzle`, or a number from 1.
    #[must_use]
    pub fn column(mut self, column: impl Into<String>) -> Self {
        self.wanted.puzzle = Some(column.into());
        self
    }

    /// Takes the stored solutions from this column or key, which is named as for
    /// [`column`](Self::column).
    #[must_use]
    pub fn solution_column(mut self, column: impl Into<String>) -> Self {
        self.wanted.solution = Some(column.into());
        self
    }

    /// Reads puzzles with boxes of this shape, and no others.
    ///
    /// ```
    /// use sudoku_bench::input::{Input, ReadOptions};
    ///
    /// let input = Input::from_bytes("tall", format!("123456{}", ".".repeat(30)));
    /// let reading = input.survey(&ReadOptions::default().shape("3x2".parse()?))?;
    /// assert_eq!(reading.kind().to_string(), "6x6 puzzles with 3x2 boxes");
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self {
            shape: Some(shape),
            ..self
        }
    }

    /// Reads these symbols as the digits from 1 up: `0123456789ABCDEF`, or with ranges, `0-9A-F`.
    /// Their number is the side of the puzzles. If they are unfit, opening an input fails.
    #[must_use]
    pub fn symbols(self, symbols: impl Into<String>) -> Self {
        Self {
            symbols: Some(symbols.into()),
            ..self
        }
    }

    /// Stops reading soon after `flag` is set, even while waiting for a pipe. The records then end
    /// early, with no error.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self {
            cancel: Cancel::on(flag),
            ..self
        }
    }

    pub(crate) fn cancelled(&self) -> bool {
        self.cancel.is_set()
    }
}
