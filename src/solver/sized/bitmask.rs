//! Candidate masks for rows, columns and boxes; the cell with the fewest candidates goes first.
//!
//! The search is that of the 9x9 `bitmask`, which keeps its own copy because 16-bit masks are
//! faster.

use super::solution::solution;
use crate::grid::{AnyGrid, AnyPuzzle, Shape};
use crate::solver::any::AnySolver;
use crate::solver::search::{Search, Stop};
use crate::system::cpu::SimdLevel;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

pub struct SizedBitmask(SimdLevel);

impl SizedBitmask {
    pub fn new(level: SimdLevel) -> Self {
        Self(level)
    }
}

#[derive(Clone, Copy)]
struct SizedCellUnits {
    /// What the puzzle allows here.
    allowed: u32,
    index: u16,
    /// Its row, its column and its box.
    units: [u8; 3],
}

/// The digits that each row, each column and each box still lacks. A guess works on a copy, so
/// nothing is undone. There is room for 32 of each, so that `% 32` replaces a bounds check.
#[derive(Clone, Copy)]
struct SizedFreeDigits([[u32; 32]; 3]);

impl SizedFreeDigits {
    #[inline(always)]
    fn candidates(&self, cell: &SizedCellUnits) -> u32 {
        let lacking = |kind: usize| self.0[kind][usize::from(cell.units[kind] % 32)];
        cell.allowed & lacking(0) & lacking(1) & lacking(2)
    }

    #[inline(always)]
    fn place(&mut self, cell: &SizedCellUnits, digit_bit: u32, board: &mut FilledCells) {
        board.digits[usize::from(cell.index)] = digit_bit.trailing_zeros() as u8 + 1;
        for (lacking, unit) in self.0.iter_mut().zip(cell.units) {
            lacking[usize::from(unit % 32)] ^= digit_bit;
        }
    }
}

struct FilledCells {
    shape: Shape,
    digits: Vec<u8>,
}

impl AnySolver for SizedBitmask {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        let shape = puzzle.shape();
        let mut board = FilledCells {
            shape,
            digits: vec![0; shape.cells()],
        };
        let mut free = SizedFreeDigits([[shape.all_digits(); 32]; 3]);
        let mut open = Vec::with_capacity(shape.cells());
        for (index, &given) in puzzle.digits().iter().enumerate() {
            let (row, column) = (index / shape.side(), index % shape.side());
            let cell = SizedCellUnits {
                allowed: puzzle.candidates(index),
                index: index as u16,
                units: [row as u8, column as u8, shape.box_of(index) as u8],
            };
            if given == 0 {
                open.push(cell);
            } else {
                free.place(&cell, cell.allowed, &mut board);
            }
        }
        dispatch!(self.0.0, cpu => fill(cpu, &mut free, &mut open, &mut board, search))
    }
}

/// Fills the `open` cells. It may reorder them, but leaves the same cells there.
#[simd]
fn fill<S: Simd>(
    cpu: S,
    free: &mut SizedFreeDigits,
    mut open: &mut [SizedCellUnits],
    board: &mut FilledCells,
    search: &mut Search<'_, AnyGrid>,
) -> Result<(), Stop> {
    loop {
        // One candidate is the fewest there can be, so each pass fills such cells as it meets them.
        let mut filled = 0;
        for place in 0..open.len() {
            let candidates = free.candidates(&open[place]);
            if candidates & candidates.wrapping_sub(1) == 0 {
                if candidates == 0 {
                    return Ok(());
                }
                free.place(&open[place], candidates, board);
                open.swap(filled, place);
                filled += 1;
            }
        }
        open = &mut open[filled..];
        if open.is_empty() {
            return search.solution(|| solution(board.shape, &board.digits));
        }
        if filled > 0 {
            continue;
        }

        open.swap(0, tightest(free, open));
        let cell = open[0];
        open = &mut open[1..];
        // Each candidate but the last is a guess, lowest first. The last needs no copy and no call.
        let mut candidates = free.candidates(&cell);
        while candidates & (candidates - 1) != 0 {
            search.guess()?;
            let mut guessed = *free;
            guessed.place(&cell, candidates & candidates.wrapping_neg(), board);
            fill(cpu, &mut guessed, open, board, search)?;
            candidates &= candidates - 1;
        }
        free.place(&cell, candidates, board);
    }
}

/// The place of the first cell with the fewest candidates. None has fewer than two.
#[inline(always)]
fn tightest(free: &SizedFreeDigits, open: &[SizedCellUnits]) -> usize {
    let mut fewest = (u32::MAX, 0);
    for (place, cell) in open.iter().enumerate() {
        fewest = fewest.min((free.candidates(cell).count_ones(), place));
        if fewest.0 == 2 {
            break;
        }
    }
    fewest.1
}
