//! The library's way to start a run.

use crate::input::{Input, ReadOptions};
use crate::jobs::run::{Entrant, Plan, Run};
use crate::results::Status;
use crate::results::meta::Options;
use crate::solver::{Limits, Strategy};
use crate::support::error::Error;
use crate::support::machine::SimdLevel;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

/// What `sudoku-bench run` does, for programs: it can enter a [`Strategy`] of your own.
///
/// ```
/// use sudoku_bench::{Benchmark, Strategy};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("rows.csv");
/// let summary = Benchmark::new()
///     .input("famous")
///     .strategy(Strategy::named("dlx")?)
///     .strategy(Strategy::named("simd")?)
///     .run(&path)?;
/// assert_eq!(summary.faults(), 0);
/// println!("{summary}");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Benchmark {
    inputs: Vec<OsString>,
    strategies: Vec<Strategy>,
    limits: Limits,
    rounds: u32,
    threads: usize,
}

impl Default for Benchmark {
    fn default() -> Self {
        Self::new()
    }
}

impl Benchmark {
    /// One round on all cores, counting to two solutions, with a second for each puzzle.
    pub fn new() -> Self {
        let limits = Limits::default().timeout(Duration::from_secs(1));
        Self {
            inputs: Vec::new(),
            strategies: Vec::new(),
            limits,
            rounds: 1,
            threads: crate::support::machine::cores(),
        }
    }

    /// Adds a file, a puzzle or a built-in name.
    #[must_use]
    pub fn input(mut self, input: impl AsRef<OsStr>) -> Self {
        self.inputs.push(input.as_ref().into());
        self
    }

    /// Adds a strategy.
    #[must_use]
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.strategies.push(strategy);
        self
    }

    /// Replaces the limits for each puzzle.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Repeats the whole pass.
    #[must_use]
    pub fn rounds(self, rounds: u32) -> Self {
        Self {
            rounds: rounds.max(1),
            ..self
        }
    }

    /// Uses this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: threads.max(1),
            ..self
        }
    }

    /// Writes the rows to a new file, and the meta file beside it.
    pub fn run(&self, out: impl AsRef<Path>) -> Result<Summary, Error> {
        let Some(first) = self.strategies.first().filter(|_| !self.inputs.is_empty()) else {
            return Err(Error::invalid("a benchmark needs an input and a strategy"));
        };
        let plan = Plan {
            inputs: Input::all(self.inputs.iter().map(Input::new))?,
            read: ReadOptions {
                cancel: self.limits.cancel.clone(),
                ..ReadOptions::default()
            },
            entrants: self
                .strategies
                .iter()
                .cloned()
                .map(Entrant::Strategy)
                .collect(),
            options: Options {
                rounds: self.rounds,
                ..Options::from(&self.limits)
            },
            level: self
                .strategies
                .iter()
                .find(|s| s.level != SimdLevel::best())
                .unwrap_or(first)
                .level,
            threads: self.threads,
            out: out.as_ref().into(),
            force: false,
            resume: false,
            command: Vec::new(),
        };
        let mut run = Run::prepare(plan)?
            .ok_or_else(|| Error::invalid("cancelled before the first puzzle"))?;
        run.measure(&|_| {})?;
        let counts = run.counts();
        Ok(Summary {
            text: crate::report::views::run_summary(&run.meta, &run.readings, &run.tallies),
            faults: counts.faults(),
            malformed: counts[Status::Malformed],
        })
    }
}

/// How a [`Benchmark`] went. It displays as the tables that `sudoku-bench run` prints.
#[derive(Clone, Debug)]
pub struct Summary {
    text: String,
    faults: u64,
    malformed: u64,
}

impl Summary {
    /// The rows that are `wrong` or `crashed`.
    pub fn faults(&self) -> u64 {
        self.faults
    }

    /// The rows that are `malformed`.
    pub fn malformed(&self) -> u64 {
        self.malformed
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}
