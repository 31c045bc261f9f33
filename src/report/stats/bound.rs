//! Whether a ratio is exact, or a bound because a solver gave up.

use serde::Serialize;

/// Whether a ratio is exact or a bound.
///
/// A solver that gave up would have needed longer than its row says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Bound {
    /// Neither solver gave up.
    Exact,
    /// The first solver gave up, so the true ratio is at least this.
    AtLeast,
    /// The second solver gave up, so the true ratio is at most this.
    AtMost,
    /// Both gave up, so the ratio says nothing.
    Unknown,
}

impl Bound {
    /// The bound of a whole, from those of its two parts.
    pub fn and(self, other: Self) -> Self {
        if self == Self::Exact {
            other
        } else if other == Self::Exact || other == self {
            self
        } else {
            Self::Unknown
        }
    }
}
