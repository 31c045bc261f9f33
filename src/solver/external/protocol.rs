//! The line protocol: one long-lived process, which times itself.

use super::command::limit_as_sent;
use super::pipes::Heard;
use super::process::{Process, Streams, deadline};
use super::{Exchange, Probed, Reply, greeting, kinds};
use crate::puzzle::{AnyGrid, AnyPuzzle};
use crate::solver::Limits;
use crate::support::cancel::Cancel;
use std::io::Write;
use std::time::{Duration, Instant};

pub struct Client {
    program: Probed,
    /// Kept between calls for as long as it answers properly.
    process: Option<Process>,
    /// Of the last call.
    last_line: String,
}

impl Client {
    pub fn new(program: Probed) -> Self {
        Self {
            program,
            process: None,
            last_line: String::new(),
        }
    }

    /// What passed in the last call, given that it was for this puzzle alone.
    pub fn last_exchange(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Exchange {
        Exchange {
            command: self.program.command.clone(),
            sent: String::from_utf8_lossy(&self.requests(std::slice::from_ref(puzzle), limits))
                .into_owned(),
            printed: self.last_line.clone(),
            ..Exchange::default()
        }
    }

    /// Sends all the puzzles at once, so that the program never sleeps between them. Passes on each
    /// reply with the time since the one before. After a reply that is no answer, the process is
    /// killed and the other puzzles are left for the next call. At least one gets a reply.
    pub fn ask(
        &mut self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        mut hear: impl FnMut(Reply, Duration),
    ) {
        self.last_line.clear();
        let requests = self.requests(puzzles, limits);
        let process = match self.ready_process(&limits.cancel) {
            Ok(process) => process,
            Err(cause) => return hear(Reply::Crashed(cause), Duration::ZERO),
        };
        // Each puzzle's time starts when the one before it is answered.
        let mut start = Instant::now();
        process.send(requests);
        for puzzle in puzzles {
            let heard = process.listen(deadline(start, limits.time_limit()), &limits.cancel);
            let (line, arrived) = match heard {
                Heard::Line { text, arrived } => (text, arrived),
                Heard::Overlong => return hear(Reply::flooded(), Duration::ZERO),
                Heard::Silence => return hear(Reply::timed_out(limits), Duration::ZERO),
                Heard::Closed => {
                    return hear(Reply::Crashed(process.exit_reason()), Duration::ZERO);
                }
            };
            let time = arrived.saturating_duration_since(start);
            self.last_line = line;
            match parse_answer(&self.last_line, puzzle, limits.solution_limit()) {
                Ok(answer) => hear(answer, time),
                Err(cause) => return hear(Reply::bad_line(&cause, &self.last_line), time),
            }
            start = arrived;
        }
        self.process = Some(process);
    }

    /// The process of the last call, or a new one that has been greeted.
    fn ready_process(&mut self, cancel: &Cancel) -> Result<Process, String> {
        if let Some(process) = self.process.take() {
            // Output that answers nothing would be taken for the next answer.
            if !process.has_unread_output() {
                return Ok(process);
            }
        }
        let process = self.program.start(&self.program.command, Streams::Pipes)?;
        greeting::send(&process);
        match greeting::await_ready(process, self.program.startup_limit(), cancel) {
            Ok(ready) => Ok(ready.process),
            Err(cause) => Err(cause.to_string()),
        }
    }

    fn requests(&self, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<u8> {
        let limit = limit_as_sent(limits);
        let mut requests = Vec::new();
        for puzzle in puzzles {
            let puzzle = self.program.kinds.as_taken(puzzle);
            // Writing to memory cannot fail.
            let _ = match kinds::word_for(puzzle.kind()) {
                Some(kind) => writeln!(requests, "{puzzle} {limit} {kind}"),
                None => writeln!(requests, "{puzzle} {limit}"),
            };
        }
        requests
    }
}

/// The answer that a line gives, or the first thing that is wrong with it.
fn parse_answer(line: &str, puzzle: &AnyPuzzle, limit: u64) -> Result<Reply, String> {
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let [count, solution, guesses, ns] = words[..] else {
        return Err("expected COUNT SOLUTION GUESSES NANOSECONDS".into());
    };
    let count = parse_number("COUNT", count)?;
    let solution = match solution {
        "-" => None,
        word => Some(parse_solution(word, puzzle)?),
    };
    if count > limit {
        return Err(format!("counted past the limit of {limit}"));
    }
    if (count == 0) != solution.is_none() {
        return Err("SOLUTION must be - exactly when COUNT is 0".into());
    }
    let guesses = match guesses {
        "-" => None,
        word => Some(parse_number("GUESSES", word)?),
    };
    Ok(Reply::Answer {
        count,
        solution,
        guesses,
        ns: parse_number("NANOSECONDS", ns)?,
    })
}

fn parse_number(field: &str, word: &str) -> Result<u64, String> {
    word.parse()
        .map_err(|_| format!("{field} is not a whole number"))
}

fn parse_solution(word: &str, puzzle: &AnyPuzzle) -> Result<AnyGrid, String> {
    let grid =
        AnyGrid::parse(puzzle.shape(), word).map_err(|cause| format!("SOLUTION: {cause}"))?;
    if grid.solves(puzzle) {
        return Ok(grid);
    }
    let flaw = grid.flaw(puzzle).unwrap_or_default();
    Err(format!("not a solution: {flaw}"))
}
