//! The description of an outside program. Nothing here starts one.

use super::command::{self, FILE, LIMIT, PUZZLE};
use super::count_pattern::CountPattern;
use super::kinds::Kinds;
use super::layout::{Blank, Layout};
use crate::error::{Error, Result};
use crate::text::printable;
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_STARTUP_LIMIT: Duration = Duration::from_secs(5);
const DEFAULT_BUILD_LIMIT: Duration = Duration::from_secs(120);
const DEFAULT_LONGEST_WARM_UP: Duration = Duration::from_secs(3);

/// How a program is given puzzles, and how it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Protocol,
    Filter,
}

/// A solver that is another program. This only describes it: a benchmark starts it.
///
/// ```
/// use sudoku_bench::Program;
///
/// let mine = Program::parse("mine=python3 solver.py")?.folder("solvers");
/// let qqwing = Program::new("qqwing", ["qqwing", "--solve", "--one-line"]).mode("filter")?;
/// assert_eq!([mine.name(), qqwing.name()], ["mine", "qqwing"]);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
///
/// In its command, `{puzzle}` stands for a puzzle, `{file}` for a file that holds one, and `{limit}`
/// for the number of solutions to stop at. Either of the first two gives each puzzle a process.
///
/// ```
/// use sudoku_bench::Program;
///
/// let program = Program::parse("theirs=./solve --max {limit} {file}")?
///     .input("spaced")?
///     .blank("0")?
///     .count(r"(\d+) solutions")?;
/// assert!(program.clone().input("boxed").is_err());
/// assert!(program.count("no group").is_err());
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    /// The name is trimmed, and safe to print.
    pub(crate) name: String,
    pub(crate) command: Vec<String>,
    /// `None` leaves it to probing.
    pub(crate) mode: Option<Mode>,
    pub(crate) version: Option<String>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) startup_limit: Duration,
    pub(crate) longest_warm_up: Duration,
    pub(crate) layout: Layout,
    pub(crate) blank: Blank,
    pub(crate) count: Option<CountPattern>,
    pub(crate) kinds: Kinds,
    /// The words of the command that builds it, if any.
    pub(crate) build: Vec<String>,
    pub(crate) build_limit: Duration,
    /// Whether it was found in a folder, so that its failure must not stop the others.
    pub(crate) is_submission: bool,
    /// Why its description could not be read.
    pub(crate) defect: Option<String>,
}

impl Program {
    /// Turns Linux's transparent huge pages off for this process, which then starts sooner and stays
    /// smaller. Outside programs still get them if a shell would give them.
    pub fn keep_huge_pages_only_for_children() {
        crate::system::huge_pages::turn_off();
    }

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
            build: Vec::new(),
            build_limit: DEFAULT_BUILD_LIMIT,
            is_submission: false,
            defect: None,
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

    /// Says how the program works. By default it is greeted, and is a filter unless it answers.
    ///
    /// - `protocol`: it stays running, counts solutions and times itself.
    /// - `filter`: it is given puzzles, prints their solutions in any form, and exits.
    pub fn mode(mut self, mode: &str) -> Result<Self> {
        self.mode = Some(parse_word(mode)?);
        Ok(self)
    }

    /// Says how a filter's puzzles are written: each on one `line`, which is the default, as a
    /// `grid` with a line for each row, or `spaced`, with a space between the cells of a row too.
    pub fn input(mut self, layout: &str) -> Result<Self> {
        self.layout = parse_word(layout)?;
        Ok(self)
    }

    /// Gives a filter this sign for a blank cell: `.`, which is the default, or `0`.
    pub fn blank(mut self, sign: &str) -> Result<Self> {
        self.blank = parse_word(sign)?;
        Ok(self)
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

    /// Runs this command in the program's folder before the program is first started, for two
    /// minutes at most. No shell reads it.
    #[must_use]
    pub fn build(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.build = words.into_iter().map(Into::into).collect();
        self
    }

    /// The name, as results show it.
    pub fn name(&self) -> &str {
        &self.name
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

    pub(crate) fn check(&self) -> Result<()> {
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

    pub(crate) fn has_filter_settings(&self) -> bool {
        command::takes_puzzle(&self.command)
            || command::mentions(&self.command, LIMIT)
            || self.layout != Layout::default()
            || self.blank != Blank::default()
            || self.count.is_some()
            || self.kinds != Kinds::default()
    }
}

/// Reads a setting from the word that a TOML file has for it.
fn parse_word<'a, T: Deserialize<'a>>(word: &str) -> Result<T> {
    T::deserialize(StrDeserializer::<value::Error>::new(word))
        .map_err(|cause| Error::invalid(printable(&cause.to_string())))
}

pub(super) fn shown_name(name: &str) -> String {
    printable(name.trim())
}

fn incomplete() -> Error {
    Error::invalid("an outside solver needs a name and a command: NAME=COMMAND")
}
