//! Reading puzzles: from a file, a pipe, a built-in name or bytes in memory, in any known form.
//!
//! [`open`] gives the [`Records`] of an input. To choose how it is read, open an [`Input`] with
//! [`ReadOptions`].
//!
//! ```
//! use sudoku_bench::input;
//!
//! let puzzles = input::open("famous")?.puzzles().collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(puzzles[0].clues(), 23);
//! # Ok::<(), sudoku_bench::Error>(())
//! ```

// Where bytes come from.
mod archive;
mod builtin;
mod contents;
mod pipe;
mod source;
mod store;
mod stream;
mod typed;
pub(crate) mod unpack;

// From bytes to records. An input's form is detected once. The form's splitter then finds where
// records lie, which is cheap and serial, and its decoder reads them, which workers do in parallel.
mod block;
mod buffer;
mod detect;
mod errors;
pub(crate) mod feed;
mod interactive;
mod options;
mod plan;
mod reader;
mod readers;
mod records;
mod refusals;
mod size;
mod trial;

// The forms.
mod arrays;
mod grids;
mod json;
mod lines;
mod programs;
mod sql;
mod table;
mod xml;

// What it takes to write a record again, in its own form or in another.
mod dialect;
mod record_fields;

// What the forms are made of.
mod cause;
mod cell_runs;
mod cells;
mod csv_fields;
mod diagnosis;
mod form;
mod line_split;
mod notation;
mod one_line;
mod roles;
mod sample;
mod spaced;
mod split;
#[cfg(test)]
mod testing;
mod text;
mod titles;
mod to_grid;
mod values;

pub use archive::Skipped;
pub use builtin::built_in_names;
pub(crate) use builtin::famous_name;
pub use contents::Contents;
pub use options::{Format, ReadOptions};
pub use reader::Reading;
pub use records::{Record, Records, grid_in, open};
pub use source::Input;

pub(crate) use block::{Block, Decoded, Stored};
pub(crate) use dialect::InputDialect;
pub(crate) use form::Frame;
pub(crate) use pipe::Copying;
pub(crate) use readers::Readers;
pub(crate) use record_fields::{Datum, Naming, RecordField, Role, free_name, tidy};
pub(crate) use records::only_grid;
pub(crate) use roles::{may_name_a_puzzle, names_a_solution};
