//! The library through its public API.

mod boards;
mod judging;
mod shared;
mod solvers;
