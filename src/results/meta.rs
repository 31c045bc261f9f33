//! The meta file: all that is needed to trust a run, and to repeat it.
//!
//! Files of every released format must keep opening, so a new field needs `#[serde(default)]`.

use super::Timing;
use crate::{Limits, SimdLevel, clock, machine};
use serde::{Deserialize, Serialize};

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
}

impl Machine {
    pub fn here(level: SimdLevel, threads: usize) -> Self {
        Self {
            cpu: machine::cpu_name(),
            os: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            cores: machine::cores(),
            simd: level.name().into(),
            threads,
            clock_step_ns: clock::step_ns(),
            clock_cost_ns: clock::cost_ns(),
        }
    }
}
