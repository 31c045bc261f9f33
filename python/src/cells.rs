//! Grids out of integers of any of NumPy's types.

use crate::puzzles::Fetched;
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::fmt::Display;
use sudoku_bench::{AnyGrid, Grid, Shape};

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
            #[inline]
            pub fn grid(&self, row: usize, shape: Shape) -> Fetched {
                let cells = row * shape.cells()..(row + 1) * shape.cells();
                match self {
                    $(Self::$variant(all) => grid_of(&all[cells], shape)),*
                }
            }
        }

        $(impl Cell for $integer {
            #[inline(always)]
            fn digit(self) -> u8 {
                u8::try_from(self).unwrap_or(u8::MAX)
            }
        })*
    };
}

for_each_integer!(U8 u8, I64 i64, I8 i8, I32 i32, I16 i16, U16 u16, U32 u32, U64 u64);

pub trait Cell: Copy + Display {
    /// What does not fit becomes a value that no board has, and never wraps round to a digit.
    fn digit(self) -> u8;
}

#[inline]
pub fn grid_of<T: Cell>(cells: &[T], shape: Shape) -> Fetched {
    let grid = match <&[T; 81]>::try_from(cells) {
        Ok(cells) => {
            Grid::from_digits(std::array::from_fn(|cell| cells[cell].digit())).map(AnyGrid::from)
        }
        Err(_) => {
            let digits: Vec<_> = cells.iter().map(|cell| cell.digit()).collect();
            AnyGrid::from_digits(shape, &digits)
        }
    };
    grid.ok_or_else(|| out_of_range(cells, shape.side()))
}

#[cold]
fn out_of_range<T: Cell>(cells: &[T], side: usize) -> String {
    let is_bad = |cell: &T| usize::from(cell.digit()) > side;
    let at = cells.iter().position(is_bad).unwrap_or_default();
    let (row, column, value) = (at / side + 1, at % side + 1, cells[at]);
    format!("r{row}c{column} is {value}, not 0 for a blank or a digit from 1 to {side}")
}
