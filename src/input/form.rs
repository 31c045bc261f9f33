//! What every input form provides: a splitter, a decoder and a frame.

use super::cause::Cause;
use super::split::Split;
use crate::puzzle::Grid;
use std::sync::Arc;

/// The way that one input is read.
pub struct Form {
    pub description: String,
    pub splitter: Box<dyn Split>,
    pub decoder: Arc<dyn Decode>,
    pub frame: Frame,
}

/// Reads one record.
pub trait Decode: Send + Sync {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause>;

    /// Whether a record of 81 digits and dots is that puzzle, with no need to ask.
    fn is_plain(&self) -> bool {
        false
    }
}

/// What a decoder finds in a record.
pub struct Parsed {
    pub grid: Grid,
    /// The solution stored beside the puzzle, or why that cannot be read.
    pub solution: Option<Result<Grid, Cause>>,
}

impl From<Grid> for Parsed {
    #[inline]
    fn from(grid: Grid) -> Self {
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
    pub end: &'static str,
}

impl Frame {
    /// One record a line, and nothing else.
    pub(super) fn lines() -> Self {
        Self {
            start: Vec::new(),
            between: "\n",
            end: "",
        }
    }

    pub(super) fn lines_under(header: &[u8]) -> Self {
        Self {
            start: [header, b"\n"].concat(),
            ..Self::lines()
        }
    }
}
