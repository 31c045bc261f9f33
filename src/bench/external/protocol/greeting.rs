//! The protocol's first exchange: we name our version of it, and the program says `ready 1`.
//!
//! What it takes stands where its version would begin, so that every release can greet it.

use crate::bench::external::description::kinds::Kinds;
use crate::bench::external::process::child::Process;
use crate::bench::external::process::pipes::ReadResult;
use crate::cancel::Cancel;
use crate::text::printable;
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
pub struct NotReady {
    pub cause: String,
    /// Whether it said `ready`, and so cannot be a filter.
    pub knows_a_protocol: bool,
}

pub fn send(process: &mut Process) {
    process.send(GREETING.into());
}

/// A program that is not ready is stopped.
pub fn await_ready(
    mut process: Process,
    limit: Duration,
    cancel: &Cancel,
) -> Result<Ready, NotReady> {
    let no_answer = |cause| NotReady {
        cause,
        knows_a_protocol: false,
    };
    let bad_answer = |cause| NotReady {
        cause,
        knows_a_protocol: true,
    };
    let printed = |what: &str| no_answer(format!("expected 'ready 1', but it printed {what}"));
    let deadline = Instant::now().checked_add(limit);
    let line = match process.read_line(deadline, cancel) {
        ReadResult::Line { text, .. } => text,
        ReadResult::Closed => return Err(no_answer(process.exit_reason())),
        ReadResult::Overlong => return Err(printed("an overlong line")),
        ReadResult::TimedOut => {
            let seconds = limit.as_secs_f64();
            let cause = format!("no answer to the greeting within {seconds} s");
            return Err(no_answer(cause));
        }
    };
    let words: Vec<&str> = line.splitn(3, ' ').collect();
    let mut rest = match words[..] {
        ["ready", "1"] => None,
        ["ready", "1", rest] => Some(rest),
        ["ready", other, ..] => {
            let cause = format!("it speaks protocol {other}, and this program speaks 1");
            return Err(bad_answer(cause));
        }
        _ => return Err(printed(&format!("'{line}'"))),
    };
    let mut kinds = Kinds::default();
    if let Some(announced) = rest.and_then(|rest| rest.strip_prefix(TAKES)) {
        let mut parts = announced.splitn(2, ' ');
        kinds = Kinds::parse(parts.next().unwrap_or_default())
            .map_err(|cause| bad_answer(format!("after {TAKES}, {cause}")))?;
        rest = parts.next();
    }
    Ok(Ready {
        process,
        version: rest.map(printable),
        kinds,
    })
}
