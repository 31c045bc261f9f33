//! The library through its public API.

mod boards;
mod canonical;
mod counting;
mod engine;
mod forms;
mod functions;
mod hint_proofs;
mod hints;
mod in_memory;
mod jobs;
mod judging;
mod layers;
mod prose;
mod ratings;
mod reading;
mod reports;
mod rng;
mod search;
mod shared;
mod simd;
mod sizes;
mod solvers;
mod trials;
mod turns;
mod verdicts;
