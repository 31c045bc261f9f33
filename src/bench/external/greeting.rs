//! The protocol's first exchange: we name our version of it, and the program says `ready 1`.
//!
//! What it takes stands where its version would begin, so that every release can greet it.

use super::kinds::Kinds;
use super::pipes::Heard;
use super::process::Process;
use crate::cancel::Cancel;
use crate::text::printable;
use std::fmt;
use std::time::{Duration, Instant};

const GREETING: &str = "sudoku-bench 1\n";
const TAKES: &str = "takes=";

/// A program that has answered the greeting.
pub struct Ready {
    pub process: Process,
    /// The program's own version, if it gave one.
    pub version: Option<String>,
    pub kinds: Kinds,
}

/// Why a program is not ready.
pub enum NotReady {
    /// With its exit reason.
    Ended(String),
    /// With the time that it had.
    Silent(Duration),
    Overlong,
    /// With the version that it speaks.
    OtherProtocol(String),
    /// With what is wrong with the list of what it takes.
    UnknownKind(String),
    /// With the line that it printed.
    OtherOutput(String),
}

pub fn send(process: &Process) {
    process.send(GREETING.into());
}

/// A program that is not ready is stopped.
pub fn await_ready(process: Process, limit: Duration, cancel: &Cancel) -> Result<Ready, NotReady> {
    let deadline = Instant::now().checked_add(limit);
    let line = match process.listen(deadline, cancel) {
        Heard::Line { text, .. } => text,
        Heard::Closed => return Err(NotReady::Ended(process.exit_reason())),
        Heard::Overlong => return Err(NotReady::Overlong),
        Heard::Silence => return Err(NotReady::Silent(limit)),
    };
    let words: Vec<&str> = line.splitn(3, ' ').collect();
    let mut rest = match words[..] {
        ["ready", "1"] => None,
        ["ready", "1", rest] => Some(rest),
        ["ready", other, ..] => return Err(NotReady::OtherProtocol(other.into())),
        _ => return Err(NotReady::OtherOutput(line)),
    };
    let mut kinds = Kinds::default();
    if let Some(announced) = rest.and_then(|rest| rest.strip_prefix(TAKES)) {
        let mut parts = announced.splitn(2, ' ');
        kinds = Kinds::parse(parts.next().unwrap_or_default())
            .map_err(|cause| NotReady::UnknownKind(cause.to_string()))?;
        rest = parts.next();
    }
    Ok(Ready {
        process,
        version: rest.map(printable),
        kinds,
    })
}

impl fmt::Display for NotReady {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended(reason) => f.write_str(reason),
            Self::Silent(limit) => {
                let seconds = limit.as_secs_f64();
                write!(f, "no answer to the greeting within {seconds} s")
            }
            Self::Overlong => f.write_str("expected 'ready 1', but it printed an overlong line"),
            Self::OtherProtocol(other) => {
                write!(f, "it speaks protocol {other}, and this program speaks 1")
            }
            Self::UnknownKind(cause) => write!(f, "after {TAKES}, {cause}"),
            Self::OtherOutput(line) => write!(f, "expected 'ready 1', but it printed '{line}'"),
        }
    }
}
