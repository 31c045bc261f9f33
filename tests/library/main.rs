//! The library through its public API.

mod boards;
mod forms;
mod hints;
mod judging;
mod reading;
mod reports;
mod rng;
mod shared;
mod solvers;
