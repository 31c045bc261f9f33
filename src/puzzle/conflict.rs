//! Which digits clash. This is the slow way, for messages: `validity` only says whether any do.

use super::Grid;
use super::units::{CellName, Unit};

/// Two equal digits in one row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("two {digit}s in {unit}: {} and {}", CellName(cells[0]), CellName(cells[1]))]
pub struct Conflict {
    cells: [usize; 2],
    digit: u8,
    unit: Unit,
}

impl Conflict {
    /// The two cells, as indexes in row order.
    pub fn cells(&self) -> [usize; 2] {
        self.cells
    }

    /// Cells that share both a line and a box are said to clash in the line.
    pub(super) fn between(grid: &Grid, a: usize, b: usize) -> Option<Self> {
        let digit = grid.0[a];
        if digit == 0 || digit != grid.0[b] {
            return None;
        }
        let unit = Unit::of(a).into_iter().find(|unit| unit.contains(b))?;
        Some(Self {
            cells: [a, b],
            digit,
            unit,
        })
    }
}
