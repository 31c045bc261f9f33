//! A waiting node of `simd-batch`: nine boxes of 16 bytes each.
//!
//! The first eight cells of a box have a 16-bit word each. The ninth lies in the spare bits of the
//! last two words:
//!
//! ```text
//!  word 7             word 6             word 5                 word 0
//!  .....88777777777   8888888666666666   .......555555555  ...  .......000000000
//! ```
//!
//! So eight nodes turn into the eight lanes of a box by one 8 x 8 transposition, and every
//! candidate is still one bit, which a mask can strike.

use super::boxes::{BOX_OF_LANE, DE_BRUIJN, DIGIT_OF_CODE, LANE_OF_BOX, SearchNode};
use super::neighbours::{NEIGHBOURS, Neighbours};
use super::rules::{ALL, CellVector};
use super::scoring::TWO_PLACES;
use crate::grid::Grid;
use fearless_simd::{prelude::*, u8x16, u16x8};

pub type PackedNode = [[u16; 8]; 9];

pub const EMPTY: PackedNode = [[0; 8]; 9];

#[inline(always)]
pub fn pack<S: Simd, T: CellVector<S>>(c: &[T; 9]) -> [T; 8] {
    let (low, high) = (c[8] << 9, c[8] >> 7 << 9);
    [c[0], c[1], c[2], c[3], c[4], c[5], c[6] | low, c[7] | high]
}

#[inline(always)]
pub fn unpack<S: Simd, T: CellVector<S>>(w: [T; 8]) -> [T; 9] {
    let ninth = w[6] >> 9 | w[7] >> 9 << 7;
    [
        w[0],
        w[1],
        w[2],
        w[3],
        w[4],
        w[5],
        w[6] & ALL,
        w[7] & ALL,
        ninth,
    ]
}

/// The bit of a packed box that stands for the digit, from 0, at the position.
const fn bit_of(position: usize, digit: usize) -> usize {
    match (position, digit) {
        (0..8, _) => 16 * position + digit,
        (_, 0..7) => 16 * 6 + 9 + digit,
        _ => 16 * 7 + 9 + digit - 7,
    }
}

/// The candidates of a box at a set of positions that are among a set of digits.
const fn candidates(positions: u16, digits: u16) -> u128 {
    let (mut bits, mut i) = (0, 0);
    while i < 81 {
        if positions >> (i / 9) & digits >> (i % 9) & 1 == 1 {
            bits |= 1 << bit_of(i / 9, i % 9);
        }
        i += 1;
    }
    bits
}

const fn words_of(bits: u128) -> [u16; 8] {
    let (mut words, mut i) = ([0; 8], 0);
    while i < 8 {
        words[i] = (bits >> (16 * i)) as u16;
        i += 1;
    }
    words
}

#[inline(always)]
fn bits_of(words: [u16; 8]) -> u128 {
    let mut bits = 0;
    for i in 0..8 {
        bits |= u128::from(words[i]) << (16 * i);
    }
    bits
}

/// What stays in the boxes that a candidate sees, once it is placed.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Placing {
    own: [u16; 8],
    in_band: [u16; 8],
    in_stack: [u16; 8],
}

/// The masks for placing each candidate, by its bit.
static PLACINGS: [Placing; 128] = {
    let nothing = Placing {
        own: [0; 8],
        in_band: [0; 8],
        in_stack: [0; 8],
    };
    let (mut table, mut i) = ([nothing; 128], 0);
    while i < 81 {
        let (position, digit) = (i / 9, i % 9);
        let rivals = candidates(1 << position, ALL) ^ candidates(ALL, 1 << digit);
        table[bit_of(position, digit)] = Placing {
            own: words_of(!rivals),
            in_band: words_of(!candidates(0b111 << (position / 3 * 3), 1 << digit)),
            in_stack: words_of(!candidates(0b1_001_001 << (position % 3), 1 << digit)),
        };
        i += 1;
    }
    table
};

/// The answers to a guess: those at each of the nine positions, then those of each digit.
static ANSWERS: [u128; 18] = {
    let (mut table, mut i) = ([0; 18], 0);
    while i < 9 {
        table[i] = candidates(1 << i, ALL);
        table[TWO_PLACES as usize + i] = candidates(ALL, 1 << i);
        i += 1;
    }
    table
};

pub fn from_node(node: &SearchNode) -> PackedNode {
    LANE_OF_BOX.map(|lane| {
        let mut words: [u16; 8] = std::array::from_fn(|position| node.0[position][lane]);
        words[6] |= node.0[8][lane] << 9;
        words[7] |= node.0[8][lane] >> 7 << 9;
        words
    })
}

pub fn to_node(packed: &PackedNode) -> SearchNode {
    let mut node = SearchNode::ZERO;
    for (lane, block) in BOX_OF_LANE.into_iter().enumerate() {
        let words = packed[usize::from(block)];
        for position in 0..8 {
            node.0[position][lane] = words[position] & ALL;
        }
        node.0[8][lane] = ninth(words);
    }
    node
}

