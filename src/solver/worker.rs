//! The one way to solve and verify. Only a benchmark, which has a judge, uses a solver otherwise.

use super::limits::Limits;
use super::measurement::Measurement;
use super::outcome::{End, Outcome};
use super::registry::Strategy;
use super::status::Status;
use super::timed::{Outcomes, TimedSolver};
use super::verify::verify;
use crate::grid::{AnyGrid, AnyPuzzle, Grid, Puzzle, validity};
use fearless_simd::{Level, dispatch};
use std::time::Duration;
use std::time::Instant;

/// One thread's solver. Every solution that it gives has been verified.
pub struct Worker {
    solver: TimedSolver,
    is_batched: bool,
}

/// What a batch of puzzles came to. It is empty if the strategy takes them one by one, or failed
/// at the batch; [`Worker::result`] then solves each.
#[derive(Default)]
pub struct BatchResults {
    outcomes: Outcomes,
    /// For each usual 9x9 outcome: whether the search finished, with a true solution.
    is_verified: Vec<bool>,
}

impl Worker {
    pub fn new(strategy: &Strategy) -> Self {
        Self {
            solver: TimedSolver::new(strategy),
            is_batched: strategy.is_batched(),
        }
    }

    /// With the quickest strategy for one puzzle.
    pub fn simd() -> Self {
        Self::new(&Strategy::named("simd").expect("the strategy is built in"))
    }

    /// Whether a puzzle has one solution, as one step of some work that was begun at `start` and has
    /// the timeout of `limits` in all.
    pub fn uniqueness(&mut self, puzzle: &AnyPuzzle, limits: &Limits, start: Instant) -> Status {
        let left = limits.left_since(start).solutions(2);
        if left.is_cancelled() || left.timeout.is_some_and(|time| time.is_zero()) {
            return Status::GaveUp;
        }
        self.solve(puzzle, &left).status
    }

    /// The result for a grid whose givens may clash.
    pub fn solve_grid(&mut self, grid: &AnyGrid, limits: &Limits) -> Measurement {
        if grid.has_clash() {
            return Measurement::conflict(grid);
        }
        self.solve(&AnyPuzzle(grid.clone()), limits)
    }

    pub fn solve(&mut self, puzzle: &AnyPuzzle, limits: &Limits) -> Measurement {
        let mut result = self.solver.alone(puzzle, limits);
        verify(&mut result, puzzle);
        result
    }

    /// Passes each true solution to `visit`. A false one makes the result `wrong`.
    pub fn enumerate(
        &mut self,
        puzzle: &AnyPuzzle,
        limits: &Limits,
        mut visit: impl FnMut(&AnyGrid),
    ) -> Measurement {
        let mut flaw = None;
        let result = self.solver.enumerate(puzzle, limits, &mut |solution| {
            if solution.solves(puzzle) {
                visit(solution);
            } else {
                flaw = solution.flaw(puzzle);
            }
        });
        match flaw {
            Some(flaw) if result.status != Status::Crashed => {
                Measurement::unanswered(Status::Wrong, flaw)
            }
            _ => result,
        }
    }

    /// Solves puzzles together, if the strategy gains by that, and returns the time that it took.
    pub fn solve_batch(
        &mut self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        results: &mut BatchResults,
    ) -> Duration {
        let solve = || self.solver.batch(puzzles, limits, &mut results.outcomes);
        let time = self.is_batched.then(solve).flatten();
        results.verify(puzzles.iter().map_while(|it| it.as_nine()), limits);
        time.unwrap_or_default()
    }

    /// The same for usual 9x9 puzzles. Easy ones take so little time that each copy of them counts.
    pub fn solve_nines(
        &mut self,
        puzzles: &[Puzzle],
        limits: &Limits,
        results: &mut BatchResults,
    ) -> Duration {
        let solve = || (self.solver).batch_of_nines(puzzles, limits, &mut results.outcomes);
        let time = self.is_batched.then(solve).flatten();
        results.verify(puzzles.iter().map(|puzzle| &**puzzle), limits);
        time.unwrap_or_default()
    }

    /// The result for the puzzle at this place of a batch.
    #[inline]
    pub fn result(
        &mut self,
        batch: &BatchResults,
        place: usize,
        puzzle: &AnyPuzzle,
        limits: &Limits,
    ) -> Measurement {
        let Some(mut result) = batch.outcomes.measured(place, limits) else {
            return self.solve(puzzle, limits);
        };
        if batch.verified(place).is_none() {
            verify(&mut result, puzzle);
        }
        result
    }
}

impl BatchResults {
    fn verify<'a>(&mut self, puzzles: impl Iterator<Item = &'a Grid>, limits: &Limits) {
        self.is_verified.clear();
        self.is_verified.resize(self.outcomes.nine.len(), false);
        let answered = puzzles.zip(&self.outcomes.nine).zip(&mut self.is_verified);
        dispatch!(Level::new(), simd => {
            for ((puzzle, outcome), is_verified) in answered {
                if let Some(solution) = &outcome.first {
                    *is_verified = outcome.end != End::GaveUp
                        && outcome.solutions <= limits.solutions
                        && validity::solves_with(simd, solution.digits(), puzzle.digits());
                }
            }
        });
    }

    /// The outcome of a usual 9x9 puzzle that was solved. It spares making a [`Measurement`], which
    /// costs a good part of an easy search.
    #[inline]
    pub fn verified(&self, place: usize) -> Option<&Outcome> {
        (*self.is_verified.get(place)?).then(|| &self.outcomes.nine[place])
    }

    /// The outcomes from this place on, for as long as each is of one verified solution and no other.
    #[inline]
    pub fn uniques(&self, places: std::ops::Range<usize>) -> &[Outcome] {
        let is_unique = |outcome: &Outcome| outcome.solutions == 1 && outcome.end == End::Exhausted;
        let uniques = places
            .clone()
            .take_while(|&place| self.verified(place).is_some_and(is_unique));
        let end = places.start + uniques.count();
        self.outcomes
            .nine
            .get(places.start..end)
            .unwrap_or_default()
    }
}
