//! Makes seeded puzzles. Each comes from the seed and its own number alone.

mod carve;
mod difficulty;
mod generator;
mod hard;
mod recipe;
mod solved;

pub use carve::Symmetry;
pub use difficulty::Difficulty;
pub use generator::{Generated, Generator};
pub use recipe::{Kind, Method};
