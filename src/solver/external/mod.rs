//! Other people's programs as solvers. `docs/adding-a-solver.md` gives the protocol.
//!
//! A [`Program`] describes one and starts nothing. Probing starts it once, and gives a [`Probed`],
//! whose mode is known. Each worker then has its own [`Client`] or [`Filter`], as that mode
//! demands, and gets a [`Reply`] for each puzzle.

mod census;
mod family;
mod filter;
mod greeting;
mod guard;
mod ledger;
mod meter;
mod pipes;
mod probe;
mod process;
mod program;
mod protocol;
mod reply;
mod system;
mod toml_file;

pub use filter::Filter;
pub use probe::Probed;
pub use program::{Mode, Program};
pub use protocol::Client;
pub use reply::Reply;
