//! A stored row, as far as the analysis needs it.

use crate::puzzle::AnyGrid;
use crate::results::{Row, Status, Timing};

#[derive(Clone, Copy)]
pub struct Time {
    pub ns: u64,
    pub timing: Timing,
}

/// What one solver did with one record in one round.
pub struct Observation<'a> {
    pub dataset: &'a str,
    pub solver: &'a str,
    pub line: u64,
    pub round: u32,
    /// A malformed record has none.
    pub puzzle: Option<AnyGrid>,
    pub status: Status,
    pub time: Option<Time>,
    pub guesses: Option<u64>,
    pub solutions: Option<u64>,
    pub solution: &'a str,
    pub note: &'a str,
}

impl<'a> Observation<'a> {
    #[inline]
    pub fn of(row: Row<'a>) -> Self {
        Self {
            dataset: row.dataset,
            solver: row.solver,
            line: row.line,
            round: row.round,
            puzzle: row.puzzle.map(AnyGrid::from),
            status: row.sample.status,
            time: row.sample.time.map(|(ns, timing)| Time { ns, timing }),
            guesses: row.sample.guesses,
            solutions: row.solutions,
            solution: row.solution,
            note: row.note,
        }
    }

    /// The time of a wrong answer or a crash is not a time for the puzzle.
    pub fn time_for_puzzle(&self) -> Option<Time> {
        if self.status.is_fault() {
            None
        } else {
            self.time
        }
    }
}
