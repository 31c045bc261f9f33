//! Counts the solutions of one puzzle on all cores, or estimates their number.

mod counter;
mod estimate;
mod exact;
mod singles;

pub use counter::Counter;
pub use estimate::Estimate;
pub use exact::Counted;
