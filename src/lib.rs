//! Fast Sudoku solvers, and a fair benchmark for them and for yours.
//!
//! Parse a [`Puzzle`], make a [`Solver`] from a [`Strategy`], and solve within [`Limits`]. To compare
//! strategies on whole files, use [`Benchmark`].
//!
//! ```
//! use sudoku_bench::{Limits, Puzzle, Strategy};
//!
//! let puzzle: Puzzle =
//!     "349618572782359...651742389273895...195476238864231957527164893918523764436987125".parse()?;
//! let mut solutions = Vec::new();
//! let mut solver = Strategy::named("simd")?.solver();
//! solver.enumerate(&puzzle, &Limits::default().solutions(100), &mut |grid| solutions.push(*grid));
//! assert_eq!(solutions.len(), 2);
//! # Ok::<(), sudoku_bench::Error>(())
//! ```
#![forbid(unsafe_code)]

#[cfg(feature = "cli")]
pub mod cli;
mod engine;
pub mod input;
mod jobs;
mod logic;
mod puzzle;
pub mod report;
pub mod results;
mod solver;
mod support;

pub use jobs::benchmark::{Benchmark, Summary};
pub use jobs::hint::{Hint, HintNote, HintOptions, HintWarning, hint, hint_with};

pub use logic::{Candidate, Grade, Rating, Step};

pub use puzzle::{AnyGrid, Conflict, Grid, Puzzle, UnitKind};

pub use solver::{End, Limits, Mode, Outcome, Program, Search, Solver, Stop, Strategy};

pub use support::error::{Error, Mismatch};
pub use support::machine::SimdLevel;
pub use support::setting::Setting;
