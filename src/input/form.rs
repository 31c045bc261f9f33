//! What every input form provides: a splitter, a decoder and a frame.

use super::block::Decoded;
use super::cause::Cause;
use super::dialect::Columns;
use super::notation::Notation;
use super::options::Format;
use super::record_fields::{self, RecordField};
use super::split::Split;
use crate::grid::AnyGrid;
use std::sync::Arc;

/// The way that one input is read.
pub struct Form {
    pub format: Format,
    pub description: String,
    pub splitter: Box<dyn Split>,
    pub decoder: Arc<dyn Decode>,
    pub frame: Frame,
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
        record_fields::of_line(text, record, notation)
    }

    /// If the records are the rows of a table.
    fn columns(&self) -> Option<Columns> {
        None
    }

    /// Whether a record of 81 digits and dots is that puzzle, with no need to ask.
    fn is_plain(&self) -> bool {
        false
    }

    /// Whether the records have a place for a solution, which may be left empty.
    fn expects_solutions(&self) -> bool {
        false
    }
}

/// What a decoder finds in a record.
pub struct Parsed {
    pub grid: AnyGrid,
    /// The solution stored beside the puzzle, or why that cannot be read.
    pub solution: Option<Result<AnyGrid, Cause>>,
}

impl From<AnyGrid> for Parsed {
    #[inline]
    fn from(grid: AnyGrid) -> Self {
        Self {
            grid,
            solution: None,
        }
    }
}

/// What to write around and between records of a form, to make a file of that form again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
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
