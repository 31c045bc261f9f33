//! Running and timing a solver so that whatever it does, even a panic, becomes a result.

use super::Solver;
use super::any::AnySolver;
use super::limits::Limits;
use super::measurement::{Measurement, Time, Timing};
use super::outcome::Outcome;
use super::registry::Strategy;
use super::status::Status;
use super::verify::measured;
use crate::grid::{AnyGrid, AnyPuzzle, Grid, Puzzle};
use crate::system::clock::nanos;
use crate::system::pauses::{self, Retry};
use crate::system::scheduler::Stopwatch;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// One thread's solvers of one strategy. The results that it gives are not yet verified.
///
/// A usual 9x9 puzzle goes to the strategy's [`Solver`], with no conversion inside the timer.
pub struct TimedSolver {
    strategy: Strategy,
    nine: LazySolver<dyn Solver>,
    any: LazySolver<dyn AnySolver>,
    /// Kept only so that its memory is used again.
    nines: Vec<Puzzle>,
}

/// The outcomes of one batch. At most one of the lists has any.
#[derive(Default)]
pub struct Outcomes {
    /// If all its puzzles were the usual 9x9.
    pub nine: Vec<Outcome>,
    any: Vec<Outcome<AnyGrid>>,
}

impl Outcomes {
    /// The untimed result for the puzzle at this place of the batch, if there was a batch.
    #[inline]
    pub fn measured(&self, place: usize, limits: &Limits) -> Option<Measurement> {
        match self.nine.get(place) {
            Some(outcome) => Some(measured(outcome, None, limits)),
            None => Some(measured(self.any.get(place)?, None, limits)),
        }
    }
}

impl TimedSolver {
    pub fn new(strategy: &Strategy) -> Self {
        Self {
            strategy: strategy.clone(),
            nine: LazySolver::new(|strategy| Some(strategy.solver())),
            any: LazySolver::new(Strategy::any_solver),
            nines: Vec::new(),
        }
    }

    /// The waits for a core that were taken off its times since the last call.
    pub fn take_waited(&mut self) -> Duration {
        self.nine.stopwatch.take_waited() + self.any.stopwatch.take_waited()
    }

