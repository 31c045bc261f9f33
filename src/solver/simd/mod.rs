//! The SIMD strategies: one set of rules in two layouts. `docs/simd.md` draws them.
//!
//! | part | files |
//! |---|---|
//! | deductions, and the choice of a guess | `rules`, `scoring`, `effort` |
//! | a search state in memory | `boxes`, `packed`, `neighbours` |
//! | `simd`: one puzzle, a box in each lane | `single/` |
//! | `simd-batch`: many searches, a node in each lane | `batch/` |
//! | both, for pencilmarks and other sizes | `any` |
//!
//! Helpers here are `#[inline(always)]` and loop over arrays by index. A function or closure that
//! is not inlined into a `#[simd]` function is compiled for the oldest CPU, and is many times
//! slower.
#![allow(clippy::needless_range_loop)]

mod any;
mod batch;
mod boxes;
mod effort;
mod neighbours;
mod packed;
mod rules;
mod scoring;
mod single;

pub use any::{AnyBatchSolver, AnySingleSolver};
pub use batch::BatchSolver;
pub use single::SingleSolver;
