//! One file or folder for each job: typed options in, typed results out.

pub mod benchmark;
pub mod check;
pub mod conformance;
pub mod generate;
pub mod hint;
pub mod merge;
pub mod rate;
pub mod run;
pub mod solve;
