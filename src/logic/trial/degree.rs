//! The result of measuring a depth or a backdoor.

use std::fmt;

/// A whole number that was found, or the bound that was reached when the time ran out.
///
/// It displays as the number, or as a bound such as `>=3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Degree {
    value: u32,
    is_bound: bool,
}

impl Degree {
    pub(super) fn exactly(value: u32) -> Self {
        let is_bound = false;
        Self { value, is_bound }
    }

    pub(super) fn at_least(value: u32) -> Self {
        let is_bound = true;
        Self { value, is_bound }
    }

    /// The number, unless the time ran out.
    pub fn value(self) -> Option<u32> {
        (!self.is_bound).then_some(self.value)
    }

    /// The least that it can be.
    pub fn lower_bound(self) -> u32 {
        self.value
    }
}

impl fmt::Display for Degree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value() {
            Some(value) => f.pad(&value.to_string()),
            None => f.pad(&format!(">={}", self.value)),
        }
    }
}
