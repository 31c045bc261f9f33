//! The one way through the records of some inputs.
//!
//! A [`Job`] streams them in [`Chunk`]s. On any thread, a closure makes something of each chunk, by
//! [reading](Chunk::read) or [solving](Chunk::solve) its records. A second closure gets what was
//! made, in input order.

mod admit;
mod chunk;
mod job;

pub(crate) use admit::Admitted;
pub(super) use chunk::{Chunk, Context, Location, Solved};
pub(super) use job::{Job, Passes};
