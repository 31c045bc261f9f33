//! Applies the rules to all nine boxes of one puzzle until nothing changes.

use crate::solver::simd::boxes::{
    Boxes, DISTINCT_LANES, below, rest_of_columns, rest_of_rows, right,
};
use crate::solver::simd::rules::*;
use fearless_simd::{prelude::*, u16x16};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeState {
    Dead,
    Solved,
    /// Some cell has several candidates, and it takes a guess to go on.
    Stalled,
}

/// A step that changes no more than `slack` boxes is the last.
#[inline(always)]
pub fn propagate<S: Simd>(c: &mut Boxes<S>, slack: u32) -> NodeState {
    let mut last_sum = sum(c);
    // The room rule is a quarter of a step and seldom fires, so rows and columns take turns at it.
    loop {
        if let Some(state) = step::<S, true>(c, &mut last_sum, slack) {
            return state;
        }
        if let Some(state) = step::<S, false>(c, &mut last_sum, slack) {
            return state;
        }
    }
}

/// Propagates to the one state that the rules lead to in any order, and so in the other layout too.
#[inline(always)]
pub fn propagate_exactly<S: Simd>(c: &mut Boxes<S>) -> NodeState {
    loop {
        let state = propagate(c, 0);
        if state != NodeState::Stalled {
            return state;
        }
        // The last step applied the room rule to rows or to columns, but not to both.
        let before = sum(c);
        keep_in_rows(c, with_room(row_triads(c)));
        keep_in_columns(c, with_room(column_triads(c)));
        if sum(c).simd_eq(before).all_true() {
            let is_sound = overbooked(c).simd_eq(0).all_true();
            return if is_sound {
                NodeState::Stalled
            } else {
                NodeState::Dead
            };
        }
    }
}

#[inline(always)]
fn step<S: Simd, const ROOM_IN_ROWS: bool>(
    c: &mut Boxes<S>,
    last_sum: &mut u16x16<S>,
    slack: u32,
) -> Option<NodeState> {
    let rows = row_triads(c);
    let rows = intersect(rows, allowed(right::<S, 1>(rows), right::<S, 2>(rows)));
    keep_in_rows(c, if ROOM_IN_ROWS { with_room(rows) } else { rows });
    // Columns see what the rows just removed, which saves about one step in eight.
    let columns = column_triads(c);
    let columns = intersect(
        columns,
        allowed(below::<S, 1>(columns), below::<S, 2>(columns)),
    );
    keep_in_columns(
        c,
        if ROOM_IN_ROWS {
            columns
        } else {
            with_room(columns)
        },
    );
    let rows = row_triads(c);
    naked_singles(c);
    hidden_singles(c, rows, columns);

    if alive(c, rows).simd_eq(0).any_true() {
        return Some(NodeState::Dead);
    }
    let sum = sum(c);
    if sum.simd_eq(ALL).all_true() {
        return Some(if every_unit_is_whole(c) {
            NodeState::Solved
        } else {
            NodeState::Dead
        });
    }
    let changed_boxes = (!sum.simd_eq(*last_sum).to_bitmask() & DISTINCT_LANES).count_ones();
    *last_sum = sum;
    (changed_boxes <= slack).then_some(NodeState::Stalled)
}

/// A box whose cells are not empty, hold every digit and sum to `ALL` holds each digit once.
#[inline(always)]
fn every_unit_is_whole<S: Simd>(c: &Boxes<S>) -> bool {
    let (rows, columns) = (row_triads(c), column_triads(c));
    let (rest_of_rows, rest_of_columns) = (rest_of_rows(rows), rest_of_columns(columns));
    let mut everywhere = in_any(rows);
    for i in 0..3 {
        everywhere &= (rows[i] | rest_of_rows[i]) & (columns[i] | rest_of_columns[i]);
    }
    everywhere.simd_eq(ALL).all_true()
}
