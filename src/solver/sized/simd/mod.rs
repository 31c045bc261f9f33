//! `simd` for every shape: one search, over a general layout and a tuned one for 16x16. Both have a
//! box in each lane, as the 9x9 solver has.
//!
//! Helpers here are `#[inline(always)]` and loop by index. A function or closure that is not
//! inlined into a `#[simd]` function is compiled for the oldest CPU, and is many times slower.
#![allow(clippy::needless_range_loop)]

mod activity;
mod depth_first;
mod general;
mod general_rules;
mod guide;
mod matching;
mod restarts;
mod sixteen;
mod sixteen_rules;

use crate::grid::{AnyGrid, AnyPuzzle, Shape};
use crate::solver::any::AnySolver;
use crate::solver::limits::Limits;
use crate::solver::outcome::Outcome;
use crate::solver::search::{Search, Stop};
use crate::system::cpu::SimdLevel;
use depth_first::DepthFirst;
use general::General;
use sixteen::Sixteen;

pub struct SizedSimd {
    general: DepthFirst<General>,
    sixteen: DepthFirst<Sixteen>,
}

impl SizedSimd {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            general: DepthFirst::new(General::new(level)),
            sixteen: DepthFirst::new(Sixteen::new(level)),
        }
    }

    /// Solves a board of any shape that is given as the candidates of its cells, in row order.
    pub fn solve_candidates(
        &mut self,
        shape: Shape,
        candidates: &[u32],
        limits: &Limits,
    ) -> Outcome<AnyGrid> {
        let mut search = Search::new(limits, None);
        // The search itself has recorded why it stopped.
        let _ = self.explore(shape, candidates, &mut search);
        search.outcome
    }

    fn explore(
        &mut self,
        shape: Shape,
        candidates: &[u32],
        search: &mut Search<'_, AnyGrid>,
    ) -> Result<(), Stop> {
        if (shape.box_rows(), shape.box_columns()) == (4, 4) {
            self.sixteen.search(shape, candidates, search)
        } else {
            self.general.search(shape, candidates, search)
        }
    }
}

impl AnySolver for SizedSimd {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        let shape = puzzle.shape();
        let cells = 0..shape.cells();
        let candidates: Vec<_> = cells.map(|cell| puzzle.candidates(cell)).collect();
        self.explore(shape, &candidates, search)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Unit tests restart almost at once, so these counts go through many restarts.
    #[test]
    fn the_two_layouts_find_the_same_solutions_at_every_level() {
        let lines = include_str!("../../../../datasets/sixteen.txt").lines();
        let limits = Limits::default().solutions(300);
        let mut several = 0;
        for (number, line) in lines.take(12).enumerate() {
            let grid: AnyGrid = line.parse().unwrap();
            let shape = grid.shape();
            let mut candidates: Vec<_> = (0..256).map(|cell| grid.candidates(cell)).collect();
            // Most boards get a second candidate beside some of their givens.
            let givens = candidates.iter_mut().filter(|set| set.is_power_of_two());
            givens
                .take(number % 4 * 3)
                .for_each(|set| *set |= 1 << number);

            let mut search = Search::new(&limits, None);
            let mut general = DepthFirst::new(General::new(SimdLevel::best()));
            let _ = general.search(shape, &candidates, &mut search);
            let expected = search.outcome;
            let best =
                SizedSimd::new(SimdLevel::best()).solve_candidates(shape, &candidates, &limits);
            assert_eq!(best.solutions, expected.solutions, "{line}");
            assert!(best.solutions > 1 || best.first == expected.first, "{line}");
            several += u32::from(best.solutions > 1);
            for level in SimdLevel::available() {
                let outcome = SizedSimd::new(level).solve_candidates(shape, &candidates, &limits);
                assert_eq!(outcome, best, "{level} {line}");
            }
        }
        assert!(several > 0);
    }
}
