//! The layout for one puzzle: a vector is one position within a box, and each lane is a box.
//!
//! The 16 lanes form a square whose last row and column repeat the first, so that no lane is
//! padding and a test of all lanes needs no mask:
//!
//! ```text
//! 0 1 2 0
//! 3 4 5 3
//! 6 7 8 6
//! 0 1 2 0
//! ```

use super::rules::{ones_if_zero, open_blanks};
use crate::grid::Grid;
use crate::grid::units::{box_of, position_of};
use fearless_simd::{prelude::*, u8x16, u8x32, u16x16, u64x2, u64x4};

pub const BOX_OF_LANE: [u16; 16] = [0, 1, 2, 0, 3, 4, 5, 3, 6, 7, 8, 6, 0, 1, 2, 0];
pub const LANE_OF_BOX: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];
pub const DISTINCT_LANES: u64 = 0x777;

pub type Boxes<S> = [u16x16<S>; 9];
pub type Triads<S> = [u16x16<S>; 3];

/// [`Boxes`] in memory: a state of the search.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct SearchNode(pub [[u16; 16]; 9]);

impl SearchNode {
    pub const ZERO: Self = Self([[0; 16]; 9]);

    /// Takes the candidates of each cell in row order.
    pub fn from_candidates(candidates: &[u16; 81]) -> Self {
        let mut node = Self::ZERO;
        for (lane, block) in BOX_OF_LANE.map(usize::from).into_iter().enumerate() {
            let corner = block / 3 * 27 + block % 3 * 3;
            for position in 0..9 {
                node.0[position][lane] = candidates[corner + position / 3 * 9 + position % 3];
            }
        }
        node
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Boxes<S> {
        let mut c = [u16x16::splat(simd, 0); 9];
        for i in 0..9 {
            c[i] = u16x16::load_array_ref(simd, &self.0[i]);
        }
        c
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, c: &Boxes<S>) {
        for i in 0..9 {
            c[i].store_array(&mut self.0[i]);
        }
    }
}

/// Gives each lane the value of the box `N` places to its right, wrapping within the band.
#[inline(always)]
pub fn right<S: Simd, const N: usize>(mut triads: Triads<S>) -> Triads<S> {
    let bytes = const {
        let (mut bytes, mut i) = ([0; 32], 0);
        while i < 32 {
            // The upper half reads a band's first box from its repeat. With equal halves, the
            // compiler would split this one shuffle into two.
            let source = match (i % 8 / 2 + N) % 3 {
                0 if i >= 16 => 3,
                other => other,
            };
            bytes[i] = (i % 16 / 8 * 8 + source * 2 + i % 2) as u8;
            i += 1;
        }
        bytes
    };
    for v in &mut triads {
        *v = v.swizzle_dyn_within_blocks(u8x32::load_array(v.token(), bytes));
    }
    triads
}

/// Gives each lane the value of the box `N` places below it, wrapping within the stack.
#[inline(always)]
pub fn below<S: Simd, const N: usize>(mut triads: Triads<S>) -> Triads<S> {
    for v in &mut triads {
        let bands = v.bitcast::<u64x4<S>>().to_array();
        *v = from_bands(
            v.token(),
            [bands[N % 3], bands[(N + 1) % 3], bands[(N + 2) % 3]],
        );
    }
    triads
}

#[inline(always)]
pub fn from_bands<S: Simd>(simd: S, [a, b, c]: [u64; 3]) -> u16x16<S> {
    u64x4::load_array(simd, [a, b, c, a]).bitcast()
}

/// What the rest of each row holds, outside the box.
#[inline(always)]
pub fn rest_of_rows<S: Simd>(rows: Triads<S>) -> Triads<S> {
    let (a, b) = (right::<S, 1>(rows), right::<S, 2>(rows));
    [a[0] | b[0], a[1] | b[1], a[2] | b[2]]
}

/// What the rest of each column holds, outside the box.
#[inline(always)]
pub fn rest_of_columns<S: Simd>(columns: Triads<S>) -> Triads<S> {
    let (a, b) = (below::<S, 1>(columns), below::<S, 2>(columns));
    [a[0] | b[0], a[1] | b[1], a[2] | b[2]]
}

/// The low byte of a given's candidates. The high byte is the digit less 8, or 0.
pub const BIT_OF_DIGIT: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

/// The candidates of a grid, with each given already taken from the rest of its box.
#[inline(always)]
pub fn from_grid<S: Simd>(simd: S, grid: &Grid) -> Boxes<S> {
    let low_byte = u8x16::load_array(simd, BIT_OF_DIGIT);
    let by_position = u8x16::load_array(simd, [0, 3, 6, 0, 1, 4, 7, 1, 2, 5, 8, 2, 0, 0, 0, 0]);
    let mut bands = [[0; 3]; 9];
    for row in 0..9 {
        // The last row is read from further left, so that the load stays inside the grid.
        let start = (row * 9).min(65);
        let digits = u8x16::from_slice(simd, &grid.0[start..start + 16])
            .swizzle_dyn_within_blocks(by_position + (row * 9 - start) as u8);
        let (low, high) = (
            low_byte.swizzle_dyn_within_blocks(digits),
            digits.saturating_sub(8),
        );
        let [first, second] = low.zip_low(high).bitcast::<u64x2<S>>().to_array();
        let [third, _] = low.zip_high(high).bitcast::<u64x2<S>>().to_array();
        let (band, position) = (row / 3, row % 3 * 3);
        (
            bands[position][band],
            bands[position + 1][band],
            bands[position + 2][band],
        ) = (first, second, third);
    }
    let mut c = [u16x16::splat(simd, 0); 9];
    for i in 0..9 {
        c[i] = from_bands(simd, bands[i]);
    }
    open_blanks(&mut c);
    c
}

#[inline(always)]
pub fn rule_out<S: Simd>(simd: S, c: &mut Boxes<S>, cell: usize, digit: u8) {
    let in_box = ones_if_zero(u16x16::load_array(simd, BOX_OF_LANE) ^ box_of(cell) as u16);
    // Every position is masked, since an index that varies would move `c` out of registers.
    for i in 0..9 {
        c[i] &= !(in_box & u16::from(i == position_of(cell)) << (digit - 1));
    }
}

/// Multiplying a single bit by this leaves a different number in the top four bits for each.
pub const DE_BRUIJN: u16 = 0x0f65;
pub const DIGIT_OF_CODE: [u8; 16] = {
    let (mut digits, mut bit) = ([0; 16], 0);
    while bit < 9 {
        digits[(DE_BRUIJN << bit >> 12) as usize] = bit + 1;
        bit += 1;
    }
    digits
};

/// The digits of a state in which every cell has one candidate.
#[inline(always)]
pub fn to_grid<S: Simd>(simd: S, c: &Boxes<S>) -> Grid {
    let mut codes = *c;
    for v in &mut codes {
        *v = (*v * DE_BRUIJN) >> 12;
    }
    let mut rows = [u8x16::splat(simd, 0); 9];
    for row in 0..9 {
        let (band, position) = (row / 3, row % 3 * 3);
        let first_two = (codes[position] | codes[position + 1] << 8).bitcast::<u64x4<S>>()[band];
        let third = codes[position + 2].bitcast::<u64x4<S>>()[band];
        rows[row] = u64x2::load_array(simd, [first_two, third]).bitcast();
    }
    // Whole runs of 16 are put together in registers: reading back overlapping stores would stall.
    let mut grid = Grid::EMPTY;
    let (runs, last) = grid.0.as_chunks_mut();
    digit_run::<S, 0>(&rows).store_array(&mut runs[0]);
    digit_run::<S, 16>(&rows).store_array(&mut runs[1]);
    digit_run::<S, 32>(&rows).store_array(&mut runs[2]);
    digit_run::<S, 48>(&rows).store_array(&mut runs[3]);
    digit_run::<S, 64>(&rows).store_array(&mut runs[4]);
    last[0] = c[8][LANE_OF_BOX[8]].trailing_zeros() as u8 + 1;
    grid
}

/// The digits of the 16 cells from `START`, which lie in two or three rows.
#[inline(always)]
fn digit_run<S: Simd, const START: usize>(rows: &[u8x16<S>; 9]) -> u8x16<S> {
    const BYTE_OF_COLUMN: [u8; 9] = [0, 1, 8, 2, 3, 10, 4, 5, 12];
    let (bytes, row_of_cell) = const {
        let (mut bytes, mut row_of_cell, mut i) = ([0; 16], [0; 16], 0);
        while i < 16 {
            (bytes[i], row_of_cell[i]) = (BYTE_OF_COLUMN[(START + i) % 9], ((START + i) / 9) as u8);
            i += 1;
        }
        (bytes, row_of_cell)
    };
    let simd = rows[0].token();
    let mut codes = u8x16::splat(simd, 0);
    for row in START / 9..(START + 15) / 9 + 1 {
        let in_row = u8x16::load_array(simd, row_of_cell).simd_eq(row as u8);
        codes = in_row.select(
            rows[row].swizzle_dyn_within_blocks(u8x16::load_array(simd, bytes)),
            codes,
        );
    }
    u8x16::load_array(simd, DIGIT_OF_CODE).swizzle_dyn_within_blocks(codes)
}