/// Makes the guess that `key` and `digits` name. The parent becomes the second child.
///
/// The first child takes the answer with the lowest bit. That is the lowest digit or the upper
/// place, since the ninth cell comes after all that share no line with it.
#[inline(always)]
pub fn split<S: Simd>(
    simd: S,
    packed: &mut PackedNode,
    first_child: &mut PackedNode,
    key: u16,
    digits: u16,
) {
    let (block, position) = (usize::from(key & 0xf), key >> 4 & 0xf);
    let digit = if position == TWO_PLACES {
        digits.trailing_zeros() as usize
    } else {
        0
    };
    let answers = bits_of(packed[block]) & ANSWERS[usize::from(position) + digit];
    let first = answers.trailing_zeros() as usize % 128;
    let others = answers & (answers - 1);

    *first_child = *packed;
    let boxes = boxes_around(simd, packed, block);
    place(first_child, boxes, block, &PLACINGS[first]);
    if others.is_power_of_two() {
        place(
            packed,
            boxes,
            block,
            &PLACINGS[others.trailing_zeros() as usize % 128],
        );
    } else {
        packed[block] = words_of(bits_of(packed[block]) ^ answers ^ others);
    }
}

#[inline(always)]
fn boxes_around<S: Simd>(simd: S, packed: &PackedNode, block: usize) -> [u16x8<S>; 5] {
    let mut boxes = [u16x8::splat(simd, 0); 5];
    for (i, around) in around(block).into_iter().enumerate() {
        boxes[i] = u16x8::load_array_ref(simd, &packed[around]);
    }
    boxes
}

/// Writes the parent's `boxes` around `block`, less what the placing strikes.
#[inline(always)]
fn place<S: Simd>(packed: &mut PackedNode, boxes: [u16x8<S>; 5], block: usize, placing: &Placing) {
    let Placing {
        own,
        in_band,
        in_stack,
    } = placing;
    let masks = [own, in_band, in_band, in_stack, in_stack];
    for (i, around) in around(block).into_iter().enumerate() {
        let mask = u16x8::load_array_ref(boxes[i].token(), masks[i]);
        (boxes[i] & mask).store_array(&mut packed[around]);
    }
}

/// Writes the digits of a node in which every cell has one candidate.
#[inline(always)]
pub fn write_digits<S: Simd>(simd: S, packed: &PackedNode, grid: &mut Grid) {
    // Where each cell of a band lies among the 24 words of its boxes. A ninth cell takes any.
    const SOURCES: [u8; 27] = [
        0, 1, 2, 8, 9, 10, 16, 17, 18, 3, 4, 5, 11, 12, 13, 19, 20, 21, 6, 7, 0, 14, 15, 0, 22, 23,
        0,
    ];
    let digit_of_code = u8x16::load_array(simd, DIGIT_OF_CODE);
    for band in 0..3 {
        let mut codes = [u16x8::splat(simd, 0); 3];
        for i in 0..3 {
            codes[i] =
                ((u16x8::load_array_ref(simd, &packed[3 * band + i]) & ALL) * DE_BRUIJN) >> 12;
        }
        let left = digit_of_code.swizzle_dyn_within_blocks(codes[0].relaxed_narrow(codes[1]));
        let right = digit_of_code.swizzle_dyn_within_blocks(codes[2].relaxed_narrow(codes[2]));
        let cells = &mut grid.0[27 * band..][..27];
        for start in [0, 11] {
            let sources = u8x16::from_slice(simd, &SOURCES[start..start + 16]);
            left.concat_swizzle_dyn(right, sources)
                .store_slice(&mut cells[start..start + 16]);
        }
        for i in 0..3 {
            cells[20 + 3 * i] = ninth_digit(packed[3 * band + i]);
        }
    }
}

#[inline(always)]
fn ninth(words: [u16; 8]) -> u16 {
    words[6] >> 9 | words[7] >> 9 << 7
}

/// The digit of a ninth cell that has one candidate.
#[inline(always)]
fn ninth_digit(words: [u16; 8]) -> u8 {
    /// The digit of each candidate, by its bit within the last two words.
    const DIGITS: [u8; 33] = {
        let (mut digits, mut digit) = ([0; 33], 0);
        while digit < 9 {
            digits[bit_of(8, digit) - 16 * 6] = digit as u8 + 1;
            digit += 1;
        }
        digits
    };
    let last_two = u32::from(words[6]) | u32::from(words[7]) << 16;
    let spare_bits = u32::from(!ALL) * 0x1_0001;
    DIGITS[(last_two & spare_bits).trailing_zeros() as usize]
}

/// A box, then the rest of its band, then the rest of its stack.
#[inline(always)]
fn around(block: usize) -> [usize; 5] {
    let Neighbours { band, stack } = NEIGHBOURS[block];
    [
        block,
        band[0] as usize,
        band[1] as usize,
        stack[0] as usize,
        stack[1] as usize,
    ]
}
