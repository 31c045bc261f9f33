//! The trait that every format implements, and all that it decides for one input.

use super::fields::{self, Decoded, RecordField};
use super::split::{Cuts, Sample, Split};
use crate::grid::notation::Notation;
use crate::input::binary::BinarySchema;
use crate::input::cause::Cause;
use crate::input::cells::grid::Parsed;
use crate::input::options::{Format, Wanted};
use crate::input::source::compression::Bytes;

pub trait InputFormat: Sync {
    /// The choice by which a user asks for it.
    fn choice(&self) -> Format;

    fn recognise(&self, probe: Probe<'_>) -> Likelihood;

    /// It may be asked to read what it has not recognised, and then does its best.
    fn open(&self, probe: Probe<'_>) -> Result<ReadAs, Cause>;
}

/// What a format is shown of an input.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub sample: Sample<'a>,
    pub wanted: &'a Wanted,
    pub notation: &'a Notation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likelihood {
    No,
    /// Another format may find more puzzles in it.
    Possible,
    /// It has the format's own marks.
    Certain,
    /// The sample ends before the first record does, and what is inside that must not be judged.
    Undecided,
}

impl Likelihood {
    pub fn certain_if(has_marks: bool) -> Self {
        if has_marks { Self::Certain } else { Self::No }
    }
}

pub enum ReadAs {
    Records(Box<Form>),
    /// Its records are no stretches of its text, so it is rewritten on its way to the reader.
    Json(JsonRewrite),
}

#[derive(Clone, Copy)]
pub struct JsonRewrite {
    /// What the input is, for people.
    pub name: &'static str,
    /// Every record must stay on its line.
    pub rewrite: fn(Bytes) -> Bytes,
}

/// Makes a splitter that stands at the start of a text.
pub type NewSplitter = Box<dyn Fn() -> Box<dyn Split> + Send + Sync>;

/// The way that one input is read. The reader and all its blocks share it.
pub struct Form {
    pub format: Format,
    pub description: String,
    pub notation: Notation,
    pub new_splitter: NewSplitter,
    pub decoder: Box<dyn Decode>,
    pub frame: Frame,
    /// If the records are the rows of a table.
    pub columns: Option<TableColumns>,
    /// If the records are the rows of a binary file.
    pub binary: Option<BinarySchema>,
    /// Whether a record of 81 digits and dots is that puzzle, with no need to ask the decoder.
    pub is_plain: bool,
    /// Whether the records have a place for a solution, which may be left empty.
    pub expects_solutions: bool,
    /// Whether a record goes on to the solution after it.
    pub is_paired: bool,
    /// Whether a record may have candidates.
    pub allows_candidates: bool,
}

impl Form {
    pub fn new(
        format: Format,
        description: impl Into<String>,
        notation: &Notation,
        splitter: impl Split + Clone + Sync + 'static,
        decoder: impl Decode + 'static,
    ) -> Self {
        Self {
            format,
            description: description.into(),
            notation: *notation,
            new_splitter: Box::new(move || Box::new(splitter.clone())),
            decoder: Box::new(decoder),
            frame: Frame::lines(),
            columns: None,
            binary: None,
            is_plain: false,
            expects_solutions: false,
            is_paired: false,
            allows_candidates: false,
        }
    }

    pub fn cut(&self, sample: Sample<'_>) -> Cuts {
        sample.cuts(&mut *(self.new_splitter)())
    }
}

impl From<Form> for ReadAs {
    fn from(form: Form) -> Self {
        Self::Records(Box::new(form))
    }
}

/// Reads one record.
pub trait Decode: Send + Sync {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause>;

    /// The fields of a text that has decoded to `record`, in their order.
    fn fields<'a>(
        &'a self,
        text: &'a [u8],
        record: &Decoded,
        notation: &Notation,
    ) -> Vec<RecordField<'a>> {
        fields::of_line(text, record, notation)
    }
}

#[derive(Clone)]
pub struct TableColumns {
    pub delimiter: u8,
    /// No two are the same, and none is empty.
    pub names: Vec<String>,
}

/// What to write around and between records of a form, to make a file of that form again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub start: Vec<u8>,
    pub between: &'static str,
    /// After the last record's line end.
    pub end: String,
}

impl Frame {
    /// One record a line, and nothing else.
    pub fn lines() -> Self {
        Self {
            start: Vec::new(),
            between: "\n",
            end: String::new(),
        }
    }

    /// Records of several lines, with a blank one between them.
    pub fn paragraphs() -> Self {
        Self {
            between: "\n\n",
            ..Self::lines()
        }
    }

    /// The items of a JSON array.
    pub fn array() -> Self {
        Self {
            start: b"[\n".into(),
            between: ",\n",
            end: "]\n".into(),
        }
    }

    pub fn lines_under(header: &[u8]) -> Self {
        Self {
            start: [header, b"\n"].concat(),
            ..Self::lines()
        }
    }
}
