//! What to read, and the name that it goes by.

use super::archive::Member;
use super::builtin::{self, Content};
use super::contents::Contents;
use super::options::ReadOptions;
use super::pipe::{Copying, Piece};
use super::reader::Reading;
use super::readers::Readers;
use super::records::Records;
use super::store::Store;
use super::stream::Stream;
use super::typed::is_typed_puzzle;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::text::printable;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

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
    Stored(Store),
    /// A path that goes on past a file, which should be an archive.
    Within {
        archive: PathBuf,
        member: String,
    },
    Member(Member),
    /// A pipe that was seen to hold text. Opening it takes that away.
    Begun(Arc<Mutex<Option<Receiver<Piece>>>>),
}

impl Input {
    /// Takes an argument as `-` for standard input, a file, a built-in name or a typed puzzle, in
    /// that order. `data.zip/hard.txt` is a member or a folder of an archive.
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
                Content::Set(set) => Origin::Stored(Store::Memory(set.as_bytes().into())),
            };
            return Self::named(built_in.name, &text, origin);
        }
        if !path.exists() && is_typed_puzzle(text.as_bytes()) {
            return Self::named("puzzle", &text, Origin::Puzzle(text.to_string()));
        }
        if !path.exists()
            && let Some(input) = Self::within_archive(path)
        {
            return input;
        }
        let name = path.file_name().unwrap_or(path.as_os_str());
        Self::named(&name.to_string_lossy(), &text, Origin::Path(path.into()))
    }

    fn within_archive(path: &Path) -> Option<Self> {
        let archive = path.ancestors().find(|folder| folder.is_file())?;
        let steps = path.strip_prefix(archive).ok()?.iter();
        let member = steps
            .map(OsStr::to_string_lossy)
            .collect::<Vec<_>>()
            .join("/");
        let name = format!("{}/{member}", archive.file_name()?.to_string_lossy());
        let archive = archive.into();
        let origin = Origin::Within { archive, member };
        Some(Self::named(&name, &path.to_string_lossy(), origin))
    }

    /// `name` is safe to print.
    pub(super) fn of_member(name: &str, member: Member) -> Self {
        Self {
            name: name.into(),
            argument: name.into(),
            origin: Origin::Member(member),
        }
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
        Self::named(
            name,
            name,
            Origin::Stored(Store::Memory(bytes.as_ref().into())),
        )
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
        let mut reader = Readers::open(self, options)?;
        while !options.cancelled() {
            if reader.next_block()?.is_none() {
                break;
            }
        }
        Ok(reader.reading())
    }

    /// The members of an archive, each as an input with its own name. Any other input gives itself.
    ///
    /// ```
    /// use sudoku_bench::input::{Input, ReadOptions};
    ///
    /// let options = ReadOptions::default();
    /// for input in Input::new("famous").contents(&options)?.inputs() {
    ///     println!("{}: {}", input.name(), input.survey(&options)?.records());
    /// }
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`open`](Self::open), also if an archive is damaged or has no puzzles at all.
    pub fn contents(&self, options: &ReadOptions) -> Result<Contents> {
        Contents::of(std::slice::from_ref(self), options, Copying::OnlyArchives)
    }

    /// Its text, unpacked and decoded. It must be neither a pipe nor an archive.
    pub(crate) fn text(&self, options: &ReadOptions) -> Result<impl Read + Send + 'static> {
        match Stream::open(self, options.cancel.clone())? {
            Stream::Direct { bytes, .. } => Ok(bytes),
            Stream::Piped { .. } => Err(Error::Cancelled),
        }
    }

    /// The inputs of one job, no two with the same name.
    pub(crate) fn all(inputs: impl IntoIterator<Item = Self>) -> Result<Vec<Self>> {
        let mut inputs: Vec<_> = inputs.into_iter().collect();
        Self::check_one_stdin(&inputs.iter().filter_map(Self::path).collect::<Vec<_>>())?;
        name_namesakes_by_path(&mut inputs);
        let mut names = Names::default();
        for input in &mut inputs {
            input.name = names.unique(&input.name);
        }
        Ok(inputs)
    }

    /// `paths` are those of all that a job reads.
    pub(crate) fn check_one_stdin(paths: &[PathBuf]) -> Result<()> {
        if paths.iter().filter(|path| path.as_os_str() == "-").count() > 1 {
            return Err(Error::invalid("standard input can be read only once"));
        }
        Ok(())
    }

    /// The file that it is read from, with `-` for standard input.
    pub fn path(&self) -> Option<PathBuf> {
        match &self.origin {
            Origin::Path(path) | Origin::Within { archive: path, .. } => Some(path.clone()),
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
            Origin::Stdin | Origin::Begun(_) => true,
            Origin::Path(path) => path
                .metadata()
                .is_ok_and(|meta| !meta.is_file() && !meta.is_dir()),
            _ => false,
        }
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

/// The names that are taken, each with the last number that was tried after it.
#[derive(Default)]
pub(super) struct Names(HashMap<String, usize>);

impl Names {
    /// The second `name` becomes `name (2)`, and so on.
    pub fn unique(&mut self, base: &str) -> String {
        let mut name = base.to_owned();
        while self.0.contains_key(&name) {
            let copy = self.0.entry(base.into()).or_insert(1);
            *copy += 1;
            name = format!("{base} ({copy})");
        }
        self.0.insert(name.clone(), 1);
        name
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
