//! Constraints: the groups of candidates of which exactly one is true.

use crate::grid::units::{CellSet, Unit, box_of};
use crate::logic::candidate::Candidate;

/// The candidates of one cell, or the places of one digit in one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Constraint(u16);

/// The variants are in the order in which a chain looks at a candidate's constraints, which settles
/// ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstraintKind {
    Cell,
    Box,
    Row,
    Column,
}

impl Constraint {
    /// Those of the 81 cells come first.
    #[inline]
    pub fn numbered(number: usize) -> Self {
        Self(number as u16)
    }

    /// A candidate's four constraints, by their [`ConstraintKind`].
    pub fn of(candidate: Candidate) -> [Self; 4] {
        let cell = candidate.cell();
        let in_unit =
            |kind: ConstraintKind, unit| kind as usize * 81 + unit * 9 + candidate.digit_index();
        let indexes = [
            cell,
            in_unit(ConstraintKind::Box, box_of(cell)),
            in_unit(ConstraintKind::Row, cell / 9),
            in_unit(ConstraintKind::Column, cell % 9),
        ];
        indexes.map(|index| Self(index as u16))
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub fn kind(self) -> ConstraintKind {
        [
            ConstraintKind::Cell,
            ConstraintKind::Box,
            ConstraintKind::Row,
            ConstraintKind::Column,
        ][self.index() / 81]
    }

    /// The number of its box, row or column.
    #[inline]
    pub fn unit_index(self) -> usize {
        self.index() % 81 / 9
    }

    /// Its box, row or column. `None` for the constraint of a cell.
    pub fn unit(self) -> Option<Unit> {
        match self.kind() {
            ConstraintKind::Cell => None,
            ConstraintKind::Box => Some(Unit::Box(self.unit_index())),
            ConstraintKind::Row => Some(Unit::Row(self.unit_index())),
            ConstraintKind::Column => Some(Unit::Column(self.unit_index())),
        }
    }

    /// Adds what the constraint holds on an empty board to `marks`, which has the cells of each
    /// digit.
    pub fn add_to(self, marks: &mut [CellSet; 9]) {
        match self.unit() {
            Some(unit) => marks[self.index() % 9] |= unit.cells(),
            None => marks.iter_mut().for_each(|cells| *cells |= 1 << self.0),
        }
    }
}
