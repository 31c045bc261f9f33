//! Where the answers are.

use crate::input::Input;
use std::path::PathBuf;

/// Where [`Collection::score`](crate::Collection::score) finds the answers.
#[derive(Clone, Debug)]
pub struct Answers {
    pub(super) input: Option<Input>,
    pub(super) column: Option<String>,
}

impl Answers {
    /// In this column or key of the puzzles' own records.
    pub fn in_column(column: impl Into<String>) -> Self {
        Self {
            input: None,
            column: Some(column.into()),
        }
    }

    /// In a second input, with one for each record. They are paired by the puzzles that they name,
    /// and else by their order.
    pub fn in_input(input: impl Into<Input>) -> Self {
        Self {
            input: Some(input.into()),
            column: None,
        }
    }

    /// Takes them from this column or key of that input. It must be given if several could hold them.
    #[must_use]
    pub fn column(self, column: impl Into<String>) -> Self {
        let column = Some(column.into());
        Self { column, ..self }
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        self.input.as_ref()?.path()
    }
}
