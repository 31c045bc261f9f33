//! Stored results: the rows of a benchmark and their meta file. `docs/results.md` gives the format.
//!
//! ```
//! use sudoku_bench::results::{Rows, Status};
//!
//! let rows: Vec<_> = Rows::open("tests/fixtures/format-1.csv")?.collect::<Result<_, _>>()?;
//! let unique = rows.iter().filter(|row| row.status() == Status::Unique);
//! assert!(unique.clone().count() > 0 && unique.clone().all(|row| row.time().is_some()));
//! # Ok::<(), sudoku_bench::Error>(())
//! ```

pub(crate) mod checksum;
mod find_meta;
pub(crate) mod history;
pub(crate) mod meta;
mod order;
mod percentiles;
mod reader;
mod resume;
mod row;
pub(crate) mod row_writer;
mod rows;
mod sample;
mod store;
mod tally;
pub(crate) mod usage;

pub use crate::solver::{Counts, Status, Timing};
pub use history::Figure;
pub use rows::{Row, Rows};
pub use tally::Tally;

pub(crate) use find_meta::files_of;
pub(crate) use meta::{Meta, meta_path};
pub(crate) use order::RowPosition;
pub(crate) use reader::{RawRow, RowReader};
pub(crate) use row::RowKey;
pub(crate) use sample::{FILTER_BATCH, RowSample, TOO_SHORT, TURN};
pub(crate) use store::ResultsFile;
