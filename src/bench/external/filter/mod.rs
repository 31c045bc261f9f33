//! Programs that are given puzzles, print their solutions in any form, and exit.
//!
//! The `solver` gives a batch to one `invocation` of the program. The grids and counts in what it
//! `printed` go to their puzzles by `matching`, and `timing` takes the start-up off its time.

pub mod invocation;
pub mod matching;
pub mod printed;
pub mod solver;
pub mod timing;
