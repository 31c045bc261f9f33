//! Gives up on an outside program that solves nothing, as each failure costs a start or a timeout.
//!
//! Until it has solved a puzzle, it gets them one at a time. A few failures could be the puzzles'
//! fault, so an easy one decides. A program that is given up still has a row for every record.

use super::entrant::Entrant;
use super::runner::Runner;
use crate::grid::{AnyPuzzle, PuzzleKind, samples};
use crate::solver::{Limits, Measurement, Status};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const FAILURES_ALLOWED: u32 = 10;
pub const EASY_PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// The easy puzzle gets at least this long, so that a tight timeout does not decide.
const EASY_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
enum BreakerState {
    Unproven { failures: u32 },
    Trusted,
    GivenUp { status: Status, cause: String },
}

/// Decides whether an entrant is still asked. All workers share it.
pub struct CircuitBreaker(Mutex<BreakerState>);

impl CircuitBreaker {
    pub fn of(entrant: &Entrant) -> Self {
        Self(Mutex::new(match entrant {
            Entrant::Strategy(_) | Entrant::Function(_) | Entrant::Failed { .. } => {
                BreakerState::Trusted
            }
            // It has solved the puzzles of its warm-up.
            Entrant::Program(program) if !program.warm_ups.is_empty() => BreakerState::Trusted,
            Entrant::Program(_) => BreakerState::Unproven { failures: 0 },
        }))
    }

    fn state(&self) -> MutexGuard<'_, BreakerState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How it failed the easy puzzle, if it was given up.
    pub fn cause_of_giving_up(&self) -> Option<String> {
        match &*self.state() {
            BreakerState::GivenUp { cause, .. } => Some(cause.clone()),
            BreakerState::Unproven { .. } | BreakerState::Trusted => None,
        }
    }

    /// The result for the first puzzle, or for all if it is given up. `None` once it is trusted.
    pub fn screen(
        &self,
        runner: &mut Runner,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
    ) -> Option<Vec<Measurement>> {
        let first = puzzles.first()?;
        match self.current_state(runner, first.kind(), limits) {
            BreakerState::Trusted => None,
            BreakerState::GivenUp { status, cause } => {
                let note = format!("not tried, as the program failed on every puzzle: {cause}");
                Some(vec![Measurement::unanswered(status, note); puzzles.len()])
            }
            BreakerState::Unproven { .. } => {
                let result = runner.alone(first, limits);
                self.note(&result);
                Some(vec![result])
            }
        }
    }

    /// The results that stand for the first puzzles of a batch. Answers at their end do not: the
    /// batch gives those a fairer time.
    pub fn screen_batch(
        &self,
        runner: &mut Runner,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
    ) -> Vec<Measurement> {
        let mut results = Vec::new();
        while let Some(more) = self.screen(runner, &puzzles[results.len()..], limits) {
            results.extend(more);
        }
        while results.pop_if(|last| last.status.is_answer()).is_some() {}
        results
    }

    fn note(&self, result: &Measurement) {
        let mut state = self.state();
        if let BreakerState::Unproven { failures } = &mut *state {
            *failures = failures.saturating_add(1);
            if is_success(result) {
                *state = BreakerState::Trusted;
            }
        }
    }

    /// The other workers wait for the verdict, as they would only fail meanwhile.
    fn current_state(
        &self,
        runner: &mut Runner,
        kind: PuzzleKind,
        limits: &Limits,
    ) -> BreakerState {
        let mut state = self.state();
        if matches!(*state, BreakerState::Unproven { failures } if failures >= FAILURES_ALLOWED) {
            let verdict = try_easy_puzzle(runner, kind, limits);
            if !limits.is_cancelled() {
                *state = verdict;
            }
        }
        state.clone()
    }
}

/// A bad solution is already `wrong`. To find none proves nothing, as any noise may read so.
fn is_success(result: &Measurement) -> bool {
    result.status.is_answer() && result.status != Status::Unsolvable
}

fn try_easy_puzzle(runner: &mut Runner, kind: PuzzleKind, limits: &Limits) -> BreakerState {
    let puzzle = match kind {
        PuzzleKind::NINE => EASY_PUZZLE.parse().expect("the easy puzzle is valid"),
        _ => samples::with_one_solution(kind),
    };
    let timeout = limits.time_limit().unwrap_or_default().max(EASY_TIMEOUT);
    let result = runner.alone(&puzzle, &limits.clone().timeout(timeout));
    // A row that gave up would claim a time, which a puzzle that was not tried does not have.
    let (status, cause) = match result.status {
        _ if is_success(&result) => return BreakerState::Trusted,
        Status::Wrong | Status::Crashed => (result.status, result.note),
        Status::GaveUp => (Status::Crashed, "it gave no answer in time".into()),
        _ => (Status::Wrong, "it gave no solution".into()),
    };
    BreakerState::GivenUp { status, cause }
}
