//! Reports on stored results: statistics, comparisons, warnings and charts.
//!
//! A [`Report`] compares the solvers of some results files, and a [`Diff`] compares two runs of the
//! same solvers. Both can be rendered in any [`View`], and tested by a [`Gate`]. Their methods give
//! the main figures. All the rest is data for [`serde::Serialize`], with the keys of
//! [`View::Json`].
//!
//! ```
//! use sudoku_bench::report::{Report, View};
//!
//! # let rows = "tests/fixtures/format-1.csv";
//! let report = Report::load([rows])?;
//! let dlx = report.ratio("dlx", "simd").expect("both ran the same puzzles");
//! assert!(dlx.ratio() > 1.0, "dlx takes longer");
//! assert!(report.render(View::Markdown).starts_with("# Sudoku solver comparison"));
//!
//! let data = serde_json::to_value(&report)?;
//! assert_eq!(data["baseline"], report.baseline());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Imports go one way: `load`, `stats`, `warnings` and `gate`, `compare`, `render`.
mod compare;
mod distinct;
mod gate;
mod load;
mod render;
mod stats;
mod warnings;

pub use compare::diff::{Diff, DiffOptions};
pub use compare::history::RunHistory;
pub use compare::precision::Precision;
pub use compare::report::{Report, ReportOptions};
pub use gate::{Gate, GateOutcome};
pub use render::{ChartFile, View};
pub use stats::bound::Bound;
pub use stats::comparison::Comparison;
pub use stats::figures::Figures;
pub use warnings::warning::Warning;
