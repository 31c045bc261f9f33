//! Solves every record of a collection: its first solution, or all of them.

mod all;
mod first;
