//! Solving as people do, one named step at a time, on the scale of Sudoku Explainer.
//!
//! A technique looks at a [`Board`] of pencil marks and finds a deduction, which is only bit sets
//! and so is cheap. Taking the easiest again and again gives a puzzle's [`Grade`], up to 4.4. The
//! `ladder` goes on from there, through harder techniques and the `chains`, to a [`FullGrade`]. For
//! a hint, [`path`] turns its moves into [`Step`]s, each with its explanation. Nothing here searches
//! for a solution.

mod argument;
mod board;
mod budget;
mod candidate;
mod chain;
mod chains;
mod completions;
mod deduction;
mod full_grade;
mod grade;
pub(crate) mod hint;
mod ladder;
mod needed;
pub(crate) mod path;
mod rating;
mod reveal;
mod sets;
#[cfg(test)]
mod soundness;
mod step;
mod techniques;
pub(crate) mod trial;

pub(crate) use board::Board;
pub(crate) use budget::Budget;
pub use candidate::Candidate;
pub use chain::{Chain, Link};
pub use full_grade::FullGrade;
pub(crate) use full_grade::full_grade;
pub use grade::Grade;
pub(crate) use grade::{grade, grade_from};
pub use rating::Rating;
pub use step::Step;
pub use trial::Degree;
