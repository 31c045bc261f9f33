//! What it costs a fast filter that each process starts cold.
//!
//! Its first few thousand puzzles pay for the first use of its memory and its code, which no start
//! on an empty input shows. So a process should live long, and where memory forbids that, an input
//! should be charged for first use only once, as it is in one run over the whole file.

use super::invocation::{Invocation, MAX_OUTPUT};
use super::{Probed, matching};
use crate::puzzle::AnyPuzzle;
use crate::solver::Limits;
use std::time::Duration;

/// A process should solve for this long, and for this many times its start-up.
const LIFE: Duration = Duration::from_millis(200);
const LIFE_OVER_STARTUP: u32 = 20;
/// A program gains nothing from fewer batches at once than these.
const FEWEST_BATCHES: u32 = 4;
/// First use matters to a program that would take this many batches at once, or more.
const BATCHES_OF_A_FAST_ONE: usize = 16;
/// First use is found from the fastest of this many runs at each size.
const TRIES: usize = 5;
const LONG_OVER_SHORT: u32 = 4;

/// How many batches like this one make a process worth its start. The program is tried on it, and
/// stopped as soon as one is seen to be enough.
pub fn batches_at_once(program: &Probed, sample: &[AnyPuzzle], limits: &Limits) -> usize {
    let Some(startup) = program.habits.startup else {
        return 1;
    };
    let mut life = LIFE.max(startup * LIFE_OVER_STARTUP);
    if let Some(timeout) = limits.time_limit() {
        life = life.min(timeout / 4);
    }
    let program = Probed {
        ledger: program.ledger.without_usage(),
        ..program.clone()
    };
    let brief = limits.clone().timeout(life / FEWEST_BATCHES);
    let Some(trial) = whole_run(&program, sample, &brief) else {
        return 1;
    };
    let by_time = life.div_duration_f64(trial.time.saturating_sub(startup)) as usize;
    if by_time >= BATCHES_OF_A_FAST_ONE {
        let measure = || first_use(&program, sample, &limits.clone().timeout(life));
        let found = &program.ledger.first_use;
        found.get_or_init(|| measure().unwrap_or_default());
    }
    // A process may get twice what was asked for, and must not pass for a flood.
    let by_output = MAX_OUTPUT as usize / 3 / trial.exchange.printed.len().max(1);
    by_time.min(by_output)
}

/// `None` unless the program dealt with most of the puzzles, and exited.
fn whole_run(program: &Probed, puzzles: &[AnyPuzzle], limits: &Limits) -> Option<Invocation> {
    let invocation = Invocation::run(program, puzzles, limits).ok()?;
    if !invocation.ending.is_orderly() {
        return None;
    }
    let reading = matching::read(&invocation.exchange.printed, puzzles, program).ok()?;
    let answered = reading.said.iter().filter(|said| !said.is_nothing());
    (reading.is_line_for_line || answered.count() > puzzles.len() / 2).then_some(invocation)
}

fn first_use(program: &Probed, sample: &[AnyPuzzle], limits: &Limits) -> Option<Duration> {
    let short = [sample; 2].concat();
    let long = [&short[..]; LONG_OVER_SHORT as usize].concat();
    let time = |puzzles| {
        let invocation = Invocation::run(program, puzzles, limits).ok()?;
        invocation.ending.is_orderly().then_some(invocation.time)
    };
    let (mut short_time, mut long_time) = (Duration::MAX, Duration::MAX);
    for _ in 0..TRIES {
        short_time = short_time.min(time(&short)?);
        long_time = long_time.min(time(&long)?);
    }
    Some(fixed_part(short_time, long_time).saturating_sub(program.habits.startup?))
}

/// What is left of two times if all that grows with the number of puzzles is taken away.
fn fixed_part(short: Duration, long: Duration) -> Duration {
    let solving = long.saturating_sub(short) / (LONG_OVER_SHORT - 1);
    short.saturating_sub(solving)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fixed_part_is_what_does_not_grow() {
        let time = |fixed, each, puzzles| Duration::from_millis(fixed + each * u64::from(puzzles));
        for (fixed, each) in [(7, 2), (0, 5), (9, 0)] {
            let [short, long] = [1, LONG_OVER_SHORT].map(|puzzles| time(fixed, each, puzzles));
            assert_eq!(fixed_part(short, long), Duration::from_millis(fixed));
        }
    }
}
