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

mod admit;
mod analysis;
#[warn(missing_docs)]
mod benchmark;
mod check;
mod clock;
mod collection;
mod conformance;
#[warn(missing_docs)]
mod error;
mod generate;
#[warn(missing_docs)]
mod grid;
mod hint;
mod input;
mod logic;
mod machine;
mod merge;
mod output;
mod pipeline;
mod rate;
mod report;
mod results;
mod rng;
mod run;
mod solve;
#[warn(missing_docs)]
mod solver;
mod stats;
mod text;
mod transform;
mod verdict;

pub use benchmark::{Benchmark, Summary};
pub use error::Error;
pub use grid::{Conflict, Grid, Puzzle};
pub use machine::SimdLevel;
pub use solver::{End, Limits, Outcome, Search, Solver, Stop, Strategy};

/// What this package's own binary, benches and tests need. It is not public API, and changes at any time.
#[doc(hidden)]
pub mod __private {
    macro_rules! share {
        ($($module:ident)*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    pub use crate::grid::units::Unit;
    pub use crate::solver::external::Program;
    share!(analysis check clock conformance collection generate hint input logic merge rate machine output report results rng run solve text transform);
}
