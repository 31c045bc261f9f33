//! Tells a filter's solving from its start-up.
//!
//! Only a whole process can be timed. Start-up varies, so it can be taken off only a time that is
//! several times as long. A short batch is therefore timed in a process of its own, which first gets
//! the warm-up and then the batch many times over.

use super::invocation::{Invocation, MAX_OUTPUT};
use super::matching;
use crate::bench::external::probed::Probed;
use crate::bench::external::warm_up;
use crate::grid::{AnyPuzzle, samples};
use crate::solver::Limits;
use crate::system::pauses;
use std::time::Duration;

/// Solving should take this long, plus so many times the start-up that is taken off.
const LEAST_SOLVING: Duration = Duration::from_millis(20);
const SOLVING_OVER_STARTUP: u32 = 3;
/// Cold processes will do if they solve for this many times what their being cold costs.
const SOLVING_OVER_PENALTY: u32 = 20;
/// A branch predictor learns less work than this by heart, so repeating it would flatter.
const SHORTEST_PASS: Duration = Duration::from_micros(500);
/// A process should get batches for this long, so that few need repeating.
const PROCESS_LIFETIME: Duration = Duration::from_millis(200);
/// A program gains nothing from fewer batches at once than these.
const FEWEST_BATCHES: u32 = 4;

/// What the processes that gave some answers took.
#[derive(Clone, Copy, Default)]
pub struct FirstPass {
    /// Their time, less start-up.
    pub solving: Duration,
    pub waited: Duration,
    pub processes: u32,
    pub bytes_printed: usize,
}

/// The time for one pass over some puzzles.
pub struct PassTime {
    pub solving: Duration,
    pub waited: Duration,
}

/// The time for one pass over `puzzles`, or `None` if it is too short to measure.
pub fn time(
    program: &Probed,
    puzzles: &[AnyPuzzle],
    first: FirstPass,
    limits: &Limits,
) -> Option<PassTime> {
    let kind = puzzles.first()?.kind();
    let startup = program.behaviour.startup.unwrap_or_default();
    let penalty = program.warm_ups.get(&kind).map(|it| it.penalty);
    let penalty = penalty.unwrap_or_default();
    let first_time = PassTime {
        solving: first.solving,
        waited: first.waited,
    };
    let fixed = startup * SOLVING_OVER_STARTUP + penalty * SOLVING_OVER_PENALTY;
    if first.solving >= LEAST_SOLVING + fixed * first.processes {
        return Some(first_time);
    }
    if let Some(repeated) = time_repeated(program, puzzles, first, limits) {
        return (repeated.solving >= SHORTEST_PASS).then_some(repeated);
    }
    // It cannot be repeated, so a rougher time has to do.
    let least = (LEAST_SOLVING + fixed * first.processes) / SOLVING_OVER_STARTUP;
    (first.solving >= least).then_some(first_time)
}

/// `None` if the program does not get through its puzzles that way.
fn time_repeated(
    program: &Probed,
    puzzles: &[AnyPuzzle],
    first: FirstPass,
    limits: &Limits,
) -> Option<PassTime> {
    let kind = puzzles[0].kind();
    let warm_up = program.warm_ups.get(&kind)?;
    let startup = *program.warm_startups.get(&kind)?;
    let wanted = LEAST_SOLVING + startup * SOLVING_OVER_STARTUP;
    let bytes = first
        .bytes_printed
        .max(puzzles.len() * kind.shape().cells());
    let most_passes = (MAX_OUTPUT as usize / bytes).max(1);
    let mut pass = first.solving;
    let mut passes = 0;
    loop {
        let fitting = wanted.div_duration_f64(pass.max(SHORTEST_PASS)).ceil() as usize;
        passes = fitting.max(passes * 2).min(most_passes);
        let mut all = warm_up::puzzles(kind, warm_up.puzzles);
        all.extend(std::iter::repeat_n(puzzles, passes).flatten().cloned());
        let ample = (startup + pass * passes as u32 + wanted) * 4;
        let ample = ample.saturating_add(program.startup_limit());
        let invocation = whole_run(program, all, &limits.clone().timeout(ample))?;
        let solving = invocation.time.saturating_sub(startup);
        pass = solving / passes as u32;
        let is_sure = solving >= wanted / 2 || SHORTEST_PASS * passes as u32 >= wanted;
        if is_sure || passes == most_passes {
            let share = pass.div_duration_f64(invocation.time);
            return Some(PassTime {
                solving: pass,
                waited: invocation.waited.mul_f64(share),
            });
        }
    }
}

/// The last puzzle's solution shows that the program got through all before it.
pub fn with_end_mark(mut puzzles: Vec<AnyPuzzle>) -> Vec<AnyPuzzle> {
    puzzles.push(samples::with_one_solution(puzzles[0].kind()));
    puzzles
}

/// `None` unless the program dealt with all the puzzles, and exited.
pub fn whole_run(program: &Probed, puzzles: Vec<AnyPuzzle>, limits: &Limits) -> Option<Invocation> {
    let puzzles = with_end_mark(puzzles);
    let invocation =
        pauses::undisturbed(|| Invocation::run_long(program, &puzzles, limits)).ok()?;
    let has_ended = !invocation.solutions(puzzles.last()?).is_empty();
    (invocation.ending.is_orderly() && has_ended).then_some(invocation)
}

/// How many batches like this one make a process worth its start. The program is tried on it, and
/// stopped as soon as one is seen to be enough.
pub fn batches_at_once(program: &Probed, sample: &[AnyPuzzle], limits: &Limits) -> usize {
    let (Some(startup), Some(first)) = (program.behaviour.startup, sample.first()) else {
        return 1;
    };
    let warm_startup = program.warm_startups.get(&first.kind()).unwrap_or(&startup);
    let mut lifetime = PROCESS_LIFETIME.max(*warm_startup * SOLVING_OVER_STARTUP);
    if let Some(timeout) = limits.time_limit() {
        lifetime = lifetime.min(timeout / 2);
    }
    let program = Probed {
        usage: program.usage.without_usage(),
        ..program.clone()
    };
    let brief = limits.clone().timeout(lifetime / FEWEST_BATCHES);
    let Some(invocation) = answered_run(&program, sample, &brief) else {
        return 1;
    };
    let by_time = lifetime.div_duration_f64(invocation.time.saturating_sub(startup)) as usize;
    // A process may get twice what was asked for, and must not pass for a flood.
    let by_output = MAX_OUTPUT as usize / 3 / invocation.exchange.printed.len().max(1);
    by_time.min(by_output)
}

/// `None` unless the program answered most of the puzzles, and exited.
fn answered_run(program: &Probed, puzzles: &[AnyPuzzle], limits: &Limits) -> Option<Invocation> {
    let invocation = Invocation::run(program, puzzles, limits).ok()?;
    if !invocation.ending.is_orderly() {
        return None;
    }
    let matched = matching::read(&invocation.exchange.printed, puzzles, program).ok()?;
    let answered = matched.outputs.iter().filter(|output| !output.is_empty());
    (matched.is_line_for_line || answered.count() > puzzles.len() / 2).then_some(invocation)
}
