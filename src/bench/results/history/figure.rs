//! A figure of a history, and whether it is exact.

/// A number that is exact, or only a bound because a solver gave up.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Figure {
    pub(crate) value: f64,
    pub(crate) bound: bool,
}

impl Figure {
    /// The number.
    pub fn value(self) -> f64 {
        self.value
    }

    /// Whether the solver gave up on some puzzles, so that the truth is worse than this.
    pub fn is_bound(self) -> bool {
        self.bound
    }
}
