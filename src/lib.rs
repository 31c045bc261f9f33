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
// Some internals serve only the command line. The build that has it finds what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
pub mod cli;
mod engine;
pub mod input;
mod jobs;
mod logic;
mod output;
mod puzzle;
pub mod report;
pub mod results;
mod solver;
mod support;

pub use engine::collection::{Collection, Totals};
pub use engine::processed::Processed;
pub use engine::verdict::Verdict;
pub use jobs::benchmark::{Attempt, Benchmark, Finding, Function, Run, Summary};
pub use jobs::check::{CheckOptions, Evidence};
pub use jobs::class::Sameness;
pub use jobs::convert::{AddedColumn, ConvertOptions};
pub use jobs::count::{Counted, Counter, Estimate, Magnitude};
pub use jobs::dedupe::{DedupeOptions, Dropped};
pub use jobs::generate::{AnyGenerated, Difficulty, Generated, Generator, Kind, Method, Symmetry};
pub use jobs::hint::{
    Hint, HintNote, HintOptions, HintWarning, hint, hint_from_pencilmarks, hint_with,
};
pub use jobs::in_memory::{InMemory, VerdictRef};
pub use jobs::merge::{Merge, Merged};
pub use jobs::rate::{Measures, RateOptions, rate, rate_with};
pub use jobs::rewrite::Written;
pub use jobs::score::{Accuracy, Answers, Mark, Marked, Score, score, score_grid};
pub use jobs::solve_all::{solve_all, solve_all_any, solve_all_with};
pub use jobs::split::SplitOptions;
pub use logic::{Candidate, Chain, Degree, FullGrade, Grade, Link, Rating, Step};
pub use output::{OutputFormat, Target};
pub use puzzle::{
    AnyGrid, AnyPuzzle, Canonical, Conflict, Grid, Pencilmarks, Puzzle, PuzzleKind, Shape,
    SizedGrid, UnitKind,
};
pub use solver::{
    AnySolver, Blank, End, Layout, Limits, Mode, Outcome, Program, Search, Solver, Stop, Strategy,
};
pub use support::error::{Error, Mismatch};
pub use support::machine::SimdLevel;
pub use support::setting::Setting;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
