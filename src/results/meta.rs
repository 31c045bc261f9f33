//! The meta file: all that is needed to trust a run, and to repeat it.
//!
//! Files of every released format must keep opening, so a new field needs `#[serde(default)]`.

use super::Timing;
use crate::solver::Limits;
use crate::support::error::{About, Error, Result};
use crate::support::machine::SimdLevel;
use crate::support::{clock, machine};
use serde::{Deserialize, Serialize};
use std::path::Path;

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meta {
    pub format: u32,
    pub finished: bool,
    /// The whole rows in the CSV when this was written.
    pub rows: u64,
    pub started: String,
    pub wall_seconds: f64,
    /// The version of this program.
    pub version: String,
    pub command: Vec<String>,
    pub options: Options,
    pub inputs: Vec<Input>,
    pub solvers: Vec<Solver>,
    /// Each machine that measured some of the rows.
    pub machines: Vec<Machine>,
}

/// The options that decide which rows a run has, and what they say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// `None` counts all solutions.
    pub limit: Option<u64>,
    pub timeout_ns: Option<u64>,
    pub max_guesses: Option<u64>,
    pub rounds: u32,
    pub sample: Option<u64>,
    pub shuffle: bool,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

/// Every `count`th record, from the `index`th, which counts from 1. As text it is `index/count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl From<&Limits> for Options {
    /// One round of every puzzle as it is.
    fn from(limits: &Limits) -> Self {
        let finite = |bound: u64| (bound != u64::MAX).then_some(bound);
        Self {
            limit: finite(limits.solutions),
            timeout_ns: limits.timeout.map(clock::nanos),
            max_guesses: finite(limits.guesses),
            rounds: 1,
            sample: None,
            shuffle: false,
            seed: 0,
            shard: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// As in the `dataset` column.
    pub name: String,
    pub argument: String,
    pub form: String,
    /// Both are unknown for a pipe that was not read to its end.
    pub records: Option<u64>,
    pub hash: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solver {
    pub name: String,
    pub version: Option<String>,
    pub timing: Timing,
    /// For an outside program.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    /// The limit that it works to, if not the run's: a filter stops at one solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clocks: Option<Clocks>,
}

/// An outside program's own times for its answers, beside ours for the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    pub answers: u64,
    pub reported_ns: u64,
    pub wall_ns: u64,
}

impl std::ops::AddAssign for Clocks {
    fn add_assign(&mut self, other: Self) {
        self.answers = self.answers.saturating_add(other.answers);
        self.reported_ns = self.reported_ns.saturating_add(other.reported_ns);
        self.wall_ns = self.wall_ns.saturating_add(other.wall_ns);
    }
}

impl Clocks {
    /// Our clock also sees the program read and print, for which it is allowed 50 µs an answer and 5 ms.
    pub fn disagree(self) -> bool {
        let (reported, wall) = (self.reported_ns as f64, self.wall_ns as f64);
        reported > wall * 1.05 + 1e5 || wall > reported * 2.0 + self.answers as f64 * 50e3 + 5e6
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    pub cpu: String,
    pub os: String,
    pub cores: usize,
    pub simd: String,
    pub threads: usize,
    pub clock_step_ns: u64,
    pub clock_cost_ns: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

impl Meta {
    /// `None` if there is no such file.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let text = match std::fs::read(path) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            other => other.about(path)?,
        };
        let damaged = |cause: serde_json::Error| {
            Error::invalid(format!(
                "{}:{}: not a meta file: {cause}",
                path.display(),
                cause.line()
            ))
        };
        let Versioned { format } = serde_json::from_slice(&text).map_err(damaged)?;
        if format > FORMAT {
            return Err(Error::invalid(format!(
                "{}: these results have format {format}, and this version reads up to format {FORMAT}; use a newer sudoku-bench",
                path.display()
            )));
        }
        serde_json::from_slice(&text).map_err(damaged)
    }
}

impl Machine {
    pub fn here(level: SimdLevel, threads: usize, shard: Option<Shard>) -> Self {
        Self {
            cpu: machine::cpu_name(),
            os: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            cores: machine::cores(),
            simd: level.name().into(),
            threads,
            clock_step_ns: clock::step_ns(),
            clock_cost_ns: clock::cost_ns(),
            shard,
        }
    }
}
