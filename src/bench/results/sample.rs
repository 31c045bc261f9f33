//! The part of a row that figures are made from.

use crate::solver::{Measurement, Status, Time};
use std::time::Duration;

/// About the most puzzles that one process of a filter is given.
pub const FILTER_BATCH: usize = 65_536;

/// About how long a solver runs before the next one does. Times from one turn share their noise.
pub const TURN: Duration = Duration::from_millis(1);

/// The note of an answer that has no time.
pub const TOO_SHORT: &str = "too short to measure beside the program's start-up";

/// The part of a measurement that figures are made from.
#[derive(Clone, Copy, Debug)]
pub struct RowSample {
    pub status: Status,
    pub guesses: Option<u64>,
    pub time: Option<Time>,
}

impl RowSample {
    #[inline]
    pub fn of(result: &Measurement) -> Self {
        Self {
            status: result.status,
            guesses: result.guesses,
            time: result.time,
        }
    }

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
