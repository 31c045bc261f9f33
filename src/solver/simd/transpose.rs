//! Moves whole grids into and out of all lanes at once.
//!
//! This costs as much as four or five lanes copied cell by cell, so it pays on easy puzzles, of
//! which several finish in every sweep.

use super::boxes::{BIT_OF_DIGIT, DE_BRUIJN, DIGIT_OF_CODE};
use super::rules::Cells;
use crate::puzzle::Grid;
use crate::puzzle::units::{box_of, position_of};
use fearless_simd::{prelude::*, u8x16, u16x8};
use fearless_simd_macros::simd;

pub const MAX_LANES: usize = 32;

/// The first 80 cells in runs of 16, each as its place in an array that goes by box, then by
/// position. Readers take `min(80)` of a place, which changes none and spares a bounds check.
static RUNS: [[u8; 16]; 5] = {
    let (mut runs, mut cell) = ([[0; 16]; 5], 0);
    while cell < 80 {
        runs[cell / 16][cell % 16] = (box_of(cell) * 9 + position_of(cell)) as u8;
        cell += 1;
    }
    runs
};

/// A riffle rotates the eight bits of a byte's row and column by one, so four exchange the two.
#[inline(always)]
fn transposed<S: Simd>(rows: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    riffled(riffled(riffled(riffled(rows))))
}

#[inline(always)]
fn riffled<S: Simd>(old: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    let mut rows = old;
    for i in 0..8 {
        (rows[2 * i], rows[2 * i + 1]) = (old[i].zip_low(old[i + 8]), old[i].zip_high(old[i + 8]));
    }
    rows
}

/// Gives each lane the givens of its grid as bits, and 0 for its blanks.
#[simd]
pub fn givens_into_lanes<S: Simd, T: Cells<S>>(
    simd: S,
    grids: &[&Grid; MAX_LANES],
    cells: &mut [[T; 9]; 9],
) {
    let cells = cells.as_flattened_mut();
    for first in (0..T::LEN).step_by(16) {
        for run in 0..5 {
            let mut rows = [u8x16::splat(simd, 0); 16];
            for lane in 0..16 {
                rows[lane] = u8x16::load_array_ref(simd, &grids[first + lane].0.as_chunks().0[run]);
            }
            let columns = transposed(rows);
            for i in 0..16 {
                let low =
                    u8x16::load_array(simd, BIT_OF_DIGIT).swizzle_dyn_within_blocks(columns[i]);
                let high = columns[i].saturating_sub(8);
                let lanes = &mut cells[usize::from(RUNS[run][i].min(80))].as_mut_slice()[first..];
                low.zip_low(high)
                    .bitcast::<u16x8<S>>()
                    .store_slice(&mut lanes[..8]);
                if T::LEN > 8 {
                    low.zip_high(high)
                        .bitcast::<u16x8<S>>()
                        .store_slice(&mut lanes[8..16]);
                }
            }
        }
    }
    for lane in 0..T::LEN {
        // The shift back turns a blank into no bit at all.
        cells[80].as_mut_slice()[lane] = 1 << grids[lane].0[80] >> 1;
    }
}

/// Writes the digits of each lane to its grid. They mean nothing unless the lane is solved.
#[simd]
pub fn lanes_into_grids<S: Simd, T: Cells<S>>(
    simd: S,
    cells: &[[T; 9]; 9],
    grids: &mut [Grid; MAX_LANES],
) {
    let cells = cells.as_flattened();
    for lane in 0..T::LEN {
        grids[lane].0[80] = cells[80].as_slice()[lane].trailing_zeros() as u8 + 1;
    }
    for first in (0..T::LEN).step_by(16) {
        for run in 0..5 {
            let mut columns = [u8x16::splat(simd, 0); 16];
            for i in 0..16 {
                let codes = (cells[usize::from(RUNS[run][i].min(80))] * DE_BRUIJN) >> 12;
                let low = u16x8::from_slice(simd, &codes.as_slice()[first..first + 8]);
                let high = if T::LEN > 8 {
                    u16x8::from_slice(simd, &codes.as_slice()[first + 8..first + 16])
                } else {
                    low
                };
                columns[i] = u8x16::load_array(simd, DIGIT_OF_CODE)
                    .swizzle_dyn_within_blocks(low.relaxed_narrow(high));
            }
            let rows = transposed(columns);
            for lane in 0..16 {
                rows[lane].store_array(&mut grids[first + lane].0.as_chunks_mut().0[run]);
            }
        }
    }
}
