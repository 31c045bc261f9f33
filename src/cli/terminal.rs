//! Messages and summaries. A closed standard error is never a reason to stop.

use crate::error::{Error, Result};
use crate::output::file::Output;
use crate::text::printable;
use std::io::{ErrorKind, IsTerminal, Write};

const RED: u8 = 31;
const YELLOW: u8 = 33;

/// Prints a line on standard error.
pub fn say(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", text.trim_end());
}

pub fn error(text: &str) {
    labelled("error", RED, text);
}

pub fn warning(text: &str) {
    labelled("warning", YELLOW, text);
}

fn labelled(label: &str, colour: u8, text: &str) {
    let text = printable(text);
    let is_unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if is_unwanted || !std::io::stderr().is_terminal() {
        say(&format!("{label}: {text}"));
    } else {
        say(&format!("\x1b[1;{colour}m{label}:\x1b[0m {text}"));
    }
}

/// What standard output is used for, which decides where a summary goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stdout {
    Data,
    Free,
}

impl Stdout {
    /// Prints a summary where data is not.
    pub fn tell(self, text: &str) -> Result<()> {
        match self {
            Self::Data => say(text),
            Self::Free => {
                let line = format!("{}\n", text.trim_end());
                Output::standard().write_document(line.as_bytes())?;
            }
        }
        Ok(())
    }
}

pub fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Io { cause, .. } if cause.kind() == ErrorKind::BrokenPipe)
}

/// Passes on a job's error, after `summarise` has said what was done. A job whose reader has gone
/// gets no summary, and a summary whose reader has gone is no failure.
pub fn conclude(result: Result<()>, summarise: impl FnOnce() -> Result<()>) -> Result<()> {
    if result.as_ref().is_err_and(is_closed_pipe) {
        return result;
    }
    match summarise() {
        Err(error) if !is_closed_pipe(&error) => result.and(Err(error)),
        _ => result,
    }
}
