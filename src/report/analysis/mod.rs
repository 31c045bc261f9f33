//! Stored rows to data: figures, paired comparisons, a ranking, and reasons for doubt.
//!
//! `load` gathers the rows into one `series` for each solver and data set. `report` and `diff` draw
//! their findings from those. Nothing here makes a sentence or names a flag: the views do.

mod by_rating;
mod change;
mod comparison;
mod conclusion;
mod dataset;
mod diff;
mod distinct;
mod doubts;
mod equivalents;
mod estimate;
mod exclusion;
mod figures;
mod gate;
mod load;
mod noise;
mod problems;
mod ranking;
mod report;
mod scaling;
mod series;
mod shapes;
mod slowest;
mod wanted;
mod warnings;

pub use by_rating::RatingGroup;
pub use change::{Change, ChangedAnswer, Verdict};
pub use comparison::{Bound, Comparison};
pub use conclusion::{Conclusion, ConclusionKind};
pub use dataset::Dataset;
pub use diff::{Diff, DiffOptions};
pub use figures::{ClueGroup, Figures};
pub use gate::{Gate, GateOutcome, Objection};
pub use problems::{Problem, ProblemKind};
pub use ranking::{Lead, Rank};
pub use report::{Report, ReportOptions};
pub use scaling::{Scaling, Throughput};
pub use slowest::SlowPuzzle;
pub use warnings::{Warning, WarningKind};

pub(super) use conclusion::{Advantage, Finding, Obstacle, Unranked};
pub(super) use distinct::distinct;
pub(super) use doubts::TINY_SAMPLE;
pub(super) use exclusion::Exclusion;
pub(super) use gate::Reason;
pub(super) use load::Source;
pub(super) use problems::Cause;
pub(super) use series::{ALL_SOLUTIONS, SeriesName};
pub(super) use shapes::{BINS_PER_DECADE, Scatter, Shape};
pub(super) use warnings::{
    Doubt, ErraticSeries, Mixture, NoisySeries, OwnLimit, RepeatedPuzzles, SampleSize, SlowStartup,
    TimedSolvers,
};
