//! The result of a count.

use crate::error::Result;
use crate::solver::measurement::Measurement;
use crate::solver::outcome::{End, Outcome};

/// The solutions of a puzzle, as far as they were counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted {
    pub(super) solutions: u64,
    pub(super) end: End,
}

impl Counted {
    /// The number found. There may be more unless the [`end`](Self::end) is [`End::Exhausted`].
    /// A count that does not fit is `u64::MAX`, and ends as [`End::Limit`].
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Why the count ended.
    pub fn end(&self) -> End {
        self.end
    }

    /// Fails if the solver did.
    pub(super) fn of(result: Measurement) -> Result<Self> {
        let Outcome { solutions, end, .. } = result.into_outcome()?;
        Ok(Self { solutions, end })
    }
}
