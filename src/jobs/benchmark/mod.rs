//! Times solvers on the same puzzles, and stores a row for each.
//!
//! A [`Benchmark`] says what to do. Preparing it gives a [`Run`], which counts the inputs
//! (`survey`), chooses their records (`passes`, `lot`), times each solver on them (`measure`,
//! `turns`), compares the answers (`judge`), and keeps a [`Summary`].

mod entrant;
mod function;
mod in_process;
mod judge;
mod lot;
mod measure;
mod pace;
mod passes;
mod plan;
mod probation;
mod rounds;
mod run;
mod runner;
mod settings;
mod summary;
mod survey;
mod turns;

pub use function::{Attempt, Function};
pub use run::Run;
pub use settings::Benchmark;
pub use summary::{Finding, Summary};

pub(crate) use entrant::Entrant;
pub(crate) use pace::Pace;
pub(crate) use runner::Runner;
pub(crate) use summary::InputSummary;
