//! Turns a run of eight words for each lane into eight vectors, and back.
//!
//! Vector `r` first holds the runs of lanes `r`, `r + 8` and so on, side by side. Transposing each
//! 8 x 8 block of words then gives vector `w` the word `w` of every lane.

use crate::solver::simd::rules::CellVector;
use fearless_simd::{prelude::*, u16x8, u16x16, u16x32};

#[inline(always)]
pub fn into_lanes<S: Simd, T: CellVector<S>>(
    simd: S,
    run_of: impl Fn(usize) -> u16x8<S>,
) -> [T; 8] {
    let mut rows = [T::splat(simd, 0); 8];
    for r in 0..8 {
        rows[r] = match T::LEN {
            8 => same(run_of(r)),
            16 => same(run_of(r).combine(run_of(r + 8))),
            _ => {
                let low = run_of(r).combine(run_of(r + 8));
                let high = run_of(r + 16).combine(run_of(r + 24));
                same(low.combine(high))
            }
        };
    }
    transposed(rows)
}

#[inline(always)]
pub fn out_of_lanes<S: Simd, T: CellVector<S>>(
    words: [T; 8],
    mut take: impl FnMut(usize, u16x8<S>),
) {
    let rows = transposed(words);
    for r in 0..8 {
        match T::LEN {
            8 => take(r, same(rows[r])),
            16 => take_two(r, same(rows[r]), &mut take),
            _ => {
                let (low, high) = same::<S, T, u16x32<S>>(rows[r]).split();
                take_two(r, low, &mut take);
                take_two(r + 16, high, &mut take);
            }
        }
    }
}

#[inline(always)]
fn take_two<S: Simd>(lane: usize, runs: u16x16<S>, take: &mut impl FnMut(usize, u16x8<S>)) {
    let (low, high) = runs.split();
    take(lane, low);
    take(lane + 8, high);
}

/// The vector under another name for its type, which must be as wide.
#[inline(always)]
fn same<S: Simd, A: CellVector<S>, B: CellVector<S>>(vector: A) -> B {
    B::from_slice(vector.token(), vector.as_slice())
}

/// A riffle rotates the six bits of a word's row and column by one, so three exchange the two.
#[inline(always)]
fn transposed<S: Simd, T: CellVector<S>>(rows: [T; 8]) -> [T; 8] {
    riffled(riffled(riffled(rows)))
}

#[inline(always)]
fn riffled<S: Simd, T: CellVector<S>>(old: [T; 8]) -> [T; 8] {
    let mut rows = old;
    for i in 0..4 {
        (rows[2 * i], rows[2 * i + 1]) = zip_in_blocks(old[i], old[i + 4]);
    }
    rows
}

/// Interleaves the low halves of each block of eight words, and the high halves. The compiler makes
/// one instruction of each.
#[inline(always)]
fn zip_in_blocks<S: Simd, T: CellVector<S>>(a: T, b: T) -> (T, T) {
    if T::LEN == 8 {
        return (a.zip_low(b), a.zip_high(b));
    }
    let [low, high] = const { [zip_order(T::LEN, 0), zip_order(T::LEN, 4)] };
    let low = T::ByteVector::from_slice(a.token(), &low[..2 * T::LEN]);
    let high = T::ByteVector::from_slice(a.token(), &high[..2 * T::LEN]);
    (a.concat_swizzle_dyn(b, low), a.concat_swizzle_dyn(b, high))
}

/// For each byte of a zip that starts at word `start` of each block, its place in the two vectors.
const fn zip_order(lanes: usize, start: usize) -> [u8; 64] {
    let (mut order, mut word) = ([0; 64], 0);
    while word < lanes {
        let source = word % 2 * lanes + word / 8 * 8 + start + word % 8 / 2;
        order[2 * word] = 2 * source as u8;
        order[2 * word + 1] = 2 * source as u8 + 1;
        word += 1;
    }
    order
}
