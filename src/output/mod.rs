//! Records to bytes: in the form that their input has, or in another.
//!
//! A [`Target`] names a file, and perhaps a format. With the inputs' forms, that decides a `RecordLayout`,
//! by which workers write each record. A `RecordFile` puts those in their frame.

mod binary;
pub(crate) mod csv;
pub(crate) mod file;
mod formatter;
mod layout;
mod puzzle_file;
mod record_file;
mod style;
mod table_file;
mod target;

pub use style::OutputFormat;
pub use target::Target;

pub use binary::Packing;
pub use formatter::Formatter;
pub use layout::{LayoutPurpose, Outgoing, RecordLayout};
pub use puzzle_file::PuzzleFile;
pub use record_file::{RecordFile, RecordTexts};
pub use style::Style;
pub use table_file::{TableFile, TableRow, number_or_bound};
