//! One file or folder for each job: typed options in, typed results out.
//!
//! A job decides. It prints nothing, and names no flag.

pub mod benchmark;
pub mod check;
pub mod class;
pub mod conformance;
pub mod convert;
pub mod count;
pub mod dedupe;
pub mod generate;
pub mod hint;
pub mod in_memory;
mod keep;
pub mod merge;
pub mod rate;
pub mod rewrite;
pub mod score;
pub mod solve;
pub mod solve_all;
pub mod split;
