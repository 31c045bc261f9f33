//! Finds the reasons to doubt a comparison. `render::messages` words them.

pub mod checks;
mod measurements;
mod programs;
pub mod warning;
