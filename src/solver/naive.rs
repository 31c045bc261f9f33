//! The textbook algorithm: first empty cell, digits 1 to 9, scan row, column and box, recurse.

use super::nine::Solver;
use super::search::{Search, Stop};
use crate::grid::{Grid, Puzzle};
use crate::system::cpu::SimdLevel;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

type NaiveBoard = [[u8; 9]; 9];

pub struct Naive(SimdLevel);

impl Naive {
    pub fn new(level: SimdLevel) -> Self {
        Self(level)
    }
}

impl Solver for Naive {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        let mut board = [[0; 9]; 9];
        board.as_flattened_mut().copy_from_slice(puzzle.digits());
        dispatch!(self.0.0, cpu => fill(cpu, &mut board, 0, search))
    }
}

/// Fills the cells from `start` on. `cpu` lets the compiler use the instructions that the other
/// strategies get.
#[simd]
fn fill<S: Simd>(
    cpu: S,
    board: &mut NaiveBoard,
    start: usize,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    let Some(cell) = (start..81).find(|&cell| board.as_flattened()[cell] == 0) else {
        return search.solution(|| Grid(std::array::from_fn(|cell| board.as_flattened()[cell])));
    };
    let (row, column) = (cell / 9, cell % 9);
    let mut next = first_fit(board, row, column, 1);
    while let Some(digit) = next {
        // Looking one digit ahead tells a guess from a forced move.
        next = first_fit(board, row, column, digit + 1);
        if next.is_some() {
            search.guess()?;
        }
        board[row][column] = digit;
        fill(cpu, board, cell + 1, search)?;
        board[row][column] = 0;
    }
    Ok(())
}

#[inline(always)]
fn first_fit(board: &NaiveBoard, row: usize, column: usize, lowest: u8) -> Option<u8> {
    let (top, left) = (row / 3 * 3, column / 3 * 3);
    let mut digit = lowest;
    while digit <= 9 {
        let mut seen = false;
        // Scanning on after a match costs less than a branch for each cell.
        for i in 0..9 {
            seen |= board[row][i] == digit;
            seen |= board[i][column] == digit;
            seen |= board[top + i / 3][left + i % 3] == digit;
        }
        if !seen {
            return Some(digit);
        }
        digit += 1;
    }
    None
}
