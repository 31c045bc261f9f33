//! The scale of difficulty.

use std::fmt;

/// A difficulty on the scale of Sudoku Explainer. A harder one is greater.
///
/// It displays as `2.6`, or as `>4.4` if it is beyond the techniques that this release knows.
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
pub struct Rating(pub(crate) u8);

impl Rating {
    /// Harder than every technique here.
    pub(crate) const BEYOND: Self = Self(u8::MAX);

    /// The rating in tenths of a point, or `None` if it is beyond the known techniques.
    pub fn tenths(self) -> Option<u8> {
        match self {
            Self::BEYOND => None,
            Self(tenths) => Some(tenths),
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tenths() {
            Some(tenths) => f.pad(&format!("{}.{}", tenths / 10, tenths % 10)),
            None => f.pad(">4.4"),
        }
    }
}
