//! Boards: their cells and units, their validity, their drawing and their symmetries.
//!
//! [`Grid`] and [`Puzzle`] are 9x9, with a size that tuned code can rely on. [`AnyGrid`] and
//! [`AnyPuzzle`] are those, or of another [`Shape`], or [`Pencilmarks`].

mod any_grid;
mod any_puzzle;
mod conflict;
pub(crate) mod draw;
pub(crate) mod find;
mod minlex;
mod nine;
pub(crate) mod notation;
mod pencilmarks;
pub(crate) mod samples;
mod shape;
mod sized;
pub(crate) mod spelling;
pub(crate) mod symbols;
pub(crate) mod symmetry;
pub(crate) mod units;
pub(crate) mod validity;

pub use any_grid::AnyGrid;
pub use any_puzzle::AnyPuzzle;
pub use conflict::Conflict;
pub use minlex::Canonical;
pub(crate) use minlex::Minlex;
pub use nine::{Grid, Puzzle};
pub use pencilmarks::Pencilmarks;
pub use shape::{PuzzleKind, Shape};
pub use sized::SizedGrid;
pub use units::UnitKind;
