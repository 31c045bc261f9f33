//! The two comparisons: a `report` ranks solvers, and a `diff` finds what changed between two runs.

pub mod change;
pub mod conclusion;
pub mod diff;
pub mod history;
pub mod precision;
pub mod ranking;
pub mod report;
