//! A plain filter: one process for each batch, since it may print nothing until its input ends.

use super::process::Heard;
use super::{Program, Reply, nonsense};
use crate::puzzle::{Grid, Puzzle};
use crate::solver::Limits;
use crate::support::clock::nanos;
use std::time::{Duration, Instant};

pub struct Filter {
    program: Program,
    /// Measured before the first batch.
    idle_time: Option<Duration>,
    batch_size: usize,
}

impl Filter {
    pub fn new(program: Program) -> Self {
        Self {
            program,
            idle_time: None,
            batch_size: 4096,
        }
    }

    /// One reply for each puzzle, unless cancelled. A batch must finish within the timeout of one puzzle.
    /// One that fails is tried again in smaller parts, until the puzzle at fault stands alone.
    pub fn ask(&mut self, puzzles: &[Puzzle], limits: &Limits) -> Vec<Reply> {
        let mut replies = Vec::new();
        while replies.len() < puzzles.len() && !limits.cancelled() {
            let batch = &puzzles[replies.len()..puzzles.len().min(replies.len() + self.batch_size)];
            match self.run(batch, limits) {
                Ok((solutions, time)) => {
                    let ns = nanos(time) / batch.len() as u64;
                    let answer = |solution: Option<Grid>| Reply::Answer {
                        count: solution.is_some().into(),
                        solution,
                        guesses: None,
                        ns,
                    };
                    replies.extend(solutions.into_iter().map(answer));
                    if limits.timeout.is_none_or(|timeout| time < timeout / 3) {
                        self.batch_size = self.batch_size.max(batch.len() * 2);
                    }
                }
                Err(failure) if batch.len() == 1 => replies.push(failure),
                Err(_) => self.batch_size = batch.len().div_ceil(4),
            }
        }
        replies
    }

    fn run(
        &mut self,
        puzzles: &[Puzzle],
        limits: &Limits,
    ) -> Result<(Vec<Option<Grid>>, Duration), Reply> {
        let idle_time = *self
            .idle_time
            .get_or_insert_with(|| self.program.idle_time(limits));
        let mut process = self.program.start().map_err(Reply::Crashed)?;
        let input = puzzles
            .iter()
            .flat_map(|puzzle| puzzle.to_ascii().into_iter().chain([b'\n']))
            .collect();
        // The clock starts when the program has had time to start, and is waiting for its input.
        std::thread::sleep(idle_time * 5 / 4);
        let start = Instant::now();
        let deadline = limits
            .timeout
            .and_then(|timeout| start.checked_add(timeout));
        process.send(input);
        process.close_input();
        let (mut solutions, mut end) = (Vec::new(), start);
        loop {
            match (
                process.listen(deadline, limits),
                puzzles.get(solutions.len()),
            ) {
                (Heard::Line(line, at), Some(puzzle)) => {
                    solutions.push(parse(&line, puzzle)?);
                    end = at;
                }
                (Heard::Line(line, _), None) => {
                    return Err(nonsense("more lines than puzzles", &line));
                }
                (Heard::Overlong, _) => {
                    return Err(Reply::Nonsense("the program flooded its output".into()));
                }
                (Heard::Closed, Some(_)) => return Err(Reply::Crashed(process.obituary())),
                (Heard::Silence, Some(_)) => {
                    return Err(Reply::TimedOut(limits.timeout.unwrap_or_default()));
                }
                (Heard::Closed | Heard::Silence, None) => {
                    return Ok((solutions, end.saturating_duration_since(start)));
                }
            }
        }
    }
}

/// A line with no full grid says, in the program's own words, that there is no solution.
fn parse(line: &str, puzzle: &Puzzle) -> Result<Option<Grid>, Reply> {
    let grids = line
        .rsplit(|c: char| !c.is_ascii_digit())
        .filter_map(|word| word.parse::<Grid>().ok());
    let solution = grids.into_iter().find(|grid| grid.clues() == 81);
    match solution.and_then(|solution| solution.flaw(puzzle)) {
        Some(flaw) => Err(nonsense(&format!("not a solution: {flaw}"), line)),
        None => Ok(solution),
    }
}
