//! The guesses by which `generate` measures how hard a puzzle is.
//!
//! A seed must keep its puzzles, so this choice never changes, although
//! [`scoring`](super::scoring) makes a better one. Its keys have the same form.

use super::boxes::{BOX_OF_LANE, Boxes, below, rest_of_columns, rest_of_rows, right};
use super::rules::*;
use super::scoring::is_pair;
use fearless_simd::{prelude::*, u16x16};

#[inline(always)]
fn place<S: Simd>(simd: S, position: usize) -> u16x16<S> {
    u16x16::load_array(simd, BOX_OF_LANE) + ((position as u16) << 4)
}

/// The key of the two-candidate cell whose digits reach furthest into other boxes, or 0.
///
/// For its row, and again for its column, a cell scores 16 if both digits are candidates in the
/// rest of the line, and 8 if a two-candidate cell there shares one. Open cells in its lines and
/// its box, and settled cells elsewhere in its band and stack, break ties.
#[inline(always)]
pub fn best_pair<S: Simd>(simd: S, c: &Boxes<S>) -> u16 {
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
