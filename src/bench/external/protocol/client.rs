//! The line protocol: one long-lived process, which times itself.

use super::greeting;
use crate::bench::external::description::command::limit_as_sent;
use crate::bench::external::description::kinds;
use crate::bench::external::probed::Probed;
use crate::bench::external::process::child::{Process, Streams, deadline};
use crate::bench::external::process::pipes::ReadResult;
use crate::bench::external::process::thread_times::{TimeSnapshot, TimeSpent};
use crate::bench::external::reply::{Exchange, Reply};
use crate::bench::external::warm_up;
use crate::bench::results::usage::Clocks;
use crate::grid::{AnyGrid, AnyPuzzle, PuzzleKind};
use crate::solver::Limits;
use crate::system::clock::nanos;
use std::io::Write;
use std::time::{Duration, Instant};

pub struct Client {
    program: Probed,
    /// The process is kept between calls for as long as it answers properly.
    process: Option<Process>,
    /// The kinds of puzzle that this process is warm for.
    warm_kinds: Vec<PuzzleKind>,
    /// The last line that the program printed in the last call.
    last_line: String,
}

/// The replies to puzzles that were sent together. Only the last can be a failure.
#[derive(Default)]
pub struct ReplyBatch {
    pub replies: Vec<Reply>,
    /// The time from sending up to the last answer.
    pub spent: TimeSpent,
}

impl ReplyBatch {
    /// The answers' times, as the program reported them.
    pub fn times_ns(&self) -> impl Iterator<Item = u64> {
        self.replies.iter().filter_map(|reply| match reply {
            Reply::Answer { ns, .. } => *ns,
            _ => None,
        })
    }

    pub fn reported(&self) -> Duration {
        self.times_ns().map(Duration::from_nanos).sum()
    }

    pub fn clocks(&self) -> Clocks {
        Clocks {
            answers: self.times_ns().count() as u64,
            reported_ns: nanos(self.reported()),
            wall_ns: nanos(self.spent.wall),
            overhead_ns: 0,
        }
    }
}

impl Client {
    pub fn new(program: Probed) -> Self {
        Self {
            program,
            process: None,
            warm_kinds: Vec::new(),
            last_line: String::new(),
        }
    }

    pub fn program(&self) -> &Probed {
        &self.program
    }

    /// The process, if it has answered all that it was asked.
    pub fn into_process(self) -> Option<Process> {
        self.process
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

    /// Sends all the puzzles at once, so that the program never sleeps between them. After a reply
    /// that is no answer, the process is killed and the other puzzles get none.
    pub fn ask(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> ReplyBatch {
        let Some(first) = puzzles.first() else {
            return ReplyBatch::default();
        };
        self.last_line.clear();
        match self.warm_process(first.kind(), limits) {
            Ok(process) => self.round_trip(process, puzzles, limits),
            Err(cause) => ReplyBatch {
                replies: vec![Reply::Crashed(cause)],
                ..ReplyBatch::default()
            },
        }
    }

    /// Starts the program and warms it up. A failure shows when it is next asked.
    pub fn start(&mut self, kind: PuzzleKind, limits: &Limits) {
        self.process = self.warm_process(kind, limits).ok();
    }

    /// `None` unless every puzzle has an answer with a solution.
    pub fn ask_all(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> Option<ReplyBatch> {
        let answers = self.ask(puzzles, limits);
        let is_solved = |reply: &Reply| matches!(reply, Reply::Answer { count: 1.., .. });
        answers.replies.iter().all(is_solved).then_some(answers)
    }

    /// Keeps the process if it answers all the puzzles.
    fn round_trip(
        &mut self,
        mut process: Process,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
    ) -> ReplyBatch {
        let requests = self.requests(puzzles, limits);
        let mut start = process.snapshot();
        start.at = Instant::now();
        process.send(requests);
        let mut replies = Vec::with_capacity(puzzles.len());
        let mut last_answered = start.at;
        let mut failure = None;
        for puzzle in puzzles {
            match await_line(&mut process, start, last_answered, limits) {
                ReadResult::Line { text, arrived } => {
                    self.last_line = text;
                    let reply = parse_answer(&self.last_line, puzzle, limits.solution_limit());
                    let reply = reply.unwrap_or_else(|it| Reply::bad_line(&it, &self.last_line));
                    replies.push(reply);
                    last_answered = arrived;
                }
                other => failure = Some(other),
            }
            if failure.is_some() || !replies.last().is_some_and(Reply::is_answer) {
                break;
            }
        }
        let mut end = process.snapshot();
        end.at = last_answered;
        match failure {
            Some(ReadResult::Overlong) => replies.push(Reply::flooded()),
            Some(ReadResult::Closed) => replies.push(Reply::Crashed(process.exit_reason())),
            Some(_) => replies.push(Reply::timed_out(limits)),
            None if replies.last().is_some_and(Reply::is_answer) => self.process = Some(process),
            None => {}
        }
        let spent = end.since(start);
        ReplyBatch { replies, spent }
    }

    /// The process of the last call or a new one, after the warm-up for this kind of puzzle.
    fn warm_process(&mut self, kind: PuzzleKind, limits: &Limits) -> Result<Process, String> {
        let process = self.ready_process(limits)?;
        let warm_up = self.program.warm_ups.get(&kind);
        let Some(warm_up) = warm_up.filter(|_| !self.warm_kinds.contains(&kind)) else {
            return Ok(process);
        };
        let puzzles = warm_up::puzzles(kind, warm_up.puzzles);
        let generous = limits.clone().timeout(self.program.startup_limit());
        self.round_trip(process, &puzzles, &generous);
        // If it has failed at that, the next process does without.
        let mut process = self.ready_process(limits)?;
        self.warm_kinds.push(kind);
        process.find_children();
        process.restart_usage();
        Ok(process)
    }

    /// The process of the last call, or a new one that has been greeted.
    fn ready_process(&mut self, limits: &Limits) -> Result<Process, String> {
        if let Some(process) = self.process.take() {
            // Output that answers nothing would be taken for the next answer.
            if !process.has_unread_output() {
                return Ok(process);
            }
        }
        self.warm_kinds.clear();
        let mut process = self.program.start(&self.program.command, Streams::Pipes)?;
        greeting::send(&mut process);
        let ready = greeting::await_ready(process, self.program.startup_limit(), &limits.cancel);
        let mut process = ready.map_err(|failure| failure.cause)?.process;
        process.find_children();
        Ok(process)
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

/// A puzzle's time starts when the one before it is answered, and stands still while the program
/// waits for a core.
fn await_line(
    process: &mut Process,
    sent: TimeSnapshot,
    begun: Instant,
    limits: &Limits,
) -> ReadResult {
    let mut deadline = deadline(begun, limits.time_limit());
    let allowed = deadline.map(|deadline| deadline - sent.at);
    loop {
        let result = process.read_line(deadline, &limits.cancel);
        let is_overdue = matches!(result, ReadResult::TimedOut) && !limits.is_cancelled();
        let allowed = allowed.filter(|_| is_overdue);
        deadline = allowed.and_then(|allowed| process.later_deadline(sent, allowed));
        if deadline.is_none() {
            return result;
        }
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
        ns: Some(parse_number("NANOSECONDS", ns)?),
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
