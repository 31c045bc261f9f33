//! The trait for solvers of the usual 9x9 puzzle.

use super::limits::Limits;
use super::outcome::Outcome;
use super::search::{Search, Stop};
use crate::grid::{Grid, Puzzle};

/// A way to solve puzzles. Implement [`search`](Self::search); the other methods follow from it.
///
/// A solver is made once for each thread and may keep buffers, but what it finds must depend only
/// on the puzzle and the limits.
///
/// ```
/// use sudoku_bench::{End, Limits, Puzzle, Strategy};
///
/// let puzzle: Puzzle =
///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
/// let mut solver = Strategy::named("simd")?.solver();
/// let outcome = solver.solve(&puzzle, &Limits::default());
/// assert_eq!((outcome.solutions, outcome.end), (1, End::Exhausted));
/// assert!(outcome.first.is_some_and(|solution| solution.solves(&puzzle)));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub trait Solver: Send {
    /// Reports every solution and every guess to `search`, until that returns [`Stop`].
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop>;

    /// Counts solutions within the limits, and returns the first.
    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        let mut search = Search::new(limits, None);
        // The search itself has recorded why it stopped.
        let _ = self.search(puzzle, &mut search);
        search.outcome
    }

    /// Like [`solve`](Self::solve), and passes each solution to `visit`.
    fn enumerate(
        &mut self,
        puzzle: &Puzzle,
        limits: &Limits,
        visit: &mut dyn FnMut(&Grid),
    ) -> Outcome {
        let mut search = Search::new(limits, Some(visit));
        let _ = self.search(puzzle, &mut search);
        search.outcome
    }

    /// Replaces the contents of `outcomes` with one outcome for each puzzle. The limits apply to
    /// each. A solver that gains from having many puzzles at once overrides this: see
    /// [`Strategy::batched`](super::Strategy::batched).
    fn solve_batch(&mut self, puzzles: &[Puzzle], limits: &Limits, outcomes: &mut Vec<Outcome>) {
        outcomes.clear();
        outcomes.reserve(puzzles.len());
        for puzzle in puzzles {
            outcomes.push(self.solve(puzzle, limits));
        }
    }
}
