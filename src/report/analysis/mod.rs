//! Stored rows to data: figures, paired comparisons, a ranking, and reasons for doubt.
//!
//! `load` gathers the rows into one `series` for each solver and data set. `report` and `diff` draw
//! their findings from those. Nothing here makes a sentence or names a flag: the views do.

mod change;
mod conclusion;
mod dataset;
mod diff;
mod distinct;
mod doubts;
mod entry;
mod figures;
mod load;
mod pairing;
mod problems;
mod ranking;
mod report;
mod series;
mod shapes;
mod slowest;
mod warnings;

pub use change::{Change, ChangedAnswer, Verdict};
pub use conclusion::{Conclusion, ConclusionKind};
pub use dataset::Dataset;
pub use diff::{Diff, DiffOptions};
pub use figures::{ClueGroup, Figures};
pub use pairing::{Bound, Comparison};
pub use problems::{Problem, ProblemKind};
pub use ranking::{Lead, Rank};
pub use report::{Report, ReportOptions};
pub use slowest::SlowPuzzle;
pub use warnings::{Warning, WarningKind};

pub(crate) use doubts::caveats;

pub(super) use change::LEAST_CHANGE;
pub(super) use conclusion::{Advantage, Finding};
pub(super) use distinct::distinct;
pub(super) use doubts::TINY_SAMPLE;
pub(super) use entry::Answer;
pub(super) use load::Source;
pub(super) use problems::Cause;
pub(super) use series::{ALL_SOLUTIONS, SeriesName};
pub(super) use shapes::{BINS_PER_DECADE, Scatter, Shape};
pub(super) use warnings::{Doubt, Mixture, NoisySeries, SampleSize, TimedSolvers};
