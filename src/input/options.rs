//! How an input is to be read.

use super::cause::SettingName;
use crate::support::cancel::Cancel;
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
    /// CSV, TSV and similar tables, with the puzzle in one column or in 81.
    Csv,
    /// Nine-line grids: bare, numbered, boxed or from a spreadsheet.
    Grids,
    /// JSON, and the array literals of common languages.
    Arrays,
    /// One JSON value a line.
    JsonLines,
    /// OpenSudoku XML.
    Xml,
}

/// How to read an input. By default, its form and the column of its puzzles are detected.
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
    pub(crate) column: Option<String>,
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

    /// Takes the puzzles from this column or key: a name in any letter case, or a number from 1.
    #[must_use]
    pub fn column(self, column: impl Into<String>) -> Self {
        Self {
            column: Some(column.into()),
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
