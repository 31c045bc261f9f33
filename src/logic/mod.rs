//! Solving as people do, one named step at a time, on the scale of Sudoku Explainer.

mod board;
mod rating;
mod step;
mod techniques;

pub use board::Board;
pub use rating::{Rating, hardest_step};
pub use step::{Step, Technique};
pub use techniques::{TECHNIQUES, easiest_step};
