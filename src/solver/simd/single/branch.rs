//! Makes a guess in the layout of [`boxes`](crate::solver::simd::boxes), and the two states that
//! follow.

use crate::solver::simd::boxes::{BOX_OF_LANE, Boxes, SearchNode, rest_of_columns, rest_of_rows};
use crate::solver::simd::rules::*;
use crate::solver::simd::scoring::{
    BoxStats, Lines, TWO_PLACES, any_pair, best_guess, fewest_candidates,
};
use fearless_simd::{prelude::*, u16x16};

/// How a guess is chosen.
#[derive(Clone, Copy)]
pub enum GuessRule {
    AnyPair,
    Scored,
}

/// Leaves the first child of a stalled state in `c`, and writes the second to `other`.
///
/// A child's digit leaves the rest of its box here and now, which saves that child a whole step.
#[inline(always)]
pub fn split<S: Simd>(simd: S, c: &mut Boxes<S>, other: &mut SearchNode, rule: GuessRule) {
    let block = u16x16::load_array(simd, BOX_OF_LANE);
    let key = match rule {
        GuessRule::AnyPair => any_pair(c, block).reduce_max(),
        GuessRule::Scored => {
            let stats = BoxStats::of(c);
            let rest_of_rows = rest_of_lines(stats.rows, Along::Rows);
            let rest_of_columns = rest_of_lines(stats.columns, Along::Columns);
            let best = best_guess(c, &stats, &rest_of_rows, &rest_of_columns, block);
            let key = best.key.reduce_max();
            if key != 0 {
                return split_two_ways(c, other, block ^ (key & 0xff), best.digits);
            }
            0
        }
    };
    if key != 0 {
        let (here, digits) = cell_at(c, block ^ (key & 0xff));
        let high = drop_lowest(digits);
        let low = digits ^ high;
        for i in 0..9 {
            (c[i] & !high ^ here[i]).store_array(&mut other.0[i]);
            c[i] = c[i] & !low ^ here[i];
        }
    } else {
        let key = fewest_candidates(c, block).reduce_max();
        let (here, digits) = cell_at(c, block ^ (key & 0xff));
        let low = lowest(digits);
        for i in 0..9 {
            (c[i] ^ here[i] & low).store_array(&mut other.0[i]);
            c[i] = c[i] & !low ^ here[i];
        }
    }
}

#[derive(Clone, Copy)]
enum Along {
    Rows,
    Columns,
}

#[inline(always)]
fn rest_of_lines<S: Simd>(lines: Lines<u16x16<S>>, along: Along) -> Lines<u16x16<S>> {
    match along {
        Along::Rows => Lines {
            digits: rest_of_rows(lines.digits),
            lone: rest_of_rows(lines.lone),
            paired: rest_of_rows(lines.paired),
        },
        Along::Columns => Lines {
            digits: rest_of_columns(lines.digits),
            lone: rest_of_columns(lines.lone),
            paired: rest_of_columns(lines.paired),
        },
    }
}

/// The chosen cell with all others cleared, and its digits. `offset` is the place of a key less the
/// lane's box, so only the chosen box finds a position in it.
#[inline(always)]
fn cell_at<S: Simd>(c: &Boxes<S>, offset: u16x16<S>) -> (Boxes<S>, u16x16<S>) {
    let mut here = *c;
    for i in 0..9 {
        here[i] &= ones_if_zero(offset ^ (i as u16) << 4);
    }
    (here, in_any(row_triads(&here)))
}

/// Splits on a cell's two digits or on a digit's two places, without a branch on which it is. The
/// first child takes the lower digit, or the upper place.
#[inline(always)]
fn split_two_ways<S: Simd>(
    c: &mut Boxes<S>,
    other: &mut SearchNode,
    offset: u16x16<S>,
    digits: u16x16<S>,
) {
    let digit = lowest(digits) & ones_if_zero(offset ^ TWO_PLACES << 4);
    let mut options = *c;
    for i in 0..9 {
        options[i] &= digit | ones_if_zero(offset ^ (i as u16) << 4);
    }
    let rows = row_triads(&options);
    let first_digit = lowest(in_any(rows));
    let second_digit = drop_lowest(in_any(rows)) | digit;
    let first_by_row = [
        first_digit,
        first_digit & !rows[0],
        first_digit & !(rows[0] | rows[1]),
    ];
    for i in 0..9 {
        let first = options[i] & first_by_row[i / 3];
        let second = options[i] ^ first;
        or_else(second, c[i] & !second_digit).store_array(&mut other.0[i]);
        c[i] = or_else(first, c[i] & !first_digit);
    }
}
