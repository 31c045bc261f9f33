//! The layout for any shape, and its choice of guesses.

use super::activity::{DECAY, GUESSED, IDLE, SETTLED};
use super::depth_first::{SizedNodeState, VectorLayout};
use super::general_rules::{LANES, Rules, StoredVector, lane_numbers, ones_if_settled};
use super::guide::Guide;
use crate::grid::Shape;
use crate::system::cpu::SimdLevel;
use fearless_simd::{dispatch, f32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

/// A key is a score above the place of a cell, which takes this many bits.
const PLACE_BITS: u32 = 10;
/// The binary places that a score keeps of its quotient.
const FRACTION_BITS: u32 = 4;

pub struct General {
    level: SimdLevel,
    rules: Rules,
    /// For each cell in row order, the number of its lane in a node.
    slots: Vec<usize>,
    activity: Vec<StoredVector>,
    latest_guess: usize,
    /// Until the first restart there is none, and a guess takes the lowest digit.
    guide: Option<Guide>,
}

impl General {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            level,
            rules: Rules::new(Shape::NINE),
            slots: slots(Shape::NINE),
            activity: Vec::new(),
            latest_guess: 0,
            guide: None,
        }
    }
}

fn slots(shape: Shape) -> Vec<usize> {
    let side = shape.side();
    let (height, width) = (shape.box_rows(), shape.box_columns());
    let slot = |cell: usize| {
        let position = cell / side % height * width + cell % width;
        slot_of(shape.box_of(cell), position, side)
    };
    (0..shape.cells()).map(slot).collect()
}

fn slot_of(block: usize, position: usize, side: usize) -> usize {
    (block / LANES * side + position) * LANES + block % LANES
}

fn lane(vectors: &mut [StoredVector], slot: usize) -> &mut u32 {
    &mut vectors[slot / LANES].0[slot % LANES]
}

impl VectorLayout for General {
    type Node = Vec<StoredVector>;

    fn start(&mut self, shape: Shape, candidates: &[u32], root: &mut Self::Node) {
        if shape != self.rules.shape() {
            self.rules = Rules::new(shape);
            self.slots = slots(shape);
        }
        let vectors = shape.side().div_ceil(LANES) * shape.side();
        root.clear();
        root.resize(vectors, StoredVector::default());
        for (&slot, &digits) in self.slots.iter().zip(candidates) {
            *lane(root, slot) = digits;
        }
        self.activity.clear();
        self.activity.resize(vectors, StoredVector::default());
        self.latest_guess = 0;
        self.guide = None;
    }

    fn expand(&mut self, node: &mut Self::Node, first: &mut Self::Node) -> SizedNodeState {
        // Until there is a child, `first` remembers the node as it was.
        first.clone_from(node);
        if !dispatch!(self.level.0, simd => propagate(simd, &mut self.rules, node)) {
            dispatch!(self.level.0, simd => learn(simd, first, node, &mut self.activity));
            *lane(&mut self.activity, self.latest_guess) += u32::from(GUESSED);
            return SizedNodeState::Dead;
        }
        let side = self.rules.shape().side();
        let Some(slot) = dispatch!(self.level.0, simd => choose(simd, node, side, &self.activity))
        else {
            return SizedNodeState::Solved;
        };
        self.latest_guess = slot;
        first.clone_from(node);
        let candidates = *lane(node, slot);
        let digit = match &mut self.guide {
            Some(guide) => {
                dispatch!(self.level.0, simd => observe(simd, guide, node));
                guide.digit(node, side, slot)
            }
            None => candidates & candidates.wrapping_neg(),
        };
        *lane(first, slot) = digit;
        *lane(node, slot) = candidates ^ digit;
        SizedNodeState::Stalled
    }

    fn merge(node: &mut Self::Node, other: &Self::Node) {
        for (cells, more) in node.iter_mut().zip(other) {
            for lane in 0..LANES {
                cells.0[lane] |= more.0[lane];
            }
        }
    }

    fn restart(&mut self) {
        let vectors = self.activity.len();
        self.guide
            .get_or_insert_with(|| Guide::new(vectors))
            .restart();
    }

    fn candidates(&self, node: &Self::Node) -> Vec<u32> {
        let at = |&slot: &usize| node[slot / LANES].0[slot % LANES];
        self.slots.iter().map(at).collect()
    }
}

#[simd]
fn propagate<S: Simd>(simd: S, rules: &mut Rules, node: &mut [StoredVector]) -> bool {
    rules.propagate(simd, node)
}

#[simd]
fn observe<S: Simd>(simd: S, guide: &mut Guide, node: &[StoredVector]) {
    guide.observe(simd, node);
}

/// Updates the activity at a dead end.
#[simd]
fn learn<S: Simd>(
    simd: S,
    before: &[StoredVector],
    after: &[StoredVector],
    activity: &mut [StoredVector],
) {
    for index in 0..activity.len() {
        let was_settled = ones_if_settled(before[index].load(simd));
        let is_settled = ones_if_settled(after[index].load(simd));
        let gain = is_settled & !was_settled & u32::from(SETTLED);
        let old = activity[index].load(simd);
        activity[index].store(old - (old >> DECAY) + gain);
    }
}

/// The slot of the open cell with the most activity for each of its candidates.
#[simd]
fn choose<S: Simd>(
    simd: S,
    node: &[StoredVector],
    side: usize,
    activity: &[StoredVector],
) -> Option<usize> {
    let zero = u32x16::splat(simd, 0);
    let mut best = zero;
    for group in 0..node.len() / side {
        // The place settles ties, and so which large puzzles a seed generates. Its bits are
        // `bbpppppbbb`, of the box and the position.
        let blocks = lane_numbers(simd, group);
        let place = blocks >> 3 << 8 | blocks & 7;
        for position in 0..side {
            let index = group * side + position;
            let count = node[index].load(simd).count_ones();
            let weight = (activity[index].load(simd) + u32::from(IDLE)) << FRACTION_BITS;
            // Only floats can be divided in vectors. Every CPU rounds their quotient in the same way.
            let quotient = weight.to_float::<f32x16<S>>() / count.max(1).to_float::<f32x16<S>>();
            let key = quotient.to_int::<u32x16<S>>() << PLACE_BITS | place | (position as u32) << 3;
            best = best.max(count.simd_gt(1).select(key, zero));
        }
    }
    let key = best.reduce_max() as usize;
    let (block, position) = ((key >> 8 & 3) << 3 | key & 7, key >> 3 & 31);
    (key != 0).then_some(slot_of(block, position, side))
}
