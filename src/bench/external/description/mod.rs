//! What a user says about an outside program: its command and its settings.

pub mod command;
pub mod count_pattern;
mod folder;
pub mod kinds;
pub mod layout;
pub mod program;
mod toml_file;
