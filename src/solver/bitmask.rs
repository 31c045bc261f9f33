//! Candidate masks for rows, columns and boxes; the cell with the fewest candidates goes first.

use super::nine::Solver;
use super::search::{Search, Stop};
use crate::grid::units::box_of;
use crate::grid::{Grid, Puzzle};
use crate::system::cpu::SimdLevel;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

pub struct Bitmask(SimdLevel);

impl Bitmask {
    pub fn new(level: SimdLevel) -> Self {
        Self(level)
    }
}

/// A cell, with the places of its row, column and box in [`FreeDigits`].
#[derive(Clone, Copy)]
#[repr(align(4))]
struct CellUnits {
    index: u8,
    units: [u8; 3],
}

const CELLS: [CellUnits; 81] = {
    let mut cells = [CellUnits {
        index: 0,
        units: [0; 3],
    }; 81];
    let mut i = 0;
    while i < 81 {
        cells[i] = CellUnits {
            index: i as u8,
            units: [i as u8 / 9, 9 + i as u8 % 9, 18 + box_of(i) as u8],
        };
        i += 1;
    }
    cells
};

/// The digits that each row, column and box still lacks. A guess works on a copy, so nothing is
/// undone. There is room for 32 units, so that `% 32` replaces a bounds check.
#[derive(Clone, Copy)]
struct FreeDigits([u16; 32]);

impl FreeDigits {
    #[inline(always)]
    fn candidates(&self, cell: &CellUnits) -> u16 {
        cell.units
            .iter()
            .fold(!0, |common, &unit| common & self.0[usize::from(unit % 32)])
    }

    #[inline(always)]
    fn place(&mut self, cell: &CellUnits, digit_bit: u16, grid: &mut Grid) {
        grid.0[usize::from(cell.index)] = digit_bit.trailing_zeros() as u8 + 1;
        self.take(cell, digit_bit);
    }

    #[inline(always)]
    fn take(&mut self, cell: &CellUnits, digit_bit: u16) {
        for unit in cell.units {
            self.0[usize::from(unit % 32)] ^= digit_bit;
        }
    }
}

impl Solver for Bitmask {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        let (mut free, mut grid) = (FreeDigits([0x1ff; 32]), **puzzle);
        let (mut open, mut count) = (CELLS, 0);
        // Where the givens lie cannot be predicted, so this has no branch: a blank takes no bit,
        // and a given in `open` is overwritten by the next cell.
        for (cell, &digit) in CELLS.iter().zip(puzzle.digits()) {
            free.take(cell, 1 << digit >> 1);
            open[count] = *cell;
            count += usize::from(digit == 0);
        }
        dispatch!(self.0.0, cpu => fill(cpu, &mut free, &mut open[..count], &mut grid, search))
    }
}

/// Fills the `open` cells. It may reorder them, but leaves the same cells there.
#[simd]
fn fill<S: Simd>(
    cpu: S,
    free: &mut FreeDigits,
    mut open: &mut [CellUnits],
    grid: &mut Grid,
    search: &mut Search<'_>,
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
                free.place(&open[place], candidates, grid);
                open.swap(filled, place);
                filled += 1;
            }
        }
        open = &mut open[filled..];
        if open.is_empty() {
            return search.solution(|| *grid);
        }
        if filled > 0 {
            continue;
        }

        let mut fewest = (u32::MAX, 0);
        for (place, cell) in open.iter().enumerate() {
            fewest = fewest.min((free.candidates(cell).count_ones(), place));
            if fewest.0 == 2 {
                break;
            }
        }
        open.swap(0, fewest.1);
        let cell = open[0];
        open = &mut open[1..];
        // Each candidate but the last is a guess, lowest first. The last needs no copy and no call.
        let mut candidates = free.candidates(&cell);
        while candidates & (candidates - 1) != 0 {
            search.guess()?;
            let mut guessed = *free;
            guessed.place(&cell, candidates & candidates.wrapping_neg(), grid);
            fill(cpu, &mut guessed, open, grid, search)?;
            candidates &= candidates - 1;
        }
        free.place(&cell, candidates, grid);
    }
}
