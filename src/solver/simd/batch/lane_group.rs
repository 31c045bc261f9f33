//! The layout for many nodes: a vector is one cell, and each lane is a node.
//!
//! A lane group keeps nothing between rounds. It takes nodes from memory, and puts them back.

use super::transpose::{into_lanes, out_of_lanes};
use crate::grid::Grid;
use crate::grid::units::{box_of, position_of};
use crate::solver::simd::neighbours::{NEIGHBOURS, Neighbours, SWEEP_ORDER};
use crate::solver::simd::packed::{PackedNode, pack, unpack};
use crate::solver::simd::rules::*;
use crate::solver::simd::scoring::{
    BoxStats, Guess, Lines, any_pair, best_guess, fewest_candidates,
};
use fearless_simd::{prelude::*, u8x16, u16x8};
use fearless_simd_macros::simd;
use std::cell::Cell;

pub const MAX_LANES: usize = 32;

/// For each lane, the index of its node.
pub type Places = [u16; MAX_LANES];

pub struct LaneGroup<T> {
    /// The cells by box, then by position.
    cells: [[T; 9]; 9],
    rows: [[T; 3]; 9],
    columns: [[T; 3]; 9],
    last_sum: T,
    /// Room for choosing guesses.
    stats: [BoxStats<T>; 9],
}

/// One bit for each lane that a sweep left in each state.
#[derive(Clone, Copy)]
pub struct Swept {
    pub dead: u64,
    /// A lane is solved only if it is not also dead.
    pub solved: u64,
    /// A lane is stalled only if it is not also dead or solved.
    pub stalled: u64,
}

impl<T: Copy> LaneGroup<T> {
    #[inline(always)]
    pub fn new<S: Simd>(zero: T) -> Self
    where
        T: CellVector<S>,
    {
        Self {
            cells: [[zero; 9]; 9],
            rows: [[zero; 3]; 9],
            columns: [[zero; 3]; 9],
            last_sum: zero,
            stats: [BoxStats::of(&[zero; 9]); 9],
        }
    }

    #[inline(always)]
    fn set_box<S: Simd>(&mut self, block: usize, c: [T; 9])
    where
        T: CellVector<S>,
    {
        self.cells[block] = c;
        self.rows[block] = row_triads(&c);
        self.columns[block] = column_triads(&c);
    }
}

#[simd]
pub fn load<S: Simd, T: CellVector<S>>(
    simd: S,
    group: &mut LaneGroup<T>,
    nodes: &[PackedNode],
    places: &Places,
) {
    let mut sources = [&nodes[0]; MAX_LANES];
    for lane in 0..T::LEN {
        sources[lane] = &nodes[usize::from(places[lane])];
    }
    for block in 0..9 {
        let c = unpack(into_lanes(
            simd,
            #[inline(always)]
            |lane| u16x8::load_array_ref(simd, &sources[lane][block]),
        ));
        group.set_box(block, c);
    }
}

#[simd]
pub fn store<S: Simd, T: CellVector<S>>(
    _simd: S,
    group: &LaneGroup<T>,
    nodes: &mut [PackedNode],
    places: &Places,
) {
    // As cells, the nodes of all lanes can be borrowed at once, which spares each store a check.
    let boxes = Cell::from_mut(nodes.as_flattened_mut())
        .as_slice_of_cells()
        .as_chunks::<9>()
        .0;
    let mut targets = [&boxes[0]; MAX_LANES];
    for lane in 0..T::LEN {
        targets[lane] = &boxes[usize::from(places[lane])];
    }
    for block in 0..9 {
        out_of_lanes(
            pack(&group.cells[block]),
            #[inline(always)]
            |lane, words| targets[lane][block].set(words.to_array()),
        );
    }
}

/// The first 80 cells in runs of 16, each as its place in an array that goes by box, then by
/// position.
static RUNS: [[u8; 16]; 5] = {
    let (mut runs, mut cell) = ([[0; 16]; 5], 0);
    while cell < 80 {
        runs[cell / 16][cell % 16] = (box_of(cell) * 9 + position_of(cell)) as u8;
        cell += 1;
    }
    runs
};

