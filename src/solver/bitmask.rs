//! Candidate masks for rows, columns and boxes; the cell with the fewest candidates goes first.

use super::{Search, Solver, Stop};
use crate::{Grid, Puzzle, SimdLevel, grid::units::box_of};
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

pub struct Bitmask(SimdLevel);

impl Bitmask {
    pub fn new(level: SimdLevel) -> Self {
        Self(level)
    }
}

/// A cell, with the places of its row, column and box in [`Board::free`].
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Cell {
    index: u8,
    units: [u8; 3],
}

const CELLS: [Cell; 81] = {
    let mut cells = [Cell { index: 0, units: [0; 3] }; 81];
    let mut i = 0;
    while i < 81 {
        cells[i] = Cell { index: i as u8, units: [i as u8 / 9, 9 + i as u8 % 9, 18 + box_of(i) as u8] };
        i += 1;
    }
    cells
};

struct Board {
    /// The digits that each unit still lacks. Any byte is a valid index, which spares bounds checks.
    free: [u16; 256],
    grid: Grid,
}

impl Board {
    #[inline(always)]
    fn candidates(&self, cell: Cell) -> u16 {
        let [row, column, block] = cell.units;
        self.free[usize::from(row)] & self.free[usize::from(column)] & self.free[usize::from(block)]
    }

    /// Takes a digit from the cell's units, or gives it back.
    #[inline(always)]
    fn toggle(&mut self, cell: Cell, digit_bit: u16) {
        for unit in cell.units {
            self.free[usize::from(unit)] ^= digit_bit;
        }
    }
}

impl Solver for Bitmask {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        let mut board = Board { free: [0x1ff; 256], grid: **puzzle };
        let (mut open, mut count) = (CELLS, 0);
        for (&cell, &digit) in CELLS.iter().zip(puzzle.digits()) {
            board.toggle(cell, 1 << digit >> 1);
            open[count] = cell;
            count += usize::from(digit == 0);
        }
        dispatch!(self.0.0, cpu => fill(cpu, &mut board, &mut open[..count], search))
    }
}

#[simd]
fn fill<S: Simd>(cpu: S, board: &mut Board, open: &mut [Cell], search: &mut Search<'_>) -> Result<(), Stop> {
    if open.is_empty() {
        return search.solution(|| board.grid);
    }
    // The count is the high byte of the key and the place the low one, so `min` needs no branch.
    let mut best = u32::MAX;
    for (place, &cell) in open.iter().enumerate() {
        let count = board.candidates(cell).count_ones();
        best = best.min(count << 8 | place as u32);
        if count <= 1 {
            break;
        }
    }
    open.swap(0, (best & 0xff) as usize);
    let cell = open[0];
    let mut candidates = board.candidates(cell);
    while candidates != 0 {
        let digit_bit = candidates & candidates.wrapping_neg();
        candidates ^= digit_bit;
        if candidates != 0 {
            search.guess()?;
        }
        board.grid.0[usize::from(cell.index)] = digit_bit.trailing_zeros() as u8 + 1;
        board.toggle(cell, digit_bit);
        fill(cpu, board, &mut open[1..], search)?;
        board.toggle(cell, digit_bit);
    }
    Ok(())
}
