//! The description of an outside program. Nothing here starts one.

use super::command::{self, FILE, LIMIT, PUZZLE};
use super::count::CountPattern;
use super::kinds::Kinds;
use super::layout::{Blank, Layout};
use super::toml_file;
use crate::error::{Error, Result};
use crate::text::printable;
use std::path::{Path, PathBuf};
use std::time::Duration;

const DEFAULT_STARTUP_LIMIT: Duration = Duration::from_secs(5);
const DEFAULT_LONGEST_WARM_UP: Duration = Duration::from_secs(3);

/// How a [`Program`] is given puzzles, and how it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// It speaks the line protocol: it stays running, counts solutions and times itself.
    Protocol,
    /// It is given puzzles, prints their solutions in any form, and exits. It is timed by batch,
    /// or puzzle by puzzle if it takes only one.
    Filter,
}

/// A solver that is another program. This only describes it: a benchmark starts it.
///
/// ```
/// use sudoku_bench::{Mode, Program};
///
/// let mine = Program::parse("mine=python3 solver.py")?.folder("solvers");
/// let qqwing = Program::new("qqwing", ["qqwing", "--solve", "--one-line"]).mode(Mode::Filter);
/// assert_eq!([mine.name(), qqwing.name()], ["mine", "qqwing"]);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
///
/// In its command, `{puzzle}` stands for a puzzle, `{file}` for a file that holds one, and `{limit}`
/// for the number of solutions to stop at. Either of the first two gives each puzzle a process.
///
/// ```
/// use sudoku_bench::{Blank, Layout, Program};
///
/// let program = Program::parse("theirs=./solve --max {limit} {file}")?
///     .input(Layout::Spaced)
///     .blank(Blank::Zero)
///     .count(r"(\d+) solutions")?;
/// assert!(program.count("no group").is_err());
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    /// Trimmed, and safe to print.
    pub(super) name: String,
    pub(super) command: Vec<String>,
    /// `None` leaves it to probing.
    pub(super) mode: Option<Mode>,
    pub(super) version: Option<String>,
    pub(super) folder: Option<PathBuf>,
    pub(super) startup_limit: Duration,
    pub(super) longest_warm_up: Duration,
    pub(crate) layout: Layout,
    pub(crate) blank: Blank,
    pub(super) count: Option<CountPattern>,
    pub(super) kinds: Kinds,
}

impl Program {
    /// A program with this name in results. `words` are the executable and its arguments; no shell
    /// reads them. A benchmark refuses a program whose name or command is empty.
    pub fn new(name: &str, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            name: shown_name(name),
            command: words.into_iter().map(Into::into).collect(),
            mode: None,
            version: None,
            folder: None,
            startup_limit: DEFAULT_STARTUP_LIMIT,
            longest_warm_up: DEFAULT_LONGEST_WARM_UP,
            layout: Layout::default(),
            blank: Blank::default(),
            count: None,
            kinds: Kinds::default(),
        }
    }

    /// Reads `NAME=COMMAND`. Quotes group words as in a POSIX shell, but nothing is expanded.
    pub fn parse(text: &str) -> Result<Self> {
        let Some((name, line)) = text.split_once('=') else {
            return Err(incomplete());
        };
        let program = Self::from_line(name, line)?;
        program.check()?;
        Ok(program)
    }

    /// Reads the `[[solver]]` tables of a TOML file. Each program runs in the file's folder.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("solvers.toml");
    /// std::fs::write(&path, "[[solver]]\nname = 'mine'\ncommand = './mine --fast'")?;
    /// let programs = sudoku_bench::Program::from_file(&path)?;
    /// assert_eq!(programs[0].name(), "mine");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_file(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        toml_file::read(path.as_ref())
    }

    /// The programs of `NAME=COMMAND` or of a TOML file. A file that exists wins, as its name may
    /// hold an equals sign.
    pub(crate) fn from_argument(argument: &str) -> Result<Vec<Self>> {
        let path = Path::new(argument);
        if argument.contains('=') && !path.is_file() {
            return Ok(vec![Self::parse(argument)?]);
        }
        if !path.exists() {
            return Err(Error::invalid(format!(
                "'{argument}' is neither NAME=COMMAND nor a TOML file"
            )));
        }
        Self::from_file(path)
    }

    /// Says how the program works. By default it is greeted, and is a filter unless it answers.
    #[must_use]
    pub fn mode(mut self, mode: Mode) -> Self {
        self.mode = Some(mode);
        self
    }

    /// Gives a filter its puzzles in this layout, instead of one on each line.
    #[must_use]
    pub fn input(mut self, layout: Layout) -> Self {
        self.layout = layout;
        self
    }

    /// Gives a filter this sign for a blank cell, instead of a dot.
    #[must_use]
    pub fn blank(mut self, blank: Blank) -> Self {
        self.blank = blank;
        self
    }

    /// Reads a filter's count of solutions from the first group of this regular expression. Where
    /// it does not match, the solutions that were printed are counted.
    pub fn count(mut self, pattern: &str) -> Result<Self> {
        self.count = Some(CountPattern::new(pattern)?);
        Ok(self)
    }

    /// Says what a filter takes, instead of only the usual 9x9 puzzle: a list such as
    /// `9,16,3x2,pencilmarks`, of sides and boxes, or `sizes` for all of them. A program that speaks
    /// the protocol says so itself.
    pub fn takes(mut self, kinds: &str) -> Result<Self> {
        self.kinds = Kinds::parse(kinds)?;
        Ok(self)
    }

    /// Records this version with the results, instead of any that the program reports.
    #[must_use]
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.version = Some(version.into());
        self
    }

    /// Runs the program in this folder instead of the current one.
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// Gives the program this long to start and answer the greeting. The default is 5 seconds.
    #[must_use]
    pub fn startup_limit(mut self, limit: Duration) -> Self {
        self.startup_limit = limit;
        self
    }

    /// Waits no longer than this for the program to reach its full speed. The default is 3 seconds.
    #[must_use]
    pub fn warm_up_limit(mut self, limit: Duration) -> Self {
        self.longest_warm_up = limit;
        self
    }

    /// The name, as results show it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn count_pattern(&self) -> Option<&str> {
        self.count.as_ref().map(CountPattern::as_str)
    }

    pub(super) fn from_line(name: &str, line: &str) -> Result<Self> {
        match shlex::split(line) {
            Some(words) => Ok(Self::new(name, words)),
            None => Err(Error::invalid(format!(
                "{}: the command has an unclosed quote",
                shown_name(name)
            ))),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.name.is_empty() || self.command.is_empty() {
            return Err(incomplete());
        }
        if self.mode == Some(Mode::Protocol) && self.has_filter_settings() {
            return Err(Error::invalid(format!(
                "{}: the protocol has no use for input, blank, count, takes, {PUZZLE}, {FILE} or \
                 {LIMIT}",
                self.name
            )));
        }
        Ok(())
    }

    pub(super) fn has_filter_settings(&self) -> bool {
        command::takes_puzzle(&self.command)
            || command::mentions(&self.command, LIMIT)
            || self.layout != Layout::default()
            || self.blank != Blank::default()
            || self.count.is_some()
            || self.kinds != Kinds::default()
    }
}

fn shown_name(name: &str) -> String {
    printable(name.trim())
}

fn incomplete() -> Error {
    Error::invalid("an outside solver needs a name and a command: NAME=COMMAND")
}
