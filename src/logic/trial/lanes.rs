//! Singles on 256 boards at once. Each board is one bit, its lane, of every word.

use super::net::{Index, Net};
use fearless_simd::{Level, dispatch, prelude::*, u64x4};

pub const LANES: usize = 256;

/// A bit for each lane.
pub type Word = [u64; 4];

pub const NO_LANE: Word = [0; 4];
pub const EVERY_LANE: Word = [!0; 4];

pub fn has(word: &Word, lane: usize) -> bool {
    word[lane / 64] & (1 << (lane % 64)) != 0
}

/// What the boards say of one candidate.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct CandidateLanes {
    pub possible: Word,
    pub placed: Word,
}

#[derive(Clone)]
pub struct Lanes {
    /// The state of each candidate of the net.
    pub candidates: Vec<CandidateLanes>,
    /// The boards that have met a contradiction.
    pub dead: Word,
}

impl Lanes {
    /// Every board is that of the net.
    pub fn new(net: &Net) -> Self {
        let open = CandidateLanes {
            possible: EVERY_LANE,
            placed: NO_LANE,
        };
        Self {
            candidates: vec![open; net.len()],
            dead: NO_LANE,
        }
    }

    pub fn place_in(&mut self, lane: usize, candidate: usize) {
        self.candidates[candidate].placed[lane / 64] |= 1 << (lane % 64);
    }

    pub fn kill(&mut self, lane: usize) {
        self.dead[lane / 64] |= 1 << (lane % 64);
    }

    pub fn place_everywhere(&mut self, candidate: usize) {
        self.candidates[candidate].placed = EVERY_LANE;
    }

    pub fn remove_everywhere(&mut self, candidate: usize) {
        self.candidates[candidate].possible = NO_LANE;
    }

    /// Applies singles until no living board changes.
    pub fn propagate(&mut self, net: &Net) {
        while self.sweep(net) {}
    }

    /// Applies each constraint once, and says whether a living board has changed.
    pub fn sweep(&mut self, net: &Net) -> bool {
        dispatch!(Level::new(), simd => sweep(simd, self, net))
    }
}

struct Sweep<'a, S: Simd> {
    simd: S,
    candidates: &'a mut [CandidateLanes],
    dead: u64x4<S>,
    changed: u64x4<S>,
}

#[inline(always)]
fn sweep<S: Simd>(simd: S, lanes: &mut Lanes, net: &Net) -> bool {
    let mut sweep = Sweep {
        simd,
        candidates: &mut lanes.candidates,
        dead: u64x4::load_array(simd, lanes.dead),
        changed: u64x4::splat(simd, 0),
    };
    // Most constraints are small, and worth a loop that is unrolled.
    sweep.apply_all(&net.by_size[0], 1);
    sweep.apply_all(&net.by_size[1], 2);
    sweep.apply_all(&net.by_size[2], 3);
    sweep.apply_all(&net.by_size[3], 4);
    sweep.apply_all(&net.by_size[4], 5);
    for size in 6..=9 {
        sweep.apply_all(&net.by_size[size - 1], size);
    }
    lanes.dead = sweep.dead.into();
    Word::from(sweep.changed & !sweep.dead) != NO_LANE
}

impl<S: Simd> Sweep<'_, S> {
    #[inline(always)]
    fn apply_all(&mut self, constraints: &[Index], size: usize) {
        for constraint in constraints.chunks_exact(size) {
            self.apply(constraint);
        }
    }

    #[inline(always)]
    fn load(&self, candidate: Index) -> (u64x4<S>, u64x4<S>) {
        let state = &self.candidates[usize::from(candidate)];
        let possible = u64x4::load_array(self.simd, state.possible);
        (possible, u64x4::load_array(self.simd, state.placed))
    }

    /// The only candidate left is placed, and one that is placed removes the others.
    #[inline(always)]
    fn apply(&mut self, constraint: &[Index]) {
        let nowhere = u64x4::splat(self.simd, 0);
        let (mut one_left, mut two_left, mut is_met) = (nowhere, nowhere, nowhere);
        for &candidate in constraint {
            let (possible, placed) = self.load(candidate);
            two_left |= one_left & possible;
            one_left |= possible;
            self.dead |= is_met & placed;
            is_met |= placed;
        }
        self.dead |= !one_left;
        // A board changes if a placed candidate has rivals, or if one without any is not placed.
        self.changed |= !(is_met ^ two_left);
        for &candidate in constraint {
            let (possible, placed) = self.load(candidate);
            self.candidates[usize::from(candidate)] = CandidateLanes {
                possible: (possible & (placed | !is_met)).into(),
                placed: (placed | possible & !two_left).into(),
            };
        }
    }
}
