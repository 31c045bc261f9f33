//! Other people's programs as solvers. `docs/adding-a-solver.md` gives the ways in.
//!
//! A [`Program`] is a `description` of one, and starts nothing. A `probe` tries it out and gives a
//! [`Probed`], which says how it works. Each worker then has its own [`Filter`], or its own
//! [`Session`] of the `protocol`, and gets a [`Reply`] for each puzzle. Both start it as a `process`.

mod description;
mod filter;
mod probe;
mod probed;
mod process;
mod protocol;
mod reply;
mod usage;
mod warm_up;
mod whole_run;

pub use description::layout::{Blank, Layout};
pub use description::program::{Mode, Program};
pub use filter::solver::Filter;
pub use probed::Probed;
pub use protocol::session::Session;
pub use reply::{Exchange, Reply};
pub use whole_run::{run_to_exit, run_with_input};
