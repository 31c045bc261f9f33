//! The wording of a report's conclusion, of warnings, and of a gate's objections.

mod conclusion;
mod gate;
mod precision;
mod warnings;
