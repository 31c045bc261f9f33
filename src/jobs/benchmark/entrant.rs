//! What a run compares: strategies and functions in this process, and outside programs.

use super::Function;
use crate::engine::verify::verify;
use crate::puzzle::{AnyPuzzle, PuzzleKind};
use crate::results::meta::{self, Clocks};
use crate::results::{Measurement, Timing};
use crate::solver::Strategy;
use crate::solver::external::{Mode, Probed};
use crate::support::clock::nanos;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub enum Entrant {
    Strategy(Strategy),
    Function(Function),
    Program(Probed, SharedClocks),
}

/// What all workers have seen of one program's clock.
#[derive(Clone, Default)]
pub struct SharedClocks(Arc<Mutex<Clocks>>);

impl SharedClocks {
    pub fn add(&self, seen: Clocks) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) += seen;
    }

    fn take(&self) -> Clocks {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Entrant {
    pub fn program(program: Probed) -> Self {
        Self::Program(program, SharedClocks::default())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Strategy(strategy) => strategy.name(),
            Self::Function(function) => function.name(),
            Self::Program(program, _) => &program.name,
        }
    }

    /// Why it cannot be handed puzzles of this kind, if it cannot.
    pub(super) fn refusal(&self, kind: PuzzleKind) -> Option<String> {
        let name = self.name();
        match self {
            Self::Strategy(strategy) => strategy.refusal(kind),
            Self::Function(function) => function.refusal(kind),
            Self::Program(program, _) if program.kinds.contains(kind) => None,
            Self::Program(program, _) => {
                let place = match program.mode {
                    Mode::Protocol => "takes= in its answer to the greeting",
                    Mode::Filter => "the key 'takes' of its description",
                };
                let kinds = &program.kinds;
                Some(format!(
                    "the solver '{name}' takes only {kinds}; {place} can name more"
                ))
            }
        }
    }

    pub(super) fn is_built_in(&self) -> bool {
        matches!(self, Self::Strategy(strategy) if strategy.built_in)
    }

    /// Checks the solution. Many filters print none if there are several, and then there is only
    /// the count to judge.
    #[inline]
    pub(super) fn verify(&self, answer: &mut Measurement, puzzle: &AnyPuzzle) {
        let is_filter = matches!(self, Self::Program(program, _) if program.mode == Mode::Filter);
        if !is_filter || answer.solution.is_some() {
            verify(answer, puzzle);
        }
    }

    fn timing(&self) -> Timing {
        match self {
            Self::Strategy(strategy) if strategy.batched => Timing::Shared,
            Self::Strategy(_) => Timing::Alone,
            Self::Function(function) => function.timing(),
            Self::Program(program, _) => timing_of(program),
        }
    }

    pub(super) fn is_batched(&self) -> bool {
        self.timing() == Timing::Shared
    }

    pub(super) fn is_batched_filter(&self) -> bool {
        matches!(self, Self::Program(..)) && self.is_batched()
    }

    /// The times that a program has reported since the last call, beside ours.
    pub(super) fn take_clocks(&self) -> Option<Clocks> {
        let Self::Program(_, clocks) = self else {
            return None;
        };
        let clocks = clocks.take();
        (clocks.answers > 0).then_some(clocks)
    }

    /// The entrant as the meta file lists it.
    pub(super) fn describe(&self) -> meta::Solver {
        let mut solver = meta::Solver {
            name: self.name().into(),
            version: None,
            timing: self.timing(),
            command: Vec::new(),
            limit: None,
            filter: None,
            clocks: None,
            startup_ns: None,
            usage: None,
            given_up: None,
        };
        if self.is_built_in() {
            solver.version = Some(env!("CARGO_PKG_VERSION").into());
        }
        if let Self::Function(_) = self {
            solver.limit = Some(1);
        }
        if let Self::Program(program, _) = self {
            solver.version = program.version.clone();
            solver.command = program.command.clone();
            solver.limit = (!program.counts()).then_some(1);
            solver.filter = (program.mode == Mode::Filter).then(|| filter_settings(program));
            solver.startup_ns = program.habits.startup.map(nanos);
        }
        solver
    }
}

fn filter_settings(program: &Probed) -> meta::FilterSettings {
    let description = &program.description;
    meta::FilterSettings {
        input: description.layout.name().into(),
        blank: description.blank.sign().into(),
        count: description.count_pattern().map(Into::into),
    }
}

pub(super) fn timing_of(program: &Probed) -> Timing {
    match program.mode {
        Mode::Protocol => Timing::Reported,
        Mode::Filter if program.habits.takes_one_puzzle => Timing::Alone,
        Mode::Filter => Timing::Shared,
    }
}
