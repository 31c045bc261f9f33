//! What is known of a program once it has been probed. The code that finds it out is in `probe`.

use super::description::command::{self, LIMIT};
use super::description::kinds::Kinds;
use super::description::program::{Mode, Program};
use super::process::child::{Process, Streams};
use super::usage::ProgramUsage;
use super::warm_up::WarmUp;
use crate::bench::results::usage::Clocks;
use crate::grid::{AnyPuzzle, PuzzleKind};
use crate::solver::{Limits, Timing};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

/// A program that has been seen to start, and whose mode is known.
#[derive(Clone, Debug)]
pub struct Probed {
    pub name: String,
    /// The command has at least one word.
    pub command: Vec<String>,
    pub mode: Mode,
    pub version: Option<String>,
    pub kinds: Kinds,
    /// Why it is taken for a filter, if its description left that open.
    pub greeting_failure: Option<String>,
    pub behaviour: Behaviour,
    pub timer: TimerCheck,
    /// Its warm-up for each kind of puzzle that it was prepared for, and solved.
    pub warm_ups: HashMap<PuzzleKind, WarmUp>,
    /// The same kinds' start-up with the warm-up.
    pub warm_startups: HashMap<PuzzleKind, Duration>,
    pub description: Arc<Program>,
    pub usage: ProgramUsage,
}

/// How a program was seen to behave. All but the start-up is for filters only.
#[derive(Clone, Debug, Default)]
pub struct Behaviour {
    /// The time to start and end with next to nothing to solve, or else to give its first answer.
    /// `None` if it does neither.
    pub startup: Option<Duration>,
    /// Each puzzle needs a process of its own.
    pub takes_one_puzzle: bool,
    pub lists_solutions: bool,
    /// The number of solutions at which it stops, if it cannot be told one.
    pub own_limit: Option<u64>,
    pub repeats_solutions: bool,
    pub counts_before_solution: bool,
    /// It answers, and then has to be stopped.
    pub never_exits: bool,
}

/// What a check of a protocol program's own timer found.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimerCheck {
    /// The times that show it to be wrong, if it is.
    pub fault: Option<Clocks>,
    /// What reading and printing cost for one answer.
    pub overhead: Duration,
    /// Whether the program spends its time off the core, as when it waits for a device.
    pub sleeps: bool,
}

impl Probed {
    /// The program as a filter of which nothing has been found out yet.
    pub fn untested(program: &Program) -> Self {
        Self {
            name: program.name.clone(),
            command: program.command.clone(),
            mode: Mode::Filter,
            version: program.version.clone(),
            kinds: program.kinds.clone(),
            greeting_failure: None,
            behaviour: Behaviour::default(),
            timer: TimerCheck::default(),
            warm_ups: HashMap::new(),
            warm_startups: HashMap::new(),
            description: Arc::new(program.clone()),
            usage: ProgramUsage::default(),
        }
    }

    /// `words` are its command, with any placeholders filled in.
    pub fn start(&self, words: &[String], streams: Streams) -> Result<Process, String> {
        let folder = self.description.folder.as_deref();
        Process::start(words, folder, streams, self.usage.total.clone()).map_err(|cause| {
            let cause = self.usage.note_failure(cause);
            format!("cannot start '{}': {cause}", self.command[0])
        })
    }

    /// How its times are taken.
    pub fn timing(&self) -> Timing {
        match self.mode {
            Mode::Protocol if self.timer.fault.is_some() => Timing::Shared,
            Mode::Protocol => Timing::Reported,
            Mode::Filter if self.behaviour.takes_one_puzzle => Timing::Alone,
            Mode::Filter => Timing::Shared,
        }
    }

    /// Whether it tells how many solutions there are. If not, it is taken to stop at the first.
    pub fn counts(&self) -> bool {
        self.mode == Mode::Protocol
            || self.description.count.is_some()
            || self.behaviour.lists_solutions
    }

    /// The limits that its answers keep in a run that has these. A higher count is cut.
    pub fn own_limits(&self, limits: &Limits) -> Limits {
        let own = self.behaviour.own_limit.unwrap_or(u64::MAX);
        limits.clone().solutions(own.min(limits.solution_limit()))
    }

    /// The longest start-up that was found, with the warm-up.
    pub fn startup(&self) -> Option<Duration> {
        let warm = self.warm_startups.values().copied().max();
        warm.or(self.behaviour.startup)
    }

    /// What a process without a warm-up spends on these puzzles beyond solving them.
    pub fn cold_startup(&self, puzzles: &[AnyPuzzle]) -> Duration {
        let warm_up = puzzles.first().and_then(|it| self.warm_ups.get(&it.kind()));
        let penalty = warm_up.map(|warm_up| warm_up.penalty);
        self.behaviour.startup.unwrap_or_default() + penalty.unwrap_or_default()
    }

    /// Whether it is told where to stop counting.
    pub fn is_told_limit(&self) -> bool {
        self.mode == Mode::Protocol || command::mentions(&self.command, LIMIT)
    }

    pub fn startup_limit(&self) -> Duration {
        self.description.startup_limit
    }
}
