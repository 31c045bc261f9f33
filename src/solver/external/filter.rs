//! A plain filter: one process for each batch, since it may print nothing until its input ends.

use super::pipes::Heard;
use super::process::{Process, deadline};
use super::{Probed, Reply};
use crate::puzzle::{Grid, Puzzle};
use crate::solver::Limits;
use crate::support::cancel::Cancel;
use crate::support::clock::nanos;
use crate::support::pauses;
use std::time::{Duration, Instant};

const FIRST_BATCH_SIZE: usize = 4096;
/// A program that prints this many lines without any input is not waited for.
const MAX_IDLE_LINES: usize = 100;

pub struct Filter {
    program: Probed,
    /// Measured before the first batch.
    idle_time: Option<Duration>,
    batch_size: usize,
}

/// A batch in which every puzzle was answered.
struct Batch {
    /// `None` where the program found no solution.
    solutions: Vec<Option<Grid>>,
    /// From sending the puzzles to the last answer.
    time: Duration,
}

impl Filter {
    pub fn new(program: Probed) -> Self {
        Self {
            program,
            idle_time: None,
            batch_size: FIRST_BATCH_SIZE,
        }
    }

    /// One reply for each puzzle, unless cancelled. A batch must finish within the timeout of one
    /// puzzle. One that fails is tried again in smaller parts, until the puzzle at fault stands
    /// alone.
    pub fn ask(&mut self, puzzles: &[Puzzle], limits: &Limits) -> Vec<Reply> {
        let mut replies = Vec::new();
        while replies.len() < puzzles.len() && !limits.is_cancelled() {
            let waiting = &puzzles[replies.len()..];
            let size = waiting.len().min(self.batch_size);
            match pauses::undisturbed(|| self.run(&waiting[..size], limits)) {
                Ok(batch) => {
                    if batch.has_time_to_double(limits) {
                        self.batch_size = self.batch_size.max(size * 2);
                    }
                    replies.extend(batch.into_answers());
                }
                Err(failure) if size == 1 => replies.push(failure),
                Err(_) => self.batch_size = size.div_ceil(4),
            }
        }
        replies
    }

    fn run(&mut self, puzzles: &[Puzzle], limits: &Limits) -> Result<Batch, Reply> {
        let idle_time = *self.idle_time.get_or_insert_with(|| {
            pauses::undisturbed(|| measure_idle_time(&self.program, &limits.cancel))
        });
        let mut process = self.program.start().map_err(Reply::Crashed)?;
        let mut input = Vec::new();
        for puzzle in puzzles {
            puzzle.push_ascii(&mut input);
            input.push(b'\n');
        }
        // The clock starts when the program has had time to start, and is waiting for its input.
        std::thread::sleep(idle_time * 5 / 4);
        let start = Instant::now();
        process.send(input);
        process.close_input();
        read_batch(process, puzzles, start, limits)
    }
}

impl Batch {
    fn has_time_to_double(&self, limits: &Limits) -> bool {
        let timeout = limits.time_limit();
        timeout.is_none_or(|timeout| self.time < timeout / 3)
    }

    /// Nothing tells which puzzle took how long, so each gets an equal share.
    fn into_answers(self) -> impl Iterator<Item = Reply> {
        let ns = nanos(self.time) / self.solutions.len() as u64;
        let solutions = self.solutions.into_iter();
        solutions.map(move |solution| Reply::Answer {
            count: if solution.is_some() { 1 } else { 0 },
            solution,
            guesses: None,
            ns,
        })
    }
}

/// How long the program takes to start and end with nothing to do. Zero if it does not end.
fn measure_idle_time(program: &Probed, cancel: &Cancel) -> Duration {
    let start = Instant::now();
    let Ok(mut process) = program.start() else {
        return Duration::ZERO;
    };
    process.close_input();
    let deadline = start.checked_add(program.startup_limit);
    for _ in 0..MAX_IDLE_LINES {
        match process.listen(deadline, cancel) {
            Heard::Line { .. } => {}
            Heard::Closed => return start.elapsed(),
            Heard::Overlong | Heard::Silence => break,
        }
    }
    Duration::ZERO
}

/// Reads exactly one line for each of the puzzles, which were sent at `start`.
fn read_batch(
    process: Process,
    puzzles: &[Puzzle],
    start: Instant,
    limits: &Limits,
) -> Result<Batch, Reply> {
    let deadline = deadline(start, limits.time_limit());
    let mut solutions = Vec::new();
    let mut end = start;
    for puzzle in puzzles {
        match process.listen(deadline, &limits.cancel) {
            Heard::Line { text, arrived } => {
                solutions.push(parse_solution(&text, puzzle)?);
                end = arrived;
            }
            Heard::Overlong => return Err(Reply::flooded()),
            Heard::Closed => return Err(Reply::Crashed(process.exit_reason())),
            Heard::Silence => return Err(Reply::timed_out(limits)),
        }
    }
    // After a line too many, there is no telling which puzzle each line was meant for.
    match process.listen(deadline, &limits.cancel) {
        Heard::Line { text, .. } => Err(Reply::bad_line("more lines than puzzles", &text)),
        Heard::Overlong => Err(Reply::flooded()),
        Heard::Closed | Heard::Silence => Ok(Batch {
            solutions,
            time: end.saturating_duration_since(start),
        }),
    }
}

/// A line with no full grid says, in the program's own words, that there is no solution.
fn parse_solution(line: &str, puzzle: &Puzzle) -> Result<Option<Grid>, Reply> {
    let Some(grid) = last_full_grid(line) else {
        return Ok(None);
    };
    match grid.flaw(puzzle) {
        Some(flaw) => Err(Reply::bad_line(&format!("not a solution: {flaw}"), line)),
        None => Ok(Some(grid)),
    }
}

/// The last, because a program may repeat the puzzle before its solution.
fn last_full_grid(line: &str) -> Option<Grid> {
    line.rsplit(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse::<Grid>().ok())
        .find(|grid| grid.clues() == 81)
}
