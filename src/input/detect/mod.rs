//! Decides how an input is read, from its first bytes.
//!
//! The cells suggest a `size`, and with that the `format` is chosen. A `trial` reads the sample in
//! the result, to see whether it holds puzzles after all, and what else they show.

pub mod format;
mod refusals;
pub mod size;
pub mod trial;
