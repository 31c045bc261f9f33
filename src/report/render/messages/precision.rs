//! How narrow a run's intervals have become, in words.

use crate::report::compare::precision::{Obstacle, Precision};
use crate::report::stats::estimate::MARGIN_WITHIN_A_RUN;
use crate::text::percent;
use std::fmt;

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wanted = percent(self.wanted);
        let Some(widest) = &self.widest else {
            return write!(
                f,
                "There is no exact ratio whose interval could be narrowed to {wanted}."
            );
        };
        let margin = percent(MARGIN_WITHIN_A_RUN);
        let why = match widest.obstacle {
            None => return write!(f, "Each interval is within {wanted} of its ratio."),
            Some(Obstacle::Time) => {
                "The time for further rounds is over; a smaller --sample makes them shorter".into()
            }
            Some(Obstacle::FewPuzzles) => {
                "There are too few puzzles, which no round makes up for".into()
            }
            Some(Obstacle::Margin) => format!(
                "Every interval has a fixed margin of {margin}, by which two copies of one program differ; `profile` sees smaller steps"
            ),
        };
        let width = match widest.share.is_finite() {
            true => format!("is within {}, not {wanted}", percent(widest.share)),
            false => "is unknown".into(),
        };
        write!(
            f,
            "The interval of {} on {} {width}. {why}.",
            widest.solver, widest.dataset
        )
    }
}
