//! The kinds of chain, and what each is worth on the scale.

use crate::logic::rating::Rating;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChainKind {
    /// One line of links, or a cycle.
    Simple,
    /// An assumption about one digit, whose consequences add up to a contradiction.
    Nishio,
    /// A line of links from each candidate of a constraint, all to the same end.
    Multiple,
    /// Assumptions whose consequences add up.
    Dynamic,
    /// The same, helped by locked candidates, pairs and X-wings.
    DynamicPlus,
    // These also use other chains within an assumption.
    NestedSimple,
    NestedMultiple,
    NestedDynamic,
    NestedTwice,
}

impl ChainKind {
    /// The rating of its shortest chains.
    pub fn least_rating(self) -> Rating {
        Rating(match self {
            Self::Simple => 65,
            Self::Nishio => 75,
            Self::Multiple => 80,
            Self::Dynamic => 85,
            Self::DynamicPlus => 90,
            Self::NestedSimple => 95,
            Self::NestedMultiple => 100,
            Self::NestedDynamic => 105,
            Self::NestedTwice => 110,
        })
    }

    /// Simple chains have closer names of their own.
    pub fn name(self) -> &'static str {
        match self {
            Self::Simple => "forcing chain",
            Self::Nishio => "Nishio",
            Self::Multiple => "multiple chains",
            Self::Dynamic => "dynamic chain",
            Self::DynamicPlus => "dynamic chain plus",
            Self::NestedSimple => "nested chain",
            Self::NestedMultiple => "nested multiple chains",
            Self::NestedDynamic => "nested dynamic chain",
            Self::NestedTwice => "twice nested chain",
        }
    }

    pub fn uses_patterns(self) -> bool {
        self == Self::DynamicPlus || self.is_nested()
    }

    pub fn is_nested(self) -> bool {
        !self.inner().is_empty()
    }

    /// The chains that are tried within an assumption, in order, when nothing else follows.
    pub fn inner(self) -> &'static [Self] {
        match self {
            Self::NestedSimple => &[Self::Simple],
            Self::NestedMultiple => &[Self::Simple, Self::Multiple],
            Self::NestedDynamic => &[Self::Dynamic],
            Self::NestedTwice => &[Self::Dynamic, Self::NestedSimple],
            _ => &[],
        }
    }
}

/// The rating of a chain with so many claims. It gains a tenth each time that the claims beyond the
/// first two pass 4, 6, 8, 12, 16, 24 and so on.
#[inline]
pub fn rating_by_length(least: Rating, length: u32) -> Rating {
    let passed = length.saturating_sub(3);
    if passed < 4 {
        return least;
    }
    let doublings = passed.ilog2() - 2;
    let is_past_half = passed >= 6 << doublings;
    Rating(least.0 + 1 + 2 * doublings as u16 + u16::from(is_past_half))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_grows_just_past_each_step() {
        let steps = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512];
        for length in 2..700 {
            let passed = steps.iter().filter(|&&step| length - 2 > step).count();
            let rating = rating_by_length(Rating(70), length);
            assert_eq!(rating, Rating(70 + passed as u16), "{length}");
        }
    }
}
