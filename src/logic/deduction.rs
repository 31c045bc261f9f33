//! What a technique finds, and the pieces of the sentence that explains it.

use super::candidate::Candidate;
use super::sets::DigitSet;
use crate::grid::units::{CellName, CellSet, Unit, members};
use crate::text::listed;

/// Says whether a deduction that was found is the one wanted.
pub type Accept<'a> = &'a dyn Fn(&Deduction) -> bool;

#[derive(Clone, Debug, Default)]
pub struct Deduction {
    /// The cells, digits and units that the reasoning is about. Each technique has its own order
    /// for the units.
    pub cells: CellSet,
    pub digits: DigitSet,
    pub units: Vec<Unit>,
    /// For each digit, the cells that cannot take it.
    pub eliminations: [CellSet; 9],
    pub placement: Option<Candidate>,
}

impl Deduction {
    /// The deduction, if it changes the board and is wanted.
    pub fn offer(self, accept: Accept<'_>) -> Option<Self> {
        if self.has_effect() && accept(&self) {
            Some(self)
        } else {
            None
        }
    }

    fn has_effect(&self) -> bool {
        self.placement.is_some() || self.eliminated_cells() != 0
    }

    fn eliminated_cells(&self) -> CellSet {
        self.eliminations.iter().fold(0, |all, cells| all | cells)
    }

    /// Whether both reason alike. What they eliminate depends on the marks that were left.
    pub fn has_same_pattern(&self, other: &Self) -> bool {
        self.cells == other.cells
            && self.digits == other.digits
            && self.units == other.units
            && self.placement == other.placement
    }

    pub fn removals(&self) -> String {
        removals(&self.eliminations)
    }

    /// The cell that is filled. Only for a technique that places a digit.
    pub fn placed_cell(&self) -> CellName {
        CellName(self.placed().cell())
    }

    /// The digit that is placed, from 1. Only for a technique that places one.
    pub fn placed_digit(&self) -> u8 {
        self.placed().digit()
    }

    fn placed(&self) -> Candidate {
        self.placement.expect("this technique places a digit")
    }
}

/// `3 from r1c1 and r1c2; 5 from r1c2`.
pub fn removals(eliminations: &[CellSet; 9]) -> String {
    let mut parts = Vec::new();
    for (digit, &cells) in (1..).zip(eliminations) {
        if cells != 0 {
            parts.push(format!("{digit} from {}", cell_names(cells)));
        }
    }
    parts.join("; ")
}

/// `r1c1, r1c2 and r1c3`.
pub fn cell_names(cells: CellSet) -> String {
    listed(members(cells).map(CellName))
}

/// `1, 2 and 3`.
pub fn digit_names(digits: DigitSet) -> String {
    listed(members(digits).map(|digit| digit + 1))
}
