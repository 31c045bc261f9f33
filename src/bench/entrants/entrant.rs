//! What a run compares: strategies and functions in this process, and outside programs.

use super::function::Function;
use crate::bench::external::{Mode, Probed};
use crate::bench::results::meta::{self, SolverMeta};
use crate::grid::{AnyPuzzle, PuzzleKind};
use crate::solver::verify::verify;
use crate::solver::{Measurement, Strategy, Timing};
use crate::system::clock::nanos;

#[derive(Clone)]
pub enum Entrant {
    Strategy(Strategy),
    Function(Function),
    Program(Box<Probed>),
    /// A submission that cannot take part. Each of its rows is a crash, with this cause.
    Failed {
        name: String,
        cause: String,
    },
}

impl Entrant {
    pub fn name(&self) -> &str {
        match self {
            Self::Strategy(strategy) => strategy.name(),
            Self::Function(function) => function.name(),
            Self::Program(program) => &program.name,
            Self::Failed { name, .. } => name,
        }
    }

    /// Why it cannot be handed puzzles of this kind, if it cannot.
    pub fn refusal(&self, kind: PuzzleKind) -> Option<String> {
        let name = self.name();
        match self {
            Self::Strategy(strategy) => strategy.refusal(kind),
            Self::Function(function) => function.refusal(kind),
            Self::Failed { .. } => None,
            Self::Program(program) if program.kinds.contains(kind) => None,
            Self::Program(program) => {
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

    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::Strategy(strategy) if strategy.built_in)
    }

    fn is_filter(&self) -> bool {
        matches!(self, Self::Program(program) if program.mode == Mode::Filter)
    }

    /// The number of solutions at which it stops, if it cannot be told one.
    pub fn own_limit(&self) -> Option<u64> {
        match self {
            Self::Strategy(_) | Self::Failed { .. } => None,
            Self::Function(_) => Some(1),
            Self::Program(program) => program.behaviour.own_limit,
        }
    }

    /// Checks the solution. Many filters print none if there are several, and then there is only
    /// the count to judge.
    #[inline]
    pub fn verify(&self, answer: &mut Measurement, puzzle: &AnyPuzzle) {
        if !self.is_filter() || answer.solution.is_some() {
            verify(answer, puzzle);
        }
    }

    fn timing(&self) -> Timing {
        match self {
            Self::Strategy(strategy) if strategy.batched => Timing::Shared,
            Self::Strategy(_) | Self::Failed { .. } => Timing::Alone,
            Self::Function(function) => function.timing(),
            Self::Program(program) => program.timing(),
        }
    }

    pub fn is_batched(&self) -> bool {
        self.timing() == Timing::Shared
    }

    pub fn is_batched_filter(&self) -> bool {
        self.is_filter() && self.is_batched()
    }

    /// The entrant as the meta file lists it.
    pub fn describe(&self) -> SolverMeta {
        let mut solver = SolverMeta {
            name: self.name().into(),
            version: None,
            timing: self.timing(),
            command: Vec::new(),
            limit: self.own_limit(),
            filter: None,
            clocks: None,
            wrong_timer: None,
            startup_ns: None,
            warm_up: None,
            usage: None,
            given_up: None,
        };
        if self.is_built_in() {
            solver.version = Some(env!("CARGO_PKG_VERSION").into());
        }
        if let Self::Failed { cause, .. } = self {
            solver.given_up = Some(cause.clone());
        }
        if let Self::Program(program) = self {
            solver.version = program.version.clone();
            solver.command = program.command.clone();
            solver.filter = (program.mode == Mode::Filter).then(|| filter_settings(program));
            solver.wrong_timer = program.timer.fault;
            solver.startup_ns = program.startup().map(nanos);
            let warm_ups = program.warm_ups.values().map(|warm_up| warm_up.puzzles);
            solver.warm_up = Some(warm_ups.max().unwrap_or(0));
        }
        solver
    }
}

fn filter_settings(program: &Probed) -> meta::FilterSettings {
    let description = &program.description;
    meta::FilterSettings {
        input: description.layout.name().into(),
        blank: description.blank.sign().into(),
        count: description.count.as_ref().map(|it| it.as_str().into()),
    }
}
