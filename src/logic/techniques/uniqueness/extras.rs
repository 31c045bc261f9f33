//! What unique loops and BUGs share. Each shows that some cell must take one of its *extra*
//! candidates, those outside a pattern that would give the puzzle two solutions.

use crate::grid::units::{CellSet, Unit, members};
use crate::logic::board::Board;
use crate::logic::deduction::{cell_names, digit_names};
use crate::logic::sets::{DigitSet, subsets};

/// The cells with extras act as one cell, which forms a naked set with some others of their unit.
pub struct NakedSet {
    pub others: CellSet,
    pub digits: DigitSet,
    pub unit: Unit,
    pub eliminations: [CellSet; 9],
}

impl NakedSet {
    /// Each such set of `size` digits. `holders` lie in `unit`, and one of them takes one of
    /// `extras`.
    pub fn all(
        board: &Board,
        unit: Unit,
        holders: CellSet,
        extras: DigitSet,
        size: u32,
    ) -> impl Iterator<Item = Self> {
        let rest = unit.cells() & board.open & !holders;
        let fits = |&cell: &usize| (board.candidates(cell) | extras).count_ones() <= size;
        let fitting = members(rest)
            .filter(fits)
            .fold(0, |all, cell| all | 1 << cell);
        subsets(fitting, size - 1).filter_map(move |others| {
            let digits = board.digits_in(others) | extras;
            (digits.count_ones() == size).then(|| Self {
                others,
                digits,
                unit,
                eliminations: board.marks(digits, rest & !others),
            })
        })
    }

    pub fn explain(&self) -> String {
        let others = cell_names(self.others);
        let digits = digit_names(self.digits);
        format!("With {others}, that uses up {digits} in {}.", self.unit)
    }
}

/// `one of r1c1 and r1c2 is 3 or 4`.
pub fn one_takes(holders: CellSet, extras: DigitSet) -> String {
    let extras = digit_names(extras).replace("and", "or");
    format!("one of {} is {extras}", cell_names(holders))
}
