//! Reads results files into memory, as one series of rows for each solver and data set.

pub mod answers;
pub mod equivalents;
pub mod exclusion;
pub mod filter;
pub mod loaded;
pub mod problems;
pub mod ratings;
pub mod series;
pub mod slowest;
