//! Results: their rows, their meta file, and running totals. `docs/results.md` gives the format.

mod findings;
pub mod meta;
mod order;
mod reader;
mod resume;
mod row;
mod status;
mod store;
mod summary;

pub use findings::Findings;
pub use meta::Meta;
pub use reader::{Row, RowReader};
pub use row::{Measurement, RowStart, Timing, push_row};
pub use status::{Counts, Status};
pub use store::{Store, meta_path};
pub use summary::{Figure, Sample, Tally};
