//! A plain program: one process for each batch, or for each puzzle if it takes only one.

use super::invocation::{Invocation, InvocationEnd};
use super::matching::{self, Ambiguous, MatchedOutput, PuzzleOutput, WrongGrid};
use super::timing::{self, FirstPass};
use crate::bench::external::probed::Probed;
use crate::bench::external::reply::{Exchange, Reply};
use crate::grid::{AnyPuzzle, samples};
use crate::solver::{End, Limits, Strategy};
use crate::system::clock::nanos;
use crate::system::pauses;
use std::process::ExitStatus;
use std::slice;
use std::time::Duration;

/// With one of these, a line of standard error is about the puzzle, as `no solution found` is.
/// Any other, such as `index out of range`, tells of a crash.
const WORDS_FOR_NO_SOLUTION: [&str; 4] = ["solution", "solvable", "solve ", "impossible"];
/// The budget for our own check of whether a puzzle has a solution.
const GUESSES_TO_REFUTE: u64 = 5_000_000;

pub struct Filter {
    program: Probed,
    batch_size: usize,
    last_exchange: Exchange,
    /// What the processes that answered the present puzzles took.
    first_pass: FirstPass,
    waited: Duration,
}

/// Puzzles that one process has dealt with.
struct FinishedBatch {
    outputs: Vec<PuzzleOutput>,
    invocation: Invocation,
}

impl Filter {
    pub fn new(program: Probed) -> Self {
        Self {
            program,
            batch_size: usize::MAX,
            last_exchange: Exchange::default(),
            first_pass: FirstPass::default(),
            waited: Duration::ZERO,
        }
    }

    pub fn program(&self) -> &Probed {
        &self.program
    }

    pub fn last_exchange(&self) -> Exchange {
        self.last_exchange.clone()
    }

    /// How many batches like this one to give it at once.
    pub fn batches_at_once(&self, sample: &[AnyPuzzle], limits: &Limits) -> usize {
        timing::batches_at_once(&self.program, sample, limits)
    }

    /// The waits for a core that were taken off its times since the last call.
    pub fn take_waited(&mut self) -> Duration {
        std::mem::take(&mut self.waited)
    }

