//! Times solvers on the same puzzles, and stores a row for each.
//!
//! A [`Benchmark`] says what to do. Preparing it gives a `plan` and a [`Run`], whose `race` gives the
//! `entrants` their turns and judges their answers. The rows go to [`results`], and outside programs
//! are in `external`. A `profile` counts instructions instead.

mod benchmark;
pub(crate) mod conformance;
mod entrants;
pub(crate) mod external;
pub(crate) mod merge;
mod plan;
mod profile;
mod race;
pub mod results;
mod run;
mod summary;

pub use benchmark::Benchmark;
pub use entrants::function::{Attempt, Function};
pub use profile::{Profile, ProfileRow};
pub use run::Run;
pub use summary::Summary;

pub(crate) use summary::InputSummary;
