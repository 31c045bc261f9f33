//! From the text of one record or field to its grid, or to words for what is wrong with it.
//!
//! [`crate::grid::find`] knows how grids are written. This adds what a file of puzzles needs beyond
//! that: which of several grids is the puzzle, what is a damaged grid and what a title, and the
//! `census` that tells the size. Nothing here knows where a record starts or ends.

pub mod candidates;
pub mod census;
pub mod delimited;
pub mod diagnosis;
pub mod drawing;
pub mod field;
pub mod grid;
pub mod likeness;
pub mod one_line;
pub mod programs;
mod sheet;
pub mod spaced;
pub mod titles;
