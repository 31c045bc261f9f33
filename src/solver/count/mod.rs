//! Counts the solutions of one puzzle on all cores, or estimates their number.

mod bands;
mod counted;
mod counter;
mod estimate;
mod parts;
mod running;
mod singles;

pub use counted::Counted;
pub use counter::Counter;
pub use estimate::Estimate;
