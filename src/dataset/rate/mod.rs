//! Rates the difficulty of every record of a collection.

mod job;
mod summary;

pub(super) use job::ONLY_NINE;
