//! The layout for 16x16, and its choice of guesses.

use super::activity::{DECAY, GUESSED, IDLE, SETTLED};
use super::depth_first::{SizedNodeState, VectorLayout};
use super::sixteen_rules::{
    SixteenBoxes, drop_lowest, is_solution, ones_if_settled, ones_if_zero, propagate,
};
use crate::grid::Shape;
use crate::system::cpu::SimdLevel;
use fearless_simd::{dispatch, prelude::*, u16x16};
use fearless_simd_macros::simd;

const BOX_OF_LANE: [u16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A number for each cell: by position within a box, then by box.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct CellTable([[u16; 16]; 16]);

#[derive(Clone, Copy, Default)]
struct BoxCell {
    position: usize,
    block: usize,
}

impl BoxCell {
    fn of(cell: usize) -> Self {
        let (row, column) = (cell / 16, cell % 16);
        Self {
            position: row % 4 * 4 + column % 4,
            block: row / 4 * 4 + column / 4,
        }
    }
}

impl CellTable {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, position: usize) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.0[position])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, position: usize, v: u16x16<S>) {
        v.store_array(&mut self.0[position]);
    }

    #[inline(always)]
    fn at(&mut self, place: BoxCell) -> &mut u16 {
        &mut self.0[place.position][place.block]
    }
}

pub struct Sixteen {
    level: SimdLevel,
    activity: CellTable,
    latest_guess: BoxCell,
}

impl Sixteen {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            level,
            activity: CellTable::default(),
            latest_guess: BoxCell::default(),
        }
    }
}

impl VectorLayout for Sixteen {
    type Node = CellTable;

    fn start(&mut self, _: Shape, candidates: &[u32], root: &mut CellTable) {
        for (cell, &digits) in candidates.iter().enumerate() {
            *root.at(BoxCell::of(cell)) = digits as u16;
        }
        *self = Self::new(self.level);
    }

    fn expand(&mut self, node: &mut CellTable, first: &mut CellTable) -> SizedNodeState {
        dispatch!(self.level.0, simd => expand(simd, self, node, first))
    }

    fn merge(node: &mut CellTable, other: &CellTable) {
        for (cell, more) in node
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened())
        {
            *cell |= more;
        }
    }

    fn candidates(&self, node: &CellTable) -> Vec<u32> {
        let at = |place: BoxCell| u32::from(node.0[place.position][place.block]);
        (0..256).map(BoxCell::of).map(at).collect()
    }
}

#[simd]
fn expand<S: Simd>(
    simd: S,
    layout: &mut Sixteen,
    node: &mut CellTable,
    first: &mut CellTable,
) -> SizedNodeState {
    let mut c = [u16x16::splat(simd, 0); 16];
    for i in 0..16 {
        c[i] = node.load(simd, i);
    }
    if !propagate(&mut c) {
        learn(simd, node, &c, &mut layout.activity);
        *layout.activity.at(layout.latest_guess) += GUESSED;
        return SizedNodeState::Dead;
    }
    for i in 0..16 {
        node.store(i, c[i]);
    }
    match choose(simd, &c, &layout.activity) {
        Some(place) => {
            layout.latest_guess = place;
            split(simd, place, node, first);
            SizedNodeState::Stalled
        }
        None if is_solution(&c) => SizedNodeState::Solved,
        None => SizedNodeState::Dead,
    }
}

/// Updates the activity at a dead end.
#[inline(always)]
fn learn<S: Simd>(simd: S, before: &CellTable, after: &SixteenBoxes<S>, activity: &mut CellTable) {
    for i in 0..16 {
        let gain = ones_if_settled(after[i]) & !ones_if_settled(before.load(simd, i)) & SETTLED;
        let old = activity.load(simd, i);
        activity.store(i, old - (old >> DECAY) + gain);
    }
}

/// The open cell with the most activity. That of a cell with three candidates counts half, and with
/// more a quarter.
#[inline(always)]
fn choose<S: Simd>(simd: S, c: &SixteenBoxes<S>, activity: &CellTable) -> Option<BoxCell> {
    let mut best = u16x16::splat(simd, 0);
    for i in 0..16 {
        let beyond_two = drop_lowest(drop_lowest(c[i]));
        let weight = activity.load(simd, i) + IDLE;
        let lessened = drop_lowest(beyond_two)
            .simd_eq(0)
            .select(weight >> 1, weight >> 2);
        let score = beyond_two.simd_eq(0).select(weight, lessened);
        // The last four bits of a key give the position, and favour the first.
        let key = (score | 15) - i as u16;
        best = best.max(key & !ones_if_settled(c[i]));
    }
    let key = best.reduce_max();
    let place = BoxCell {
        position: usize::from(15 - key % 16),
        block: best.simd_eq(key).to_bitmask().trailing_zeros() as usize,
    };
    (key != 0).then_some(place)
}

/// Gives `first` the lowest candidate at `place`, and leaves the others in `node`. A child's digit
/// leaves the rest of its box here and now, which saves that child a whole step.
#[inline(always)]
fn split<S: Simd>(simd: S, place: BoxCell, node: &mut CellTable, first: &mut CellTable) {
    let candidates = *node.at(place);
    let rest = candidates & (candidates - 1);
    let lowest = candidates ^ rest;
    let second = if rest.is_power_of_two() { rest } else { 0 };
    let in_box = ones_if_zero(u16x16::load_array(simd, BOX_OF_LANE) ^ place.block as u16);
    for i in 0..16 {
        let cells = node.load(simd, i);
        first.store(i, cells & !(in_box & lowest));
        node.store(i, cells & !(in_box & second));
    }
    *first.at(place) = lowest;
    *node.at(place) = rest;
}
