//! What to read, and the name that it goes by.

use super::builtin::{self, Content};
use super::options::ReadOptions;
use super::reader::{Reader, Reading};
use super::records::Records;
use super::stream::Stream;
use super::typed::is_typed_puzzle;
use crate::puzzle::Grid;
use crate::support::error::{About, Error, Result};
use crate::support::text::printable;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The bytes of a pipe that are held in memory while it is copied to a file.
const SPOOL_SIZE: usize = 1 << 20;

/// A source of puzzles, with the name that results give it. Nothing is read until it is opened.
///
/// ```
/// use sudoku_bench::input::{Input, ReadOptions};
///
/// let input = Input::new("escargot");
/// let records = input.open(&ReadOptions::default())?;
/// assert_eq!((input.name(), records.count()), ("escargot", 1));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Input {
    /// Safe to print.
    pub(crate) name: String,
    /// The argument that stands for it on a command line.
    pub(crate) argument: String,
    pub(super) origin: Origin,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    /// A file, a pipe or a device.
    Path(PathBuf),
    Stdin,
    /// One puzzle, typed or built in.
    Puzzle(String),
    /// A built-in set, or bytes from a program.
    Bytes(Arc<[u8]>),
    /// A copy of a pipe, which is deleted with the last reference or the process.
    Spooled(Arc<File>),
}

impl Input {
    /// Takes an argument as `-` for standard input, a file, a built-in name or a typed puzzle, in
    /// that order.
    pub fn new(argument: impl AsRef<OsStr>) -> Self {
        let path = Path::new(argument.as_ref());
        let text = path.to_string_lossy();
        if text == "-" {
            return Self::named("stdin", &text, Origin::Stdin);
        }
        let is_file = path.exists() && !path.is_dir();
        if !is_file && let Some(built_in) = builtin::find(&text) {
            let origin = match built_in.content {
                Content::Puzzle(puzzle) => Origin::Puzzle(puzzle.into()),
                Content::Set(set) => Origin::Bytes(set.as_bytes().into()),
            };
            return Self::named(built_in.name, &text, origin);
        }
        if !path.exists() && is_typed_puzzle(text.as_bytes()) {
            return Self::named("puzzle", &text, Origin::Puzzle(text.to_string()));
        }
        let name = path.file_name().unwrap_or(path.as_os_str());
        Self::named(&name.to_string_lossy(), &text, Origin::Path(path.into()))
    }

    /// Takes a copy of what a file would hold, in any form, compressed or not.
    ///
    /// ```
    /// use sudoku_bench::input::{Input, ReadOptions};
    ///
    /// let json = format!(r#"["{}"]"#, ".".repeat(81));
    /// let reading = Input::from_bytes("reply", json).survey(&ReadOptions::default())?;
    /// assert_eq!(reading.records(), 1);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::named(name, name, Origin::Bytes(bytes.as_ref().into()))
    }

    /// Takes grids as a file with one a line, so a record's line is its place among them, from 1.
    ///
    /// ```
    /// use sudoku_bench::Grid;
    /// use sudoku_bench::input::{Input, ReadOptions};
    ///
    /// let input = Input::from_grids("blanks", [Grid::EMPTY; 3]);
    /// assert_eq!(input.survey(&ReadOptions::default())?.records(), 3);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn from_grids(name: &str, grids: impl IntoIterator<Item = Grid>) -> Self {
        let mut text = Vec::new();
        for grid in grids {
            grid.push_ascii(&mut text);
            text.push(b'\n');
        }
        Self::from_bytes(name, text)
    }

    fn named(name: &str, argument: &str, origin: Origin) -> Self {
        Self {
            name: printable(name),
            argument: argument.into(),
            origin,
        }
    }

    /// Its name in results and errors, with control characters escaped. A file goes by the last
    /// part of its path.
    pub fn name(&self) -> &str {
        &self.name
    }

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
        let mut reader = Reader::open(self, options)?;
        while !options.cancelled() {
            if reader.next_block()?.is_none() {
                break;
            }
        }
        Ok(reader.reading())
    }

    /// The inputs of one job, no two with the same name.
    pub(crate) fn all(inputs: impl IntoIterator<Item = Self>) -> Result<Vec<Self>> {
        let mut inputs: Vec<_> = inputs.into_iter().collect();
        let is_stdin = |input: &&Self| matches!(input.origin, Origin::Stdin);
        if inputs.iter().filter(is_stdin).count() > 1 {
            return Err(Error::invalid("standard input can be read only once"));
        }
        name_namesakes_by_path(&mut inputs);
        number_namesakes(&mut inputs);
        Ok(inputs)
    }

    /// The path that an output must not replace.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        match &self.origin {
            Origin::Path(path) => Some(path.clone()),
            Origin::Stdin => Some("-".into()),
            _ => None,
        }
    }

    pub(crate) fn is_one_puzzle(&self) -> bool {
        matches!(self.origin, Origin::Puzzle(_))
    }

    /// Whether it can be read only once.
    pub(crate) fn is_pipe(&self) -> bool {
        match &self.origin {
            Origin::Stdin => true,
            Origin::Path(path) => path
                .metadata()
                .is_ok_and(|meta| !meta.is_file() && !meta.is_dir()),
            _ => false,
        }
    }

    /// Copies a pipe to a temporary file, so that it can be read again.
    pub(crate) fn spooled(&self, options: &ReadOptions) -> Result<Self> {
        let folder = std::env::temp_dir();
        let mut file = tempfile::tempfile_in(&folder).about(&folder)?;
        let mut stream = Stream::open(self, options.cancel.clone())?;
        let mut text = Vec::new();
        loop {
            let filled = stream.fill(&mut text, SPOOL_SIZE).about(&self.name)?;
            file.write_all(&text).about(&folder)?;
            text.clear();
            if !filled.is_open() {
                break;
            }
        }
        Ok(Self {
            origin: Origin::Spooled(Arc::new(file)),
            ..self.clone()
        })
    }
}

impl<T: AsRef<OsStr>> From<T> for Input {
    /// The same as [`Input::new`].
    fn from(argument: T) -> Self {
        Self::new(argument)
    }
}

/// Files of one name in different folders are told apart by their paths.
fn name_namesakes_by_path(inputs: &mut [Input]) {
    let mut uses = HashMap::<String, usize>::new();
    for input in inputs.iter() {
        *uses.entry(input.name.clone()).or_default() += 1;
    }
    for input in inputs {
        if uses[&input.name] > 1 && matches!(input.origin, Origin::Path(_)) {
            input.name = printable(&input.argument);
        }
    }
}

/// The second `name` becomes `name (2)`, and so on.
fn number_namesakes(inputs: &mut [Input]) {
    let mut taken = HashSet::new();
    for input in inputs {
        let base = input.name.clone();
        let mut copy = 1;
        while taken.contains(&input.name) {
            copy += 1;
            input.name = format!("{base} ({copy})");
        }
        taken.insert(input.name.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inputs_of_a_job_get_distinct_names() {
        let arguments = [
            "a/p.txt", "b/p.txt", "a/p.txt", "c/q.txt", "famous", "FAMOUS",
        ];
        let inputs = Input::all(arguments.map(Input::new)).unwrap();
        let names: Vec<_> = inputs.iter().map(Input::name).collect();
        assert_eq!(
            names,
            [
                "a/p.txt",
                "b/p.txt",
                "a/p.txt (2)",
                "q.txt",
                "famous",
                "famous (2)"
            ]
        );
    }

    #[test]
    fn standard_input_is_read_only_once() {
        assert!(Input::all(["-", "-"].map(Input::new)).is_err());
    }
}
