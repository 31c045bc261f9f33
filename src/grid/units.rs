//! Rows, columns and boxes. A cell is its index in row order.

use std::fmt;

/// The box of a cell. Boxes are numbered in row order too.
pub const fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

/// A cell's place in its box, in row order.
pub const fn position_of(cell: usize) -> usize {
    cell / 9 % 3 * 3 + cell % 3
}

/// The number of things that a solution has exactly once: a digit in each cell, and each digit in
/// each row, column and box.
pub const CONSTRAINTS: usize = 4 * 81;

/// The four constraints that a digit, counted from 0, meets in a cell: the cell is filled, and its
/// row, its column and its box have the digit.
pub const fn constraints(cell: usize, digit: usize) -> [usize; 4] {
    let row = cell / 9;
    let column = cell % 9;
    [
        cell,
        81 + row * 9 + digit,
        2 * 81 + column * 9 + digit,
        3 * 81 + box_of(cell) * 9 + digit,
    ]
}

/// One bit for each cell.
pub type CellSet = u128;

pub const ALL_CELLS: CellSet = (1 << 81) - 1;

#[inline]
const fn without_lowest(set: u128) -> u128 {
    set & set.wrapping_sub(1)
}

/// The places of the bits that are set, lowest first.
pub fn members(set: impl Into<u128>) -> impl Iterator<Item = usize> + Clone {
    let mut rest: u128 = set.into();
    std::iter::from_fn(move || {
        if rest == 0 {
            return None;
        }
        let lowest = rest.trailing_zeros() as usize;
        rest = without_lowest(rest);
        Some(lowest)
    })
}

/// Whether the set has exactly one member.
pub const fn is_single(set: CellSet) -> bool {
    set != 0 && without_lowest(set) == 0
}

/// The 20 cells that share a unit with each cell.
pub static PEERS: [CellSet; 81] = {
    let mut peers = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, block] = Unit::of(cell);
        peers[cell] = (row.cells() | column.cells() | block.cells()) & !(1 << cell);
        cell += 1;
    }
    peers
};

/// A kind of unit: of the groups of cells that must each hold every digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnitKind {
    /// The cells in a line from left to right.
    Row,
    /// The cells in a line from top to bottom.
    Column,
    /// The cells in one of the outlined blocks.
    Box,
}

impl UnitKind {
    pub(crate) const fn unit(self, index: usize) -> Unit {
        match self {
            Self::Row => Unit::Row(index),
            Self::Column => Unit::Column(index),
            Self::Box => Unit::Box(index),
        }
    }

    /// The nine units of this kind, in order.
    pub(crate) fn units(self) -> impl Iterator<Item = Unit> + Clone {
        (0..9).map(move |index| self.unit(index))
    }
}

/// A row, a column or a box, numbered from 0 and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Row(usize),
    Column(usize),
    Box(usize),
}

/// Boxes, then rows, then columns.
static ALL_UNITS: [Unit; 27] = {
    let mut units = [Unit::Box(0); 27];
    let mut index = 0;
    while index < 9 {
        units[index] = Unit::Box(index);
        units[9 + index] = Unit::Row(index);
        units[18 + index] = Unit::Column(index);
        index += 1;
    }
    units
};

/// The cells of each unit, by its [`slot`](Unit::slot).
static UNIT_CELLS: [CellSet; 27] = {
    let mut sets = [0; 27];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, block] = Unit::of(cell);
        sets[row.slot()] |= 1 << cell;
        sets[column.slot()] |= 1 << cell;
        sets[block.slot()] |= 1 << cell;
        cell += 1;
    }
    sets
};

impl Unit {
    /// The row, the column and the box of a cell.
    pub const fn of(cell: usize) -> [Self; 3] {
        [
            Self::Row(cell / 9),
            Self::Column(cell % 9),
            Self::Box(box_of(cell)),
        ]
    }

    /// Boxes, then rows, then columns: the order in which people look.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ALL_UNITS.iter().copied()
    }

    pub fn boxes() -> impl Iterator<Item = Self> + Clone {
        (0..9).map(Self::Box)
    }

    /// Rows, then columns.
    pub fn lines() -> impl Iterator<Item = Self> + Clone {
        ALL_UNITS[9..].iter().copied()
    }

    pub const fn kind(self) -> UnitKind {
        match self {
            Self::Row(_) => UnitKind::Row,
            Self::Column(_) => UnitKind::Column,
            Self::Box(_) => UnitKind::Box,
        }
    }

    pub const fn is_box(self) -> bool {
        matches!(self, Self::Box(_))
    }

    pub const fn cells(self) -> CellSet {
        UNIT_CELLS[self.slot()]
    }

    /// A number below 27. It follows the order of the variants, so that it takes no branch.
    #[inline]
    const fn slot(self) -> usize {
        match self {
            Self::Row(index) => index,
            Self::Column(index) => 9 + index,
            Self::Box(index) => 18 + index,
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(i) => write!(f, "row {}", i + 1),
            Self::Column(i) => write!(f, "column {}", i + 1),
            Self::Box(i) => write!(f, "box {}", i + 1),
        }
    }
}

/// Shows a cell as `r1c1` to `r9c9`.
pub struct CellName(pub usize);

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0 / 9 + 1, self.0 % 9 + 1)
    }
}
