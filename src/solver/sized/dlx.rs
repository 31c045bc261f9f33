//! Dancing links on a matrix that is built for each puzzle, from only what its givens leave open.

use super::cover::Cover;
use super::solution::solution;
use crate::grid::{AnyGrid, AnyPuzzle, Shape};
use crate::solver::any::AnySolver;
use crate::solver::dlx::{Matrix, extend};
use crate::solver::search::{Search, Stop};
use crate::system::cpu::SimdLevel;
use fearless_simd::dispatch;

/// The 65,004 nodes of a 25x25 board just fit links of 16 bits.
type Largest = Matrix<{ Shape::MAX_SIDE }, { 1 << 16 }, { 1 << 12 }>;

pub struct SizedDlx {
    level: SimdLevel,
    matrix: Box<Largest>,
}

impl SizedDlx {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            level,
            matrix: Largest::boxed(),
        }
    }
}

impl AnySolver for SizedDlx {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        let matrix = &mut *self.matrix;
        let cover = Cover::new(puzzle);
        matrix.start(cover.open_constraints());
        cover.for_each_choice(|choice| {
            matrix.add_row(choice.cell, choice.digit, choice.constraints)
        });
        let mut digits = puzzle.digits().to_vec();
        let shape = puzzle.shape();
        let to_grid = move |digits: &Vec<u8>| solution(shape, digits);
        dispatch!(self.level.0, cpu => extend(cpu, matrix, &mut digits, to_grid, search))
    }
}
