//! Solves puzzles that are already in memory, on all cores.

use crate::error::{Error, Result};
use crate::grid::{AnyGrid, AnyPuzzle, Grid, Puzzle};
use crate::parallel::{self, Job, Turn};
use crate::solver::{AnySolver, End, Limits, Outcome, Solver, Strategy};
use crate::system::cpu;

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
    solve_all_with(puzzles, limits, &strategy, cpu::cores())
}

/// Like [`solve_all`], with any strategy and number of threads.
///
/// The outcomes are the solver's own, as those of [`Solver::solve`] are; a
/// [`Collection`](crate::dataset::collection::Collection) verifies them. If the limits' cancel flag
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
    in_order(puzzles, limits, strategy, threads)
}

/// Like [`solve_all_with`], for puzzles of any size and pencilmarks. It fails if the strategy does
/// not [take](Strategy::takes) them.
///
/// ```
/// use sudoku_bench::{Limits, Strategy, solve_all_any};
///
/// let puzzles = [".1..2..4...2....".parse()?];
/// let outcomes = solve_all_any(&puzzles, &Limits::default(), &Strategy::named("simd")?, 2)?;
/// assert!(outcomes[0].first.as_ref().is_some_and(|solution| solution.solves(&puzzles[0])));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub fn solve_all_any(
    puzzles: &[AnyPuzzle],
    limits: &Limits,
    strategy: &Strategy,
    threads: usize,
) -> Result<Vec<Outcome<AnyGrid>>> {
    if let Some(reason) = puzzles
        .iter()
        .find_map(|puzzle| strategy.refusal(puzzle.kind()))
    {
        return Err(Error::invalid(reason));
    }
    if let Some(nines) = puzzles
        .iter()
        .map(AnyPuzzle::to_nine)
        .collect::<Option<Vec<_>>>()
    {
        let outcomes = in_order(&nines, limits, strategy, threads).into_iter();
        return Ok(outcomes.map(|outcome| outcome.map(AnyGrid::from)).collect());
    }
    Ok(in_order(puzzles, limits, strategy, threads))
}

/// What the two types of puzzle have in common.
trait Solvable: Sync + Sized {
    type Solution: Clone + Send;
    type Solver;

    fn solver(strategy: &Strategy) -> Self::Solver;
    fn solve(&self, solver: &mut Self::Solver, limits: &Limits) -> Outcome<Self::Solution>;
    fn solve_batch(
        puzzles: &[Self],
        solver: &mut Self::Solver,
        limits: &Limits,
        outcomes: &mut Vec<Outcome<Self::Solution>>,
    );
}

impl Solvable for Puzzle {
    type Solution = Grid;
    type Solver = Box<dyn Solver>;

    fn solver(strategy: &Strategy) -> Self::Solver {
        strategy.solver()
    }

    fn solve(&self, solver: &mut Self::Solver, limits: &Limits) -> Outcome {
        solver.solve(self, limits)
    }

    fn solve_batch(
        puzzles: &[Self],
        solver: &mut Self::Solver,
        limits: &Limits,
        outcomes: &mut Vec<Outcome>,
    ) {
        solver.solve_batch(puzzles, limits, outcomes);
    }
}

impl Solvable for AnyPuzzle {
    type Solution = AnyGrid;
    type Solver = Box<dyn AnySolver>;

    fn solver(strategy: &Strategy) -> Self::Solver {
        strategy
            .any_solver()
            .expect("it takes another kind than the usual one")
    }

    fn solve(&self, solver: &mut Self::Solver, limits: &Limits) -> Outcome<AnyGrid> {
        solver.solve(self, limits)
    }

    fn solve_batch(
        puzzles: &[Self],
        solver: &mut Self::Solver,
        limits: &Limits,
        outcomes: &mut Vec<Outcome<AnyGrid>>,
    ) {
        solver.solve_batch(puzzles, limits, outcomes);
    }
}

fn in_order<P: Solvable>(
    puzzles: &[P],
    limits: &Limits,
    strategy: &Strategy,
    threads: usize,
) -> Vec<Outcome<P::Solution>> {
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

struct SolveAll<'a, P> {
    strategy: &'a Strategy,
    limits: &'a Limits,
    puzzles: &'a [P],
}

impl<P: Solvable> SolveAll<'_, P> {
    /// Solves the puzzles that have no outcome yet, and says whether it reached the end.
    fn solve_the_rest(&self, threads: usize, outcomes: &mut Vec<Outcome<P::Solution>>) -> bool {
        let mut blocks = self.puzzles[outcomes.len()..].chunks(BLOCK);
        let source = || Ok(blocks.next());
        let result = parallel::run(self, threads, &self.limits.cancel, source, |_, part| {
            outcomes.extend(part);
            Ok(())
        });
        result.is_ok()
    }
}

impl<'a, P: Solvable> Job for SolveAll<'a, P> {
    type Block = &'a [P];
    type Worker = P::Solver;
    type Output = Vec<Outcome<P::Solution>>;

    fn len(block: &Self::Block) -> usize {
        block.len()
    }

    fn worker(&self) -> Self::Worker {
        P::solver(self.strategy)
    }

    fn work(
        &self,
        solver: &mut Self::Worker,
        block: &Self::Block,
        turn: &mut Turn,
    ) -> Vec<Outcome<P::Solution>> {
        let mut outcomes = Vec::with_capacity(turn.items().len());
        if self.strategy.batched {
            let puzzles = &block[turn.items()];
            P::solve_batch(puzzles, solver, self.limits, &mut outcomes);
            assert_eq!(outcomes.len(), puzzles.len(), "one outcome for each puzzle");
            return outcomes;
        }
        for index in turn.items() {
            outcomes.push(block[index].solve(solver, self.limits));
            if turn.is_overdue() {
                turn.hand_back_from(index + 1);
                break;
            }
        }
        outcomes
    }
}
