//! Running a solver so that whatever it does, even a panic, becomes a checked result.

use crate::puzzle::Puzzle;
use crate::results::{Measurement, Status, Timing};
use crate::solver::{Limits, Outcome, Solver, Strategy};
use crate::support::clock::nanos;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

/// One thread's solver of one strategy.
pub struct Guarded {
    strategy: Strategy,
    solver: Option<Box<dyn Solver>>,
}

impl Guarded {
    pub fn new(strategy: &Strategy) -> Self {
        Self {
            strategy: strategy.clone(),
            solver: None,
        }
    }

    /// Calls the solver. One that panics is replaced, as its buffers may be in any state.
    #[inline]
    pub fn with<T>(&mut self, call: impl FnOnce(&mut dyn Solver) -> T) -> Result<T, String> {
        let Self { strategy, solver } = self;
        let guarded =
            AssertUnwindSafe(|| call(&mut **solver.get_or_insert_with(|| strategy.solver())));
        catch_unwind(guarded).map_err(|panic| {
            self.solver = None;
            let text = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            format!("panicked: {}", text.unwrap_or("no message"))
        })
    }

    /// Solves and times one puzzle. The result is not yet verified.
    #[inline]
    pub fn alone(&mut self, puzzle: &Puzzle, limits: &Limits) -> Measurement {
        let result = self.with(|solver| {
            let start = Instant::now();
            let outcome = solver.solve(puzzle, limits);
            (start.elapsed(), outcome)
        });
        match &result {
            Ok((time, outcome)) => measured(outcome, Some((nanos(*time), Timing::Alone)), limits),
            Err(note) => Measurement::unanswered(Status::Crashed, note.clone()),
        }
    }

    /// Solves puzzles as one batch and shares its time out by work done. The results are not yet verified.
    pub fn together(&mut self, puzzles: &[Puzzle], limits: &Limits) -> Vec<Measurement> {
        let mut outcomes = Vec::new();
        let Some(total_ns) = self.batch(puzzles, limits, &mut outcomes) else {
            // Only the puzzles at fault get the blame.
            return puzzles
                .iter()
                .map(|puzzle| self.alone(puzzle, limits))
                .collect();
        };
        let ns_per_work =
            total_ns as f64 / outcomes.iter().map(|outcome| outcome.work).sum::<u64>() as f64;
        // Rounding the running total makes the parts add up to the whole.
        let (mut work, mut given_ns) = (0, 0);
        let share = |outcome: &Outcome| {
            work += outcome.work;
            let ns = (work as f64 * ns_per_work + 0.5) as u64 - given_ns;
            given_ns += ns;
            measured(outcome, Some((ns, Timing::Shared)), limits)
        };
        outcomes.iter().map(share).collect()
    }

    /// The nanoseconds that the batch took, or `None` if the solver failed at it.
    pub fn batch(
        &mut self,
        puzzles: &[Puzzle],
        limits: &Limits,
        outcomes: &mut Vec<Outcome>,
    ) -> Option<u64> {
        // Touching the memory first keeps page faults out of the time.
        outcomes.resize(puzzles.len(), Outcome::NONE);
        let time = self.with(|solver| {
            let start = Instant::now();
            solver.solve_batch(puzzles, limits, outcomes);
            nanos(start.elapsed())
        });
        time.ok().filter(|_| outcomes.len() == puzzles.len())
    }
}

#[inline]
pub fn measured(outcome: &Outcome, time: Option<(u64, Timing)>, limits: &Limits) -> Measurement {
    let mut row = Measurement::of(outcome, time);
    if row.status == Status::GaveUp {
        row.note = if outcome.guesses >= limits.guesses {
            "out of guesses"
        } else {
            "out of time"
        }
        .into();
    } else if outcome.solutions > limits.solutions {
        row.condemn(format!(
            "counted {} solutions, past the limit of {}",
            outcome.solutions, limits.solutions
        ));
    }
    row
}