    /// Solves and times one puzzle.
    #[inline]
    pub fn alone(&mut self, puzzle: &AnyPuzzle, limits: &Limits) -> Measurement {
        let strategy = &self.strategy;
        if let Some(puzzle) = puzzle.to_nine() {
            let solve = |solver: &mut (dyn Solver + 'static)| solver.solve(&puzzle, limits);
            return timed_alone(&self.nine.timed(strategy, solve), limits);
        }
        let timed = self.check_kind(puzzle).and_then(|()| {
            let strategy = &self.strategy;
            self.any
                .timed(strategy, |solver| solver.solve(puzzle, limits))
        });
        timed_alone(&timed, limits)
    }

    /// Passes each solution to `visit`. The result has no time.
    pub fn enumerate(
        &mut self,
        puzzle: &AnyPuzzle,
        limits: &Limits,
        visit: &mut dyn FnMut(&AnyGrid),
    ) -> Measurement {
        let result = match puzzle.to_nine() {
            Some(puzzle) => self.nine.with(&self.strategy, |solver, _| {
                let mut visit = |grid: &Grid| visit(&AnyGrid::Nine(*grid));
                measured(&solver.enumerate(&puzzle, limits, &mut visit), None, limits)
            }),
            None => self.check_kind(puzzle).and_then(|()| {
                self.any.with(&self.strategy, |solver, _| {
                    measured(&solver.enumerate(puzzle, limits, visit), None, limits)
                })
            }),
        };
        result.unwrap_or_else(|note| Measurement::unanswered(Status::Crashed, note))
    }

    /// Solves puzzles as one batch, and shares its time out by the work done on each.
    pub fn together(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<Measurement> {
        let mut outcomes = Outcomes::default();
        let Some(elapsed) = self.batch(puzzles, limits, &mut outcomes) else {
            // Only the puzzles at fault get the blame.
            let alone = |puzzle| self.alone(puzzle, limits);
            return puzzles.iter().map(alone).collect();
        };
        if outcomes.any.is_empty() {
            sharing(elapsed, &outcomes.nine, limits)
        } else {
            sharing(elapsed, &outcomes.any, limits)
        }
    }

    /// The time that the batch took. If the solver failed at it there is none, and no outcome.
    pub fn batch(
        &mut self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        outcomes: &mut Outcomes,
    ) -> Option<Duration> {
        let mut nines = std::mem::take(&mut self.nines);
        nines.clear();
        nines.extend(puzzles.iter().map_while(AnyPuzzle::to_nine));
        let elapsed = if nines.len() == puzzles.len() {
            self.batch_of_nines(&nines, limits, outcomes)
        } else {
            self.batch_of_any(puzzles, limits, outcomes)
        };
        self.nines = nines;
        elapsed
    }

    /// The same, for usual 9x9 puzzles.
    pub fn batch_of_nines(
        &mut self,
        puzzles: &[Puzzle],
        limits: &Limits,
        outcomes: &mut Outcomes,
    ) -> Option<Duration> {
        outcomes.any.clear();
        let solve = |solver: &mut (dyn Solver + 'static), outcomes: &mut _| {
            solver.solve_batch(puzzles, limits, outcomes);
        };
        (self.nine).timed_batch(&self.strategy, puzzles.len(), &mut outcomes.nine, solve)
    }

    fn batch_of_any(
        &mut self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        outcomes: &mut Outcomes,
    ) -> Option<Duration> {
        outcomes.nine.clear();
        outcomes.any.clear();
        for puzzle in puzzles {
            self.check_kind(puzzle).ok()?;
        }
        let solve = |solver: &mut (dyn AnySolver + 'static), outcomes: &mut _| {
            solver.solve_batch(puzzles, limits, outcomes);
        };
        (self.any).timed_batch(&self.strategy, puzzles.len(), &mut outcomes.any, solve)
    }

    /// Jobs refuse such a puzzle before it gets here. This keeps the promise whatever they do.
    fn check_kind(&self, puzzle: &AnyPuzzle) -> Result<(), String> {
        self.strategy.refusal(puzzle.kind()).map_or(Ok(()), Err)
    }
}

/// A solver that is made at its first use, since making it may panic too.
struct LazySolver<S: ?Sized> {
    make: fn(&Strategy) -> Option<Box<S>>,
    solver: Option<Box<S>>,
    stopwatch: Stopwatch,
}

impl<S: ?Sized> LazySolver<S> {
    fn new(make: fn(&Strategy) -> Option<Box<S>>) -> Self {
        Self {
            make,
            solver: None,
            stopwatch: Stopwatch::default(),
        }
    }

    /// Calls the solver, or says how it panicked.
    #[inline]
    fn with<T>(
        &mut self,
        strategy: &Strategy,
        call: impl FnOnce(&mut S, &mut Stopwatch) -> T,
    ) -> Result<T, String> {
        let result = catch_unwind(AssertUnwindSafe(|| {
            let make = || (self.make)(strategy).expect("the strategy takes this kind of puzzle");
            call(self.solver.get_or_insert_with(make), &mut self.stopwatch)
        }));
        result.map_err(|panic| {
            // Its buffers may be in any state.
            self.solver = None;
            format!("panicked: {}", message_of(panic.as_ref()))
        })
    }

    /// Times a call of the solver, again if the process was paused meanwhile.
    #[inline]
    fn timed<T>(
        &mut self,
        strategy: &Strategy,
        mut call: impl FnMut(&mut S) -> T,
    ) -> Result<(Duration, T), String> {
        self.with(strategy, |solver, stopwatch| {
            let mut retry = Retry::default();
            loop {
                let start = stopwatch.start();
                let result = call(solver);
                let elapsed = stopwatch.stop(start);
                if elapsed < pauses::SHORTEST || !retry.is_due(start) {
                    return (elapsed, result);
                }
            }
        })
    }

    /// `None`, and no outcomes, unless `solve` gives one outcome for each of so many puzzles.
    fn timed_batch<G: Clone>(
        &mut self,
        strategy: &Strategy,
        puzzles: usize,
        outcomes: &mut Vec<Outcome<G>>,
        solve: impl Fn(&mut S, &mut Vec<Outcome<G>>),
    ) -> Option<Duration> {
        // Touching the memory first keeps page faults out of the time.
        outcomes.resize(puzzles, Outcome::NONE);
        let timed = self.timed(strategy, |solver| {
            outcomes.clear();
            solve(solver, outcomes);
        });
        match timed {
            Ok((elapsed, ())) if outcomes.len() == puzzles => Some(elapsed),
            _ => {
                outcomes.clear();
                None
            }
        }
    }
}

/// It takes a reference, which spares a copy of the outcome.
#[inline]
fn timed_alone<G: Clone + Into<AnyGrid>>(
    timed: &Result<(Duration, Outcome<G>), String>,
    limits: &Limits,
) -> Measurement {
    match timed {
        Ok((elapsed, outcome)) => {
            let time = Time::new(nanos(*elapsed), Timing::Alone);
            measured(outcome, Some(time), limits)
        }
        Err(note) => Measurement::unanswered(Status::Crashed, note.clone()),
    }
}

fn sharing<G: Clone + Into<AnyGrid>>(
    elapsed: Duration,
    outcomes: &[Outcome<G>],
    limits: &Limits,
) -> Vec<Measurement> {
    let all_work: u64 = outcomes.iter().map(|outcome| outcome.work).sum();
    let ns_per_work = nanos(elapsed) as f64 / all_work as f64;
    let mut results = Vec::with_capacity(outcomes.len());
    let mut work_so_far = 0;
    let mut ns_so_far = 0;
    for outcome in outcomes {
        work_so_far += outcome.work;
        // Rounding the running total makes the parts add up to the whole.
        let ns = (work_so_far as f64 * ns_per_work + 0.5) as u64 - ns_so_far;
        ns_so_far += ns;
        let time = Time::new(ns, Timing::Shared);
        results.push(measured(outcome, Some(time), limits));
    }
    results
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    match panic.downcast_ref::<String>() {
        Some(message) => message,
        None => panic.downcast_ref::<&str>().unwrap_or(&"no message"),
    }
}
