//! Makes seeded puzzles. Each comes from the seed and its own number alone.

mod carve;
mod carver;
mod difficulty;
mod fill;
mod generated;
mod generator;
mod nine;
mod options;
mod order;
mod pattern;
mod recipe;
pub(crate) mod search;
mod sized;
mod sized_fill;
mod write;

pub use carve::Symmetry;
pub use difficulty::Difficulty;
pub use generated::{AnyGenerated, Generated};
pub use generator::Generator;
pub use options::{Kind, Method};
pub use search::{Find, Goal, PuzzleSearch};
