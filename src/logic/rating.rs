//! The scale of difficulty.

use std::fmt;

/// In tenths of a point on the Sudoku Explainer scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub u8);

impl Rating {
    /// Harder than every technique here.
    pub const BEYOND: Self = Self(u8::MAX);
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BEYOND => f.pad(">4.4"),
            Self(tenths) => f.pad(&format!("{}.{}", tenths / 10, tenths % 10)),
        }
    }
}
