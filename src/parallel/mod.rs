//! All parallel work, on rayon.
//!
//! [`Threads::map`] is for what is in memory. A [`Stream`] is for what is read block by block: it
//! keeps the order, and bounds the memory. Both run in the caller's pool, unless a number of
//! threads was given.

mod schedule;
mod stream;
mod task;
mod threads;

pub use stream::Stream;
pub use task::Task;
pub use threads::Threads;
