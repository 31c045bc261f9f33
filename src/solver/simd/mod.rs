//! The SIMD strategies: one set of rules in two layouts. `docs/simd.md` draws them.
//!
//! | part | files |
//! |---|---|
//! | for both layouts | `rules`, `choice`, `care` |
//! | one puzzle, a box in each lane | `boxes`, `settle`, `branch`, `rescue`, `pinned`, and their search in `single` |
//! | a node in each lane | `packed`, `transpose`, `neighbours`, `wave` |
//! | many searches at once | `places`, `progress`, `pools`, `tail`, `spread`, and their solver in `batch` |
//!
//! Helpers here are `#[inline(always)]` and loop over arrays by index. A function or closure that
//! is not inlined into a `#[simd]` function is compiled for the oldest CPU, and is many times
//! slower.
#![allow(clippy::needless_range_loop)]

mod any;
mod batch;
mod boxes;
mod branch;
mod care;
mod choice;
mod neighbours;
mod packed;
mod pinned;
mod places;
mod pools;
mod progress;
mod rescue;
mod rules;
mod settle;
mod single;
mod spread;
mod tail;
mod transpose;
mod wave;

pub use any::{AnyBatch, AnySingle};
pub use batch::Batch;
pub use single::Single;
