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

// The `source` gives an input's text, or a `binary` file that is turned into text.
// `detect` chooses one of the `formats` for it, and the `reader`
// has that cut the text into records. A format leaves the choice among a record's fields to `tree`,
// and the grid in a field to `cells`. Each module below imports only from those before it.
mod cause;
mod errors;
mod options;
mod text;

mod cells;

mod source;

pub(crate) mod binary;

mod record;

mod tree;

mod formats;

mod detect;

mod reader;

mod contents;
pub(crate) mod feed;
mod pattern;
mod records;

pub use contents::Contents;
pub use options::{Format, ReadOptions};
pub use reader::members::Skipped;
pub use reader::reading::Reading;
pub use records::{Record, Records, grid_in, open};
pub use source::builtin::built_in_names;
pub use source::input::Input;

pub(crate) use reader::block::Block;
pub(crate) use reader::dialect::InputDialect;
pub(crate) use reader::readers::Readers;
pub(crate) use record::fields::{
    Datum, Decoded, Naming, RecordField, Role, Stored, free_name, tidy,
};
pub(crate) use record::form::Frame;
pub(crate) use records::only_grid;
pub(crate) use source::builtin::famous_name;
pub(crate) use source::compression::{Bytes, Compression};
pub(crate) use source::pipe::Copying;
pub(crate) use source::unpack::{BinaryFormat, as_text};
pub(crate) use tree::roles::{may_name_a_puzzle, names_a_solution};
