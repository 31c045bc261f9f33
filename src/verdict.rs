//! Running a solver so that whatever it does, even a panic, becomes a checked result.

use crate::clock::nanos;
use crate::input::Record;
use crate::results::{Measurement, Status, Timing};
use crate::{Grid, Limits, Outcome, Puzzle, Solver, Strategy};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

/// A record that no solver may see: its grid if it has one, and its verdict.
pub type Refused = Box<(Option<Grid>, Measurement)>;

/// The puzzle of a record whose givens are in order.
#[inline]
pub fn admit(record: Result<Record, String>) -> Result<Puzzle, Refused> {
    let refuse = |grid, status, note| Box::new((grid, Measurement::unanswered(status, note)));
    let grid = record.map_err(|cause| refuse(None, Status::Malformed, cause))?.grid;
    Puzzle::new(grid).map_err(|_| {
        let mut clashes = grid.conflicts().map(|conflict| conflict.to_string());
        let mut note = clashes.by_ref().take(3).collect::<Vec<_>>().join("; ");
        if let more @ 1.. = clashes.count() {
            note += &format!("; and {more} more");
        }
        refuse(Some(grid), Status::Conflict, note)
    })
}

/// One thread's solver of one strategy.
pub struct Guarded {
    strategy: Strategy,
    solver: Option<Box<dyn Solver>>,
    outcomes: Vec<Outcome>,
}

impl Guarded {
    pub fn new(strategy: &Strategy) -> Self {
        Self { strategy: strategy.clone(), solver: None, outcomes: Vec::new() }
    }

    /// Calls the solver. One that panics is replaced, as its buffers may be in any state.
    #[inline]
    pub fn with<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Solver, &mut Vec<Outcome>) -> T,
    ) -> Result<T, String> {
        let Self { strategy, solver, outcomes } = self;
        let guarded =
            AssertUnwindSafe(|| call(&mut **solver.get_or_insert_with(|| strategy.solver()), outcomes));
        catch_unwind(guarded).map_err(|panic| {
            self.solver = None;
            let text =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            format!("panicked: {}", text.unwrap_or("no message"))
        })
    }

    /// Solves and times one puzzle. The result is not yet verified.
    #[inline]
    pub fn alone(&mut self, puzzle: &Puzzle, limits: &Limits) -> Measurement {
        let result = self.with(|solver, _| {
            let start = Instant::now();
            let outcome = solver.solve(puzzle, limits);
            (start.elapsed(), outcome)
        });
        match &result {
            Ok((time, outcome)) => measured(outcome, nanos(*time), Timing::Alone, limits),
            Err(note) => Measurement::unanswered(Status::Crashed, note.clone()),
        }
    }

    /// Solves puzzles as one batch and shares its time out by work done. The results are not yet verified.
    pub fn together(&mut self, puzzles: &[Puzzle], limits: &Limits, results: &mut Vec<Measurement>) {
        let time = self.with(|solver, outcomes| {
            outcomes.clear();
            outcomes.reserve(puzzles.len());
            let start = Instant::now();
            solver.solve_batch(puzzles, limits, outcomes);
            nanos(start.elapsed())
        });
        let (Ok(total_ns), true) = (time, self.outcomes.len() == puzzles.len()) else {
            // Only the puzzles at fault get the blame.
            return results.extend(puzzles.iter().map(|puzzle| self.alone(puzzle, limits)));
        };
        let ns_per_work =
            total_ns as f64 / self.outcomes.iter().map(|outcome| outcome.work).sum::<u64>() as f64;
        // Rounding the running total makes the parts add up to the whole.
        let (mut work, mut given_ns) = (0, 0);
        results.extend(self.outcomes.iter().map(|outcome| {
            work += outcome.work;
            let ns = (work as f64 * ns_per_work + 0.5) as u64 - given_ns;
            given_ns += ns;
            measured(outcome, ns, Timing::Shared, limits)
        }));
    }
}

#[inline]
fn measured(outcome: &Outcome, ns: u64, timing: Timing, limits: &Limits) -> Measurement {
    let mut row = Measurement::of(outcome, Some((ns, timing)));
    if row.status == Status::GaveUp {
        row.note = if outcome.guesses >= limits.guesses { "out of guesses" } else { "out of time" }.into();
    } else if outcome.solutions > limits.solutions {
        row.condemn(format!(
            "counted {} solutions, past the limit of {}",
            outcome.solutions, limits.solutions
        ));
    }
    row
}
