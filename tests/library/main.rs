//! The library through its public API.

mod boards;
mod forms;
mod judging;
mod logic;
mod shared;
mod solvers;
