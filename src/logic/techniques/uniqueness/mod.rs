//! Techniques that are sound only if the puzzle has exactly one solution.

pub mod bug;
mod extras;
pub mod unique_loop;
