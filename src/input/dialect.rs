//! How an input writes its records: all that it takes to write more of them in the same way.

use super::form::Frame;
use super::notation::Notation;
use super::options::Format;
use crate::grid::PuzzleKind;
use std::sync::Arc;

#[derive(Clone)]
pub struct InputDialect {
    pub input: String,
    pub format: Format,
    pub kind: PuzzleKind,
    pub frame: Arc<Frame>,
    /// If the input is a table.
    pub columns: Option<Columns>,
    /// Whether the first record is JSON, as opposed to some language's literal.
    pub is_json: bool,
    pub(super) description: String,
    pub notation: Notation,
}

#[derive(Clone)]
pub struct Columns {
    pub delimiter: u8,
    /// No two are the same, and none is empty.
    pub names: Vec<String>,
}

impl InputDialect {
    /// Whether the records of both can stand in one file as they are.
    pub fn is_like(&self, other: &Self) -> bool {
        // A line shows on its own where its puzzle is.
        let has_same_fields = self.format == Format::Lines && self.kind == other.kind
            || self.description == other.description;
        self.format == other.format
            && self.frame == other.frame
            && self.notation == other.notation
            && has_same_fields
    }

    /// Whether its digits are written as this program writes them.
    pub fn has_usual_symbols(&self) -> bool {
        self.notation.remark().is_none()
    }
}
