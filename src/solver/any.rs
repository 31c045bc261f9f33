//! The trait for solvers of every kind of puzzle, and its adapters to and from the trait for 9x9.

use super::limits::Limits;
use super::nine::Solver;
use super::outcome::Outcome;
use super::search::{Search, Stop};
use crate::grid::{AnyGrid, AnyPuzzle, Puzzle};

/// A way to solve puzzles of other sizes, or pencilmarks. It is to [`AnyPuzzle`] what [`Solver`] is
/// to [`Puzzle`], with the same duties.
///
/// ```
/// use sudoku_bench::{AnyPuzzle, Limits, Strategy};
///
/// let puzzle: AnyPuzzle = ".1..2..4...2....".parse()?;
/// let mut solver = Strategy::named("simd")?.any_solver().unwrap();
/// let outcome = solver.solve(&puzzle, &Limits::default());
/// assert_eq!(outcome.first.unwrap().to_string(), "4123231414323241");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub trait AnySolver: Send {
    /// Reports every solution and every guess to `search`, until that returns [`Stop`].
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop>;

    /// Counts solutions within the limits, and returns the first.
    fn solve(&mut self, puzzle: &AnyPuzzle, limits: &Limits) -> Outcome<AnyGrid> {
        let mut search = Search::new(limits, None);
        // The search itself has recorded why it stopped.
        let _ = self.search(puzzle, &mut search);
        search.outcome
    }

    /// Like [`solve`](Self::solve), and passes each solution to `visit`.
    fn enumerate(
        &mut self,
        puzzle: &AnyPuzzle,
        limits: &Limits,
        visit: &mut dyn FnMut(&AnyGrid),
    ) -> Outcome<AnyGrid> {
        let mut search = Search::new(limits, Some(visit));
        let _ = self.search(puzzle, &mut search);
        search.outcome
    }

    /// Replaces the contents of `outcomes` with one outcome for each puzzle, as
    /// [`Solver::solve_batch`] does.
    fn solve_batch(
        &mut self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        outcomes: &mut Vec<Outcome<AnyGrid>>,
    ) {
        outcomes.clear();
        outcomes.extend(puzzles.iter().map(|puzzle| self.solve(puzzle, limits)));
    }
}

/// A built-in strategy, which keeps its tuned code for the usual 9x9 puzzle.
pub(super) struct TunedForNine {
    pub nine: Box<dyn Solver>,
    pub others: Box<dyn AnySolver>,
}

impl AnySolver for TunedForNine {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        match puzzle.to_nine() {
            Some(puzzle) => search.on_nine(|search| self.nine.search(&puzzle, search)),
            None => self.others.search(puzzle, search),
        }
    }

    fn solve(&mut self, puzzle: &AnyPuzzle, limits: &Limits) -> Outcome<AnyGrid> {
        match puzzle.to_nine() {
            Some(puzzle) => self.nine.solve(&puzzle, limits).map(AnyGrid::from),
            None => self.others.solve(puzzle, limits),
        }
    }

    fn solve_batch(
        &mut self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        outcomes: &mut Vec<Outcome<AnyGrid>>,
    ) {
        let nines: Vec<_> = puzzles.iter().filter_map(AnyPuzzle::to_nine).collect();
        if nines.is_empty() {
            return self.others.solve_batch(puzzles, limits, outcomes);
        }
        outcomes.clear();
        if nines.len() == puzzles.len() {
            let mut found = Vec::new();
            self.nine.solve_batch(&nines, limits, &mut found);
            outcomes.extend(found.into_iter().map(|outcome| outcome.map(AnyGrid::from)));
        } else {
            // The two solvers weigh their work in different units, so a mixed batch has no weights.
            let solve = |puzzle| self.solve(puzzle, limits).with_work(1);
            outcomes.extend(puzzles.iter().map(solve));
        }
    }
}

/// A general solver, where one for the usual 9x9 puzzle is asked for.
pub(super) struct OnNine<S>(pub S);

impl<S: AnySolver> Solver for OnNine<S> {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        search.on_any(|search| self.0.search(&AnyPuzzle::from(*puzzle), search))
    }

    fn solve_batch(&mut self, puzzles: &[Puzzle], limits: &Limits, outcomes: &mut Vec<Outcome>) {
        let puzzles: Vec<_> = puzzles.iter().copied().map(AnyPuzzle::from).collect();
        let mut found = Vec::new();
        self.0.solve_batch(&puzzles, limits, &mut found);
        outcomes.clear();
        outcomes.extend(
            found
                .into_iter()
                .map(|outcome| outcome.map(|grid| grid.nine_or_empty())),
        );
    }
}
