//! Where records go, and in which format.

use super::binary::{Packer, Packing};
use super::file::{Ending, Output, Protection, is_stream, make_folder, names_stdout};
use super::style::{Extension, OutputFormat, Style};
use crate::error::{About, Error, Result, shown};
use crate::input::{BinaryFormat, InputDialect};
use std::fmt;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

const RECORD_EXTENSIONS: [&str; 8] = [
    "txt", "csv", "tsv", "jsonl", "json", "parquet", "npy", "npz",
];
const TEXT_EXTENSIONS: usize = 5;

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
        self.binary_format()?;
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

    /// Refuses a binary form that cannot be written, and a name and a format that disagree on one.
    fn binary_format(&self) -> Result<Option<BinaryFormat>> {
        let style = self.format.map(Style::from);
        match (style, self.extension()) {
            (_, Extension::Binary) => Err(self.wrong_extension(&RECORD_EXTENSIONS)),
            (None, Extension::Writable(Style::Binary(format))) => Ok(Some(format)),
            (Some(Style::Binary(format)), Extension::Unknown) => Ok(Some(format)),
            (Some(style @ Style::Binary(format)), Extension::Writable(named)) if style == named => {
                Ok(Some(format))
            }
            (Some(style @ Style::Binary(_)), _)
            | (Some(style), Extension::Writable(Style::Binary(_))) => {
                Err(self.wrong_extension(&[style.extension()]))
            }
            _ => Ok(None),
        }
    }

    pub(super) fn holds_only_puzzles(&self) -> Error {
        Error::invalid(format!(
            "{self}: an .npy holds only the puzzles; an .npz takes more"
        ))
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

    /// Opens it for text.
    pub(crate) fn open(&self) -> Result<Output> {
        if self.binary_format()?.is_some() {
            return Err(self.wrong_extension(&RECORD_EXTENSIONS[..TEXT_EXTENSIONS]));
        }
        Output::open(&self.path, &self.protection)
    }

    /// Opens it for records in its [style](Self::style).
    pub(crate) fn open_for_records(&self, packing: Packing) -> Result<Output> {
        let packer = self
            .binary_format()?
            .map(|format| Packer::new(format, packing));
        let packer = packer.transpose().about(&self.path)?;
        if packer.is_some() && self.is_stdout() && std::io::stdout().is_terminal() {
            return Err(Error::invalid(
                "a binary file is not written to a terminal; name a file",
            ));
        }
        Ok(Output::open(&self.path, &self.protection)?.packing(packer))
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
            self.check_extension(&[
                "csv", "tsv", "tab", "jsonl", "ndjson", "json", "parquet", "npy", "npz",
            ])
            .map_err(|_| self.wrong_extension(&RECORD_EXTENSIONS[1..=TEXT_EXTENSIONS]))?;
        }
        let style = self.style()?.filter(|style| style.has_names());
        if style.is_none() && self.format.is_some() {
            return Err(Error::invalid(
                "these rows can be written as CSV, TSV, JSON Lines, JSON or Parquet",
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
