//! Jobs on whole inputs: solve, check, rate, convert, dedupe, split and score.
//!
//! Each is a method of [`Collection`], and a few closures for the `engine`. Those in `memory` are
//! for puzzles that need no reading.

mod accuracy;
mod check;
mod collection;
pub(crate) mod engine;
mod mark;
mod memory;
mod rate;
mod reply;
mod rewrite;
mod score;
mod seeds;
mod solve;
mod totals;
mod verdict;

pub use accuracy::Accuracy;
pub use check::{CheckOptions, Evidence};
pub use collection::Collection;
pub use mark::{Mark, score, score_grid};
pub use memory::{InMemory, VerdictRef, solve_all, solve_all_any};
pub use rewrite::{AddedColumn, ConvertOptions, DedupeOptions, Dropped, Sameness, SplitOptions};
pub use score::Answers;
pub use totals::Totals;
pub use verdict::Verdict;

pub(crate) use rewrite::Class;
