//! Starts a program, measures what it uses, and ends it with all that it started.
//!
//! The rest of the crate holds a `child::Process`, which owns the `pipes` and the `process_tree`.

pub mod child;
mod guard;
pub mod pipes;
mod proc;
mod process_tree;
pub mod syscalls;
pub mod thread_times;
mod usage_meter;
