//! Which digits clash. This is the slow way, for messages: `validity` only says whether any do.

use super::shape::Shape;
use super::symbols::symbol_of;
use super::units::Unit;

/// Two equal digits in one row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "two {}s in {unit}: {} and {}",
    char::from(symbol_of(*digit)),
    shape.cell_name(cells[0]),
    shape.cell_name(cells[1])
)]
pub struct Conflict {
    shape: Shape,
    cells: [usize; 2],
    digit: u8,
    unit: Unit,
}

impl Conflict {
    /// The two cells, as indexes in row order.
    pub fn cells(&self) -> [usize; 2] {
        self.cells
    }

    /// Every pair of equal digits in a unit, each pair once.
    pub(super) fn all(shape: Shape, digits: &[u8]) -> impl Iterator<Item = Self> {
        let filled = (0..digits.len()).filter(|&cell| digits[cell] != 0);
        filled.flat_map(move |a| {
            let equal = (a + 1..digits.len()).filter(move |&b| digits[b] == digits[a]);
            equal.filter_map(move |b| Self::between(shape, [a, b], digits[a]))
        })
    }

    /// Cells that share both a line and a box are said to clash in the line.
    fn between(shape: Shape, cells: [usize; 2], digit: u8) -> Option<Self> {
        let [ours, theirs] = cells.map(|cell| shape.units_of(cell));
        let unit = ours.into_iter().find(|unit| theirs.contains(unit))?;
        Some(Self {
            shape,
            cells,
            digit,
            unit,
        })
    }
}
