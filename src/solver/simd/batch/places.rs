//! Where the nodes of the [`pools`](super::pools) lie, and lists of those places.

use super::lane_group::{MAX_LANES, Places};
use crate::solver::simd::rules::CellVector;
use fearless_simd::prelude::*;

/// A search keeps one slot while it lasts. The *place* of its node at depth `d`, an index into all
/// nodes, is `slot + (d + 1) * LEVEL`.
pub const SLOTS: usize = (3 * MAX_LANES).next_power_of_two();
/// The place that lanes without a node read and write. Its slot is never given to a search.
pub const IDLE: u16 = 0;
pub const LEVEL: u16 = SLOTS as u16;

#[inline(always)]
pub fn slot_of(place: u16) -> usize {
    usize::from(place) % SLOTS
}

#[inline(always)]
pub fn depth_of(place: u16) -> usize {
    usize::from(place) / SLOTS - 1
}

/// Places of nodes, last in and first out.
pub struct NodePool {
    /// A whole lane group can be read from any entry.
    places: [u16; SLOTS + MAX_LANES],
    pub len: usize,
}

/// The nodes of one round.
pub struct PoolRound {
    pub places: Places,
    /// A bit for each lane that has one.
    pub busy: u64,
}

impl NodePool {
    pub const EMPTY: Self = Self {
        places: [IDLE; SLOTS + MAX_LANES],
        len: 0,
    };

    #[inline(always)]
    pub fn push(&mut self, place: u16) {
        self.places[self.len] = place;
        self.len += 1;
    }

    #[inline(always)]
    pub fn push_lanes<S: Simd, T: CellVector<S>>(&mut self, places: T, lanes: u64) {
        let chosen = places.compress(T::Mask::from_bitmask(places.token(), lanes));
        chosen.store_slice(&mut self.places[self.len..][..T::LEN]);
        self.len += lanes.count_ones() as usize;
    }

    #[inline(always)]
    pub fn take(&mut self, at_most: usize) -> PoolRound {
        let count = self.len.min(at_most);
        self.len -= count;
        let mut places = [IDLE; MAX_LANES];
        let entries = &self.places[self.len..][..MAX_LANES];
        for lane in 0..MAX_LANES {
            places[lane] = if (lane as u16) < count as u16 {
                entries[lane]
            } else {
                IDLE
            };
        }
        PoolRound {
            places,
            busy: (1 << count) - 1,
        }
    }
}

/// The lanes in a set, lowest first. The remainder changes none, and spares bounds checks.
#[inline(always)]
pub fn lanes(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize % MAX_LANES)?;
        set &= set - 1;
        Some(lane)
    })
}
