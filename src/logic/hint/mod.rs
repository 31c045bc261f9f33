//! Hints: the next digit, and why.
//!
//! `options` counts the board's solutions, and has `path` collect the [`Step`]s to the next digit
//! or to the last. A step comes from a technique, from the `completions` of a unit, or, failing
//! those, from the solution by `reveal`. `text` puts the [`Hint`] into words.

mod completions;
mod options;
mod path;
mod prune;
mod result;
mod reveal;
mod step;
mod text;

pub use options::{HintOptions, hint};
pub use result::Hint;
pub use step::Step;
