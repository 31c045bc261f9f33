//! What all commands share: flags, help, the terminal, progress, Ctrl-C and the exit status.

pub mod exit;
pub mod flags;
pub mod help;
pub mod interrupt;
pub mod progress;
pub mod solvers;
pub mod terminal;
pub mod values;
pub mod wording;
