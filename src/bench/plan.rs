//! A benchmark's settings, checked and made ready to run.

use super::benchmark::{Benchmark, Contender};
use super::entrants::circuit_breaker::CircuitBreaker;
use super::entrants::entrant::Entrant;
use super::results::meta::{self, InputMeta, Machine, RunOptions, SolverMeta};
use super::results::{Meta, ResultsFile, meta_path};
use crate::error::{Error, Result};
use crate::grid::PuzzleKind;
use crate::input::{Input, ReadOptions};
use crate::output::file::Protection;
use crate::solver::Limits;
use crate::system::clock::{self, nanos};
use crate::system::cpu::{self, SimdLevel};
use crate::system::pauses::{self, PauseMonitor};
use crate::system::scheduler;
use crate::text::printable;
use std::path::{Path, PathBuf};

pub struct Plan {
    pub inputs: Vec<Input>,
    /// By input. Unknown for a pipe that is not opened before its turn.
    pub kinds: Vec<Option<PuzzleKind>>,
    pub read: ReadOptions,
    pub entrants: Vec<Entrant>,
    /// By solver.
    pub circuit_breakers: Vec<CircuitBreaker>,
    pub limits: Limits,
    /// The entrants whose own limit the run has taken, as it was given none.
    pub limit_setters: Vec<String>,
    pub options: RunOptions,
    pub threads: usize,
    pub out: PathBuf,
    pub protection: Protection,
    pub resume: bool,
    /// The names of the entrants that nobody asked for by name.
    defaults: Vec<String>,
    level: SimdLevel,
    command: Vec<String>,
}

/// A default strategy that is not in a run.
pub struct LeftOut {
    pub solver: String,
    /// What it would have timed out on.
    pub kind: PuzzleKind,
}

impl Plan {
    pub fn new(benchmark: &Benchmark, out: &Path) -> Result<Self> {
        benchmark.check()?;
        let inputs = Input::all(benchmark.inputs.clone())?;
        let protection = benchmark.protection();
        // Rows that were begun under any name can be finished.
        if benchmark.resume && out.exists() {
            protection.check(out)?;
        } else {
            ResultsFile::check_resumable(out, &protection)?;
        }
        let mut limits = benchmark.limits.clone();
        let mut read = benchmark.read.clone();
        read.cancel = limits.cancel.clone();
        let _monitor = PauseMonitor::start();
        let mut entrants = Vec::new();
        for contender in &benchmark.contenders {
            entrants.push(match contender {
                Contender::Program(program) => {
                    match pauses::undisturbed(|| program.probe(&limits.cancel)) {
                        Err(Error::Program { name, cause }) if program.is_submission => {
                            Entrant::Failed { name, cause }
                        }
                        probed => Entrant::Program(Box::new(probed?)),
                    }
                }
                Contender::Function(function) => Entrant::Function(function.clone()),
                Contender::Strategy(strategy) | Contender::Default(strategy) => {
                    let level = benchmark.level.unwrap_or(strategy.level);
                    Entrant::Strategy(strategy.clone().at_level(level))
                }
            });
        }
        let mut limit_setters = Vec::new();
        let is_limit_settled =
            limits.has_solution_limit || benchmark.resume && has_usual_limit(out);
        if !is_limit_settled {
            limit_setters = most_with_one_limit(&entrants);
        }
        if let Some(limit) = limit_setters.first().and_then(|it| it.own_limit()) {
            limits = limits.solutions(limit);
        }
        let limit_setters = limit_setters.iter().map(|it| it.name().into()).collect();
        let defaults = benchmark.contenders.iter();
        let defaults = defaults.filter(|contender| matches!(contender, Contender::Default(_)));
        Ok(Self {
            inputs,
            kinds: Vec::new(),
            defaults: defaults.map(|contender| contender.name().into()).collect(),
            read,
            level: benchmark.level.unwrap_or_else(|| forced_level(&entrants)),
            circuit_breakers: entrants.iter().map(CircuitBreaker::of).collect(),
            entrants,
            options: benchmark.options(&limits),
            limits,
            limit_setters,
            threads: benchmark.threads.unwrap_or_else(threads_of_caller),
            out: out.into(),
            protection,
            resume: benchmark.resume,
            command: benchmark.command.clone(),
        })
    }

