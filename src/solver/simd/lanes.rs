//! The layout for many puzzles: a vector is one cell, and each lane is a puzzle.

use super::boxes::{LANE_OF_BOX, Node};
use super::rules::*;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

pub struct Lanes<T> {
    /// By box, then by position.
    cells: [[T; 9]; 9],
    rows: [[T; 3]; 9],
    columns: [[T; 3]; 9],
    last_sum: T,
}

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
        Self { cells: [[zero; 9]; 9], rows: [[zero; 3]; 9], columns: [[zero; 3]; 9], last_sum: zero }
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

    /// Copies a lane to the nine distinct lanes of `node`, and leaves its repeated lanes as they are.
    #[inline(always)]
    pub fn take<S: Simd>(&self, lane: usize, node: &mut Node)
    where
        T: Cells<S>,
    {
        for i in 0..9 {
            for block in 0..9 {
                node.0[i][LANE_OF_BOX[block]] = self.cells[block][i].as_slice()[lane % T::LEN];
            }
        }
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
    macro_rules! narrow {
        ($($block:literal)*) => { $(narrow::<S, T, $block>(lanes, &mut total, &mut least);)* };
    }
    // Each three in this order share no band or stack, so the CPU can overlap them.
    narrow!(0 4 8 1 5 6 2 3 7);
    let stalled = total.simd_eq(lanes.last_sum).to_bitmask();
    lanes.last_sum = total;
    // Nine boxes that each hold every digit reach this sum only if each is full. The last box of each
    // band and stack was narrowed against the other two as they now stand, so the lines are whole too.
    Swept { dead: least.simd_eq(0).to_bitmask(), solved: total.simd_eq(9 * ALL).to_bitmask(), stalled }
}

#[inline(always)]
fn narrow<S: Simd, T: Cells<S>, const BOX: usize>(lanes: &mut Lanes<T>, total: &mut T, least: &mut T) {
    let (band, stack) = (BOX / 3, BOX % 3);
    let by_row = allowed(lanes.rows[band * 3 + (stack + 1) % 3], lanes.rows[band * 3 + (stack + 2) % 3]);
    let by_column = allowed(lanes.columns[(BOX + 3) % 9], lanes.columns[(BOX + 6) % 9]);
    let mut c = lanes.cells[BOX];
    keep_in_rows(&mut c, with_room(intersect(lanes.rows[BOX], by_row)));
    keep_in_columns(&mut c, with_room(intersect(lanes.columns[BOX], by_column)));
    let (rows, columns) = (row_triads(&c), column_triads(&c));
    naked_singles(&mut c);
    hidden_singles(&mut c, rows, columns);
    lanes.cells[BOX] = c;
    (lanes.rows[BOX], lanes.columns[BOX]) = (row_triads(&c), column_triads(&c));
    *total += sum(&c);
    *least = least.min(alive(&c, lanes.rows[BOX]));
}
