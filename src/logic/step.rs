//! A step as data, and the kind of reasoning behind it.

use super::{Board, Rating};
use crate::puzzle::units::{CellName, CellSet, Unit, members};
use crate::support::text::listed;

/// Says whether a step that was found is the one wanted.
pub type Accept<'a> = &'a dyn Fn(&Step) -> bool;

pub struct Technique {
    pub name: &'static str,
    pub rating: Rating,
    /// The first step of this kind that is accepted.
    pub find: fn(&Board, Accept<'_>) -> Option<Step>,
    pub explain: fn(&Step) -> String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// The cells, digits and units that the reasoning is about.
    pub cells: CellSet,
    pub digits: u16,
    pub units: Vec<Unit>,
    /// For each digit, the cells that cannot take it.
    pub eliminations: [CellSet; 9],
    /// A cell and its digit.
    pub placement: Option<(usize, usize)>,
}

impl Step {
    pub fn eliminated_cells(&self) -> CellSet {
        self.eliminations.iter().fold(0, |all, cells| all | cells)
    }

    /// The step, if it does something and is wanted.
    pub(super) fn offer(self, accept: Accept<'_>) -> Option<Self> {
        ((self.placement.is_some() || self.eliminated_cells() != 0) && accept(&self))
            .then_some(self)
    }

    /// `3 from r1c1 and r1c2; 5 from r1c2`.
    pub(super) fn removals(&self) -> String {
        let digits = (1..)
            .zip(self.eliminations)
            .filter(|(_, cells)| *cells != 0);
        digits
            .map(|(digit, cells)| format!("{digit} from {}", cell_names(cells)))
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// The cell and the digit that are placed, as text shows them.
    pub(super) fn target(&self) -> (CellName, usize) {
        let (cell, digit) = self.placement.unwrap_or_default();
        (CellName(cell), digit + 1)
    }
}

pub(super) fn cell_names(cells: CellSet) -> String {
    listed(members(cells).map(CellName))
}

pub(super) fn digit_names(digits: u16) -> String {
    listed(members(digits).map(|digit| digit + 1))
}
