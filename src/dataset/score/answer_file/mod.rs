//! A file with an answer for each puzzle.
//!
//! It is gone through before anything is scored: to tell its `form`, to find the `field` of the
//! answers, and for the `pairing` of those that name their puzzles.

mod field;
mod form;
mod json;
mod open;
mod pairing;
mod record;

pub use open::{AnswerFile, AnswerTexts, Questions};
pub use pairing::{Mentions, Pairing, key_of};
pub use record::AnswerRecord;
