//! The rules for 16x16. A lane is one of the 16 boxes, and a cell's 16 candidates fill it exactly.
//!
//! A *quad* is the four cells that a box shares with a row or a column, and stands for the digits
//! that are possible in any of them.

use fearless_simd::{prelude::*, u16x16, u64x4};

/// A vector for each position within a box, in row order.
pub type SixteenBoxes<S> = [u16x16<S>; 16];
type Quads<S> = [u16x16<S>; 4];

const ROWS: bool = true;
const COLUMNS: bool = false;

#[inline(always)]
pub fn drop_lowest<S: Simd>(v: u16x16<S>) -> u16x16<S> {
    v & (v - 1)
}

#[inline(always)]
pub fn ones_if_zero<S: Simd>(v: u16x16<S>) -> u16x16<S> {
    let zero = u16x16::splat(v.token(), 0);
    v.simd_eq(0).select(!zero, zero)
}

/// A cell is settled if it has one candidate, or none.
#[inline(always)]
pub fn ones_if_settled<S: Simd>(cell: u16x16<S>) -> u16x16<S> {
    ones_if_zero(drop_lowest(cell))
}

#[inline(always)]
fn in_any<S: Simd>(q: Quads<S>) -> u16x16<S> {
    q[0] | q[1] | q[2] | q[3]
}

#[inline(always)]
fn in_two_or_more<S: Simd>(q: Quads<S>) -> u16x16<S> {
    q[0] & q[1] | q[2] & q[3] | (q[0] | q[1]) & (q[2] | q[3])
}

#[inline(always)]
fn quads<S: Simd, const IN_ROWS: bool>(c: &SixteenBoxes<S>) -> Quads<S> {
    let (line_step, step) = if IN_ROWS { (4, 1) } else { (1, 4) };
    let mut q = [c[0]; 4];
    for line in 0..4 {
        let i = line * line_step;
        q[line] = in_any([c[i], c[i + step], c[i + 2 * step], c[i + 3 * step]]);
    }
    q
}

/// Gives each lane the value of the box `N` places along its rows or its columns, wrapping round.
#[inline(always)]
fn along<S: Simd, const IN_ROWS: bool, const N: usize>(v: u16x16<S>) -> u16x16<S> {
    let bands: u64x4<S> = v.bitcast();
    let bits = 16 * N as u32;
    let moved = if IN_ROWS {
        bands >> bits | bands << (64 - bits)
    } else {
        bands.slide::<N>(bands)
    };
    moved.bitcast()
}

/// A digit may use a line of a box only if the other three boxes can hold it in the other three
/// lines, one each. This includes locked candidates, and it carries singles between boxes.
#[inline(always)]
fn allowed<S: Simd, const IN_ROWS: bool>(own: Quads<S>) -> Quads<S> {
    let mut next = own;
    for quad in &mut next {
        *quad = along::<S, IN_ROWS, 1>(*quad);
    }
    // The digits that the two far boxes can hold in two lines, one each. That is worked out for
    // this box and the next, and then moved.
    let mut far = [own; 4];
    for i in 0..4 {
        for j in 0..i {
            far[j][i] = along::<S, IN_ROWS, 2>(own[i] & next[j] | own[j] & next[i]);
        }
    }
    [
        own[0] & (next[1] & far[2][3] | next[2] & far[1][3] | next[3] & far[1][2]),
        own[1] & (next[0] & far[2][3] | next[2] & far[0][3] | next[3] & far[0][2]),
        own[2] & (next[0] & far[1][3] | next[1] & far[0][3] | next[3] & far[0][1]),
        own[3] & (next[0] & far[1][2] | next[1] & far[0][2] | next[2] & far[0][1]),
    ]
}

/// A quad that must hold four digits can hold no other.
#[inline(always)]
fn with_room<S: Simd>(mut quads: Quads<S>) -> Quads<S> {
    let shared = in_two_or_more(quads);
    for quad in &mut quads {
        let forced = *quad & !shared;
        *quad &= forced | ones_if_zero(drop_lowest(drop_lowest(drop_lowest(forced))));
    }
    quads
}

/// Returns the quads that are left.
#[inline(always)]
fn narrow_lines<S: Simd, const IN_ROWS: bool>(c: &mut SixteenBoxes<S>) -> Quads<S> {
    let kept = with_room(allowed::<S, IN_ROWS>(quads::<S, IN_ROWS>(c)));
    for i in 0..16 {
        c[i] &= kept[if IN_ROWS { i / 4 } else { i % 4 }];
    }
    kept
}

/// A cell's last candidate leaves the rest of its box, and a digit that is left in only one row and
/// one column of a box takes the cell where they cross.
#[inline(always)]
fn singles<S: Simd>(c: &mut SixteenBoxes<S>, rows: Quads<S>, columns: Quads<S>) {
    let (mut single, mut placed) = (*c, u16x16::splat(c[0].token(), 0));
    for i in 0..16 {
        single[i] &= ones_if_settled(c[i]);
        placed |= single[i];
    }
    let repeated = in_two_or_more(rows) | in_two_or_more(columns);
    for i in 0..16 {
        let left = c[i] & !placed | single[i];
        let only_here = left & !repeated;
        c[i] = only_here.simd_eq(0).select(left, only_here);
    }
}

/// Cells only lose bits, so an equal sum nearly always means that nothing changed. The sum wraps,
/// though: the rules may then stop a step early, and a full board still needs [`is_solution`].
#[inline(always)]
fn sum<S: Simd>(c: &SixteenBoxes<S>) -> u16x16<S> {
    let mut sum = c[0];
    for i in 1..16 {
        sum += c[i];
    }
    sum
}

/// Whether no cell is empty, and no box lacks a digit in all its `rows`.
#[inline(always)]
fn is_alive<S: Simd>(c: &SixteenBoxes<S>, rows: Quads<S>) -> bool {
    let mut least = ones_if_zero(!in_any(rows));
    for i in 0..16 {
        least = least.min(c[i]);
    }
    !least.simd_eq(0).any_true()
}

/// Applies the rules until nothing changes, and says whether the board can still be solved.
#[inline(always)]
pub fn propagate<S: Simd>(c: &mut SixteenBoxes<S>) -> bool {
    let mut last_sum = sum(c);
    loop {
        narrow_lines::<S, ROWS>(c);
        let columns = narrow_lines::<S, COLUMNS>(c);
        let rows = quads::<S, ROWS>(c);
        singles(c, rows, columns);
        if !is_alive(c, rows) {
            return false;
        }
        let sum = sum(c);
        if sum.simd_eq(last_sum).all_true() {
            return true;
        }
        last_sum = sum;
    }
}

/// Whether a board with one candidate in each cell has every digit in every unit.
#[inline(always)]
pub fn is_solution<S: Simd>(c: &SixteenBoxes<S>) -> bool {
    let (rows, columns) = (quads::<S, ROWS>(c), quads::<S, COLUMNS>(c));
    let mut everywhere = in_any(rows);
    for i in 0..4 {
        everywhere &= whole_line::<S, ROWS>(rows[i]) & whole_line::<S, COLUMNS>(columns[i]);
    }
    everywhere.simd_eq(!0).all_true()
}

#[inline(always)]
fn whole_line<S: Simd, const IN_ROWS: bool>(quad: u16x16<S>) -> u16x16<S> {
    let half = quad | along::<S, IN_ROWS, 1>(quad);
    half | along::<S, IN_ROWS, 2>(half)
}
