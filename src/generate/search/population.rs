//! What a climb remembers. All of it is bounded, however long the climb runs.

use crate::grid::Grid;
use std::collections::{BTreeSet, HashMap};

/// A puzzle with one solution. The derived order compares the fields in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Specimen {
    pub score: u32,
    /// Among equal scores, the newest is the best. That keeps a climb on a plateau moving.
    pub step: u64,
    pub class: u64,
    /// The class of its solved grid.
    pub family: u64,
    /// Only one with a fixed pattern can be otherwise.
    pub is_minimal: bool,
    pub puzzle: Grid,
}

/// The best specimens, and only the best of each family.
#[derive(Clone)]
pub struct Ranking {
    capacity: usize,
    ranked: BTreeSet<Specimen>,
    by_family: HashMap<u64, Specimen>,
}

impl Ranking {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            ranked: BTreeSet::new(),
            by_family: HashMap::new(),
        }
    }

    pub fn offer(&mut self, specimen: Specimen) {
        if let Some(relative) = self.by_family.get(&specimen.family) {
            if *relative >= specimen {
                return;
            }
            self.ranked.remove(relative);
        }
        self.ranked.insert(specimen);
        self.by_family.insert(specimen.family, specimen);
        if self.ranked.len() > self.capacity
            && let Some(worst) = self.ranked.pop_first()
        {
            self.by_family.remove(&worst.family);
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.capacity);
    }

    pub fn contains(&self, specimen: &Specimen) -> bool {
        self.ranked.contains(specimen)
    }

    pub fn best_first(&self) -> impl Iterator<Item = &Specimen> {
        self.ranked.iter().rev()
    }
}

/// The specimens whose neighbours have not been tried. When it is full, the worst is forgotten.
#[derive(Default)]
pub struct Population(BTreeSet<Specimen>);

impl Population {
    const CAPACITY: usize = 1 << 13;

    pub fn add(&mut self, specimen: Specimen) {
        self.0.insert(specimen);
        if self.0.len() > Self::CAPACITY {
            self.0.pop_first();
        }
    }

    pub fn take_best(&mut self) -> Option<Specimen> {
        self.0.pop_last()
    }
}

/// How often each hash has been counted, in a table of fixed size. A newer hash pushes an older one
/// out, which at worst has some work done twice.
pub struct Memory(Vec<u64>);

impl Memory {
    /// The low bits of a hash give its place, so the count can take theirs.
    const COUNT: u64 = 0xff;

    pub fn with_bits(bits: u32) -> Self {
        Self(vec![0; 1 << bits])
    }

    fn place(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }

    pub fn count(&self, hash: u64) -> u64 {
        Some(self.0[self.place(hash)] ^ hash & !Self::COUNT)
            .filter(|&it| it <= Self::COUNT)
            .unwrap_or(0)
    }

    /// Returns the count before this one.
    pub fn add(&mut self, hash: u64) -> u64 {
        let (place, before) = (self.place(hash), self.count(hash));
        self.0[place] = hash & !Self::COUNT | (before + 1).min(Self::COUNT);
        before
    }
}
