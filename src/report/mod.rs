//! Results as people read them.

mod summary;
mod table;

pub use summary::{reading, run_summary};