/// Starts each lane on the givens of a grid.
#[simd]
pub fn load_givens<S: Simd, T: CellVector<S>>(
    simd: S,
    group: &mut LaneGroup<T>,
    grids: &[&Grid; MAX_LANES],
) {
    let cells = group.cells.as_flattened_mut();
    for run in 0..5 {
        let two_cells: [T; 8] = into_lanes(
            simd,
            #[inline(always)]
            |lane| u8x16::load_array_ref(simd, &grids[lane].0.as_chunks().0[run]).bitcast(),
        );
        for i in 0..8 {
            // Taking the least of a place and 80 changes none, and spares a bounds check.
            let [even, odd] = bits_of_digits(two_cells[i]);
            cells[usize::from(RUNS[run][2 * i].min(80))] = even;
            cells[usize::from(RUNS[run][2 * i + 1].min(80))] = odd;
        }
    }
    for lane in 0..T::LEN {
        // The shift back turns a blank into no bit at all.
        cells[80].as_mut_slice()[lane] = 1 << grids[lane].0[80] >> 1;
    }
    for block in 0..9 {
        let mut c = group.cells[block];
        open_blanks(&mut c);
        group.set_box(block, c);
    }
}

/// The candidate for the digit in the low byte of each word, and for that in the high byte.
#[inline(always)]
fn bits_of_digits<S: Simd, T: CellVector<S>>(digits: T) -> [T; 2] {
    let low = look_up(digits, const { bytes_of_bits(0) });
    let high = look_up(digits, const { bytes_of_bits(8) });
    [low & 0xff | high << 8, low >> 8 | high & 0xff00]
}

/// For each digit, the byte of its candidate that starts at bit `shift`.
const fn bytes_of_bits(shift: u32) -> [u8; 16] {
    let (mut bytes, mut digit) = ([0; 16], 1);
    while digit <= 9 {
        bytes[digit] = (1u16 << (digit - 1) >> shift) as u8;
        digit += 1;
    }
    bytes
}

/// Replaces each byte by its entry in the table.
#[inline(always)]
fn look_up<S: Simd, T: CellVector<S>>(bytes: T, table: [u8; 16]) -> T {
    let table = T::ByteVector::from_fn(
        bytes.token(),
        #[inline(always)]
        |i| table[i % 16],
    );
    T::from_bytes(table.swizzle_dyn_within_blocks(bytes.to_bytes()))
}

/// Applies all rules but that of room to each box, and looks for no dead ends. A round opens with
/// this, since few nodes are done after one sweep.
#[simd]
pub fn light_sweep<S: Simd, T: CellVector<S>>(simd: S, group: &mut LaneGroup<T>) {
    let mut total = T::splat(simd, 0);
    for &block in &SWEEP_ORDER {
        let [rows, columns] = allowed_lines(group, block as usize);
        total += sum(&narrow(group, block as usize, rows, columns));
    }
    group.last_sum = total;
}

/// Applies the rules to each box once. A box sees what the boxes before it removed.
#[simd]
pub fn sweep<S: Simd, T: CellVector<S>>(simd: S, group: &mut LaneGroup<T>) -> Swept {
    let (mut total, mut least) = (T::splat(simd, 0), T::splat(simd, !0));
    // This stays a loop: nine copies of its body overflow the CPU's cache of decoded instructions.
    for &block in &SWEEP_ORDER {
        let block = block as usize;
        let [rows, columns] = allowed_lines(group, block);
        let rows = with_room(intersect(group.rows[block], rows));
        let columns = with_room(intersect(group.columns[block], columns));
        let c = narrow(group, block, rows, columns);
        total += sum(&c);
        least = least.min(alive(&c, group.rows[block]));
    }
    let stalled = total.simd_eq(group.last_sum).to_bitmask();
    group.last_sum = total;
    // Nine boxes that each hold every digit reach this sum only if each is full. The last box of
    // each band and stack was narrowed against the other two as they now stand, so the lines are
    // whole too.
    Swept {
        dead: least.simd_eq(0).to_bitmask(),
        solved: total.simd_eq(9 * ALL).to_bitmask(),
        stalled,
    }
}

