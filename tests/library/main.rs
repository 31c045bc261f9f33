//! The library through its public API.

mod boards;
mod canonical;
mod counting;
mod forms;
mod hints;
mod jobs;
mod judging;
mod layers;
mod reading;
mod reports;
mod rng;
mod shared;
mod simd;
mod sizes;
mod solvers;
mod turns;
mod verdicts;
