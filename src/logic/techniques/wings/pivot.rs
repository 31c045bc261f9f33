//! What the XY-wing and the XYZ-wing share: a pivot that sees two cells with two candidates each.

use crate::grid::units::{CellName, CellSet, PEERS, Unit, members};
use crate::logic::board::Board;
use crate::logic::deduction::{Deduction, cell_names, digit_names};
use crate::logic::sets::{DigitSet, first, seen_by_all};

/// Two cells that a pivot sees, and the two candidates of each.
pub struct Wings {
    pub cells: CellSet,
    pub left: DigitSet,
    pub right: DigitSet,
}

impl Wings {
    /// Each such pair of cells, once.
    pub fn around(board: &Board, pivot: usize) -> impl Iterator<Item = Self> {
        let near = board.by_count().two & PEERS[pivot];
        members(near).flat_map(move |left| {
            let later = near & (CellSet::MAX << (left + 1));
            members(later).map(move |right| Self::new(board, left, right))
        })
    }

    fn new(board: &Board, left: usize, right: usize) -> Self {
        Self {
            cells: (1 << left) | (1 << right),
            left: board.candidates(left),
            right: board.candidates(right),
        }
    }

    pub fn shared(&self) -> DigitSet {
        self.left & self.right
    }
}

/// One of `holders` is the digit `shared`, so no cell that sees them all is. The deduction's units
/// are the pivot's row, column and box, which is how its explanation tells the pivot from a wing.
pub fn deduce(board: &Board, pivot: usize, holders: CellSet, shared: DigitSet) -> Deduction {
    let see_all = seen_by_all(holders);
    let cells = holders | (1 << pivot);
    Deduction {
        cells,
        digits: board.digits_in(cells),
        units: Unit::of(pivot).into(),
        eliminations: board.marks(shared, see_all),
        placement: None,
    }
}

/// The parts of a deduction, as its explanation names them.
pub struct WingNames {
    pub pivot: CellName,
    pub wings: String,
    /// The digit that is removed.
    pub shared: usize,
    /// The other two digits, as `1 or 2`.
    pub others: String,
}

impl WingNames {
    pub fn of(deduction: &Deduction) -> Self {
        let row = deduction.units[0];
        let column = deduction.units[1];
        let pivot = first(row.cells() & column.cells());
        let shared = (0..9)
            .find(|&digit| deduction.eliminations[digit] != 0)
            .expect("a wing that is offered removes a digit");
        Self {
            pivot: CellName(pivot),
            wings: cell_names(deduction.cells & !(1 << pivot)),
            shared: shared + 1,
            others: digit_names(deduction.digits & !(1 << shared)).replace("and", "or"),
        }
    }
}
