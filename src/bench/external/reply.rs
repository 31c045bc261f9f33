//! What an outside program made of one puzzle, whichever way it was asked.

use crate::grid::AnyGrid;
use crate::solver::Limits;
use std::time::Duration;

/// A line that makes no sense is quoted up to this many characters.
const CHARACTERS_QUOTED: usize = 120;

/// What became of one puzzle. A solution in it solves the puzzle; its count is not yet checked.
/// Only a filter that counted several solutions may give a count without one.
#[derive(Clone)]
pub enum Reply {
    Answer {
        count: u64,
        solution: Option<AnyGrid>,
        guesses: Option<u64>,
        /// `None` if it is too short to measure.
        ns: Option<u64>,
    },
    TimedOut(Duration),
    /// It was stopped after this long, as its list of solutions grew too long to keep.
    Endless(Duration),
    Crashed(String),
    Nonsense(String),
}

/// What passed between us and a program, for a person to look at.
#[derive(Clone, Default)]
pub struct Exchange {
    /// The command, with its placeholders filled in.
    pub command: Vec<String>,
    /// The text that went to its standard input.
    pub sent: String,
    /// What the file of `{file}` held.
    pub file: Option<String>,
    pub printed: String,
    /// The last line of its standard error, if it failed or printed nothing else.
    pub last_error_line: Option<String>,
}

impl Reply {
    pub fn is_answer(&self) -> bool {
        matches!(self, Self::Answer { .. })
    }

    /// Replaces the time of an answer.
    pub fn set_time(&mut self, time_ns: Option<u64>) {
        if let Self::Answer { ns, .. } = self {
            *ns = time_ns;
        }
    }

    pub fn bad_line(cause: &str, line: &str) -> Self {
        let quoted: String = line.chars().take(CHARACTERS_QUOTED).collect();
        Self::Nonsense(format!("{cause}; it printed '{quoted}'"))
    }

    pub fn flooded() -> Self {
        Self::Nonsense("the program flooded its output".into())
    }

    /// Without a timeout, only cancelling ends a wait, and no time is charged.
    pub fn timed_out(limits: &Limits) -> Self {
        Self::TimedOut(limits.time_limit().unwrap_or_default())
    }
}
