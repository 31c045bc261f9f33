//! Where records go, and in which format.

use super::file::{Ending, Protection};
use super::style::{Extension, OutputFormat, Style};
use crate::error::{Error, Result, shown};
use std::path::{Path, PathBuf};

/// A file to write records to, or `-` for standard output.
///
/// Its extension chooses the format, unless one is [given](Self::format), and a further `.gz`,
/// `.zst`, `.bz2` or `.xz` compresses it. Where neither says anything, records keep their input's form.
///
/// ```
/// use sudoku_bench::{OutputFormat, Target};
///
/// let by_name = Target::new("clean.csv.gz").replace(true);
/// let piped = Target::new("-").format(OutputFormat::JsonLines);
/// ```
#[derive(Clone, Debug)]
pub struct Target {
    pub(crate) path: PathBuf,
    pub(crate) format: Option<OutputFormat>,
    replace: bool,
}

impl Target {
    /// Nothing is touched until a job writes to it.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            path: path.as_ref().into(),
            format: None,
            replace: false,
        }
    }

    /// Writes this format, whatever the name says.
    #[must_use]
    pub fn format(self, format: OutputFormat) -> Self {
        let format = Some(format);
        Self { format, ..self }
    }

    /// Whether a file that exists may be replaced. An input never is.
    #[must_use]
    pub fn replace(self, replace: bool) -> Self {
        Self { replace, ..self }
    }

    /// The same settings for another file.
    pub(crate) fn at(&self, path: PathBuf) -> Self {
        Self {
            path,
            ..self.clone()
        }
    }

    pub(crate) fn protection(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Protection {
        Protection {
            inputs: inputs.into_iter().collect(),
            replace: self.replace,
        }
    }

    pub(super) fn extension(&self) -> Extension {
        Extension::of(&Ending::of(&self.path).extension)
    }

    /// The style that its format or its name asks for, if either does.
    pub(crate) fn style(&self) -> Result<Option<Style>> {
        match (self.format, self.extension()) {
            (Some(format), _) => Ok(Some(format.into())),
            (None, Extension::Writable(style)) => Ok(Some(style)),
            (None, Extension::Unknown) => Ok(None),
            (None, Extension::OnlyKept(_) | Extension::Unwritable) => Err(Error::invalid(format!(
                "{}: cannot write .{} files; end the name in .txt, .csv, .tsv, .jsonl or .json",
                shown(&self.path),
                Ending::of(&self.path).extension
            ))),
        }
    }

    /// The style for rows that are no puzzles: CSV, unless another with named fields is asked for.
    pub(crate) fn style_with_names(&self) -> Result<Style> {
        let style = self.style()?.filter(|style| style.has_names());
        if style.is_none() && self.format.is_some() {
            return Err(Error::invalid(
                "these rows can be written as CSV, TSV, JSON Lines or JSON",
            ));
        }
        Ok(style.unwrap_or(OutputFormat::Csv.into()))
    }

    /// Whether it may need a header that names every field, before its first record.
    pub(crate) fn may_be_table(&self) -> bool {
        matches!(self.style(), Ok(Some(Style::Table { .. })))
    }
}
