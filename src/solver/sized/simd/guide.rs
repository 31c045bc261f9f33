//! Chooses the digit of a guess, once a search has had to start again.
//!
//! A cell gets the digit that it had on the fullest board so far, so each attempt mends the best
//! one before it. SAT solvers call that a target phase. A board that cannot be mended is forgotten.

use super::general_rules::{LANES, StoredVector, ones_if_settled};
use crate::grid::units::members;
use crate::rng::{Purpose, Rng};
use fearless_simd::{prelude::*, u32x16};

const RESTARTS_TO_FORGET: u64 = 6;

pub struct Guide {
    /// The settled cells of the fullest boards, laid out as a node is.
    digits: Vec<StoredVector>,
    most_settled: u32,
    restarts: u64,
    rng: Rng,
}

impl Guide {
    pub fn new(vectors: usize) -> Self {
        Self {
            digits: vec![StoredVector::default(); vectors],
            most_settled: 0,
            restarts: 0,
            rng: Rng::new(0, Purpose::Guess, 0),
        }
    }

    pub fn restart(&mut self) {
        self.restarts += 1;
        if self.restarts.is_multiple_of(RESTARTS_TO_FORGET) {
            self.digits.fill(StoredVector::default());
            self.most_settled = 0;
        }
    }

    /// Remembers the settled cells of a node, unless an earlier one had more.
    #[inline(always)]
    pub fn observe<S: Simd>(&mut self, simd: S, node: &[StoredVector]) {
        let mut counts = u32x16::splat(simd, 0);
        for cells in node {
            counts += ones_if_settled(cells.load(simd)) & 1;
        }
        let settled = counts.as_slice().iter().sum();
        if settled < self.most_settled {
            return;
        }
        self.most_settled = settled;
        for (kept, cells) in self.digits.iter_mut().zip(node) {
            let is_settled = ones_if_settled(cells.load(simd));
            kept.store(cells.load(simd) & is_settled | kept.load(simd) & !is_settled);
        }
    }

    /// The digit to try first at a slot of a node, as a set. If the cell has lost the one that it
    /// had, it is one with few other places in its box.
    pub fn digit(&mut self, node: &[StoredVector], side: usize, slot: usize) -> u32 {
        let (vector, lane) = (slot / LANES, slot % LANES);
        let candidates = node[vector].0[lane];
        let kept = candidates & self.digits[vector].0[lane];
        if kept != 0 {
            return kept;
        }
        let own_box = &node[vector / side * side..][..side];
        let places = |digit: u32| own_box.iter().filter(|it| it.0[lane] & digit != 0).count();
        let digits = members(candidates).map(|digit| 1 << digit);
        let best = digits.min_by_key(|&digit| places(digit) * (16 + self.rng.index(16)));
        best.unwrap_or(candidates)
    }
}
