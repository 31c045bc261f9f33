//! Warms up and times a strategy, which runs on the worker's own thread.

use crate::grid::{AnyPuzzle, PuzzleKind, samples};
use crate::solver::timed::TimedSolver;
use crate::solver::{Limits, Measurement, Status, Strategy};
use crate::system::clock::nanos;
use std::slice;
use std::time::{Duration, Instant};

/// So many puzzles fill a batch solver's lanes. Other kinds take longer, so fewer will do.
const NINE_WARM_UPS: usize = 64;
const OTHER_WARM_UPS: usize = 8;
const WARM_UP_GUESSES: u64 = 200;
/// A search that ran out of time gets another try if it had less than this share of it on a core.
const LEAST_SHARE_OF_TIMEOUT: f64 = 0.85;
const RETRIES: usize = 2;
/// Each try's timeout is no more than this many times the last.
const MAX_TIMEOUT_GROWTH: f64 = 10.0;

pub struct InProcess {
    solver: TimedSolver,
    is_batched: bool,
}

impl InProcess {
    pub fn new(strategy: &Strategy) -> Self {
        Self {
            solver: TimedSolver::new(strategy),
            is_batched: strategy.is_batched(),
        }
    }

    /// Has it build its tables and touch its memory.
    pub fn start(&mut self, kind: PuzzleKind, limits: &Limits) {
        let puzzles: Vec<_> = samples::warm_ups(kind).take(warm_ups_of(kind)).collect();
        self.solver.together(&puzzles, &warm_up_limits(limits));
    }

    /// Solves at least one of the puzzles, and more until they have taken about this long.
    pub fn warm_up(
        &mut self,
        mut puzzles: impl Iterator<Item = AnyPuzzle>,
        time: Duration,
        limits: &Limits,
    ) {
        let limits = warm_up_limits(limits);
        let start = Instant::now();
        let mut solving_ns = 0;
        while let Some(puzzle) = puzzles.next() {
            if self.is_batched {
                let more = puzzles.by_ref().take(warm_ups_of(puzzle.kind()) - 1);
                let batch: Vec<_> = std::iter::once(puzzle).chain(more).collect();
                let results = self.solver.together(&batch, &limits);
                solving_ns += results.iter().map(time_ns).sum::<u64>();
            } else {
                solving_ns += time_ns(&self.solver.alone(&puzzle, &limits));
            }
            // A solver that panics has no times.
            if solving_ns >= nanos(time) || start.elapsed() > time * 4 {
                break;
            }
        }
        self.solver.take_waited();
    }

    pub fn take_waited(&mut self) -> Duration {
        self.solver.take_waited()
    }

    #[inline]
    pub fn alone(&mut self, puzzle: &AnyPuzzle, limits: &Limits) -> Measurement {
        let mut result = self.solver.alone(puzzle, limits);
        if result.status == Status::GaveUp {
            self.give_whole_timeout(puzzle, limits, &mut result);
        }
        result
    }

    pub fn together(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<Measurement> {
        let mut results = self.solver.together(puzzles, limits);
        for (puzzle, result) in puzzles.iter().zip(&mut results) {
            if result.status == Status::GaveUp {
                self.give_whole_timeout(puzzle, limits, result);
            }
        }
        results
    }

    /// A search reads the wall clock, which runs on while it waits for a core.
    #[cold]
    fn give_whole_timeout(
        &mut self,
        puzzle: &AnyPuzzle,
        limits: &Limits,
        result: &mut Measurement,
    ) {
        let Some(timeout) = limits.time_limit() else {
            return;
        };
        let mut extended = timeout;
        for _ in 0..RETRIES {
            let share = time_ns(result) as f64 / nanos(timeout) as f64;
            let is_out_of_time = result.status == Status::GaveUp
                && result.guesses.is_some_and(|it| it < limits.guess_limit());
            if !is_out_of_time || share >= LEAST_SHARE_OF_TIMEOUT || limits.is_cancelled() {
                return;
            }
            extended = extended.mul_f64(share.recip().min(MAX_TIMEOUT_GROWTH));
            let limits = limits.clone().timeout(extended);
            *result = if self.is_batched {
                (self.solver.together(slice::from_ref(puzzle), &limits)).remove(0)
            } else {
                self.solver.alone(puzzle, &limits)
            };
        }
    }
}

fn warm_ups_of(kind: PuzzleKind) -> usize {
    if kind == PuzzleKind::NINE {
        NINE_WARM_UPS
    } else {
        OTHER_WARM_UPS
    }
}

fn warm_up_limits(limits: &Limits) -> Limits {
    let solutions = limits.solution_limit().min(2);
    let limits = limits.clone().solutions(solutions);
    limits.max_guesses(WARM_UP_GUESSES)
}

fn time_ns(result: &Measurement) -> u64 {
    result.time.map_or(0, |time| time.ns)
}
