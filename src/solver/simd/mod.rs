//! The SIMD strategies: one set of rules in two layouts. `docs/simd.md` draws them.
//!
//! Helpers here are `#[inline(always)]` and loop over arrays by index. A function or closure that
//! is not inlined into a `#[simd]` function is compiled for the oldest CPU, and is many times
//! slower.
#![allow(clippy::needless_range_loop)]

mod any;
mod batch;
mod boxes;
mod branch;
mod lanes;
mod rescue;
mod rules;
mod settle;
mod single;
mod transpose;

pub use any::AnyKind;
pub use batch::Batch;
pub use single::Single;
