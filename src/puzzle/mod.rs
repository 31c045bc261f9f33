//! Boards: their cells and units, their validity, their drawing and their symmetries.
//!
//! [`Grid`] and [`Puzzle`] are 9x9, with a size that tuned code can rely on. Code that only carries
//! a board from one place to another takes an [`AnyGrid`].

mod any_grid;
mod conflict;
pub(crate) mod draw;
mod grid;
pub(crate) mod symmetry;
pub(crate) mod units;
mod validity;

pub use any_grid::AnyGrid;
pub use conflict::Conflict;
pub use grid::{Grid, Puzzle};
pub use units::UnitKind;
