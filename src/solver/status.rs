//! The verdict on one record.

use crate::text::grouped;
use std::{fmt, ops};

/// The verdict on one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(
    feature = "cli",
    derive(clap::ValueEnum),
    value(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Status {
    /// Exactly one solution.
    Unique,
    /// More than one solution.
    Multiple,
    /// No solution, though no givens clash.
    Unsolvable,
    /// One solution was found, and no more were asked for.
    Solved,
    /// Givens clash.
    Conflict,
    /// The record could not be read.
    Malformed,
    /// The time or the guesses ran out.
    GaveUp,
    /// A solution or a count is wrong.
    Wrong,
    /// The solver panicked, or its program died.
    Crashed,
}

impl Status {
    pub(crate) const ALL: [Self; 9] = [
        Self::Unique,
        Self::Multiple,
        Self::Unsolvable,
        Self::Solved,
        Self::Conflict,
        Self::Malformed,
        Self::GaveUp,
        Self::Wrong,
        Self::Crashed,
    ];

    /// The word in the `status` column.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Solved => "solved",
            Self::Conflict => "conflict",
            Self::Malformed => "malformed",
            Self::GaveUp => "gave_up",
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|status| status.name() == name)
    }

    /// Its word, with its reason if it has one.
    pub(crate) fn with_note(self, note: &str) -> String {
        match note {
            "" => self.to_string(),
            _ => format!("{self}: {note}"),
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

/// How often each status occurred. Index it by [`Status`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([u64; Status::ALL.len()]);

impl Counts {
    /// The sum over all statuses.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// Those that are `wrong` or `crashed`.
    pub fn faults(&self) -> u64 {
        self[Status::Wrong] + self[Status::Crashed]
    }

    /// The statuses that occurred, with their counts.
    pub fn present(&self) -> impl Iterator<Item = (Status, u64)> + use<> {
        let all = Status::ALL.into_iter().zip(self.0);
        all.filter(|&(_, count)| count > 0)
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
        for (status, count) in other.present() {
            self[status] += count;
        }
    }
}

impl fmt::Display for Counts {
    /// `9,998 unique, 2 multiple`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |(status, count)| format!("{} {status}", grouped(count));
        let parts: Vec<_> = self.present().map(part).collect();
        f.pad(&parts.join(", "))
    }
}
