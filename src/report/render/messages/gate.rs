//! A gate's objections in words, each with its remedy.

use crate::report::gate::{Gate, GateOutcome, Objection};
use crate::report::render::cells::range;
use crate::text::percent;
use std::fmt;

impl Gate {
    /// Why the gate does not pass: for each reason, the outcome that it forces and a sentence.
    pub fn objections(&self) -> impl Iterator<Item = (GateOutcome, String)> {
        let objections = self.objections.iter();
        objections.map(|objection| (objection.outcome(), objection.to_string()))
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slower { series, share } => {
                write!(f, "{series} is more than {} slower", percent(*share))
            }
            Self::Missing(series) => write!(
                f,
                "{series} is missing from the new rows; run the same solvers on the same inputs"
            ),
            Self::NotComparable(series) => write!(
                f,
                "{series} has no timed puzzle in common with what it is measured against"
            ),
            Self::Excluded(series, reason) => write!(f, "{series} gets no ratio, for {reason}"),
            Self::GaveUp(series) => write!(
                f,
                "{series} has a ratio that is only a bound, as a solver gave up on some puzzles; \
                 raise --timeout or --max-guesses"
            ),
            Self::NoInterval(series) => write!(
                f,
                "{series} has too few times to tell a change from noise; use --rounds auto"
            ),
            Self::TooNoisy { series, interval } => write!(
                f,
                "{series} is too noisy, as its ratio could be {}; use more --rounds or puzzles, \
                 or time both in one run",
                range(interval)
            ),
            Self::Incomplete { file } => write!(
                f,
                "{file} does not have all the rows of its run; finish it with run --resume"
            ),
            Self::NothingToCompare => f.write_str("there is no solver but the baseline"),
        }
    }
}
