//! What all commands share: flags, the terminal, progress, Ctrl-C and the exit status.

pub mod exit;
pub mod flags;
pub mod interrupt;
pub mod progress;
pub mod terminal;
pub mod values;
pub mod wording;
