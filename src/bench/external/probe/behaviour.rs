//! Learns how a filter behaves, from puzzles that are too easy to take it any time.

use crate::bench::external::description::command;
use crate::bench::external::filter::invocation::{Invocation, InvocationEnd};
use crate::bench::external::probed::{Behaviour, Probed};
use crate::cancel::Cancel;
use crate::grid::AnyPuzzle;
use crate::grid::samples::{with_one_solution, with_two_solutions};
use crate::solver::Limits;
use std::slice;
use std::time::{Duration, Instant};

/// Start-up is the fastest of so many tries, or of those that begin within so long.
const STARTUP_TRIES: usize = 9;
const FEWEST_STARTUP_TRIES: usize = 2;
const STARTUP_TRIES_TIME: Duration = Duration::from_millis(400);

/// Runs a program on samples, with the time that it has to start.
pub fn try_on(
    program: &Probed,
    puzzles: &[AnyPuzzle],
    cancel: &Cancel,
) -> Result<Invocation, String> {
    Invocation::run(program, puzzles, &limits_for_trying(program, cancel))
}

pub fn limits_for_trying(program: &Probed, cancel: &Cancel) -> Limits {
    Limits {
        cancel: cancel.clone(),
        ..Limits::default().timeout(program.startup_limit())
    }
}

impl Behaviour {
    /// A program that solves no sample keeps the default behaviour, and its rows tell what is wrong.
    pub(super) fn of(program: &Probed, cancel: &Cancel) -> Result<Self, String> {
        let mut behaviour = Self {
            takes_one_puzzle: command::takes_puzzle(&program.command),
            ..Self::default()
        };
        let sample = with_one_solution(program.kinds.first());
        let alone = try_on(program, slice::from_ref(&sample), cancel)?;
        let copies = alone.solutions(&sample).len();
        behaviour.repeats_solutions = copies > 1;
        if alone.ending == InvocationEnd::Stopped {
            behaviour.never_exits = copies > 0;
            behaviour.startup = behaviour.never_exits.then_some(alone.time);
            return Ok(behaviour);
        }
        if copies > 0 {
            behaviour.learn_counting(program, cancel)?;
            if !behaviour.takes_one_puzzle {
                behaviour.takes_one_puzzle = !solves_two_at_once(program, cancel)?;
            }
        }
        // One that refuses an empty input has stopped short of setting itself up.
        let needs_sample = behaviour.takes_one_puzzle
            || (copies > 0 && try_on(program, &[], cancel)?.ending != alone.ending);
        let least_work: &[AnyPuzzle] = if needs_sample { &[sample] } else { &[] };
        behaviour.startup = fastest_run(program, least_work, &limits_for_trying(program, cancel))?;
        Ok(behaviour)
    }

    fn learn_counting(&mut self, program: &Probed, cancel: &Cancel) -> Result<(), String> {
        let sample = with_two_solutions(program.kinds.first());
        let invocation = try_on(program, slice::from_ref(&sample), cancel)?;
        let found = invocation.solutions(&sample);
        self.lists_solutions = found.iter().any(|other| other.grid != found[0].grid);
        if let Some(pattern) = &program.description.count
            && let Some(count) = pattern.find(&invocation.exchange.printed).last()
        {
            self.counts_before_solution = found.iter().any(|printed| count.line < printed.line);
        }
        Ok(())
    }
}

fn solves_two_at_once(program: &Probed, cancel: &Cancel) -> Result<bool, String> {
    let one = with_one_solution(program.kinds.first());
    let samples = [AnyPuzzle(one.shuffled(1)), one];
    let invocation = try_on(program, &samples, cancel)?;
    let is_solved = |sample| !invocation.solutions(sample).is_empty();
    Ok(samples.iter().all(is_solved))
}

/// `None` if the program does not exit.
pub fn fastest_run(
    program: &Probed,
    puzzles: &[AnyPuzzle],
    limits: &Limits,
) -> Result<Option<Duration>, String> {
    let start = Instant::now();
    let mut times = Vec::new();
    while times.len() < FEWEST_STARTUP_TRIES
        || (times.len() < STARTUP_TRIES && start.elapsed() < STARTUP_TRIES_TIME)
    {
        let invocation = Invocation::run(program, puzzles, limits)?;
        if !matches!(invocation.ending, InvocationEnd::Exited(_)) {
            break;
        }
        times.push(invocation.time);
    }
    Ok(times.into_iter().min())
}
