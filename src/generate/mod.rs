//! Makes seeded puzzles. Each comes from the seed and its own number alone.

mod carve;
mod difficulty;
mod generated;
mod generator;
mod hard;
mod nine;
mod recipe;
mod sized;
mod sized_solved;
mod solved;
mod workshop;

pub use carve::Symmetry;
pub use difficulty::Difficulty;
pub use generated::{AnyGenerated, Generated};
pub use generator::Generator;
pub use recipe::{Kind, Method};
pub use sized::GUESSES_FOR_A_CLUE;
