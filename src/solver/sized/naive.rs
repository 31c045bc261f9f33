//! The textbook algorithm: first empty cell, digits in order, scan row, column and box, recurse.

use super::solution::solution;
use crate::grid::{AnyGrid, AnyPuzzle, Shape};
use crate::solver::any::AnySolver;
use crate::solver::search::{Search, Stop};
use crate::system::cpu::SimdLevel;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

pub struct SizedNaive(SimdLevel);

impl SizedNaive {
    pub fn new(level: SimdLevel) -> Self {
        Self(level)
    }
}

struct SizedNaiveBoard {
    shape: Shape,
    digits: Vec<u8>,
    /// What the puzzle allows in each cell. The search never narrows this.
    allowed: Vec<u32>,
}

impl AnySolver for SizedNaive {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        let shape = puzzle.shape();
        let cells = 0..shape.cells();
        let mut board = SizedNaiveBoard {
            shape,
            digits: puzzle.digits().to_vec(),
            allowed: cells.map(|cell| puzzle.candidates(cell)).collect(),
        };
        // The search would meet such a cell only after filling all before it in every way.
        if board.allowed.contains(&0) {
            return Ok(());
        }
        dispatch!(self.0.0, cpu => fill(cpu, &mut board, 0, search))
    }
}

/// Fills the cells from `start` on. `cpu` lets the compiler use the instructions that the other
/// strategies get.
#[simd]
fn fill<S: Simd>(
    cpu: S,
    board: &mut SizedNaiveBoard,
    start: usize,
    search: &mut Search<'_, AnyGrid>,
) -> Result<(), Stop> {
    let Some(cell) = (start..board.digits.len()).find(|&cell| board.digits[cell] == 0) else {
        return search.solution(|| solution(board.shape, &board.digits));
    };
    let mut next = board.first_fit(cell, 1);
    while let Some(digit) = next {
        // Looking one digit ahead tells a guess from a forced move.
        next = board.first_fit(cell, digit + 1);
        if next.is_some() {
            search.guess()?;
        }
        board.digits[cell] = digit;
        fill(cpu, board, cell + 1, search)?;
        board.digits[cell] = 0;
    }
    Ok(())
}

impl SizedNaiveBoard {
    fn first_fit(&self, cell: usize, lowest: u8) -> Option<u8> {
        let side = self.shape.side();
        let (height, width) = (self.shape.box_rows(), self.shape.box_columns());
        let (row, column) = (cell / side, cell % side);
        let (top, left) = (row - row % height, column - column % width);
        let has = |start: usize, length: usize, digit: u8| {
            // Scanning on after a match costs less than a branch for each cell.
            let cells = self.digits[start..start + length].iter();
            cells.fold(false, |seen, &other| seen | (other == digit))
        };
        (lowest..=side as u8).find(|&digit| {
            self.allowed[cell] & (1 << (digit - 1)) != 0
                && !has(row * side, side, digit)
                && (0..side).all(|row| self.digits[row * side + column] != digit)
                && (top..top + height).all(|row| !has(row * side + left, width, digit))
        })
    }
}
