//! Reading puzzles.
//!
//! Bytes come from a [`stream`]. Its form is detected once; then the form's splitter finds where records
//! lie, which is cheap and serial, and its decoder reads them, which workers do in parallel.

mod arrays;
mod block;
mod brackets;
mod builtin;
mod cells;
mod csv_fields;
mod detect;
mod form;
mod grid_rows;
mod grids;
mod line_split;
mod lines;
mod one_line;
mod reader;
mod refusals;
mod roles;
mod stream;
mod table;
mod xml;

pub use block::Block;
pub use detect::Format;
pub use form::{Frame, Record, Stored};
pub use reader::{ReadOptions, Reader, Reading};

use crate::support::error::{About, Error, Result};
use crate::support::text::printable;
use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A source of puzzles, with the name that results give it.
#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    /// The argument that stands for it on a command line.
    pub argument: String,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    /// A file, a pipe or a device.
    Path(PathBuf),
    Stdin,
    /// One puzzle, typed or built in.
    Puzzle(String),
    /// A built-in set, or bytes from a program.
    Bytes(Arc<[u8]>),
    /// A copy of a pipe, which is deleted with the last reference or the process.
    Spooled(Arc<std::fs::File>),
}

impl Input {
    /// Reads an argument as `-`, a file, a built-in name or a puzzle, in that order.
    pub fn new(argument: impl AsRef<OsStr>) -> Self {
        let path = Path::new(argument.as_ref());
        let text = path.to_string_lossy();
        let built_in = if path.exists() && !path.is_dir() {
            None
        } else {
            builtin::find(&text)
        };
        let (name, origin) = match built_in {
            _ if text == "-" => (Cow::from("stdin"), Origin::Stdin),
            Some(origin) => (text.to_lowercase().into(), origin),
            None if !path.exists() && cells::is_typed_puzzle(text.as_bytes()) => {
                ("puzzle".into(), Origin::Puzzle(text.to_string()))
            }
            None => (
                path.file_name()
                    .map_or(text.clone(), OsStr::to_string_lossy),
                Origin::Path(path.into()),
            ),
        };
        Self {
            name: printable(&name),
            argument: text.into_owned(),
            origin,
        }
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        Self {
            name: name.into(),
            argument: name.into(),
            origin: Origin::Bytes(bytes.into()),
        }
    }

    /// The inputs for these arguments, no two with the same name.
    pub fn all(arguments: &[impl AsRef<OsStr>]) -> Result<Vec<Self>> {
        let mut inputs: Vec<_> = arguments.iter().map(Self::new).collect();
        if inputs
            .iter()
            .filter(|input| matches!(input.origin, Origin::Stdin))
            .count()
            > 1
        {
            return Err(Error::invalid("standard input can be read only once"));
        }
        let mut uses = std::collections::HashMap::<String, usize>::new();
        for input in &inputs {
            *uses.entry(input.name.clone()).or_default() += 1;
        }
        let mut taken = std::collections::HashSet::new();
        for input in &mut inputs {
            if uses[&input.name] > 1 && matches!(input.origin, Origin::Path(_)) {
                input.name = printable(&input.argument);
            }
            let base = input.name.clone();
            for copy in 2.. {
                if taken.insert(input.name.clone()) {
                    break;
                }
                input.name = format!("{base} ({copy})");
            }
        }
        Ok(inputs)
    }

    /// The path that an output must not replace.
    pub fn path(&self) -> Option<PathBuf> {
        match &self.origin {
            Origin::Path(path) => Some(path.clone()),
            Origin::Stdin => Some("-".into()),
            _ => None,
        }
    }

    pub fn is_one_puzzle(&self) -> bool {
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
        let mut stream = stream::Stream::open(self, options.cancel.clone())?;
        let mut text = Vec::new();
        loop {
            let filled = stream.fill(&mut text, 1 << 20).about(&self.name)?;
            std::io::Write::write_all(&mut file, &text).about(&folder)?;
            text.clear();
            if matches!(filled, stream::Filled::End | stream::Filled::Cancelled) {
                return Ok(Self {
                    origin: Origin::Spooled(Arc::new(file)),
                    ..self.clone()
                });
            }
        }
    }
}

/// The grid of an input that must hold exactly one.
pub fn only_grid(input: &Input, options: &ReadOptions) -> Result<crate::puzzle::Grid> {
    match Reader::open(input, options)?.only_record()? {
        Some(block) => {
            let malformed = |cause| {
                Error::invalid(format!(
                    "{}:{}: malformed: {cause}",
                    input.name,
                    block.line(0)
                ))
            };
            Ok(block.decode(0).map_err(malformed)?.grid)
        }
        None => Err(Error::invalid(format!(
            "{} holds more than one record; give just one",
            input.name
        ))),
    }
}

/// The names of the built-in puzzles and sets.
pub fn built_in_names() -> Vec<&'static str> {
    builtin::names().collect()
}
