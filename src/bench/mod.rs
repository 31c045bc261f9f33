//! Times solvers on the same puzzles, and stores a row for each.
//!
//! A [`Benchmark`] says what to do. Preparing it gives a [`Run`], which counts the inputs
//! (`survey`), chooses their records (`passes`, `lot`), times each solver on them (`measure`,
//! `turns`), compares the answers (`judge`), and keeps a [`Summary`].

mod benchmark;
pub(crate) mod conformance;
mod entrants;
pub(crate) mod external;
pub(crate) mod merge;
mod plan;
mod race;
pub mod results;
mod run;
mod summary;

pub use benchmark::Benchmark;
pub use entrants::function::{Attempt, Function};
pub use run::Run;
pub use summary::{Finding, Summary};

pub(crate) use race::pace::Pace;
pub(crate) use summary::InputSummary;
