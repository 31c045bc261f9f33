//! The shape of a board, which is that of its boxes, and the kinds of puzzle that follow from it.

use super::units::Unit;
use crate::error::Error;
use crate::text::printable;
use std::{fmt, str::FromStr};

/// The sides that have a usual box, with its rows and columns.
const USUAL_BOXES: [(u8, u8); 8] = [
    (2, 2),
    (2, 3),
    (2, 4),
    (3, 3),
    (2, 5),
    (3, 4),
    (4, 4),
    (5, 5),
];

/// The rows and columns of a box. Their product is the side of the board, from 4 to 25.
///
/// ```
/// use sudoku_bench::Shape;
///
/// let shape: Shape = "3x4".parse()?;
/// assert_eq!((shape.side(), shape.cells()), (12, 144));
/// assert_eq!(Shape::of_side(12), Some(shape));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// The 9x9 board with boxes of 3 by 3.
    pub const NINE: Self = Self {
        box_rows: 3,
        box_columns: 3,
    };

    pub(crate) const MIN_SIDE: usize = 4;
    /// A cell's candidates fit 32 bits, and each digit has a symbol from 1 to 9 and A to P.
    pub(crate) const MAX_SIDE: usize = 25;

    /// The board whose boxes have so many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, Error> {
        let (least, most) = (Self::MIN_SIDE, Self::MAX_SIDE);
        let side = box_rows.saturating_mul(box_columns);
        if !(least..=most).contains(&side) {
            return Err(Error::invalid(format!(
                "a box has {least} to {most} cells, and {box_rows}x{box_columns} has {side}"
            )));
        }
        Ok(Self {
            box_rows: box_rows as u8,
            box_columns: box_columns as u8,
        })
    }

    /// The usual shape of a board with this side: 4, 6, 8, 9, 10, 12, 16 and 25 have one.
    pub fn of_side(side: usize) -> Option<Self> {
        Self::usual().find(|shape| shape.side() == side)
    }

    /// The usual shape of a board with so many cells.
    pub(crate) fn of_cells(cells: usize) -> Option<Self> {
        Self::usual().find(|shape| shape.cells() == cells)
    }

    /// The shapes that need not be named, smallest first.
    pub(crate) fn usual() -> impl Iterator<Item = Self> {
        USUAL_BOXES.into_iter().map(|(box_rows, box_columns)| Self {
            box_rows,
            box_columns,
        })
    }

    pub(crate) fn is_usual(self) -> bool {
        Self::of_side(self.side()) == Some(self)
    }

    /// The number of rows in a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The number of columns in a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of cells in a row, and of digits.
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells on the board.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The box of a cell. Cells and boxes are both counted in row order, from 0.
    pub const fn box_of(self, cell: usize) -> usize {
        let band = cell / self.side() / self.box_rows();
        let stack = cell % self.side() / self.box_columns();
        // A band has as many boxes as a box has rows.
        band * self.box_rows() + stack
    }

    /// The row, the column and the box of a cell.
    pub(crate) const fn units_of(self, cell: usize) -> [Unit; 3] {
        [
            Unit::Row(cell / self.side()),
            Unit::Column(cell % self.side()),
            Unit::Box(self.box_of(cell)),
        ]
    }

    /// Every digit as a candidate: bit 0 stands for the digit 1.
    pub(crate) const fn all_digits(self) -> u32 {
        (1 << self.side()) - 1
    }

    /// Such as `r1c12`.
    pub(crate) fn cell_name(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }
}

impl fmt::Display for Shape {
    /// As its box, such as `2x3`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

impl FromStr for Shape {
    type Err = Error;

    /// Reads a box, such as `2x3`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((rows, columns)) = text.split_once(['x', 'X'])
            && let (Ok(rows), Ok(columns)) = (rows.parse(), columns.parse())
        {
            return Self::new(rows, columns);
        }
        Err(Error::invalid(format!(
            "'{}' is no box; give its rows and columns, such as 2x3",
            printable(text)
        )))
    }
}

impl serde::Serialize for Shape {
    /// As its box, such as `2x3`.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Shape {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(serde::de::Error::custom)
    }
}

/// What a solver must understand to take a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Givens on a board of this shape.
    Givens(Shape),
    /// The candidates of each cell of a 9x9 board.
    Pencilmarks,
}

impl PuzzleKind {
    /// The usual 9x9 puzzle, which every solver takes.
    pub const NINE: Self = Self::Givens(Shape::NINE);

    /// The shape of the board, and so of the solutions.
    pub fn shape(self) -> Shape {
        match self {
            Self::Givens(shape) => shape,
            Self::Pencilmarks => Shape::NINE,
        }
    }
}

impl fmt::Display for PuzzleKind {
    /// In the plural, such as `16x16 puzzles`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Givens(shape) if shape.is_usual() => write!(f, "{0}x{0} puzzles", shape.side()),
            Self::Givens(shape) => write!(f, "{0}x{0} puzzles with {shape} boxes", shape.side()),
            Self::Pencilmarks => f.write_str("pencilmark puzzles"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_are_counted_in_row_order() {
        let boxes = |shape: Shape| -> String {
            let cells = 0..shape.cells();
            cells.map(|cell| shape.box_of(cell).to_string()).collect()
        };
        let wide = "000111 000111 222333 222333 444555 444555";
        let tall = "001122 001122 001122 334455 334455 334455";
        assert_eq!(boxes("2x3".parse().unwrap()), wide.replace(' ', ""));
        assert_eq!(boxes("3X2".parse().unwrap()), tall.replace(' ', ""));
    }

    #[test]
    fn a_box_that_is_too_small_or_too_large_is_refused() {
        let huge = format!("{0}x{0}", usize::MAX);
        for text in ["1x3", "0x9", "2x13", "6x6", "3", "3x", "x", "", &huge] {
            assert!(text.parse::<Shape>().is_err(), "{text}");
        }
    }
}
