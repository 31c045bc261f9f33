//! Seeded random numbers. Users rely on a seed giving the same values in every release.

use rand_pcg::{Pcg64Mcg, rand_core::Rng as _};

/// What numbers are drawn for, so that one seed gives unrelated values to each use.
#[derive(Clone, Copy)]
pub enum Purpose {
    Sample = 1,
    Shuffle = 2,
    Generate = 3,
    WarmUp = 4,
    Bootstrap = 5,
    TurnOrder = 6,
    Estimate = 7,
    Copy = 8,
    Minimise = 9,
    Guess = 10,
    Climb = 11,
}

pub struct Rng(Pcg64Mcg);

impl Rng {
    /// The generator for item `index`. Items do not depend on each other, so neither threads nor
    /// shards change what they draw.
    pub fn new(seed: u64, purpose: Purpose, index: u64) -> Self {
        let key = [seed, purpose as u64, index].map(u64::to_le_bytes);
        Self(Pcg64Mcg::new(xxhash_rust::xxh3::xxh3_128(
            key.as_flattened(),
        )))
    }

    /// A number below `bound`. The bias is at most `bound` in 2^64.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.index(i + 1));
        }
    }

    pub fn permutation<const N: usize>(&mut self) -> [usize; N] {
        let mut order = std::array::from_fn(|i| i);
        self.shuffle(&mut order);
        order
    }
}

/// Chooses exactly `wanted` of `left` records as they pass, every such set being equally likely.
pub struct Sampler {
    rng: Rng,
    wanted: u64,
    left: u64,
}

impl Sampler {
    pub fn new(wanted: u64, records: u64, seed: u64) -> Self {
        Self {
            rng: Rng::new(seed, Purpose::Sample, 0),
            wanted,
            left: records,
        }
    }

    pub fn takes_next(&mut self) -> bool {
        let takes = self.rng.below(self.left) < self.wanted;
        if takes {
            self.wanted -= 1;
        }
        self.left = self.left.saturating_sub(1);
        takes
    }
}
