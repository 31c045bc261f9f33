//! What a run compares, and how each kind of entrant is asked and timed.

pub mod circuit_breaker;
pub mod entrant;
pub mod function;
pub mod in_process;
pub mod runner;
