//! The layout for many puzzles: a vector is one cell, and each lane is a puzzle.

use super::boxes::{Boxes, LANE_OF_BOX, Node, from_bands};
use super::rules::*;
use super::transpose::{MAX_LANES, givens_into_lanes, lanes_into_grids};
use crate::puzzle::Grid;
use fearless_simd::{prelude::*, u16x16};
use fearless_simd_macros::simd;

/// A lane is indexed as `lane % T::LEN`, which changes nothing and spares a bounds check.
pub struct Lanes<T> {
    /// By box, then by position.
    cells: [[T; 9]; 9],
    rows: [[T; 3]; 9],
    columns: [[T; 3]; 9],
    last_sum: T,
    /// Room for new puzzles on their way in.
    givens: [[T; 9]; 9],
}

/// A box, and the other two of its band and of its stack.
#[derive(Clone, Copy)]
struct Visit {
    block: usize,
    band: [usize; 2],
    stack: [usize; 2],
}

const fn visit(block: usize) -> Visit {
    let first = block / 3 * 3;
    Visit {
        block,
        band: [first + (block + 1) % 3, first + (block + 2) % 3],
        stack: [(block + 3) % 9, (block + 6) % 9],
    }
}

/// Each three in this order share no band or stack, so the CPU can overlap them.
static SWEEP: [Visit; 9] = [
    visit(0),
    visit(4),
    visit(8),
    visit(1),
    visit(5),
    visit(6),
    visit(2),
    visit(3),
    visit(7),
];

/// One bit for each lane that a sweep left in each state.
pub struct Swept {
    pub dead: u64,
    /// Unless also dead.
    pub solved: u64,
    /// Unless also dead or solved.
    pub stalled: u64,
}

impl<T: Copy> Lanes<T> {
    #[inline(always)]
    pub fn new(zero: T) -> Self {
        Self {
            cells: [[zero; 9]; 9],
            rows: [[zero; 3]; 9],
            columns: [[zero; 3]; 9],
            last_sum: zero,
            givens: [[zero; 9]; 9],
        }
    }

    #[inline(always)]
    pub fn put<S: Simd>(&mut self, lane: usize, node: &Node)
    where
        T: Cells<S>,
    {
        for block in 0..9 {
            self.put_box(lane, block, node);
        }
    }

    #[inline(always)]
    pub fn put_box<S: Simd>(&mut self, lane: usize, block: usize, node: &Node)
    where
        T: Cells<S>,
    {
        for i in 0..9 {
            self.cells[block][i].as_mut_slice()[lane % T::LEN] = node.0[i][LANE_OF_BOX[block]];
        }
    }

    /// Starts the lanes in `chosen` on their grids.
    #[inline(always)]
    pub fn start_many<S: Simd>(&mut self, simd: S, chosen: u64, grids: &[&Grid; MAX_LANES])
    where
        T: Cells<S>,
    {
        givens_into_lanes(simd, grids, &mut self.givens);
        let chosen = T::Mask::from_bitmask(simd, chosen);
        for (cells, mut new) in self.cells.iter_mut().zip(self.givens.iter().copied()) {
            open_blanks(&mut new);
            for i in 0..9 {
                cells[i] = chosen.select(new[i], cells[i]);
            }
        }
    }

    /// Writes the digits of every solved lane.
    #[inline(always)]
    pub fn read_many<S: Simd>(&self, simd: S, grids: &mut [Grid; MAX_LANES])
    where
        T: Cells<S>,
    {
        lanes_into_grids(simd, &self.cells, grids);
    }

    /// Writes the digits of a solved lane.
    #[inline(always)]
    pub fn read_digits<S: Simd>(&self, lane: usize, grid: &mut Grid)
    where
        T: Cells<S>,
    {
        for row in 0..9 {
            let mut digits = 0;
            for column in 0..9 {
                let cell = self.cells[row / 3 * 3 + column / 3][row % 3 * 3 + column % 3]
                    .as_slice()[lane % T::LEN];
                let bit = u32::from(cell).trailing_zeros();
                // Stores are what limits the speed here, so eight digits share one.
                match column {
                    8 => grid.0[row * 9 + 8] = bit as u8 + 1,
                    _ => digits |= u64::from(bit) << (8 * column),
                }
            }
            grid.0[row * 9..][..8].copy_from_slice(&(digits + 0x0101_0101_0101_0101).to_le_bytes());
        }
    }

    #[inline(always)]
    pub fn take<S: Simd>(&self, simd: S, lane: usize) -> Boxes<S>
    where
        T: Cells<S>,
    {
        let mut c = [u16x16::splat(simd, 0); 9];
        for i in 0..9 {
            let mut bands = [0; 3];
            for block in 0..9 {
                let cell = u64::from(self.cells[block][i].as_slice()[lane % T::LEN]);
                // The product puts a band's first box in its own lane and in its repeat.
                bands[block / 3] |= cell * [1 | 1 << 48, 1 << 16, 1 << 32][block % 3];
            }
            c[i] = from_bands(simd, bands);
        }
        c
    }
}

/// Brings the triads and sums up to date after lanes were written.
#[simd]
pub fn refresh<S: Simd, T: Cells<S>>(simd: S, lanes: &mut Lanes<T>) {
    let mut total = T::splat(simd, 0);
    for block in 0..9 {
        let c = lanes.cells[block];
        (lanes.rows[block], lanes.columns[block]) = (row_triads(&c), column_triads(&c));
        total += sum(&c);
    }
    lanes.last_sum = total;
}

/// Applies the rules to each box once. A box sees what the boxes before it removed.
#[simd]
pub fn sweep<S: Simd, T: Cells<S>>(simd: S, lanes: &mut Lanes<T>) -> Swept {
    let (mut total, mut least) = (T::splat(simd, 0), T::splat(simd, !0));
    // This stays a loop: nine copies of its body overflow the CPU's cache of decoded instructions.
    for visit in &SWEEP {
        narrow(lanes, visit, &mut total, &mut least);
    }
    let stalled = total.simd_eq(lanes.last_sum).to_bitmask();
    lanes.last_sum = total;
    // Nine boxes that each hold every digit reach this sum only if each is full. The last box of
    // each band and stack was narrowed against the other two as they now stand, so the lines are
    // whole too.
    Swept {
        dead: least.simd_eq(0).to_bitmask(),
        solved: total.simd_eq(9 * ALL).to_bitmask(),
        stalled,
    }
}

#[inline(always)]
fn narrow<S: Simd, T: Cells<S>>(
    lanes: &mut Lanes<T>,
    &Visit { block, band, stack }: &Visit,
    total: &mut T,
    least: &mut T,
) {
    let by_row = allowed(lanes.rows[band[0]], lanes.rows[band[1]]);
    let by_column = allowed(lanes.columns[stack[0]], lanes.columns[stack[1]]);
    let mut c = lanes.cells[block];
    keep_in_rows(&mut c, with_room(intersect(lanes.rows[block], by_row)));
    keep_in_columns(
        &mut c,
        with_room(intersect(lanes.columns[block], by_column)),
    );
    let (rows, columns) = (row_triads(&c), column_triads(&c));
    naked_singles(&mut c);
    hidden_singles(&mut c, rows, columns);
    lanes.cells[block] = c;
    (lanes.rows[block], lanes.columns[block]) = (row_triads(&c), column_triads(&c));
    *total += sum(&c);
    *least = least.min(alive(&c, lanes.rows[block]));
}
