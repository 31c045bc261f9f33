//! Races of strategies, outside programs and Python's functions.

use crate::errors::exception;
use crate::function::function;
use crate::puzzles::limits_of;
use crate::read::{Reading, Source};
use crate::waiting::serve_until_done;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::mpsc;
use sudoku_bench::{Benchmark, Program, Strategy};

/// The arguments of `benchmark` in Python.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    sources: Vec<Source>,
    reading: Reading,
    out: PathBuf,
    default_strategies: bool,
    /// `None` is what every solver can keep.
    limit: Option<u64>,
    timeout: Option<f64>,
    /// `None` is automatic.
    rounds: Option<u32>,
    sample: Option<u64>,
    shuffle: bool,
    seed: u64,
    threads: Option<usize>,
    force: bool,
    resume: bool,
}

impl Settings {
    fn benchmark(&self) -> PyResult<Benchmark> {
        let mut benchmark = Benchmark::new()
            .read_options(self.reading.options()?)
            .shuffle(self.shuffle)
            .seed(self.seed)
            .replace(self.force)
            .resume(self.resume);
        benchmark = match self.rounds {
            Some(rounds) => benchmark.rounds(rounds),
            None => benchmark.auto_rounds(),
        };
        for source in &self.sources {
            benchmark = benchmark.input(source.input());
        }
        if self.default_strategies {
            benchmark = benchmark.default_strategies();
        }
        if let Some(records) = self.sample {
            benchmark = benchmark.sample(records);
        }
        if let Some(threads) = self.threads {
            benchmark = benchmark.threads(threads);
        }
        Ok(benchmark)
    }
}

/// `_entrants.Entrant`. Each kind has an attribute that the others lack.
#[derive(FromPyObject)]
pub enum Entrant<'py> {
    BuiltIn {
        strategy: String,
    },
    Program {
        /// `NAME=COMMAND`.
        command: String,
    },
    Programs {
        toml: PathBuf,
    },
    Function {
        name: String,
        batch_size: Option<usize>,
        wants_array: bool,
        ask: Bound<'py, PyAny>,
    },
}

/// Runs a benchmark to its end.
#[pyfunction]
pub fn race(py: Python<'_>, settings: Settings, entrants: Vec<Entrant<'_>>) -> PyResult<()> {
    let (sender, calls) = mpsc::channel();
    let mut benchmark = settings.benchmark()?;
    for (place, entrant) in entrants.iter().enumerate() {
        benchmark = match entrant {
            Entrant::BuiltIn { strategy } => {
                benchmark.strategy(Strategy::named(strategy).map_err(exception)?)
            }
            Entrant::Program { command } => {
                benchmark.program(Program::parse(command).map_err(exception)?)
            }
            Entrant::Programs { toml } => {
                let programs = Program::from_file(toml).map_err(exception)?;
                programs.into_iter().fold(benchmark, Benchmark::program)
            }
            Entrant::Function {
                name, batch_size, ..
            } => benchmark.function(function(name, *batch_size, place, sender.clone())),
        };
    }
    let mut limits = limits_of(settings.timeout)?;
    if let Some(solutions) = settings.limit {
        limits = limits.solutions(solutions);
    }
    let job = move |cancel| {
        let _kept_to_the_end = sender;
        let benchmark = benchmark.limits(limits.cancel_on(cancel));
        benchmark.prepare(settings.out)?.measure(|_| {})
    };
    serve_until_done(py, job, calls, |call| match &entrants[call.entrant] {
        Entrant::Function {
            ask, wants_array, ..
        } => call.serve(ask, *wants_array),
        _ => unreachable!("only a function makes calls"),
    })
}
