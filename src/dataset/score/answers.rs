//! Where the answers are.

use super::answer_file::{AnswerRecord, Mentions, Pairing, key_of};
use crate::error::{Error, Result};
use crate::grid::notation::{Alphabet, Notation};
use crate::grid::{AnyGrid, Shape};
use crate::input::Input;
use std::path::PathBuf;

/// Where [`Collection::score`](crate::Collection::score) finds the answers.
#[derive(Clone, Debug)]
pub struct Answers {
    pub(super) input: Option<Input>,
    pub(super) column: Option<String>,
    pub(super) group_by: Option<String>,
}

impl Answers {
    /// In this column or key of the puzzles' own records.
    pub fn in_column(column: impl Into<String>) -> Self {
        Self {
            input: None,
            column: Some(column.into()),
            group_by: None,
        }
    }

    /// In a second input, with one for each record. They are paired by the puzzles that they name,
    /// and else by their order.
    pub fn in_input(input: impl Into<Input>) -> Self {
        Self {
            input: Some(input.into()),
            column: None,
            group_by: None,
        }
    }

    /// Takes them from this column or key of that input. It must be given if several could hold them.
    #[must_use]
    pub fn column(self, column: impl Into<String>) -> Self {
        let column = Some(column.into());
        Self { column, ..self }
    }

    /// Also gives [the accuracy](crate::Totals::accuracy_by_group) for each value of this column or key
    /// of the puzzles' records: a name, a path such as `metadata.source`, or a number from 1.
    #[must_use]
    pub fn group_by(self, column: impl Into<String>) -> Self {
        let group_by = Some(column.into());
        Self { group_by, ..self }
    }

    /// For answers in memory: the place of each puzzle's answer, which is its own unless the answers
    /// repeat their puzzles and show another order. `None` is a puzzle that could not be read.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if their numbers differ, or if they are out of order and some name no puzzle.
    pub fn pair(puzzles: &[Option<AnyGrid>], answers: &[&str]) -> Result<Vec<usize>> {
        if puzzles.len() != answers.len() {
            return Err(Error::invalid("each puzzle needs one answer"));
        }
        let shape = puzzles
            .iter()
            .flatten()
            .next()
            .map_or(Shape::NINE, AnyGrid::shape);
        let notation = Notation::new(shape, Alphabet::FromOne);
        let mut pairing = Pairing::new(puzzles.iter().map(|it| it.as_ref().map(key_of)).collect());
        for (place, &answer) in answers.iter().enumerate() {
            let mentions = Mentions::of(&AnswerRecord::whole(answer.into()), &notation);
            pairing.add(place, &mentions).map_err(Error::invalid)?;
        }
        let order = pairing.into_order().map_err(Error::invalid)?;
        Ok(order.unwrap_or_else(|| (0..answers.len()).collect()))
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        self.input.as_ref()?.path()
    }
}
