//! Counts the instructions that solvers take, under Valgrind's Cachegrind.
//!
//! A solver first runs as in any benchmark, which checks its answers. It then runs under Cachegrind
//! with the puzzles and without them, and the difference is its work on them.

mod cachegrind;
mod child;
mod measure;
mod results;

pub use results::{Profile, ProfileRow};
