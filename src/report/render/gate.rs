//! A gate's objections in words, each with its remedy.

use super::table::range;
use crate::report::analysis::{Objection, Reason};
use crate::text::percent;
use std::fmt;

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Reason::Slower { series, share } => {
                write!(f, "{series} is more than {} slower", percent(*share))
            }
            Reason::Missing(series) => write!(
                f,
                "{series} is missing from the new rows; run the same solvers on the same inputs"
            ),
            Reason::NotComparable(series) => write!(
                f,
                "{series} has no timed puzzle in common with what it is measured against"
            ),
            Reason::Excluded(series, reason) => write!(f, "{series} gets no ratio, for {reason}"),
            Reason::GaveUp(series) => write!(
                f,
                "{series} has a ratio that is only a bound, as a solver gave up on some puzzles; \
                 raise --timeout or --max-guesses"
            ),
            Reason::NoInterval(series) => write!(
                f,
                "{series} has too few times to tell a change from noise; use --rounds auto"
            ),
            Reason::TooNoisy { series, interval } => write!(
                f,
                "{series} is too noisy, as its ratio could be {}; use more --rounds or puzzles, \
                 or time both in one run",
                range(interval)
            ),
            Reason::Incomplete { file } => write!(
                f,
                "{file} does not have all the rows of its run; finish it with run --resume"
            ),
            Reason::NothingToCompare => f.write_str("there is no solver but the baseline"),
        }
    }
}
