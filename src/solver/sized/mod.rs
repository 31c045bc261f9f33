//! The strategies for a board of any [`Shape`], and for pencilmarks. `docs/sizes.md` describes
//! them.
//!
//! Each starts from the candidates of the cells, with bit 0 for the digit 1. `sat` has no tuned
//! version, so it also solves the usual 9x9 puzzle from here.

mod bitmask;
mod cover;
mod dlx;
mod naive;
mod sat;
mod simd;
mod solution;

pub use bitmask::SizedBitmask;
pub use dlx::SizedDlx;
pub use naive::SizedNaive;
pub use sat::Sat;
pub use simd::SizedSimd;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{AnyPuzzle, Puzzle};
    use crate::solver::any::AnySolver;
    use crate::solver::limits::Limits;
    use crate::solver::registry::Strategy;
    use crate::system::cpu::SimdLevel;

    fn nine_by_nine() -> impl Iterator<Item = Puzzle> {
        let sets = [
            include_str!("../../../datasets/starter.txt"),
            include_str!("../../../datasets/multiple.txt"),
            include_str!("../../../datasets/unsolvable.txt"),
        ];
        let lines = sets.into_iter().flat_map(|set| set.lines().take(30));
        lines.map(|line| line.parse().unwrap())
    }

    #[test]
    fn the_scalar_strategies_search_a_9x9_board_just_as_the_tuned_ones_do() {
        let level = SimdLevel::best();
        let general: [(_, Box<dyn AnySolver>); 3] = [
            ("naive", Box::new(SizedNaive::new(level))),
            ("bitmask", Box::new(SizedBitmask::new(level))),
            ("dlx", Box::new(SizedDlx::new(level))),
        ];
        let limits = Limits::default().solutions(5).max_guesses(5000);
        for (name, mut general) in general {
            let mut tuned = Strategy::named(name).unwrap().any_solver().unwrap();
            for puzzle in nine_by_nine().map(AnyPuzzle::from) {
                let expected = tuned.solve(&puzzle, &limits);
                assert_eq!(general.solve(&puzzle, &limits), expected, "{name} {puzzle}");
            }
        }
    }

    #[test]
    fn simd_counts_a_9x9_board_as_the_tuned_one_does() {
        let mut general = SizedSimd::new(SimdLevel::best());
        let mut tuned = Strategy::named("simd").unwrap().solver();
        let limits = Limits::default().solutions(2000);
        for puzzle in nine_by_nine() {
            let found = general.solve(&puzzle.into(), &limits).solutions;
            assert_eq!(found, tuned.solve(&puzzle, &limits).solutions, "{puzzle}");
        }
    }
}
