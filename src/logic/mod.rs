//! Solving as people do, one named step at a time, on the scale of Sudoku Explainer.
//!
//! A technique looks at a [`Board`] of pencil marks and finds a deduction, which is only bit sets
//! and so is cheap. Taking the easiest again and again gives a puzzle's [`Grade`], up to 4.4. The
//! `step_finder` goes on from there, through harder techniques and the `chains`, to a full rating.
//! A [`Hint`] gives its moves as [`Step`]s, each with its explanation.

mod board;
mod budget;
mod candidate;
mod chains;
mod deduction;
mod focus;
mod full_grade;
mod grade;
mod hint;
mod inference;
mod link;
pub(crate) mod rate;
mod rating;
mod sets;
#[cfg(test)]
mod soundness;
mod step_finder;
mod techniques;
pub(crate) mod trial;

pub(crate) use board::Board;
pub(crate) use budget::Budget;
pub use candidate::Candidate;
pub(crate) use full_grade::full_grade;
pub use grade::Grade;
pub(crate) use grade::grade;
pub use hint::{Hint, HintOptions, Step, hint};
pub use link::Link;
pub use rating::Rating;
pub use trial::Degree;
