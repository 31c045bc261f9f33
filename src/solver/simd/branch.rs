//! Chooses the cell to guess at, and makes the two states that follow.
//!
//! A cell's key is its score in the high byte, above `position << 4 | box`, so the largest key both
//! wins and says where it is.

use super::boxes::{BOX_OF_LANE, Boxes, Node, below, rest_of_columns, rest_of_rows, right};
use super::rules::*;
use crate::puzzle::Grid;
use fearless_simd::{prelude::*, u16x16};

/// A board with this many givens that needs a guess is nearly always easy, or has many solutions.
const MANY_GIVENS: usize = 31;
/// This many dead ends since the last solution show that it is not so easy after all.
const FEW_DEAD_ENDS: u32 = 4;
/// In haste, a guess does not wait for this many boxes to settle.
const HASTY_SLACK: u32 = 2;

/// How much thought the guesses for one puzzle get. Where most guesses are right, thought does not
/// pay.
#[derive(Clone, Copy, Default)]
pub struct Care {
    seems_easy: bool,
    pub dead_ends: u32,
}

impl Care {
    #[inline(always)]
    pub fn new(puzzle: &Grid) -> Self {
        Self {
            seems_easy: puzzle.clues() >= MANY_GIVENS,
            dead_ends: 0,
        }
    }

    #[inline(always)]
    pub fn found_solution(&mut self, solutions: u64) {
        *self = Self {
            seems_easy: self.seems_easy || solutions > 1,
            dead_ends: 0,
        };
    }

    #[inline(always)]
    fn is_hasty(self) -> bool {
        self.seems_easy && self.dead_ends < FEW_DEAD_ENDS
    }

    /// The boxes that may still be changing when a further guess is made.
    #[inline(always)]
    pub fn slack(self) -> u32 {
        if self.is_hasty() { HASTY_SLACK } else { 0 }
    }
}

/// Leaves the first child of a stalled state in `c`, and writes the second to `other`. Returns the
/// box of the chosen cell, outside which the children equal their parent.
#[inline(always)]
pub fn split<S: Simd>(simd: S, c: &mut Boxes<S>, other: &mut Node, care: Care) -> usize {
    let pair = if care.is_hasty() {
        any_pair(simd, c)
    } else {
        best_pair(simd, c)
    };
    let key = if pair != 0 {
        pair
    } else {
        fewest_candidates(simd, c)
    };

    let offset = u16x16::load_array(simd, BOX_OF_LANE) ^ (key & 0xff);
    let (mut here, mut candidates) = (*c, u16x16::splat(simd, 0));
    for i in 0..9 {
        here[i] &= ones_if_zero(offset ^ (i as u16) << 4);
        candidates |= here[i];
    }
    // A child's digit leaves the rest of its box here and now, which saves that child a whole step.
    let rest = drop_lowest(candidates);
    let lowest = candidates ^ rest;
    if pair != 0 {
        for i in 0..9 {
            (c[i] & !rest ^ here[i]).store_array(&mut other.0[i]);
            c[i] = c[i] & !lowest ^ here[i];
        }
    } else {
        for i in 0..9 {
            (c[i] ^ here[i] & lowest).store_array(&mut other.0[i]);
            c[i] = c[i] & !lowest ^ here[i];
        }
    }
    usize::from(key & 0xf)
}

#[inline(always)]
fn place<S: Simd>(simd: S, position: usize) -> u16x16<S> {
    u16x16::load_array(simd, BOX_OF_LANE) + ((position as u16) << 4)
}

#[inline(always)]
fn is_pair<S: Simd>(cell: u16x16<S>) -> u16x16<S> {
    let rest = drop_lowest(cell);
    ones_if_zero(drop_lowest(rest)) & !ones_if_zero(rest)
}

/// The key of some cell with two candidates, or 0.
#[inline(always)]
fn any_pair<S: Simd>(simd: S, c: &Boxes<S>) -> u16 {
    let mut best = u16x16::splat(simd, 0);
    for i in 0..9 {
        best = best.max((place(simd, i) + 0x100) & is_pair(c[i]));
    }
    best.reduce_max()
}

/// The key of the two-candidate cell whose digits reach furthest into other boxes, or 0.
///
/// For its row, and again for its column, a cell scores 16 if both digits are candidates in the
/// rest of the line, and 8 if a two-candidate cell there shares one. Open cells in its lines and
/// its box, and settled cells elsewhere in its band and stack, break ties.
#[inline(always)]
fn best_pair<S: Simd>(simd: S, c: &Boxes<S>) -> u16 {
    let zero = u16x16::splat(simd, 0);
    let (mut pair, mut pairs) = (*c, *c);
    // Masks are -1, so these count downwards.
    let (mut settled_in_row, mut settled_in_column) = ([zero; 3], [zero; 3]);
    for i in 0..9 {
        pair[i] = is_pair(c[i]);
        pairs[i] &= pair[i];
        settled_in_row[i / 3] += ones_if_zero(drop_lowest(c[i]));
        settled_in_column[i % 3] += ones_if_zero(drop_lowest(c[i]));
    }
    let (row_digits, column_digits) = (
        rest_of_rows(row_triads(c)),
        rest_of_columns(column_triads(c)),
    );
    let (row_pairs, column_pairs) = (
        rest_of_rows(row_triads(&pairs)),
        rest_of_columns(column_triads(&pairs)),
    );

    let (mut by_row, mut by_column) = (
        right::<S, 1>(settled_in_row),
        below::<S, 1>(settled_in_column),
    );
    let (far_row, far_column) = (
        right::<S, 2>(settled_in_row),
        below::<S, 2>(settled_in_column),
    );
    let mut by_box = u16x16::splat(simd, 64);
    for i in 0..3 {
        by_row[i] += far_row[i];
        by_column[i] += far_column[i];
        by_box += settled_in_row[i] - by_row[i] - by_column[i];
    }
    for i in 0..3 {
        by_row[i] = ((by_row[i] + by_row[i] + by_box) << 8) + place(simd, i * 3);
        by_column[i] = (by_column[i] << 9) + ((i as u16) << 4);
    }

    let mut best = zero;
    for i in 0..9 {
        let both_reach =
            ones_if_zero(c[i] & !row_digits[i / 3]) + ones_if_zero(c[i] & !column_digits[i % 3]);
        let no_partner =
            ones_if_zero(c[i] & row_pairs[i / 3]) + ones_if_zero(c[i] & column_pairs[i % 3]);
        let reach = (no_partner - both_reach - both_reach) << 11;
        best = best.max((reach + by_row[i / 3] + by_column[i % 3]) & pair[i]);
    }
    best.reduce_max()
}

/// The key of the open cell with the fewest candidates.
#[inline(always)]
fn fewest_candidates<S: Simd>(simd: S, c: &Boxes<S>) -> u16 {
    let mut best = u16x16::splat(simd, 0);
    for i in 0..9 {
        best = best
            .max(((c[i].count_zeros() << 8) + place(simd, i)) & !ones_if_zero(drop_lowest(c[i])));
    }
    best.reduce_max()
}
