//! What stored rows say.
//!
//! A [`Report`] compares the solvers of some results files, and a [`Diff`] compares two runs of the
//! same solvers. Both give their findings as data, and as text in any [`View`].
//!
//! ```
//! use sudoku_bench::report::{Report, View};
//!
//! # let rows = "tests/fixtures/format-1.csv";
//! let report = Report::load([rows])?;
//! let dlx = report.ratio("dlx", "simd").expect("both ran the same puzzles");
//! assert!(dlx.ratio() > 1.0, "dlx takes longer");
//! assert!(report.render(View::Markdown).starts_with("# Sudoku solver comparison"));
//! # Ok::<(), sudoku_bench::Error>(())
//! ```

pub(crate) mod analysis;
pub(crate) mod render;

pub use analysis::{
    Bound, Change, ChangedAnswer, ClueGroup, Comparison, Conclusion, ConclusionKind, Dataset, Diff,
    DiffOptions, Figures, Gate, GateOutcome, Lead, Objection, Problem, ProblemKind, Rank,
    RatingGroup, Report, ReportOptions, Scaling, SlowPuzzle, Throughput, Verdict, Warning,
    WarningKind,
};
pub use render::{ChartFile, View};
