//! What a format must provide, and what every format's records have in common.
//!
//! Reading has two halves. A splitter finds where records lie, which is cheap and serial. A decoder
//! then reads each, which workers do in parallel. A `form` holds both for one input.

pub mod fields;
pub mod form;
pub mod line_split;
pub mod pairs;
pub mod split;
#[cfg(test)]
pub mod testing;
