//! The verdict on one record.

use crate::solver::{End, Outcome};
use crate::support::text::grouped;
use std::{fmt, ops};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Unique,
    Multiple,
    Unsolvable,
    /// One solution was found, and no more were asked for.
    Solved,
    Conflict,
    Malformed,
    GaveUp,
    Wrong,
    Crashed,
}

impl Status {
    pub const ALL: [Self; 9] = {
        use Status::*;
        [
            Unique, Multiple, Unsolvable, Solved, Conflict, Malformed, GaveUp, Wrong, Crashed,
        ]
    };

    pub const fn name(self) -> &'static str {
        [
            "unique",
            "multiple",
            "unsolvable",
            "solved",
            "conflict",
            "malformed",
            "gave_up",
            "wrong",
            "crashed",
        ][self as usize]
    }

    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|status| status.name().as_bytes() == name)
    }

    pub fn of(outcome: &Outcome) -> Self {
        match (outcome.end, outcome.solutions) {
            (End::GaveUp, _) => Self::GaveUp,
            (_, 0) => Self::Unsolvable,
            (End::Exhausted, 1) => Self::Unique,
            (End::Limit, 1) => Self::Solved,
            _ => Self::Multiple,
        }
    }

    /// Whether a solver finished, and nothing speaks against its answer.
    pub fn is_answer(self) -> bool {
        matches!(
            self,
            Self::Unique | Self::Multiple | Self::Unsolvable | Self::Solved
        )
    }

    /// Whether the solver is to blame.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Wrong | Self::Crashed)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How often each status occurred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([u64; Status::ALL.len()]);

impl Counts {
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn faults(&self) -> u64 {
        self[Status::Wrong] + self[Status::Crashed]
    }

    /// The statuses that occurred, with their counts.
    pub fn present(&self) -> impl Iterator<Item = (Status, u64)> {
        Status::ALL
            .into_iter()
            .zip(self.0)
            .filter(|&(_, count)| count > 0)
    }
}

impl ops::Index<Status> for Counts {
    type Output = u64;

    fn index(&self, status: Status) -> &u64 {
        &self.0[status as usize]
    }
}

impl ops::IndexMut<Status> for Counts {
    fn index_mut(&mut self, status: Status) -> &mut u64 {
        &mut self.0[status as usize]
    }
}

impl ops::AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        other
            .present()
            .for_each(|(status, count)| self[status] += count);
    }
}

impl fmt::Display for Counts {
    /// `9,998 unique, 2 multiple`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self
            .present()
            .map(|(status, count)| format!("{} {status}", grouped(count)))
            .collect();
        f.pad(&parts.join(", "))
    }
}
