//! How far a run is, and how long the rest will take.
//!
//! Written rows say little about that: they come in bursts, a batch solver works far ahead of them,
//! and inputs differ. So each solver's pace on each input is taken from its turns.

use super::rounds;
use crate::progress::Progress;
use crate::system::pauses;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Before this, the start of threads and programs would swamp an estimate.
const SETTLING_TIME: Duration = Duration::from_secs(1);
/// An estimate goes over all inputs, so it is not made anew for each of many small ones.
const ESTIMATE_LIFE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Default)]
struct WorkDone {
    puzzles: f64,
    seconds: f64,
}

impl WorkDone {
    fn add(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.seconds += other.seconds;
    }

    fn seconds_each(self) -> Option<f64> {
        (self.puzzles > 0.0).then(|| self.seconds / self.puzzles)
    }
}

pub struct InputSize {
    /// In one round. Unknown for a pipe.
    pub records: Option<u64>,
    /// By the run that was resumed, in all its rounds.
    pub records_done: u64,
}

struct PaceState {
    /// `None` until the first round has decided it.
    rounds: Option<u32>,
    /// By solver, then by input.
    work: Vec<Vec<WorkDone>>,
    started: Instant,
    estimate: Option<TimeLeft>,
}

struct TimeLeft {
    made: Instant,
    time_left: Option<Duration>,
}

pub struct Pace {
    inputs: Vec<InputSize>,
    /// All inputs together.
    whole: InputSize,
    state: Mutex<PaceState>,
}

impl Pace {
    pub(crate) fn new(inputs: Vec<InputSize>, solvers: usize, rounds: Option<u32>) -> Self {
        let state = PaceState {
            rounds,
            work: vec![vec![WorkDone::default(); inputs.len()]; solvers],
            started: Instant::now(),
            estimate: None,
        };
        let state = Mutex::new(state);
        let whole = InputSize {
            records: inputs.iter().map(|input| input.records).sum(),
            records_done: inputs.iter().map(|input| input.records_done).sum(),
        };
        Self {
            inputs,
            whole,
            state,
        }
    }

    fn state(&self) -> MutexGuard<'_, PaceState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn start(&self) {
        self.state().started = Instant::now();
    }

    pub(crate) fn set_rounds(&self, rounds: u32) {
        self.state().rounds = Some(rounds);
    }

    pub(crate) fn add_turn(&self, solver: usize, input: usize, puzzles: usize, time: Duration) {
        self.state().work[solver][input].add(WorkDone {
            puzzles: puzzles as f64,
            seconds: time.as_secs_f64(),
        });
    }

    pub fn progress(&self, done: u64) -> Progress {
        Progress {
            time_left: self.time_left(),
            ..Progress::new(done, self.records())
        }
    }

    /// The records to measure from the start, in the rounds that are known so far.
    fn records(&self) -> Option<u64> {
        let rounds = self.state().rounds.unwrap_or(1);
        let all = self.whole.records?.saturating_mul(rounds.into());
        Some(all - self.whole.records_done)
    }

    /// `None` until every solver has finished a turn.
    fn time_left(&self) -> Option<Duration> {
        let mut state = self.state();
        if let Some(estimate) = &state.estimate
            && estimate.made.elapsed() < ESTIMATE_LIFE
        {
            return estimate.time_left;
        }
        let elapsed = pauses::running_time(state.started);
        if elapsed < SETTLING_TIME {
            return None;
        }
        let time_left = self.time_left_after(&state, elapsed);
        let made = Instant::now();
        state.estimate = Some(TimeLeft { made, time_left });
        time_left
    }

    fn time_left_after(&self, state: &PaceState, elapsed: Duration) -> Option<Duration> {
        let mut round_seconds = 0.0;
        let mut done_seconds = 0.0;
        let mut busy_seconds = 0.0;
        for by_input in &state.work {
            let mut all = WorkDone::default();
            by_input.iter().for_each(|work| all.add(*work));
            busy_seconds += all.seconds;
            for (input, work) in self.inputs.iter().zip(by_input) {
                // An input that is not yet reached is taken to be like the others.
                let each = work.seconds_each().or(all.seconds_each())?;
                round_seconds += each * input.records? as f64;
                done_seconds += each * input.records_done as f64 + work.seconds;
            }
        }
        // This takes in the number of threads, and all the work around the solvers.
        let wall = |seconds: f64| {
            let seconds = seconds.max(0.0) * elapsed.as_secs_f64() / busy_seconds;
            Duration::try_from_secs_f64(seconds).ok()
        };
        let rounds = match state.rounds {
            Some(rounds) => rounds,
            None => rounds::automatic(wall(round_seconds)?),
        };
        wall(round_seconds * f64::from(rounds) - done_seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_left(pace: &Pace, elapsed: u64) -> Option<u64> {
        let left = pace.time_left_after(&pace.state(), Duration::from_secs(elapsed));
        left.map(|left| left.as_secs_f64().round() as u64)
    }

    #[test]
    fn a_batch_solver_that_works_ahead_does_not_spoil_the_estimate() {
        let size = InputSize {
            records: Some(2000),
            records_done: 0,
        };
        let pace = Pace::new(vec![size], 2, Some(1));
        pace.add_turn(0, 0, 2000, Duration::from_secs(19));
        assert_eq!(seconds_left(&pace, 19), None);
        pace.add_turn(1, 0, 10, Duration::from_secs(1));
        // One thread: 1,990 more puzzles at 0.1 s. Two threads have done the same in half the time.
        assert_eq!(seconds_left(&pace, 20), Some(199));
        assert_eq!(seconds_left(&pace, 10), Some(100));
    }

    #[test]
    fn each_input_has_its_own_pace_and_rounds_to_come_count() {
        let size = |records_done| InputSize {
            records: Some(100),
            records_done,
        };
        let pace = Pace::new(vec![size(50), size(0)], 1, None);
        pace.add_turn(0, 0, 50, Duration::from_millis(500));
        pace.add_turn(0, 1, 10, Duration::from_millis(500));
        // A round takes 1 s and 5 s, so there will be five, of which 1.5 s are done.
        assert_eq!(seconds_left(&pace, 2), Some(57));
        pace.set_rounds(5);
        assert_eq!(pace.records(), Some(950));
    }
}
