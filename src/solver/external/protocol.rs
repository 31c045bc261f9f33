//! The line protocol: one long-lived process, which times itself.

use super::process::{Heard, Process};
use super::{Program, Reply, nonsense};
use crate::puzzle::{Grid, Puzzle};
use crate::solver::Limits;
use std::io::Write;
use std::time::{Duration, Instant};

/// `--limit all`, as a number that a signed 64-bit integer holds.
const NO_LIMIT: u64 = i64::MAX.cast_unsigned();

pub struct Client {
    program: Program,
    process: Option<Process>,
}

impl Client {
    pub fn new(program: Program) -> Self {
        Self {
            program,
            process: None,
        }
    }

    /// Sends all the puzzles at once, so that the program never sleeps between them. Passes on each reply
    /// with the time since the one before. After a reply that is no answer, the process is killed and the
    /// other puzzles are left for the next call. At least one gets a reply.
    pub fn ask(
        &mut self,
        puzzles: &[Puzzle],
        limits: &Limits,
        mut hear: impl FnMut(Reply, Duration),
    ) {
        // Output that answers nothing would be taken for the next answer.
        let running = self.process.take().filter(|process| !process.has_spoken());
        let process = match running.map_or_else(|| self.program.connect(limits), Ok) {
            Ok(process) => process,
            Err(cause) => return hear(Reply::Crashed(cause), Duration::ZERO),
        };
        let mut requests = Vec::new();
        for puzzle in puzzles {
            let _ = writeln!(requests, "{puzzle} {}", limits.solutions.min(NO_LIMIT));
        }
        let mut since = Instant::now();
        process.send(requests);
        for puzzle in puzzles {
            let (reply, at) = match process.listen(
                limits
                    .timeout
                    .and_then(|timeout| since.checked_add(timeout)),
                limits,
            ) {
                Heard::Line(line, at) => (
                    parse(&line, puzzle, limits).unwrap_or_else(|cause| nonsense(&cause, &line)),
                    at,
                ),
                Heard::Overlong => (
                    Reply::Nonsense("the program flooded its output".into()),
                    since,
                ),
                Heard::Silence => (Reply::TimedOut(limits.timeout.unwrap_or_default()), since),
                Heard::Closed => return hear(Reply::Crashed(process.obituary()), Duration::ZERO),
            };
            let is_answer = matches!(reply, Reply::Answer { .. });
            hear(
                reply,
                at.saturating_duration_since(std::mem::replace(&mut since, at)),
            );
            if !is_answer {
                return;
            }
        }
        self.process = Some(process);
    }
}

fn parse(line: &str, puzzle: &Puzzle, limits: &Limits) -> Result<Reply, String> {
    let [count, solution, guesses, ns] = line.split_ascii_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err("expected COUNT SOLUTION GUESSES NANOSECONDS".into());
    };
    let number = |name: &str, text: &str| {
        text.parse::<u64>()
            .map_err(|_| format!("{name} is not a whole number"))
    };
    let count = number("COUNT", count)?;
    let solution = (solution != "-")
        .then(|| solution.parse::<Grid>())
        .transpose()
        .map_err(|cause| format!("SOLUTION: {cause}"))?;
    if let Some(flaw) = solution.and_then(|solution| solution.flaw(puzzle)) {
        return Err(format!("not a solution: {flaw}"));
    }
    if count > limits.solutions {
        return Err(format!("counted past the limit of {}", limits.solutions));
    }
    if (count == 0) != solution.is_none() {
        return Err("SOLUTION must be - exactly when COUNT is 0".into());
    }
    let guesses = (guesses != "-")
        .then(|| number("GUESSES", guesses))
        .transpose()?;
    Ok(Reply::Answer {
        count,
        solution,
        guesses,
        ns: number("NANOSECONDS", ns)?,
    })
}
