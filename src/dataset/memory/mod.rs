//! Jobs on puzzles that are already in memory, as rayon's parallel iterators.

mod batches;
mod in_memory;
mod prepare;
mod solve_all;
mod verdict_ref;

pub use in_memory::InMemory;
pub use solve_all::{solve_all, solve_all_any};
pub use verdict_ref::VerdictRef;
