//! Fast Sudoku solvers, and a fair benchmark for them and for yours.
//!
//! Parse a [`Puzzle`], make a [`Solver`] from a [`Strategy`], and solve within [`Limits`]. For more:
//!
//! | to | start with |
//! |---|---|
//! | read puzzle files | [`input::open`] |
//! | solve many puzzles on all cores | [`solve_all()`] |
//! | solve, check or rate inputs of any size | [`Collection`] |
//! | convert, dedupe, split or score them | [`Collection`], with a [`Target`] |
//! | count or estimate one puzzle's solutions | [`Counter`] |
//! | make puzzles | [`Generator`] |
//! | rate a puzzle | [`rate()`] |
//! | find the next step | [`hint()`] |
//! | race solvers | [`Benchmark`] |
//! | read its rows, and their figures | [`results::Rows`] and [`report::Report`] |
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
#![warn(missing_docs)]

mod bench;
mod cancel;
#[cfg(feature = "cli")]
pub mod cli;
mod dataset;
mod error;
mod first_few;
mod generate;
mod grid;
pub mod input;
mod logic;
mod output;
mod parallel;
mod progress;
pub mod report;
mod rng;
mod solver;
mod stats;
mod system;
mod table;
mod text;

pub use bench::external::Program;
pub use bench::merge::{Merge, Merged};
pub use bench::results;
pub use bench::{Attempt, Benchmark, Function, Profile, ProfileRow, Run, Summary};
pub use dataset::{
    Accuracy, AddedColumn, Answers, CheckOptions, Collection, ConvertOptions, DedupeOptions,
    Dropped, Evidence, InMemory, Mark, Sameness, SplitOptions, Totals, Verdict, VerdictRef, score,
    score_grid, solve_all, solve_all_any,
};
pub use error::{Error, Mismatch, Result, Setting};
pub use generate::{
    AnyGenerated, Difficulty, Find, Generated, Generator, Goal, Kind, Method, PuzzleSearch,
    Symmetry,
};
pub use grid::{
    AnyGrid, AnyPuzzle, Canonical, Conflict, Grid, Pencilmarks, Puzzle, PuzzleKind, Shape,
    SizedGrid, UnitKind,
};
pub use logic::rate::{RateOptions, rate};
pub use logic::{Candidate, Degree, Grade, Hint, HintOptions, Link, Rating, Step, hint};
pub use output::{OutputFormat, Target};
pub use progress::Progress;
pub use solver::count::{Counted, Counter, Estimate};
pub use solver::{AnySolver, End, Limits, Outcome, Search, Solver, Stop, Strategy};
pub use system::cpu::SimdLevel;
pub use text::printable;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
