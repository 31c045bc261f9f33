//! How an input writes its records: all that it takes to write more of them in the same way.

use super::block::Block;
use crate::grid::PuzzleKind;
use crate::input::options::Format;
use crate::input::record::form::Form;
use crate::input::tree::json::whole_json;
use std::ops::Deref;
use std::sync::Arc;

#[derive(Clone)]
pub struct InputDialect {
    pub input: String,
    pub kind: PuzzleKind,
    /// Whether the first record is JSON, as opposed to some language's literal.
    pub is_json: bool,
    form: Arc<Form>,
}

/// Its format, frame, columns and notation are those of its form.
impl Deref for InputDialect {
    type Target = Form;

    fn deref(&self) -> &Form {
        &self.form
    }
}

impl InputDialect {
    /// `first` is the first block of the input.
    pub(super) fn new(input: String, kind: PuzzleKind, first: &Block) -> Self {
        let is_json = whole_json(first.text(0)).is_some();
        Self {
            input,
            kind,
            is_json,
            form: Arc::clone(&first.form),
        }
    }

    /// Whether the records of both can stand in one file as they are.
    pub fn is_like(&self, other: &Self) -> bool {
        // A line shows on its own where its puzzle is.
        let has_same_fields = self.format == Format::Lines || self.description == other.description;
        self.format == other.format
            && self.kind == other.kind
            && self.is_paired == other.is_paired
            && self.frame == other.frame
            && self.notation == other.notation
            && has_same_fields
    }

    /// Whether its digits are written as this program writes them.
    pub fn has_usual_symbols(&self) -> bool {
        self.notation.remark().is_none()
    }
}
