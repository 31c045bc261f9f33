//! How an input is to be read.

use super::cause::SettingName;
use crate::cancel::Cancel;
use crate::error::Setting;
use crate::grid::Shape;

/// The form of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Whichever form the input's first bytes show.
    #[default]
    Auto,
    /// One puzzle a line, anywhere among other fields.
    #[cfg_attr(feature = "cli", value(aliases = ["line", "sdm"]))]
    Lines,
    /// CSV, TSV and similar tables, with the puzzle in one column or in one for each cell.
    #[cfg_attr(feature = "cli", value(alias = "tsv"))]
    Csv,
    /// Grids with a line for each row: bare, numbered, boxed, from a spreadsheet, or of candidates.
    #[cfg_attr(feature = "cli", value(aliases = ["grid", "sdk", "sdx", "ss"]))]
    Grids,
    /// JSON, and the array literals of common languages.
    #[cfg_attr(feature = "cli", value(name = "json", aliases = ["arrays", "array"]))]
    Arrays,
    /// One JSON value a line.
    #[cfg_attr(feature = "cli", value(name = "jsonl"))]
    JsonLines,
    /// XML, such as that of OpenSudoku.
    #[cfg_attr(feature = "cli", value(alias = "opensudoku"))]
    Xml,
    /// The rows of an SQL dump.
    Sql,
    /// YAML, which is read as the JSON that it stands for.
    #[cfg_attr(feature = "cli", value(alias = "yml"))]
    Yaml,
}

const MIB: usize = 1 << 20;

/// The most bytes that one record may take.
pub(crate) const MAX_RECORD: usize = MIB;

/// The same for a record that holds a model's reply.
pub(crate) const MAX_RECORD_WITH_ANSWER: usize = 64 * MIB;

/// The user's choice of fields: each a name, a path like `metadata.puzzle`, or a number from 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wanted {
    pub puzzle: Option<String>,
    pub solution: Option<String>,
    /// The solutions are someone's answers, and may be long prose.
    pub has_answers: bool,
}

impl Wanted {
    pub fn is_any(&self) -> bool {
        self.puzzle.is_some() || self.solution.is_some()
    }

    pub fn record_limit(&self) -> usize {
        if self.has_answers {
            MAX_RECORD_WITH_ANSWER
        } else {
            MAX_RECORD
        }
    }
}

pub(crate) fn too_long(limit: usize) -> String {
    format!("the record is longer than the limit of {} MiB", limit / MIB)
}

/// How to read an input. By default, its encoding, its form, the column of its puzzles, their size
/// and their symbols are detected.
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
    pub(crate) encoding: Option<String>,
    /// That of the job's limits.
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

    /// Reads the text in the encoding with this [label], such as `windows-1251` or `utf-16le`,
    /// unless a byte-order mark says otherwise. If the label is unknown, opening an input fails.
    ///
    /// ```
    /// use sudoku_bench::input::{Input, ReadOptions};
    ///
    /// let input = Input::from_bytes("old", b".1..2..4...2.... \xc4\xe0");
    /// let record = input.open(&ReadOptions::default().encoding("windows-1251"))?.next();
    /// assert!(record.transpose()?.is_some_and(|it| it.text().ends_with("Да".as_bytes())));
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    ///
    /// [label]: https://encoding.spec.whatwg.org/#names-and-labels
    #[must_use]
    pub fn encoding(self, label: impl Into<String>) -> Self {
        Self {
            encoding: Some(label.into()),
            ..self
        }
    }

    /// Has messages name the setting that would mend a fault, as `name` calls it: by a program's
    /// own flag, say.
    #[must_use]
    pub fn setting_names(self, name: fn(Setting) -> &'static str) -> Self {
        let setting_name = Some(name);
        Self {
            setting_name,
            ..self
        }
    }

    /// Those of them that do not depend on what an input holds.
    pub(crate) fn for_text(&self) -> Self {
        Self {
            format: Format::Auto,
            wanted: Wanted::default(),
            ..self.clone()
        }
    }

    /// A setting as the caller's users know it, or else in plain words.
    pub(crate) fn name_of(&self, setting: Setting) -> String {
        self.setting_name
            .map_or_else(|| setting.to_string(), |name| name(setting).into())
    }

    pub(crate) fn cancelled(&self) -> bool {
        self.cancel.is_set()
    }
}
