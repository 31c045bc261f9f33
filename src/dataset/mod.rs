//! Jobs on whole inputs.

pub mod admit;
pub mod check;
pub mod class;
pub mod collection;
pub mod convert;
pub mod dedupe;
pub mod in_memory;
pub mod keep;
pub mod processed;
pub mod rate;
pub mod rewrite;
pub mod score;
pub mod solve;
pub mod solve_all;
pub mod split;
pub mod verdict;
pub mod walk;
pub mod work;
