//! Solving as people do, one named step at a time, on the scale of Sudoku Explainer.
//!
//! A technique looks at a [`Board`] of pencil marks and finds a deduction, which is only bit sets
//! and so is cheap. Taking the easiest again and again gives a puzzle's [`Grade`]. For a hint,
//! [`path`] turns the deductions into [`Step`]s, each with its explanation. Nothing here searches
//! for a solution.

mod board;
mod candidate;
mod completions;
mod deduction;
mod grade;
mod needed;
pub(crate) mod path;
mod rating;
mod reveal;
mod sets;
#[cfg(test)]
mod soundness;
mod step;
mod techniques;

pub(crate) use board::Board;
pub use candidate::Candidate;
pub use grade::Grade;
pub(crate) use grade::{grade, grade_from};
pub use rating::Rating;
pub(crate) use reveal::Solution;
pub use step::Step;
pub(crate) use techniques::TECHNIQUES;
