//! Deductions inside one box, for whatever the lanes stand for.
//!
//! A cell is nine candidate bits. A box is nine vectors in row order. A triad is the three cells
//! that a box shares with a row or a column, and stands for the digits that are possible in any of
//! them.

use fearless_simd::prelude::*;

pub const ALL: u16 = 0x1ff;

pub trait CellVector<S: Simd>: SimdInt<S, Element = u16> {}
impl<S: Simd, T: SimdInt<S, Element = u16>> CellVector<S> for T {}

#[inline(always)]
pub fn drop_lowest<S: Simd, T: CellVector<S>>(v: T) -> T {
    v & (v - 1)
}

#[inline(always)]
pub fn lowest<S: Simd, T: CellVector<S>>(v: T) -> T {
    v ^ drop_lowest(v)
}

/// `v` if it has one bit, and otherwise 0. The first operand is twice the lowest bit, less 1.
#[inline(always)]
pub fn if_single<S: Simd, T: CellVector<S>>(v: T) -> T {
    (v ^ (v - 1)).saturating_sub(v - 1)
}

/// `v`, or `fallback` where that is empty.
#[inline(always)]
pub fn or_else<S: Simd, T: CellVector<S>>(v: T, fallback: T) -> T {
    v | fallback & ones_if_zero(v)
}

#[inline(always)]
pub fn ones_if_zero<S: Simd, T: CellVector<S>>(v: T) -> T {
    v.simd_eq(0)
        .select(T::splat(v.token(), !0), T::splat(v.token(), 0))
}

#[inline(always)]
pub fn in_any<S: Simd, T: CellVector<S>>(t: [T; 3]) -> T {
    t[0] | t[1] | t[2]
}

#[inline(always)]
pub fn in_two_or_more<S: Simd, T: CellVector<S>>(t: [T; 3]) -> T {
    t[0] & t[1] | t[2] & (t[0] | t[1])
}

#[inline(always)]
pub fn in_just_one<S: Simd, T: CellVector<S>>(t: [T; 3]) -> T {
    in_any(t) ^ in_two_or_more(t)
}

#[inline(always)]
pub fn intersect<S: Simd, T: CellVector<S>>(a: [T; 3], b: [T; 3]) -> [T; 3] {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2]]
}

#[inline(always)]
pub fn row_triads<S: Simd, T: CellVector<S>>(c: &[T; 9]) -> [T; 3] {
    [c[0] | c[1] | c[2], c[3] | c[4] | c[5], c[6] | c[7] | c[8]]
}

#[inline(always)]
pub fn column_triads<S: Simd, T: CellVector<S>>(c: &[T; 9]) -> [T; 3] {
    [c[0] | c[3] | c[6], c[1] | c[4] | c[7], c[2] | c[5] | c[8]]
}

#[inline(always)]
pub fn keep_in_rows<S: Simd, T: CellVector<S>>(c: &mut [T; 9], rows: [T; 3]) {
    for i in 0..9 {
        c[i] &= rows[i / 3];
    }
}

#[inline(always)]
pub fn keep_in_columns<S: Simd, T: CellVector<S>>(c: &mut [T; 9], columns: [T; 3]) {
    for i in 0..9 {
        c[i] &= columns[i % 3];
    }
}

/// Gives each blank, which is 0, the digits that are not among the givens of its box.
#[inline(always)]
pub fn open_blanks<S: Simd, T: CellVector<S>>(c: &mut [T; 9]) {
    let free = in_any(row_triads(c)) ^ ALL;
    for i in 0..9 {
        c[i] |= free & ones_if_zero(c[i]);
    }
}

/// A digit may use a line of a box only if the other two boxes, whose triads are `a` and `b`, can
/// hold it in the other two lines. This is locked candidates, and it carries singles between boxes.
#[inline(always)]
pub fn allowed<S: Simd, T: CellVector<S>>(a: [T; 3], b: [T; 3]) -> [T; 3] {
    [
        a[1] & b[2] | a[2] & b[1],
        a[0] & b[2] | a[2] & b[0],
        a[0] & b[1] | a[1] & b[0],
    ]
}

/// A triad that must hold three digits can hold no other.
#[inline(always)]
pub fn with_room<S: Simd, T: CellVector<S>>(mut triads: [T; 3]) -> [T; 3] {
    let shared = in_two_or_more(triads);
    for i in 0..3 {
        let forced = triads[i] & !shared;
        triads[i] &= forced | ones_if_zero(drop_lowest(drop_lowest(forced)));
    }
    triads
}

/// A cell's last candidate leaves the other cells.
#[inline(always)]
pub fn naked_singles<S: Simd, T: CellVector<S>>(c: &mut [T; 9]) {
    let (mut single, mut placed) = (*c, T::splat(c[0].token(), 0));
    for i in 0..9 {
        single[i] = if_single(c[i]);
        placed |= single[i];
    }
    for i in 0..9 {
        c[i] = c[i] & !placed | single[i];
    }
}

/// A digit that is left in only one row and one column takes the cell where they cross.
#[inline(always)]
pub fn hidden_singles<S: Simd, T: CellVector<S>>(c: &mut [T; 9], rows: [T; 3], columns: [T; 3]) {
    let repeated = in_two_or_more(rows) | in_two_or_more(columns);
    for i in 0..9 {
        let only_here = c[i] & !repeated;
        c[i] = only_here.simd_eq(0).select(c[i], only_here);
    }
}

/// Cells only lose bits, so an equal sum means that nothing changed.
#[inline(always)]
pub fn sum<S: Simd, T: CellVector<S>>(c: &[T; 9]) -> T {
    (c[0] + c[1] + c[2]) + (c[3] + c[4] + c[5]) + (c[6] + c[7] + c[8])
}

/// Zero where a cell has no candidate, or a digit is in none of `rows`.
#[inline(always)]
pub fn alive<S: Simd, T: CellVector<S>>(c: &[T; 9], rows: [T; 3]) -> T {
    let mut least = in_any(rows).saturating_sub(ALL - 1);
    for i in 0..9 {
        least = least.min(c[i]);
    }
    least
}

/// Not zero where a box that the rules no longer change is a dead end all the same: two cells claim
/// one digit, two digits claim one cell, or four claim one triad.
///
/// Whether the rules notice these depends on their order. With this test, nothing does.
#[inline(always)]
pub fn overbooked<S: Simd, T: CellVector<S>>(c: &[T; 9]) -> T {
    let (rows, columns) = (row_triads(c), column_triads(c));
    let (in_rows, in_columns) = (in_two_or_more(rows), in_two_or_more(columns));
    let mut placed = T::splat(c[0].token(), 0);
    for i in 0..9 {
        placed |= if_single(c[i]);
    }
    let mut excess = placed ^ (in_rows | in_columns) ^ ALL;
    for i in 0..3 {
        excess |= drop_lowest(drop_lowest(drop_lowest(rows[i] & !in_rows)));
        excess |= drop_lowest(drop_lowest(drop_lowest(columns[i] & !in_columns)));
    }
    excess
}
