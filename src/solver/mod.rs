//! Searching for solutions: the [`Solver`] trait, the built-in strategies, and counting.
//!
//! Every strategy reports its guesses and solutions to a [`Search`], which holds it to its
//! [`Limits`] and builds its [`Outcome`]. So all of them count and stop in the same way.

mod any;
mod bitmask;
pub(crate) mod count;
mod dlx;
mod limits;
mod measurement;
mod naive;
mod nine;
mod outcome;
mod registry;
mod search;
mod simd;
mod sized;
mod status;
pub(crate) mod timed;
pub(crate) mod verify;
pub(crate) mod worker;

pub use any::AnySolver;
pub use limits::Limits;
pub use measurement::Timing;
pub(crate) use measurement::{Count, Measurement, Time};
pub use nine::Solver;
pub use outcome::{End, Outcome};
pub use registry::Strategy;
pub use search::{Search, Stop};
pub(crate) use simd::{BatchSolver as SimdBatch, SingleSolver as Simd};
pub(crate) use sized::SizedSimd;
pub use status::{Counts, Status};
