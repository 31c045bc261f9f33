//! The SIMD strategies for every kind of puzzle.

use super::single::Single;
use crate::puzzle::{AnyGrid, AnyPuzzle};
use crate::solver::{AnySolver, Search, Stop};
use crate::support::machine::SimdLevel;

/// Solves pencilmarks with the code for 9x9, and hands every grid of givens to `sizes`.
pub struct AnyKind<G> {
    single: Single,
    sizes: G,
}

impl<G> AnyKind<G> {
    pub fn new(level: SimdLevel, sizes: G) -> Self {
        Self {
            single: Single::new(level),
            sizes,
        }
    }
}

impl<G: AnySolver> AnySolver for AnyKind<G> {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        match &**puzzle {
            AnyGrid::Pencilmarks(marks) => {
                search.on_nine(|search| self.single.search_pencilmarks(marks, search))
            }
            _ => self.sizes.search(puzzle, search),
        }
    }
}