/// The digits that the other boxes allow in each row of a box, and in each column.
#[inline(always)]
fn allowed_lines<S: Simd, T: CellVector<S>>(group: &LaneGroup<T>, block: usize) -> [[T; 3]; 2] {
    let Neighbours { band, stack } = NEIGHBOURS[block];
    [
        allowed(group.rows[band[0] as usize], group.rows[band[1] as usize]),
        allowed(
            group.columns[stack[0] as usize],
            group.columns[stack[1] as usize],
        ),
    ]
}

/// Keeps a box to these digits in its rows and columns, applies its singles, and returns its cells.
#[inline(always)]
fn narrow<S: Simd, T: CellVector<S>>(
    group: &mut LaneGroup<T>,
    block: usize,
    rows: [T; 3],
    columns: [T; 3],
) -> [T; 9] {
    let mut c = group.cells[block];
    keep_in_rows(&mut c, rows);
    keep_in_columns(&mut c, columns);
    let (rows, columns) = (row_triads(&c), column_triads(&c));
    naked_singles(&mut c);
    hidden_singles(&mut c, rows, columns);
    group.set_box(block, c);
    c
}

/// The guess for each stalled lane, and a bit for each that is a dead end after all.
pub struct LaneGuesses<T> {
    pub guess: Guess<T>,
    pub dead: u64,
}

/// The lanes in `quick` take any pair, and those in `scored` the best guess.
#[simd]
pub fn choose<S: Simd, T: CellVector<S>>(
    simd: S,
    group: &mut LaneGroup<T>,
    quick: u64,
    scored: u64,
) -> LaneGuesses<T> {
    let zero = T::splat(simd, 0);
    let (mut excess, mut pair) = (zero, zero);
    for block in 0..9 {
        let c = group.cells[block];
        excess |= overbooked(&c);
        if scored != 0 {
            group.stats[block] = BoxStats::of(&c);
        }
        if quick != 0 {
            pair = pair.max(any_pair(&c, zero + block as u16));
        }
    }
    let mut guess = Guess {
        key: zero,
        digits: zero,
    };
    if scored != 0 {
        guess = best_of_all_boxes(simd, group);
    }
    guess.key = T::Mask::from_bitmask(simd, quick).select(pair, guess.key);
    if guess.key.simd_eq(0).to_bitmask() & (quick | scored) != 0 {
        let mut key = zero;
        for block in 0..9 {
            key = key.max(fewest_candidates(&group.cells[block], zero + block as u16));
        }
        guess.key = or_else(guess.key, key);
    }
    LaneGuesses {
        guess,
        dead: !excess.simd_eq(0).to_bitmask(),
    }
}

#[inline(always)]
fn best_of_all_boxes<S: Simd, T: CellVector<S>>(simd: S, group: &LaneGroup<T>) -> Guess<T> {
    let zero = T::splat(simd, 0);
    let stats = &group.stats;
    let mut best = Guess {
        key: zero,
        digits: zero,
    };
    for block in 0..9 {
        let Neighbours { band, stack } = NEIGHBOURS[block];
        let rows = either(&stats[band[0] as usize].rows, &stats[band[1] as usize].rows);
        let columns = either(
            &stats[stack[0] as usize].columns,
            &stats[stack[1] as usize].columns,
        );
        let guess = best_guess(
            &group.cells[block],
            &stats[block],
            &rows,
            &columns,
            zero + block as u16,
        );
        best.key = best.key.max(guess.key);
        best.digits = best
            .key
            .simd_eq(guess.key)
            .select(guess.digits, best.digits);
    }
    best
}

#[inline(always)]
fn either<S: Simd, T: CellVector<S>>(a: &Lines<T>, b: &Lines<T>) -> Lines<T> {
    let mut lines = *a;
    for i in 0..3 {
        lines.digits[i] |= b.digits[i];
        lines.lone[i] |= b.lone[i];
        lines.paired[i] |= b.paired[i];
    }
    lines
}
