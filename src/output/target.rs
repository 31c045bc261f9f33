//! Where records go, and in which format.

use super::file::{Ending, Output, Protection, is_stream, make_folder, names_stdout};
use super::style::{Extension, OutputFormat, Style};
use crate::error::{Error, Result, shown};
use crate::input::InputDialect;
use std::fmt;
use std::path::{Path, PathBuf};

const RECORD_EXTENSIONS: [&str; 5] = ["txt", "csv", "tsv", "jsonl", "json"];

/// A file to write to, or `-` for standard output.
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
    protection: Protection,
}

impl Target {
    /// Nothing is touched until a job writes to it.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            path: path.as_ref().into(),
            format: None,
            protection: Protection::default(),
        }
    }

    /// Writes this format, whatever other form of text the name stands for.
    #[must_use]
    pub fn format(self, format: OutputFormat) -> Self {
        let format = Some(format);
        Self { format, ..self }
    }

    /// Whether a file that exists may be replaced. An input never is.
    #[must_use]
    pub fn replace(mut self, replace: bool) -> Self {
        self.protection.replace = replace;
        self
    }

    /// Names files that it must not turn out to be. A job adds its own inputs.
    #[must_use]
    pub fn protect(mut self, files: impl IntoIterator<Item = PathBuf>) -> Self {
        self.protection.inputs.extend(files);
        self
    }

    /// The file, or `-`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is standard output, by any name.
    pub fn is_stdout(&self) -> bool {
        names_stdout(&self.path)
    }

    /// Whether it is standard output, a pipe or a device.
    pub fn is_stream(&self) -> bool {
        is_stream(&self.path)
    }

    /// Finds out whether it could be written, before some long work. It leaves no trace.
    pub fn check(&self) -> Result<()> {
        self.check_is_text()?;
        Output::check_writable(&self.path, &self.protection)
    }

    /// Refuses a name that stands for another form than these extensions do. `.txt` may hold any text.
    pub fn check_extension(&self, extensions: &[&str]) -> Result<()> {
        let own = Ending::of(&self.path).extension;
        if self.extension() == Extension::Unknown || own == "txt" || extensions.contains(&&*own) {
            return Ok(());
        }
        Err(self.wrong_extension(extensions))
    }

    fn check_is_text(&self) -> Result<()> {
        match self.extension() {
            Extension::Binary => Err(self.wrong_extension(&RECORD_EXTENSIONS)),
            _ => Ok(()),
        }
    }

    fn wrong_extension(&self, fitting: &[&str]) -> Error {
        let mut endings = fitting
            .iter()
            .map(|it| format!(".{it}"))
            .collect::<Vec<_>>()
            .join(", ");
        if let Some(last) = endings.rfind(", ") {
            endings.replace_range(last..=last, " or");
        }
        let own = Ending::of(&self.path).extension;
        Error::invalid(format!(
            "{self}: cannot write .{own} files here; end the name in {endings}"
        ))
    }

    /// Writes a whole document, such as a report. An older file is replaced only by a complete one.
    pub fn write(&self, document: impl AsRef<[u8]>) -> Result<()> {
        self.open()?.write_document(document.as_ref())
    }

    /// Takes it for a folder, makes that, and gives a file in it that has the same settings.
    pub fn file(&self, name: impl AsRef<Path>) -> Result<Self> {
        make_folder(&self.path)?;
        Ok(self.with_path(self.path.join(name)))
    }

    /// The same settings for another file.
    #[must_use]
    pub fn with_path(&self, path: impl AsRef<Path>) -> Self {
        Self {
            path: path.as_ref().into(),
            ..self.clone()
        }
    }

    pub(crate) fn open(&self) -> Result<Output> {
        self.check_is_text()?;
        Output::open(&self.path, &self.protection)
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
            (None, _) => Err(self.wrong_extension(&RECORD_EXTENSIONS)),
        }
    }

    /// The style for rows that are no puzzles: CSV, unless another with named fields is asked for.
    pub(crate) fn style_with_names(&self) -> Result<Style> {
        if self.format.is_none() {
            self.check_extension(&["csv", "tsv", "tab", "jsonl", "ndjson", "json"])
                .map_err(|_| self.wrong_extension(&RECORD_EXTENSIONS[1..]))?;
        }
        let style = self.style()?.filter(|style| style.has_names());
        if style.is_none() && self.format.is_some() {
            return Err(Error::invalid(
                "these rows can be written as CSV, TSV, JSON Lines or JSON",
            ));
        }
        Ok(style.unwrap_or(OutputFormat::Csv.into()))
    }

    /// Whether the records of this input can stand under its name as they are.
    pub(crate) fn suits(&self, dialect: &InputDialect) -> bool {
        self.format.is_none()
            && (self.extension().fits(dialect) || self.check_extension(&[]).is_ok())
    }

    /// Whether it may need a header that names every field, before its first record.
    pub(crate) fn may_be_table(&self) -> bool {
        matches!(self.style(), Ok(Some(Style::Table { .. })))
    }
}

impl fmt::Display for Target {
    /// Its path, made safe to print.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&shown(&self.path))
    }
}
