//! Sets of candidates, by the numbers that a [`Graph`](super::graph::Graph) gives them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// The number of a candidate.
pub type Id = usize;

/// Holds numbers below 64 times `W`. Most boards need four words, and none more than twelve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const CAPACITY: usize = 64 * W;

    #[inline]
    pub fn of(id: Id) -> Self {
        Self::EMPTY.with(id)
    }

    /// All the numbers that are less than `id`.
    #[inline]
    pub fn below(id: Id) -> Self {
        let mut words = [0; W];
        words[..id / 64].fill(u64::MAX);
        words[id / 64] = (1 << (id % 64)) - 1;
        Self(words)
    }

    #[inline]
    pub fn has(&self, id: Id) -> bool {
        self.0[id / 64] & (1 << (id % 64)) != 0
    }

    #[inline]
    pub fn insert(&mut self, id: Id) {
        self.0[id / 64] |= 1 << (id % 64);
    }

    #[inline]
    pub fn with(mut self, id: Id) -> Self {
        self.insert(id);
        self
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn first(self) -> Option<Id> {
        self.into_iter().next()
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| join(self.0[at], other.0[at])))
    }
}

impl<const W: usize> Default for Set<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> BitOrAssign for Set<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const W: usize> IntoIterator for Set<W> {
    type Item = Id;
    type IntoIter = SetIter<W>;

    #[inline]
    fn into_iter(self) -> SetIter<W> {
        SetIter {
            words: self.0,
            at: 0,
            rest: self.0[0],
        }
    }
}

/// The members of a set, lowest first.
#[derive(Clone)]
pub struct SetIter<const W: usize> {
    words: [u64; W],
    at: usize,
    /// What is left of the word at `at`.
    rest: u64,
}

impl<const W: usize> Iterator for SetIter<W> {
    type Item = Id;

    #[inline]
    fn next(&mut self) -> Option<Id> {
        while self.rest == 0 {
            self.at += 1;
            self.rest = *self.words.get(self.at)?;
        }
        let bit = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(self.at * 64 + bit)
    }
}
