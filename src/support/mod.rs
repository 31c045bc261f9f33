//! What knows nothing of Sudoku: errors, the clock, random numbers, statistics, the machine, and
//! text and files that are safe to write.

pub mod cancel;
pub mod clock;
pub mod csv;
pub mod error;
pub mod files;
pub mod first_few;
pub mod huge_pages;
pub mod machine;
pub mod pauses;
pub mod rng;
pub mod scheduler;
pub mod setting;
pub mod stats;
pub mod text;
pub mod unpack;
pub mod usage;
