//! Scores the guesses that a box offers, for whatever the lanes stand for.
//!
//! A guess has two answers: the two digits of a cell, or the two places of a digit. Its key is its
//! score in the high byte, above `position << 4 | box`, so the largest key both wins and says where
//! it is. A key of 0 means that there is no such guess.

use super::rules::*;
use fearless_simd::prelude::*;

/// The position in the key of a guess between a digit's two places.
pub const TWO_PLACES: u16 = 9;

/// The parts of a score, in the high byte of a key. They were fitted to `top1465` alone.
mod points {
    pub const TWO_DIGITS: u16 = 76 << 8;
    pub const TWO_PLACES: u16 = 62 << 8;
    /// For each feature that suggests that an answer has consequences in another box.
    pub const REACH: u16 = 8 << 8;
    /// For each settled cell of the box: against two digits, and in favour of two places.
    pub const SETTLED: u16 = 4 << 8;
}

/// The digits of three triads, or of the rest of their lines.
#[derive(Clone, Copy)]
pub struct Lines<T> {
    pub digits: [T; 3],
    /// Those that have just one place in a triad.
    pub lone: [T; 3],
    /// Those of cells with no more than two candidates.
    pub paired: [T; 3],
}

/// What the guesses in a box, and in the boxes beside it, are scored by.
#[derive(Clone, Copy)]
pub struct BoxStats<T> {
    pub rows: Lines<T>,
    pub columns: Lines<T>,
    /// Masks are -1, so this counts downwards.
    settled: T,
    is_pair: [T; 9],
}

impl<T: Copy> BoxStats<T> {
    #[inline(always)]
    pub fn of<S: Simd>(c: &[T; 9]) -> Self
    where
        T: CellVector<S>,
    {
        let (mut small, mut is_pair) = (*c, *c);
        let mut settled = T::splat(c[0].token(), 0);
        for i in 0..9 {
            let rest = drop_lowest(c[i]);
            let is_small = ones_if_zero(drop_lowest(rest));
            small[i] &= is_small;
            is_pair[i] = is_small ^ ones_if_zero(rest);
            settled += ones_if_zero(rest);
        }
        let rows = Lines {
            digits: row_triads(c),
            lone: [
                in_just_one([c[0], c[1], c[2]]),
                in_just_one([c[3], c[4], c[5]]),
                in_just_one([c[6], c[7], c[8]]),
            ],
            paired: row_triads(&small),
        };
        let columns = Lines {
            digits: column_triads(c),
            lone: [
                in_just_one([c[0], c[3], c[6]]),
                in_just_one([c[1], c[4], c[7]]),
                in_just_one([c[2], c[5], c[8]]),
            ],
            paired: column_triads(&small),
        };
        Self {
            rows,
            columns,
            settled,
            is_pair,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Guess<T> {
    pub key: T,
    /// If the key is that of two places, the lowest of these is the digit.
    pub digits: T,
}

/// The best guess in the box `block`, given what the rest of its rows and columns hold.
#[inline(always)]
pub fn best_guess<S: Simd, T: CellVector<S>>(
    c: &[T; 9],
    own: &BoxStats<T>,
    rows: &Lines<T>,
    columns: &Lines<T>,
    block: T,
) -> Guess<T> {
    let places = best_two_places(own, rows, columns, block);
    Guess {
        key: places
            .key
            .max(best_two_digits(c, own, rows, columns, block)),
        digits: places.digits,
    }
}

/// A cell reaches twice if one of its digits has no other place in either of its triads. It
/// reaches once if both are in the rest of its row and of its column, and once for each that a pair
/// there shares.
#[inline(always)]
fn best_two_digits<S: Simd, T: CellVector<S>>(
    c: &[T; 9],
    own: &BoxStats<T>,
    rows: &Lines<T>,
    columns: &Lines<T>,
    block: T,
) -> T {
    // Masks are -1, so a cell starts with the reach that `no_lone` and `no_partner` take away.
    let start = block + (points::TWO_DIGITS + 3 * points::REACH);
    let start = start + own.settled * points::SETTLED;
    let mut best = T::splat(block.token(), 0);
    for i in 0..9 {
        let (y, x) = (i / 3, i % 3);
        let no_lone = ones_if_zero(c[i] & own.rows.lone[y] & own.columns.lone[x]);
        let both_seen = ones_if_zero(c[i] & !(rows.digits[y] & columns.digits[x]));
        let shared = c[i] & (rows.paired[y] | columns.paired[x]);
        let (no_partner, two_partners) = (ones_if_zero(shared), ones_if_zero(shared ^ c[i]));
        let reach = no_lone + no_lone - both_seen + no_partner - two_partners;
        let key = start + reach * points::REACH + ((i as u16) << 4);
        best = best.max(key & own.is_pair[i]);
    }
    best
}

/// Only places in different rows and columns count, since both answers then change two lines. A
/// digit reaches once if it is lone in the rest of either row, and once if a pair there has it. The
/// same goes for its columns.
#[inline(always)]
fn best_two_places<S: Simd, T: CellVector<S>>(
    own: &BoxStats<T>,
    rows: &Lines<T>,
    columns: &Lines<T>,
    block: T,
) -> Guess<T> {
    let (in_rows, in_columns) = (own.rows.digits, own.columns.digits);
    let lone = own.rows.lone;
    let in_two_rows = in_two_or_more(lone) & !(in_rows[0] & in_rows[1] & in_rows[2]);
    let candidates = in_two_rows & in_two_or_more(in_columns);

    // All nine digits are counted at once, with a vector for each bit of the count.
    let a = in_any(intersect(in_rows, rows.lone));
    let b = in_any(intersect(in_rows, rows.paired));
    let c = in_any(intersect(in_columns, columns.lone));
    let d = in_any(intersect(in_columns, columns.paired));
    let fours = a & b & c & d;
    let twos = (a & b | c & d | (a | b) & (c | d)) ^ fours;
    let ones = a ^ b ^ c ^ d;

    let mut digits = candidates;
    let mut reach = T::splat(block.token(), 0);
    for bit in [fours, twos, ones] {
        reach = reach + reach + ones_if_zero(digits & bit);
        digits = or_else(digits & bit, digits);
    }
    // `reach` counted the missing bits downwards.
    let start = block + (points::TWO_PLACES + 7 * points::REACH + (TWO_PLACES << 4));
    let key = start + reach * points::REACH - own.settled * points::SETTLED;
    Guess {
        key: key & !ones_if_zero(candidates),
        digits,
    }
}

#[inline(always)]
pub fn is_pair<S: Simd, T: CellVector<S>>(cell: T) -> T {
    let rest = drop_lowest(cell);
    ones_if_zero(drop_lowest(rest)) & !ones_if_zero(rest)
}

/// The key of the last cell with two candidates.
#[inline(always)]
pub fn any_pair<S: Simd, T: CellVector<S>>(c: &[T; 9], block: T) -> T {
    let mut best = T::splat(block.token(), 0);
    for i in 0..9 {
        best = best.max((block + (0x100 + ((i as u16) << 4))) & is_pair(c[i]));
    }
    best
}

/// The key of the open cell with the fewest candidates, for a state that has no better guess.
#[inline(always)]
pub fn fewest_candidates<S: Simd, T: CellVector<S>>(c: &[T; 9], block: T) -> T {
    let mut best = T::splat(block.token(), 0);
    for i in 0..9 {
        let key = (c[i].count_zeros() << 8) + block + ((i as u16) << 4);
        best = best.max(key & !ones_if_zero(drop_lowest(c[i])));
    }
    best
}
