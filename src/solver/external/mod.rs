//! Other people's programs as solvers. `docs/adding-a-solver.md` gives the protocol.

mod filter;
mod process;
mod program;
mod protocol;

pub use filter::Filter;
pub use program::{Mode, Program};
pub use protocol::Client;

use crate::puzzle::Grid;
use std::time::Duration;

/// What became of one puzzle. A solution in it solves the puzzle; its count is not yet checked.
#[derive(Clone)]
pub enum Reply {
    Answer {
        count: u64,
        solution: Option<Grid>,
        guesses: Option<u64>,
        ns: u64,
    },
    TimedOut(Duration),
    Crashed(String),
    Nonsense(String),
}

fn nonsense(cause: &str, line: &str) -> Reply {
    let shown: String = line.chars().take(120).collect();
    Reply::Nonsense(format!("{cause}; it printed '{shown}'"))
}
