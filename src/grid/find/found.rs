//! A grid, and where a text has it.

use crate::grid::any_grid::AnyGrid;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct FoundGrid {
    pub grid: AnyGrid,
    /// From its first cell to its last.
    pub bytes: Range<usize>,
    /// It has more rows next to it than make a grid, and was told from those only by being valid.
    pub is_among_stray_rows: bool,
}

impl FoundGrid {
    pub(super) fn new(grid: AnyGrid, bytes: Range<usize>) -> Self {
        Self {
            grid,
            bytes,
            is_among_stray_rows: false,
        }
    }
}