    /// One reply for each puzzle, unless cancelled.
    pub fn ask(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<Reply> {
        self.first_pass = FirstPass::default();
        let mut replies = self.answers(puzzles, limits);
        if self.program.behaviour.takes_one_puzzle {
            self.waited += self.first_pass.waited;
            return replies;
        }
        let answered = puzzles
            .iter()
            .zip(&replies)
            .filter(|(_, it)| it.is_answer());
        let answered: Vec<_> = answered.map(|(puzzle, _)| puzzle.clone()).collect();
        let timed = timing::time(&self.program, &answered, self.first_pass, limits);
        // Nothing tells which puzzle took how long, so each gets an equal share.
        let share_ns = (timed.as_ref()).map(|timed| nanos(timed.solving) / answered.len() as u64);
        for reply in &mut replies {
            reply.set_time(share_ns);
        }
        self.waited += timed.map_or(Duration::ZERO, |timed| timed.waited);
        replies
    }

    /// A batch must finish within the timeout of one puzzle. One that fails, or cannot be read, is
    /// tried again in smaller parts, until the puzzle at fault stands alone.
    fn answers(&mut self, puzzles: &[AnyPuzzle], limits: &Limits) -> Vec<Reply> {
        let mut replies = Vec::new();
        let mut wrong_grids = Vec::new();
        while replies.len() < puzzles.len() && !limits.is_cancelled() {
            let waiting = &puzzles[replies.len()..];
            let size = waiting.len().min(self.batch_size);
            if size == 1 || self.program.behaviour.takes_one_puzzle {
                let reply = self.ask_alone(&waiting[0], limits);
                if reply.is_answer() {
                    self.batch_size = self.batch_size.max(2);
                }
                replies.push(reply);
                continue;
            }
            let batch = match self.ask_together(&waiting[..size], limits) {
                Ok(batch) => batch,
                Err(ambiguous) => {
                    let first = replies.len();
                    wrong_grids.extend(
                        ambiguous
                            .wrong_grids
                            .into_iter()
                            .map(|it| it.moved_by(first)),
                    );
                    self.batch_size = size.div_ceil(4);
                    continue;
                }
            };
            let timeout = limits.time_limit();
            if timeout.is_none_or(|timeout| self.solving_time(&batch.invocation) < timeout / 3) {
                self.batch_size = self.batch_size.max(size * 2);
            }
            self.count_in_first_pass(&batch.invocation);
            replies.extend(
                batch
                    .outputs
                    .iter()
                    .map(|output| self.reply(output, None, limits)),
            );
        }
        for wrong_grid in &wrong_grids {
            report_wrong_grid(wrong_grid, &mut replies);
        }
        replies
    }

    fn run(&self, puzzles: &[AnyPuzzle], limits: &Limits) -> Result<Invocation, String> {
        pauses::undisturbed(|| Invocation::run(&self.program, puzzles, limits))
    }

    fn read(
        &self,
        invocation: &Invocation,
        puzzles: &[AnyPuzzle],
    ) -> Result<MatchedOutput, Ambiguous> {
        matching::read(&invocation.exchange.printed, puzzles, &self.program)
    }

    fn ask_together(
        &self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
    ) -> Result<FinishedBatch, Ambiguous> {
        let invocation = self
            .run(puzzles, limits)
            .map_err(|_| Ambiguous::default())?;
        if invocation.ending == InvocationEnd::Flooded {
            return Err(Ambiguous::default());
        }
        let matched = self.read(&invocation, puzzles)?;
        let has_finished =
            self.has_finished(&invocation, &matched.outputs, matched.is_line_for_line)
                || (invocation.ending.is_orderly() && self.gets_past(puzzles, limits));
        if !has_finished {
            let wrong_grids = matched.wrong_grids;
            return Err(Ambiguous { wrong_grids });
        }
        Ok(FinishedBatch {
            outputs: matched.outputs,
            invocation,
        })
    }

    /// Whether the output itself shows that the program dealt with every puzzle.
    fn has_finished(
        &self,
        invocation: &Invocation,
        outputs: &[PuzzleOutput],
        is_line_for_line: bool,
    ) -> bool {
        let is_answered = |output: &PuzzleOutput| !output.is_empty();
        if invocation.ending.is_orderly() {
            return is_line_for_line || outputs.last().is_some_and(is_answered);
        }
        // A count or a list may have been cut short.
        !self.program.counts() && (is_line_for_line || outputs.iter().all(is_answered))
    }

    /// Whether the program solves a puzzle that comes after these. If so, it found no solution
    /// where it printed none; if not, it may have stopped early.
    fn gets_past(&self, puzzles: &[AnyPuzzle], limits: &Limits) -> bool {
        let longer = [puzzles, &[samples::with_one_solution(puzzles[0].kind())]].concat();
        let invocation = self.run(&longer, limits).ok();
        let matched = invocation.and_then(|invocation| self.read(&invocation, &longer).ok());
        matched.is_some_and(|matched| !matched.outputs[puzzles.len()].solutions.is_empty())
    }

    fn ask_alone(&mut self, puzzle: &AnyPuzzle, limits: &Limits) -> Reply {
        self.last_exchange = Exchange::default();
        let invocation = match self.run(slice::from_ref(puzzle), limits) {
            Ok(invocation) => invocation,
            Err(cause) => return Reply::Crashed(cause),
        };
        let reply = self.reply_alone(&invocation, puzzle, limits);
        if reply.is_answer() {
            self.count_in_first_pass(&invocation);
        }
        self.last_exchange = invocation.exchange;
        reply
    }

    fn reply_alone(&self, invocation: &Invocation, puzzle: &AnyPuzzle, limits: &Limits) -> Reply {
        let matched = self.read(invocation, slice::from_ref(puzzle));
        let MatchedOutput {
            outputs,
            is_line_for_line,
            ..
        } = matched.expect("the output for one puzzle is never ambiguous");
        let output = &outputs[0];
        let answer = self.reply(output, self.time_alone(invocation).map(nanos), limits);
        let is_whole = !output.is_empty() && !self.program.counts();
        let never_exits = self.program.behaviour.never_exits;
        match invocation.ending {
            InvocationEnd::Flooded if output.solutions.len() > 1 => Reply::Endless(invocation.time),
            InvocationEnd::Flooded => Reply::flooded(),
            InvocationEnd::Stopped if is_whole || (never_exits && is_line_for_line) => answer,
            InvocationEnd::Stopped => Reply::timed_out(limits),
            InvocationEnd::Exited(_) if is_whole => answer,
            InvocationEnd::Exited(_) if invocation.ending.is_orderly() && !output.is_empty() => {
                answer
            }
            InvocationEnd::Exited(_) if says_no_solution(invocation, puzzle) => answer,
            InvocationEnd::Exited(status) => crash(status, &invocation.exchange),
        }
    }

    fn solving_time(&self, invocation: &Invocation) -> Duration {
        let startup = self.program.behaviour.startup.unwrap_or_default();
        invocation.time.saturating_sub(startup)
    }

    /// `None` if a slow start could explain it.
    fn time_alone(&self, invocation: &Invocation) -> Option<Duration> {
        let startup = self.program.behaviour.startup.unwrap_or_default();
        Some(self.solving_time(invocation)).filter(|&solving| solving > startup / 2)
    }

    fn count_in_first_pass(&mut self, invocation: &Invocation) {
        self.first_pass.solving += self.solving_time(invocation);
        self.first_pass.waited += invocation.waited;
        self.first_pass.processes += 1;
        self.first_pass.bytes_printed += invocation.exchange.printed.len();
    }

    fn reply(&self, output: &PuzzleOutput, ns: Option<u64>, limits: &Limits) -> Reply {
        if let Some(mistake) = &output.mistake {
            return Reply::bad_line(&mistake.cause, &mistake.printed);
        }
        let solution = output.solutions.first().map(|printed| printed.grid.clone());
        let count = output.count.unwrap_or(output.solutions.len() as u64);
        if count == 0 && solution.is_some() {
            return Reply::Nonsense("it printed a solution, but its count is 0".into());
        }
        if count == 1 && solution.is_none() {
            return Reply::Nonsense("counted a solution but gave none".into());
        }
        Reply::Answer {
            // Few programs can be told where to stop, so counting on is no fault.
            count: count.min(self.program.own_limits(limits).solution_limit()),
            solution,
            guesses: None,
            ns,
        }
    }
}

/// A wrong answer counts, even if the program did not give it again in a smaller batch.
fn report_wrong_grid(wrong_grid: &WrongGrid, replies: &mut [Reply]) {
    let Some(theirs) = replies.get(wrong_grid.places.clone()) else {
        return;
    };
    if !theirs
        .iter()
        .any(|reply| matches!(reply, Reply::Nonsense(_)))
    {
        let cause = format!(
            "in a batch, though not when asked again: {}",
            wrong_grid.mistake.cause
        );
        replies[wrong_grid.likeliest] = Reply::bad_line(&cause, &wrong_grid.mistake.printed);
    }
}

/// Whether a program that exited without a solution means that there is none. Silence and a bad
/// exit code can mean that or a crash, so they are believed only if it is true.
fn says_no_solution(invocation: &Invocation, puzzle: &AnyPuzzle) -> bool {
    let exchange = &invocation.exchange;
    if invocation.ending.is_success() && !exchange.printed.is_empty() {
        return true;
    }
    let speaks_of_puzzle = exchange.last_error_line.as_ref().is_none_or(|line| {
        let line = line.to_lowercase() + " ";
        WORDS_FOR_NO_SOLUTION.iter().any(|word| line.contains(word))
    });
    let may_mean_it = invocation.ending.is_success() || speaks_of_puzzle;
    invocation.ending.is_orderly() && may_mean_it && is_unsolvable(puzzle)
}

fn is_unsolvable(puzzle: &AnyPuzzle) -> bool {
    let limits = Limits::default().solutions(1);
    let limits = limits.max_guesses(GUESSES_TO_REFUTE);
    Strategy::simd_for_any().solve(puzzle, &limits).end == End::Exhausted
}

fn crash(status: ExitStatus, exchange: &Exchange) -> Reply {
    let reason = format!("the program ended with {status} before it answered");
    Reply::Crashed(match &exchange.last_error_line {
        Some(line) => format!("{reason}: {line}"),
        None => reason,
    })
}
