//! Grids of every shape but the usual one. Plain loops serve here: solving such a grid takes far
//! longer than checking it.

use super::shape::Shape;

/// The digits of a board that is not the usual 9x9. It is made and read through
/// [`AnyGrid`](super::AnyGrid).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SizedGrid {
    pub(super) shape: Shape,
    /// One for each cell, and none above the side.
    pub(super) digits: Box<[u8]>,
}

impl SizedGrid {
    pub(super) fn has_clash(&self) -> bool {
        let side = self.shape.side();
        // The digits seen so far in each row, each column and each box.
        let mut seen = [[0_u32; Shape::MAX_SIDE]; 3];
        for (cell, &digit) in self.digits.iter().enumerate() {
            if digit == 0 {
                continue;
            }
            let units = [cell / side, cell % side, self.shape.box_of(cell)];
            for (seen, unit) in seen.iter_mut().zip(units) {
                if seen[unit] & (1 << digit) != 0 {
                    return true;
                }
                seen[unit] |= 1 << digit;
            }
        }
        false
    }
}
