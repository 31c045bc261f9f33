//! What one solver did with one record.

use super::Status;
use crate::puzzle::AnyGrid;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// About the most puzzles that one process of a filter is given.
pub const FILTER_BATCH: usize = 65_536;

/// About how long a solver runs before the next one does. Times from one turn share their noise.
pub const TURN: Duration = Duration::from_millis(1);

/// The note of an answer that has no time.
pub const TOO_SHORT: &str = "too short to measure beside the program's start-up";

/// How a time was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Timing {
    /// By our clock, around this puzzle only.
    Alone,
    /// This puzzle's part of a batch's time, by work done.
    Shared,
    /// By an outside program's own clock.
    Reported,
}

impl Timing {
    /// The word in the `timing` column.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Alone => "alone",
            Self::Shared => "shared",
            Self::Reported => "reported",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let all = [Self::Alone, Self::Shared, Self::Reported];
        all.into_iter().find(|timing| timing.name() == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    pub ns: u64,
    pub timing: Timing,
}

impl Time {
    pub fn new(ns: u64, timing: Timing) -> Self {
        Self { ns, timing }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub solutions: u64,
    /// The search stopped early, so there may be more.
    pub capped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measurement {
    pub status: Status,
    pub count: Option<Count>,
    pub guesses: Option<u64>,
    pub time: Option<Time>,
    /// As the solver gave it, so it is no solution if the status is `wrong`.
    pub solution: Option<AnyGrid>,
    pub note: String,
}

impl Measurement {
    /// A record for which no solver gave an answer.
    pub fn unanswered(status: Status, note: String) -> Self {
        // Clashing givens need no solver to show that nothing solves them.
        let count = (status == Status::Conflict).then_some(Count {
            solutions: 0,
            capped: false,
        });
        Self {
            status,
            count,
            guesses: None,
            time: None,
            solution: None,
            note,
        }
    }

    pub fn condemn(&mut self, note: String) {
        self.status = Status::Wrong;
        self.note = note;
    }

    /// The solution, if the solver finished and nothing speaks against its answer.
    pub fn trusted_solution(&self) -> Option<&AnyGrid> {
        if !self.status.is_answer() {
            return None;
        }
        self.solution.as_ref()
    }

    pub fn sample(&self) -> Sample {
        Sample {
            status: self.status,
            guesses: self.guesses,
            time: self.time,
        }
    }
}

/// The part of a measurement that figures are made from.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub status: Status,
    pub guesses: Option<u64>,
    pub time: Option<Time>,
}

impl Sample {
    /// The time of a wrong answer or a crash is not a time for the puzzle.
    #[inline]
    pub fn time_for_puzzle(&self) -> Option<Time> {
        if self.status.is_fault() {
            None
        } else {
            self.time
        }
    }
}
