//! The SIMD strategies for every kind of puzzle. They solve pencilmarks with the code for 9x9, and
//! hand every grid of givens to `sized`.

use super::batch::BatchSolver;
use super::single::SingleSolver;
use crate::grid::{AnyGrid, AnyPuzzle, Pencilmarks};
use crate::solver::any::AnySolver;
use crate::solver::limits::Limits;
use crate::solver::outcome::Outcome;
use crate::solver::search::{Search, Stop};
use crate::system::cpu::SimdLevel;

pub struct AnySingleSolver<G> {
    single: SingleSolver,
    sizes: G,
}

pub struct AnyBatchSolver<G> {
    batch: BatchSolver,
    sizes: G,
}

impl<G> AnySingleSolver<G> {
    pub fn new(level: SimdLevel, sizes: G) -> Self {
        let single = SingleSolver::new(level);
        Self { single, sizes }
    }
}

impl<G> AnyBatchSolver<G> {
    pub fn new(level: SimdLevel, sizes: G) -> Self {
        let batch = BatchSolver::new(level);
        Self { batch, sizes }
    }
}

impl<G: AnySolver> AnySolver for AnySingleSolver<G> {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        search_one(&mut self.single, &mut self.sizes, puzzle, search)
    }
}

impl<G: AnySolver> AnySolver for AnyBatchSolver<G> {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        search_one(&mut self.batch.single, &mut self.sizes, puzzle, search)
    }

    fn solve(&mut self, puzzle: &AnyPuzzle, limits: &Limits) -> Outcome<AnyGrid> {
        match pencilmarks_of(puzzle) {
            Some(marks) => self.batch.solve_pencilmarks(&[marks], limits)[0]
                .map(AnyGrid::from)
                .with_work(1),
            None => self.sizes.solve(puzzle, limits),
        }
    }

    fn solve_batch(
        &mut self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        outcomes: &mut Vec<Outcome<AnyGrid>>,
    ) {
        let marks: Vec<_> = puzzles.iter().filter_map(pencilmarks_of).collect();
        if marks.is_empty() {
            return self.sizes.solve_batch(puzzles, limits, outcomes);
        }
        outcomes.clear();
        if marks.len() == puzzles.len() {
            let found = self.batch.solve_pencilmarks(&marks, limits);
            outcomes.extend(found.into_iter().map(|outcome| outcome.map(AnyGrid::from)));
        } else {
            outcomes.extend(puzzles.iter().map(|puzzle| self.solve(puzzle, limits)));
        }
    }
}

fn search_one(
    single: &mut SingleSolver,
    sizes: &mut impl AnySolver,
    puzzle: &AnyPuzzle,
    search: &mut Search<'_, AnyGrid>,
) -> Result<(), Stop> {
    match pencilmarks_of(puzzle) {
        Some(marks) => search.on_nine(|search| single.search_pencilmarks(marks, search)),
        None => sizes.search(puzzle, search),
    }
}

fn pencilmarks_of(puzzle: &AnyPuzzle) -> Option<&Pencilmarks> {
    match &**puzzle {
        AnyGrid::Pencilmarks(marks) => Some(marks),
        _ => None,
    }
}
