//! One file or folder for each job: typed options in, typed results out.
//!
//! A job decides. It prints nothing, and names no flag.

pub mod benchmark;
pub mod check;
pub mod conformance;
pub mod count;
pub mod generate;
pub mod hint;
mod keep;
pub mod merge;
pub mod rate;
pub mod solve;
pub mod solve_all;
