//! The jobs that write records again: converting, deduping and splitting.

mod class;
mod convert;
mod dedupe;
mod layout;
mod seen;
mod split;

pub use class::Sameness;
pub use convert::{AddedColumn, ConvertOptions};
pub use dedupe::{DedupeOptions, Dropped};
pub use split::SplitOptions;

pub(crate) use class::Class;
pub(super) use layout::survey_fields;
