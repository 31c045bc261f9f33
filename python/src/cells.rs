//! Grids out of integers of any of NumPy's types.

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::fmt::Display;
use std::ops::{BitOr, RangeInclusive};
use sudoku_bench::{AnyGrid, Grid, Shape};

const SIDES: RangeInclusive<usize> = 4..=25;

/// A grid, or why there is none.
pub type Fetched = Result<AnyGrid, String>;

/// The shape of a board of so many cells: the one that was asked for, or else the usual one.
pub fn shape_with(cells: usize, asked: Option<Shape>) -> Result<Shape, String> {
    let side = cells.isqrt();
    match asked.or_else(|| Shape::of_side(side)) {
        Some(shape) if shape.cells() == cells => Ok(shape),
        _ if side * side != cells || !SIDES.contains(&side) => {
            Err(format!("no board has {cells} cells"))
        }
        Some(shape) => Err(format!("boxes of {shape} make no {side}x{side} board")),
        None => Err(format!("{side}x{side} boards have no usual box; pass box=")),
    }
}

/// Declares the two types that have a variant for each of NumPy's integer types.
macro_rules! for_each_integer {
    ($($variant:ident $integer:ty),*) => {
        #[derive(FromPyObject)]
        pub enum Array<'py> {
            $($variant(PyReadonlyArray2<'py, $integer>)),*
        }

        pub enum Cells<'a> {
            $($variant(&'a [$integer])),*
        }

        impl Array<'_> {
            /// The cells, and the numbers of rows and of columns.
            pub fn cells(&self) -> PyResult<(Cells<'_>, [usize; 2])> {
                Ok(match self {
                    $(Self::$variant(array) => {
                        (Cells::$variant(array.as_slice()?), [array.shape()[0], array.shape()[1]])
                    })*
                })
            }
        }

        impl Cells<'_> {
            /// The quick way to a row of 81 cells. `None` leaves the cause to `grid`.
            #[inline(always)]
            pub fn nine(&self, row: usize) -> Option<Grid> {
                match self {
                    $(Self::$variant(all) => nine_of(&all[row * 81..])),*
                }
            }

            pub fn literal(&self, row: usize, shape: Shape) -> String {
                let cells = row * shape.cells()..(row + 1) * shape.cells();
                match self {
                    $(Self::$variant(all) => format!("{:?}", &all[cells])),*
                }
            }

            pub fn grid(&self, row: usize, shape: Shape) -> Fetched {
                let cells = row * shape.cells()..(row + 1) * shape.cells();
                match self {
                    $(Self::$variant(all) => grid_of(&all[cells], shape)),*
                }
            }
        }

        $(impl Cell for $integer {
            #[inline(always)]
            fn low_byte(self) -> u8 {
                self as u8
            }
        })*
    };
}

for_each_integer!(U8 u8, I64 i64, I8 i8, I32 i32, I16 i16, U16 u16, U32 u32, U64 u64);

pub trait Cell: Copy + Default + Display + BitOr<Output = Self> + TryInto<u8> {
    fn low_byte(self) -> u8;
}

#[inline(always)]
fn nine_of<T: Cell>(cells: &[T]) -> Option<Grid> {
    let cells = cells.first_chunk::<81>()?;
    let mut digits = [0; 81];
    for (digit, cell) in digits.iter_mut().zip(cells) {
        *digit = cell.low_byte();
    }
    if are_bytes(cells) {
        Grid::from_digits(digits)
    } else {
        None
    }
}

/// There must be as many cells as the shape has.
pub fn grid_of<T: Cell>(cells: &[T], shape: Shape) -> Fetched {
    let digits: Vec<_> = cells.iter().map(|cell| cell.low_byte()).collect();
    let grid = AnyGrid::from_digits(shape, &digits).filter(|_| are_bytes(cells));
    grid.ok_or_else(|| out_of_range(cells, shape.side()))
}

/// Otherwise a cell could wrap round to a digit. It has no branch for each, so it is vectorised.
#[inline(always)]
fn are_bytes<T: Cell>(cells: &[T]) -> bool {
    let all_bits = cells.iter().copied().fold(T::default(), T::bitor);
    all_bits.try_into().is_ok()
}

#[cold]
fn out_of_range<T: Cell>(cells: &[T], side: usize) -> String {
    let is_bad = |cell: &T| !are_bytes(&[*cell]) || usize::from(cell.low_byte()) > side;
    let at = cells.iter().position(is_bad).unwrap_or_default();
    let (row, column, value) = (at / side + 1, at % side + 1, cells[at]);
    format!("r{row}c{column} is {value}, not 0 for a blank or a digit from 1 to {side}")
}
