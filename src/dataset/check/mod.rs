//! Gives every record of a collection a verdict, with the evidence for it.

mod evidence;
mod job;
mod text;

pub use evidence::{CheckOptions, Evidence};
