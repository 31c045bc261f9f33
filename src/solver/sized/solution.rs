//! Turns the digits that a search ends with into a grid.

use crate::grid::{AnyGrid, Shape};

/// The grid of a search that has filled every cell.
pub fn solution(shape: Shape, digits: &[u8]) -> AnyGrid {
    AnyGrid::from_digits(shape, digits).expect("a digit of the shape for each of its cells")
}
