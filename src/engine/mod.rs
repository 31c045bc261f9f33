//! What every job on many puzzles shares: the ordered parallel pipeline, the loop over inputs,
//! admitting records, and verifying answers.

pub mod admit;
pub mod collection;
pub mod feed;
pub mod guarded;
pub mod pipeline;
pub mod processed;
pub mod verdict;
pub mod verify;
pub mod walk;
mod work;
