//! `simd` for every shape: the rules of the 9x9 solver, with a box in each lane.
//!
//! Helpers here are `#[inline(always)]` and loop by index. A function or closure that is not inlined
//! into a `#[simd]` function is compiled for the oldest CPU, and is many times slower.
#![allow(clippy::needless_range_loop)]

mod general;
mod rules;
mod tree;

use crate::puzzle::{AnyGrid, AnyPuzzle};
use crate::solver::{AnySolver, Search, Stop};
use crate::support::machine::SimdLevel;
use general::General;
use tree::Tree;

pub struct Simd {
    general: Tree<General>,
}

impl Simd {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            general: Tree::new(General::new(level)),
        }
    }
}

impl AnySolver for Simd {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        self.general.search(puzzle, search)
    }
}
