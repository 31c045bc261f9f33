//! What to read, and the name that it goes by.

use super::archive::ArchiveMember;
use super::builtin::{self, BuiltInText};
use super::pipe::PipeRead;
use super::store::Store;
use super::typed::is_typed_puzzle;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::text::printable;
use std::collections::HashMap;
use std::ffi::OsStr;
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
    pub(crate) origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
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
    Member(ArchiveMember),
    /// A pipe that was seen to hold text. Opening it takes that away.
    Begun(Arc<Mutex<Option<Receiver<PipeRead>>>>),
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
                BuiltInText::Puzzle(puzzle) => Origin::Puzzle(puzzle.into()),
                BuiltInText::Set(set) => Origin::Stored(Store::Memory(set.as_bytes().into())),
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
    pub(crate) fn of_member(name: &str, member: ArchiveMember) -> Self {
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

    /// The inputs of one job, no two with the same name.
    pub(crate) fn all(inputs: impl IntoIterator<Item = Self>) -> Result<Vec<Self>> {
        let mut inputs: Vec<_> = inputs.into_iter().collect();
        Self::check_one_stdin(&inputs.iter().filter_map(Self::path).collect::<Vec<_>>())?;
        name_namesakes_by_path(&mut inputs);
        let mut names = UniqueNames::default();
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
pub(crate) struct UniqueNames(HashMap<String, usize>);

impl UniqueNames {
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