    /// Learns what the inputs hold. Fails if an entrant does not take that, and drops the default
    /// strategies that it does not suit.
    pub fn fit_to(&mut self, kinds: Vec<Option<PuzzleKind>>) -> Result<Vec<LeftOut>> {
        let mut left_out = Vec::new();
        for (input, &kind) in kinds.iter().enumerate() {
            let Some(kind) = kind else {
                continue;
            };
            self.fail_submissions_that_refuse(kind);
            self.check_kind(input, kind)?;
            if !kind.shape().is_usual() {
                self.options.unusual_box = Some(kind.shape());
            }
            let is_unsuited = |entrant: &mut Entrant| {
                let is_default = self.defaults.iter().any(|name| name == entrant.name());
                is_default && matches!(entrant, Entrant::Strategy(it) if !it.suits(kind))
            };
            for entrant in self.entrants.extract_if(.., is_unsuited) {
                let solver = entrant.name().into();
                left_out.push(LeftOut { solver, kind });
            }
        }
        self.kinds = kinds;
        self.prepare_programs();
        self.limits.cancel.check()?;
        self.circuit_breakers = self.entrants.iter().map(CircuitBreaker::of).collect();
        Ok(left_out)
    }

    fn fail_submissions_that_refuse(&mut self, kind: PuzzleKind) {
        for entrant in &mut self.entrants {
            if matches!(entrant, Entrant::Program(it) if it.description.is_submission)
                && let Some(cause) = entrant.refusal(kind)
            {
                let name = entrant.name().into();
                *entrant = Entrant::Failed { name, cause };
            }
        }
    }

    fn prepare_programs(&mut self) {
        let _monitor = PauseMonitor::start();
        for entrant in &mut self.entrants {
            let Entrant::Program(program) = entrant else {
                continue;
            };
            let mut kinds = Vec::new();
            for kind in &self.kinds {
                let kind = kind.unwrap_or(program.kinds.first());
                if !kinds.contains(&kind) {
                    kinds.push(kind);
                }
            }
            program.prepare(&kinds, &self.limits);
            // Trying it out is no part of the race.
            program.usage.take_usage();
        }
    }

    /// Fails unless every entrant takes this kind of puzzle.
    pub fn check_kind(&self, input: usize, kind: PuzzleKind) -> Result<()> {
        match self
            .entrants
            .iter()
            .find_map(|entrant| entrant.refusal(kind))
        {
            Some(reason) => Err(Error::unsupported(&self.inputs[input].name, kind, &reason)),
            None => Ok(()),
        }
    }

    /// Whether a pipe must be copied, as its records are counted first or read more than once.
    pub fn needs_counts(&self) -> bool {
        let options = &self.options;
        options.has_several_rounds()
            || options.sample.is_some()
            || options.shard.is_some()
            || self.resume
    }

    /// Fails once a program could not be started for a lack of ours, which no row may blame on it.
    pub fn check_resources(&self) -> Result<()> {
        for entrant in &self.entrants {
            if let Entrant::Program(program) = entrant
                && let Some(shortage) = program.usage.shortage()
            {
                return Err(Error::Program {
                    name: program.name.clone(),
                    cause: printable(&format!("cannot start it: {shortage}")),
                });
            }
        }
        Ok(())
    }

    /// Adds to `meta` what was seen of the outside programs since the last call.
    pub fn record_programs(&self, meta: &mut Meta) {
        let is_fair = self.check_resources().is_ok();
        for (index, entrant) in self.entrants.iter().enumerate() {
            let Entrant::Program(program) = entrant else {
                continue;
            };
            let given_up = self.circuit_breakers[index].cause_of_giving_up();
            meta.solvers[index].absorb(&SolverMeta {
                clocks: program.usage.take_clocks(),
                usage: program.usage.take_usage(),
                given_up: given_up.filter(|_| is_fair),
                ..entrant.describe()
            });
        }
    }

