//! What a run compares, and how each kind of entrant is asked and timed.

pub mod entrant;
pub mod function;
pub mod in_process;
pub mod probation;
pub mod runner;
