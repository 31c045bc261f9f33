//! Rows, columns and boxes. A cell is its index in row order.

use std::fmt;

pub const fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

/// A cell's place in its box, in row order.
pub const fn position_of(cell: usize) -> usize {
    cell / 9 % 3 * 3 + cell % 3
}

/// Of the 324 things that a solution has exactly once, the four that a digit from 0 in a cell provides: the
/// cell is filled, and its row, its column and its box have the digit.
pub const fn constraints(cell: usize, digit: usize) -> [usize; 4] {
    [
        cell,
        81 + cell / 9 * 9 + digit,
        162 + cell % 9 * 9 + digit,
        243 + box_of(cell) * 9 + digit,
    ]
}

/// One bit for each cell.
pub type CellSet = u128;

/// The places of the bits that are set, lowest first.
pub fn members(set: impl Into<u128>) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(set.into()), |rest| Some(rest & rest.wrapping_sub(1)));
    rests
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

pub const fn is_single(set: CellSet) -> bool {
    set != 0 && set & (set - 1) == 0
}

/// The 20 cells that share a unit with each cell.
pub static PEERS: [CellSet; 81] = {
    let (mut peers, mut cell) = ([0; 81], 0);
    while cell < 81 {
        let [row, column, block] = Unit::of(cell);
        peers[cell] = (row.cells() | column.cells() | block.cells()) ^ 1 << cell;
        cell += 1;
    }
    peers
};

/// A row, a column or a box, numbered from 0 and shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Row(usize),
    Column(usize),
    Box(usize),
}

static ALL_UNITS: [Unit; 27] = {
    let (mut units, mut i) = ([Unit::Box(0); 27], 0);
    while i < 9 {
        (units[i], units[9 + i], units[18 + i]) = (Unit::Box(i), Unit::Row(i), Unit::Column(i));
        i += 1;
    }
    units
};

impl Unit {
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

    pub fn lines() -> impl Iterator<Item = Self> + Clone {
        ALL_UNITS[9..].iter().copied()
    }

    pub const fn is_box(self) -> bool {
        matches!(self, Self::Box(_))
    }

    pub const fn cells(self) -> CellSet {
        UNIT_CELLS[match self {
            Self::Row(i) => i,
            Self::Column(i) => 9 + i,
            Self::Box(i) => 18 + i,
        }]
    }
}

/// Rows, then columns, then boxes.
static UNIT_CELLS: [CellSet; 27] = {
    let (mut sets, mut cell) = ([0; 27], 0);
    while cell < 81 {
        sets[cell / 9] |= 1 << cell;
        sets[9 + cell % 9] |= 1 << cell;
        sets[18 + box_of(cell)] |= 1 << cell;
        cell += 1;
    }
    sets
};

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
