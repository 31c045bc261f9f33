//! Solves puzzles that are already in memory, on all cores.

use crate::engine::pipeline::{self, Job, Turn};
use crate::puzzle::Puzzle;
use crate::solver::{End, Limits, Outcome, Solver, Strategy};
use crate::support::machine;

const BLOCK: usize = 2048;

/// One outcome for each puzzle, in order, from the fastest strategy on all cores.
///
/// ```
/// use sudoku_bench::{Limits, input, solve_all};
///
/// let puzzles: Vec<_> = input::open("starter")?.puzzles().collect::<Result<_, _>>()?;
/// let outcomes = solve_all(&puzzles, &Limits::default());
/// for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
///     assert!(outcome.first.is_some_and(|solution| solution.solves(puzzle)));
/// }
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub fn solve_all(puzzles: &[Puzzle], limits: &Limits) -> Vec<Outcome> {
    let strategy = Strategy::named("simd-batch").expect("the strategy is built in");
    solve_all_with(puzzles, limits, &strategy, machine::cores())
}

/// Like [`solve_all`], with any strategy and number of threads.
///
/// The outcomes are the solver's own, as those of [`Solver::solve`] are; a
/// [`Collection`](crate::engine::collection::Collection) verifies them. If the limits' cancel flag
/// is set, the puzzles that were not reached end as [`End::GaveUp`].
///
/// # Panics
///
/// If the solver panics, or gives a batch another number of outcomes than it has puzzles.
pub fn solve_all_with(
    puzzles: &[Puzzle],
    limits: &Limits,
    strategy: &Strategy,
    threads: usize,
) -> Vec<Outcome> {
    let job = SolveAll {
        strategy,
        limits,
        puzzles,
    };
    let mut outcomes = Vec::with_capacity(puzzles.len());
    let threads = threads.min(puzzles.len());
    if !job.solve_the_rest(threads, &mut outcomes) {
        // No thread could be started, and the calling one is always there.
        job.solve_the_rest(1, &mut outcomes);
    }
    let unreached = Outcome {
        end: End::GaveUp,
        ..Outcome::NONE
    };
    outcomes.resize(puzzles.len(), unreached);
    outcomes
}

struct SolveAll<'a> {
    strategy: &'a Strategy,
    limits: &'a Limits,
    puzzles: &'a [Puzzle],
}

impl SolveAll<'_> {
    /// Solves the puzzles that have no outcome yet, and says whether it reached the end.
    fn solve_the_rest(&self, threads: usize, outcomes: &mut Vec<Outcome>) -> bool {
        let mut blocks = self.puzzles[outcomes.len()..].chunks(BLOCK);
        let source = || Ok(blocks.next());
        let result = pipeline::run(self, threads, &self.limits.cancel, source, |_, part| {
            outcomes.extend(part);
            Ok(())
        });
        result.is_ok()
    }
}

impl<'a> Job for SolveAll<'a> {
    type Block = &'a [Puzzle];
    type Worker = Box<dyn Solver>;
    type Output = Vec<Outcome>;

    fn len(block: &Self::Block) -> usize {
        block.len()
    }

    fn worker(&self) -> Self::Worker {
        self.strategy.solver()
    }

    fn work(
        &self,
        solver: &mut Self::Worker,
        block: &Self::Block,
        turn: &mut Turn,
    ) -> Vec<Outcome> {
        let mut outcomes = Vec::with_capacity(turn.items().len());
        if self.strategy.batched {
            let puzzles = &block[turn.items()];
            solver.solve_batch(puzzles, self.limits, &mut outcomes);
            assert_eq!(outcomes.len(), puzzles.len(), "one outcome for each puzzle");
            return outcomes;
        }
        for index in turn.items() {
            outcomes.push(solver.solve(&block[index], self.limits));
            if turn.is_overdue() {
                turn.hand_back_from(index + 1);
                break;
            }
        }
        outcomes
    }
}
