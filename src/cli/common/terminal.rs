//! Messages and summaries. A closed standard error is never a reason to stop.

use crate::{Error, Result, Target, printable};
use clap::builder::styling::AnsiColor;
use std::io::{ErrorKind, Write};

/// Prints a line on standard error.
pub fn say(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", text.trim_end());
}

pub fn error(text: &str) {
    labelled("error", AnsiColor::Red, text);
}

pub fn warning(text: &str) {
    labelled("warning", AnsiColor::Yellow, text);
}

fn labelled(label: &str, colour: AnsiColor, text: &str) {
    let (style, text) = (colour.on_default().bold(), printable(text));
    let _ = writeln!(
        anstream::stderr(),
        "{style}{label}:{style:#} {}",
        text.trim_end()
    );
}

/// What standard output is used for, which decides where a summary goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stdout {
    Data,
    Free,
}

impl Stdout {
    /// How it is used if the data goes to this target.
    pub fn beside(target: Option<&Target>) -> Self {
        if target.is_some_and(Target::is_stdout) {
            Self::Data
        } else {
            Self::Free
        }
    }

    /// Prints a summary where data is not.
    pub fn tell(self, text: &str) -> Result<()> {
        match self {
            _ if text.is_empty() => {}
            Self::Data => say(text),
            Self::Free => Target::new("-").write(format!("{}\n", text.trim_end()))?,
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
