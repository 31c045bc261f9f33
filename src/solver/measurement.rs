//! What one solver did with one record.

use super::outcome::{End, Outcome};
use super::status::Status;
use crate::error::{Error, Result};
use crate::grid::AnyGrid;
use serde::{Deserialize, Serialize};

/// The note on clashing givens names this many pairs.
const CLASHES_NAMED: usize = 3;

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

    /// The result for a grid whose givens clash.
    #[cold]
    pub fn conflict(grid: &AnyGrid) -> Self {
        let mut clashes: Vec<_> = grid.conflicts().map(|clash| clash.to_string()).collect();
        if clashes.len() > CLASHES_NAMED {
            let more = clashes.split_off(CLASHES_NAMED).len();
            clashes.push(format!("and {more} more"));
        }
        Self::unanswered(Status::Conflict, clashes.join("; "))
    }

    /// Its status, with its reason if it has one.
    pub fn explained(&self) -> String {
        self.status.with_note(&self.note)
    }

    /// What the search found. It fails if the solver did.
    pub fn into_outcome(self) -> Result<Outcome<AnyGrid>> {
        let Some(count) = self.count.filter(|_| !self.status.is_fault()) else {
            return Err(Error::invalid(format!("the solver failed: {}", self.note)));
        };
        let end = match self.status {
            Status::GaveUp => End::GaveUp,
            _ if count.capped => End::Limit,
            _ => End::Exhausted,
        };
        let guesses = self.guesses.unwrap_or(0);
        Ok(Outcome::of_any(
            count.solutions,
            self.solution,
            guesses,
            end,
        ))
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
}
