//! The jobs that write records again: converting, deduping and splitting.

mod balance;
mod class;
mod column;
mod convert;
mod convert_options;
mod converter;
mod dedupe;
mod layout;
mod minimise;
mod seen;
mod split;
mod stale;

pub use class::Sameness;
pub use column::AddedColumn;
pub use convert_options::ConvertOptions;
pub use dedupe::{DedupeOptions, Dropped};
pub use split::SplitOptions;

pub(super) use balance::SharedGrids;
pub(crate) use class::Class;
pub(super) use layout::{find_columns, push_unchanged, survey_fields};
pub(super) use minimise::minimised;