    /// The meta file before the first row.
    pub fn meta(&self, inputs: Vec<InputMeta>) -> Meta {
        let kinds = self.kinds.iter().flatten();
        let format = kinds.map(|&kind| meta::format_for(kind)).max();
        Meta {
            format: format.unwrap_or(meta::format_for(PuzzleKind::NINE)),
            finished: false,
            rows: 0,
            started: clock::timestamp(),
            wall_seconds: 0.0,
            version: env!("CARGO_PKG_VERSION").into(),
            command: self.command.clone(),
            options: self.options.clone(),
            inputs,
            solvers: self.entrants.iter().map(Entrant::describe).collect(),
            machines: vec![Machine::here(self.level, self.threads, self.options.shard)],
            checksum: None,
            load: scheduler::shows_waits().then(meta::Load::default),
        }
    }
}

/// Outside any pool it is all cores, as asking rayon would start its global pool for nothing.
fn threads_of_caller() -> usize {
    match rayon::current_thread_index() {
        Some(_) => rayon::current_num_threads(),
        None => cpu::cores(),
    }
}

/// The largest group of entrants that stop at the same number of solutions whatever they are told.
/// Between equal groups, that with the lower number.
fn most_with_one_limit(entrants: &[Entrant]) -> Vec<&Entrant> {
    let mut fixed: Vec<_> = entrants
        .iter()
        .filter(|it| it.own_limit().is_some())
        .collect();
    fixed.sort_by_key(|entrant| entrant.own_limit());
    let groups = fixed.chunk_by(|one, next| one.own_limit() == next.own_limit());
    let largest = groups.rev().max_by_key(|group| group.len());
    largest.unwrap_or_default().to_vec()
}

/// Whether stored rows were counted to the default limit, which then holds for the rest of them.
fn has_usual_limit(rows: &Path) -> bool {
    let stored = Meta::load(&meta_path(rows)).ok().flatten();
    let usual = Limits::default().solution_limit();
    rows.exists() && stored.is_some_and(|meta| meta.options.limit == Some(usual))
}

/// The level of the first strategy that was held to one, or else the best.
fn forced_level(entrants: &[Entrant]) -> SimdLevel {
    let best = SimdLevel::best();
    let forced = entrants.iter().find_map(|entrant| match entrant {
        Entrant::Strategy(strategy) if strategy.level != best => Some(strategy.level),
        _ => None,
    });
    forced.unwrap_or(best)
}

impl Contender {
    fn name(&self) -> &str {
        match self {
            Self::Strategy(strategy) | Self::Default(strategy) => strategy.name(),
            Self::Function(function) => function.name(),
            Self::Program(program) => program.name(),
        }
    }
}

impl Benchmark {
    fn check(&self) -> Result<()> {
        if self.inputs.is_empty() || self.contenders.is_empty() {
            return Err(Error::invalid("a benchmark needs an input and a strategy"));
        }
        if let Some(shard) = self.shard
            && !shard.is_valid()
        {
            return Err(Error::invalid(format!("there is no shard {shard}")));
        }
        if self.shard.is_some() && self.rounds.is_none() {
            return Err(Error::invalid(
                "shards need a fixed number of rounds, as each would choose its own",
            ));
        }
        let names: Vec<_> = self.contenders.iter().map(Contender::name).collect();
        for (index, name) in names.iter().enumerate() {
            if names[..index].contains(name) {
                return Err(Error::invalid(format!(
                    "the solver '{name}' is named twice"
                )));
            }
        }
        Ok(())
    }

    fn protection(&self) -> Protection {
        Protection {
            inputs: self.paths().collect(),
            replace: self.replace || self.resume,
        }
    }

    fn options(&self, limits: &Limits) -> RunOptions {
        let finite = |bound: u64| (bound != u64::MAX).then_some(bound);
        RunOptions {
            limit: finite(limits.solutions),
            timeout_ns: limits.timeout.map(nanos),
            max_guesses: finite(limits.guesses),
            rounds: self.rounds.unwrap_or(1),
            auto_rounds: self.rounds.is_none(),
            sample: self.sample,
            shuffle: self.shuffle,
            seed: self.seed,
            shard: self.shard,
            unusual_box: None,
        }
    }
}
