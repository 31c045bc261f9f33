//! The scale of difficulty.

use std::fmt;

/// A difficulty on the scale of Sudoku Explainer. A harder one is greater.
///
/// It displays as `2.6`; as `>4.4` if it is beyond the techniques of a quick rating; or as `>=9.5`
/// if a full rating was cut short. Those two are greater than every exact rating.
///
/// ```
/// let puzzle: sudoku_bench::Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let rating = sudoku_bench::hint(&puzzle).steps()[0].rating().unwrap();
/// assert_eq!(rating.tenths(), Some(12));
/// assert_eq!(rating.to_string(), "1.2");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u16);

impl Rating {
    /// Harder than every technique of a quick rating.
    pub(crate) const BEYOND: Self = Self(u16::MAX);
    /// The bit that makes a lower bound of the tenths below it.
    const OR_MORE: u16 = 0x100;

    /// The rating in tenths of a point, or `None` if it is not [exact](Self::is_exact).
    pub fn tenths(self) -> Option<u8> {
        u8::try_from(self.0).ok()
    }

    /// False for `>4.4`, and for the bound that a full rating reached before it was cut short.
    pub fn is_exact(self) -> bool {
        self.tenths().is_some()
    }

    /// The least that the rating can be, in tenths of a point.
    pub fn least_tenths(self) -> u8 {
        match self {
            Self::BEYOND => 45,
            Self(bits) => (bits & !Self::OR_MORE) as u8,
        }
    }

    pub(super) fn or_more(self) -> Self {
        Self(self.0 | Self::OR_MORE)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::BEYOND {
            return f.pad(">4.4");
        }
        let sign = if self.is_exact() { "" } else { ">=" };
        let tenths = self.least_tenths();
        f.pad(&format!("{sign}{}.{}", tenths / 10, tenths % 10))
    }
}
