//! Other people's programs as solvers. `docs/adding-a-solver.md` gives the ways in.
//!
//! A [`Program`] describes one and starts nothing. Probing tries it out, and gives a [`Probed`],
//! whose mode and `habits` are known. Each worker then has its own [`Session`] or [`Filter`], as
//! that mode demands, and gets a [`Reply`] for each puzzle.
//!
//! A filter's puzzles are written in a `layout`, for one `invocation` of its `command`. The `grids`
//! and each `count` in what it printed then go to their puzzles by `matching`.

mod advice;
mod census;
mod command;
mod count;
mod counting;
mod family;
mod filter;
mod filter_clock;
mod greeting;
mod grids;
mod guard;
mod habits;
mod invocation;
mod kinds;
mod layout;
mod ledger;
mod matching;
mod meter;
mod pipes;
mod probe;
mod process;
mod program;
mod protocol;
mod reply;
mod session;
mod sized_grids;
mod system;
mod threads;
mod timer;
mod toml_file;
mod warm_up;

pub use advice::Feeding;
pub use filter::Filter;
pub use layout::{Blank, Layout};
pub use probe::Probed;
pub use program::{Mode, Program};
pub use reply::{Exchange, Reply};
pub use session::Session;
