//! The minlex form: the least of a grid's equivalents, and so the same for all of them.

mod any;
mod arrangement;
mod nine;
mod search;
mod small;
mod solved;

pub use any::Minlex;
pub use nine::Canonical;
