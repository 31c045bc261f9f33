//! The groups of candidates of which exactly one is true.

use crate::grid::units::{CONSTRAINTS, CellSet, Unit, box_of};
use crate::logic::candidate::Candidate;

/// The candidates of one cell, or the places of one digit in one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct House(u16);

/// In the order in which a chain looks at a candidate's houses, which settles ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Cell,
    Box,
    Row,
    Column,
}

impl House {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CONSTRAINTS as u16).map(Self)
    }

    /// A candidate's four houses, by their [`Sort`].
    pub fn of(candidate: Candidate) -> [Self; 4] {
        let cell = candidate.cell();
        let in_unit = |sort: Sort, unit| sort as usize * 81 + unit * 9 + candidate.digit_index();
        let indexes = [
            cell,
            in_unit(Sort::Box, box_of(cell)),
            in_unit(Sort::Row, cell / 9),
            in_unit(Sort::Column, cell % 9),
        ];
        indexes.map(|index| Self(index as u16))
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub fn sort(self) -> Sort {
        [Sort::Cell, Sort::Box, Sort::Row, Sort::Column][self.index() / 81]
    }

    /// The number of its box, row or column.
    #[inline]
    pub fn unit_index(self) -> usize {
        self.index() % 81 / 9
    }

    /// `None` for the house of a cell.
    pub fn unit(self) -> Option<Unit> {
        match self.sort() {
            Sort::Cell => None,
            Sort::Box => Some(Unit::Box(self.unit_index())),
            Sort::Row => Some(Unit::Row(self.unit_index())),
            Sort::Column => Some(Unit::Column(self.unit_index())),
        }
    }

    /// Adds what the house holds on an empty board to `marks`, which has the cells of each digit.
    pub fn add_to(self, marks: &mut [CellSet; 9]) {
        match self.unit() {
            Some(unit) => marks[self.index() % 9] |= unit.cells(),
            None => marks.iter_mut().for_each(|cells| *cells |= 1 << self.0),
        }
    }
}
