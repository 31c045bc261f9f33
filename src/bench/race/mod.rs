//! The work of a run: choosing records, giving the entrants their turns, and judging the answers.

pub mod batch;
pub mod judge;
pub mod measure;
pub mod pace;
pub mod passes;
pub mod rounds;
pub mod survey;
pub mod turns;
