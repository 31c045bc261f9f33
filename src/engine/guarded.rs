//! Running and timing a solver so that whatever it does, even a panic, becomes a result.

use super::verify::measured;
use crate::puzzle::Puzzle;
use crate::results::{Measurement, Status, Time, Timing};
use crate::solver::{Limits, Outcome, Solver, Strategy};
use crate::support::clock::nanos;
use crate::support::pauses::{self, Retry};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// One thread's solver of one strategy. The results that it gives are not yet verified.
pub struct Guarded {
    strategy: Strategy,
    /// Made at its first use, since making it may panic too.
    solver: Option<Box<dyn Solver>>,
}

impl Guarded {
    pub fn new(strategy: &Strategy) -> Self {
        Self {
            strategy: strategy.clone(),
            solver: None,
        }
    }

    /// Calls the solver, or says how it panicked.
    #[inline]
    pub fn with<T>(&mut self, call: impl FnOnce(&mut dyn Solver) -> T) -> Result<T, String> {
        let result = catch_unwind(AssertUnwindSafe(|| {
            let solver = self.solver.get_or_insert_with(|| self.strategy.solver());
            call(solver.as_mut())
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
        mut call: impl FnMut(&mut dyn Solver) -> T,
    ) -> Result<(Duration, T), String> {
        self.with(|solver| {
            let mut retry = Retry::default();
            loop {
                let start = Instant::now();
                let result = call(solver);
                let elapsed = start.elapsed();
                if elapsed < pauses::SHORTEST || !retry.is_due(start) {
                    return (elapsed, result);
                }
            }
        })
    }

    /// Solves and times one puzzle.
    #[inline]
    pub fn alone(&mut self, puzzle: &Puzzle, limits: &Limits) -> Measurement {
        // Matching on a reference spares a copy of the outcome.
        match &self.timed(|solver| solver.solve(puzzle, limits)) {
            Ok((elapsed, outcome)) => {
                let time = Time::new(nanos(*elapsed), Timing::Alone);
                measured(outcome, Some(time), limits)
            }
            Err(note) => Measurement::unanswered(Status::Crashed, note.clone()),
        }
    }

    /// Solves puzzles as one batch, and shares its time out by the work done on each.
    pub fn together(&mut self, puzzles: &[Puzzle], limits: &Limits) -> Vec<Measurement> {
        let mut outcomes = Vec::new();
        let Some(elapsed) = self.batch(puzzles, limits, &mut outcomes) else {
            // Only the puzzles at fault get the blame.
            let alone = |puzzle| self.alone(puzzle, limits);
            return puzzles.iter().map(alone).collect();
        };
        let all_work: u64 = outcomes.iter().map(|outcome| outcome.work).sum();
        let ns_per_work = nanos(elapsed) as f64 / all_work as f64;
        let mut results = Vec::with_capacity(outcomes.len());
        let mut work_so_far = 0;
        let mut ns_so_far = 0;
        for outcome in &outcomes {
            work_so_far += outcome.work;
            // Rounding the running total makes the parts add up to the whole.
            let ns = (work_so_far as f64 * ns_per_work + 0.5) as u64 - ns_so_far;
            ns_so_far += ns;
            let time = Time::new(ns, Timing::Shared);
            results.push(measured(outcome, Some(time), limits));
        }
        results
    }

    /// The time that the batch took, or `None` if the solver failed at it.
    pub fn batch(
        &mut self,
        puzzles: &[Puzzle],
        limits: &Limits,
        outcomes: &mut Vec<Outcome>,
    ) -> Option<Duration> {
        // Touching the memory first keeps page faults out of the time.
        outcomes.resize(puzzles.len(), Outcome::NONE);
        let timed = self.timed(|solver| {
            outcomes.clear();
            solver.solve_batch(puzzles, limits, outcomes);
        });
        let (elapsed, ()) = timed.ok()?;
        (outcomes.len() == puzzles.len()).then_some(elapsed)
    }
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    match panic.downcast_ref::<String>() {
        Some(message) => message,
        None => panic.downcast_ref::<&str>().unwrap_or(&"no message"),
    }
}
