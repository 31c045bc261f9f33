//! The layout for any shape, and its choice of guesses.

use super::rules::{LANES, Lanes, Rules, lane_numbers};
use super::tree::{Layout, State};
use crate::puzzle::{AnyGrid, Shape};
use crate::solver::sized::solution;
use crate::support::machine::SimdLevel;
use fearless_simd::{dispatch, prelude::*, u32x8};
use fearless_simd_macros::simd;

/// A key is a score above the number of a lane in a node, which takes this many bits.
const SLOT_BITS: u32 = 10;
const FIRST_WEIGHT: u32 = 1 << 10;
const MAX_WEIGHT: u32 = 1 << 21;

pub struct General {
    level: SimdLevel,
    rules: Rules,
    /// For each cell in row order, the number of its lane in a node.
    slots: Vec<usize>,
    /// For each cell, how often a guess there has led straight to a dead end.
    weights: Vec<Lanes>,
    last_guess: usize,
}

impl General {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            level,
            rules: Rules::new(Shape::NINE),
            slots: slots(Shape::NINE),
            weights: Vec::new(),
            last_guess: 0,
        }
    }
}

fn slots(shape: Shape) -> Vec<usize> {
    let side = shape.side();
    let (height, width) = (shape.box_rows(), shape.box_columns());
    let slot = |cell: usize| {
        let position = cell / side % height * width + cell % width;
        let block = shape.box_of(cell);
        (block / LANES * side + position) * LANES + block % LANES
    };
    (0..shape.cells()).map(slot).collect()
}

fn lane(vectors: &mut [Lanes], slot: usize) -> &mut u32 {
    &mut vectors[slot / LANES].0[slot % LANES]
}

impl Layout for General {
    type Node = Vec<Lanes>;

    fn start(&mut self, puzzle: &AnyGrid, root: &mut Self::Node) {
        let shape = puzzle.shape();
        if shape != self.rules.shape() {
            self.rules = Rules::new(shape);
            self.slots = slots(shape);
        }
        let vectors = shape.side().div_ceil(LANES) * shape.side();
        root.clear();
        root.resize(vectors, Lanes::default());
        for (cell, &slot) in self.slots.iter().enumerate() {
            *lane(root, slot) = puzzle.candidates(cell);
        }
        self.weights.clear();
        self.weights.resize(vectors, Lanes([FIRST_WEIGHT; LANES]));
        self.last_guess = 0;
    }

    fn expand(&mut self, node: &mut Self::Node, first: &mut Self::Node) -> State {
        if !dispatch!(self.level.0, simd => settle(simd, &mut self.rules, node)) {
            let weight = lane(&mut self.weights, self.last_guess);
            *weight = MAX_WEIGHT.min(*weight + FIRST_WEIGHT);
            return State::Dead;
        }
        let Some(slot) = dispatch!(self.level.0, simd => choose(simd, node, &self.weights)) else {
            return State::Solved;
        };
        self.last_guess = slot;
        first.clone_from(node);
        let candidates = *lane(node, slot);
        let lowest = candidates & candidates.wrapping_neg();
        *lane(first, slot) = lowest;
        *lane(node, slot) = candidates ^ lowest;
        State::Stalled
    }

    fn merge(node: &mut Self::Node, other: &Self::Node) {
        for (cells, more) in node.iter_mut().zip(other) {
            for lane in 0..LANES {
                cells.0[lane] |= more.0[lane];
            }
        }
    }

    fn grid(&self, solved: &Self::Node) -> AnyGrid {
        let digit = |&slot: &usize| solved[slot / LANES].0[slot % LANES].trailing_zeros() as u8 + 1;
        let digits: Vec<_> = self.slots.iter().map(digit).collect();
        solution(self.rules.shape(), &digits)
    }
}

#[simd]
fn settle<S: Simd>(simd: S, rules: &mut Rules, node: &mut [Lanes]) -> bool {
    rules.settle(simd, node)
}

/// The slot of the open cell with the most weight for its candidates.
#[simd]
fn choose<S: Simd>(simd: S, node: &[Lanes], weights: &[Lanes]) -> Option<usize> {
    let zero = u32x8::splat(simd, 0);
    let mut best = zero;
    for index in 0..node.len() {
        let count = node[index].load(simd).count_ones();
        let score = (weights[index].load(simd) >> count) + 32 - count;
        let key = score << SLOT_BITS | lane_numbers(simd, index);
        best = best.max(count.simd_gt(1).select(key, zero));
    }
    let key = best.reduce_max();
    (key != 0).then_some(key as usize % (1 << SLOT_BITS))
}
