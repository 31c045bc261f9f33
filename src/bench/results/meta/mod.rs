//! The meta file: all that is needed to trust a run, and to repeat it.
//!
//! Files of every released format must keep opening, so a new field needs `#[serde(default)]`.

mod mismatch;
mod options;

pub use options::{RunOptions, Shard};

use super::checksum::Checksum;
use super::usage::{Clocks, Usage};
use crate::error::{About, Error, Result};
use crate::grid::PuzzleKind;
use crate::output::file::{Draft, Protection};
use crate::solver::Timing;
use crate::system::clock;
use crate::system::cpu::{self, SimdLevel};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The newest format. Its rows may hold answers whose time was too short to measure.
pub const FORMAT: u32 = 3;

/// Rows that hold only the usual 9x9 puzzle keep the format that every release reads. Those of
/// format 2 may hold other sizes and pencilmarks, and have the column `box`.
pub fn format_for(kind: PuzzleKind) -> u32 {
    if kind == PuzzleKind::NINE { 1 } else { 2 }
}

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
    pub options: RunOptions,
    pub inputs: Vec<InputMeta>,
    pub solvers: Vec<SolverMeta>,
    /// Each machine that measured some of the rows.
    pub machines: Vec<Machine>,
    /// The checksum of the CSV, as far as `rows`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checksum: Option<Checksum>,
    /// The waits for a core, unless the system does not tell them or an older version ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub load: Option<Load>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputMeta {
    /// The name in the `dataset` column.
    pub name: String,
    pub argument: String,
    pub form: String,
    /// The records and the hash are unknown for a pipe that was not read to its end.
    pub records: Option<u64>,
    pub hash: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SolverMeta {
    pub name: String,
    pub version: Option<String>,
    pub timing: Timing,
    /// The command of an outside program.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    /// The number of solutions at which it stops whatever the run's limit is, with `u64::MAX` for all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// A filter's settings, which the files of older versions lack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub filter: Option<FilterSettings>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clocks: Option<Clocks>,
    /// What showed its timer to be wrong before the race, so that our clock was used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wrong_timer: Option<Clocks>,
    /// What one start of an outside program costs, with its warm-up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub startup_ns: Option<u64>,
    /// The untimed puzzles that each start of an outside program gets. Older versions have none, and
    /// left the start-up in the times of a program that takes one puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warm_up: Option<usize>,
    /// What an outside program's processes used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// How an outside program failed, if it solved nothing and was not asked again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given_up: Option<String>,
}

impl SolverMeta {
    /// Whether it takes more than its first puzzles to reach its full speed.
    pub fn has_warm_up(&self) -> bool {
        self.warm_up.is_some_and(|puzzles| puzzles > 2)
    }

    pub fn has_startup_in_times(&self) -> bool {
        self.timing == Timing::Alone && self.startup_ns.is_some() && self.warm_up.is_none()
    }

    /// Adds what another part of the run saw of the same solver.
    pub fn absorb(&mut self, part: &Self) {
        if let Some(clocks) = part.clocks {
            *self.clocks.get_or_insert_default() += clocks;
        }
        if let Some(usage) = part.usage {
            *self.usage.get_or_insert_default() += usage;
        }
        if self.given_up.is_none() {
            self.given_up.clone_from(&part.given_up);
        }
    }
}

/// How a filter is fed and read, as a file of solvers has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FilterSettings {
    pub input: String,
    pub blank: String,
    pub count: Option<String>,
}

/// How much of the solvers' time they waited for a core. That part is not in the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Load {
    pub solving_ns: u64,
    pub waiting_ns: u64,
}

impl std::ops::AddAssign for Load {
    fn add_assign(&mut self, other: Self) {
        self.solving_ns = self.solving_ns.saturating_add(other.solving_ns);
        self.waiting_ns = self.waiting_ns.saturating_add(other.waiting_ns);
    }
}

impl Load {
    pub fn share_waited(self) -> f64 {
        self.waiting_ns as f64 / (self.solving_ns as f64 + self.waiting_ns as f64).max(1.0)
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

/// `X.meta.json` for `X.csv`.
pub fn meta_path(results: &Path) -> PathBuf {
    match results.extension() {
        Some(extension) if extension == "csv" => results.with_extension("meta.json"),
        _ => results.with_added_extension("meta.json"),
    }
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
            let line = Some(cause.line() as u64);
            Error::bad_results(path, line, format!("not a meta file: {cause}"))
        };
        let Versioned { format } = serde_json::from_slice(&text).map_err(damaged)?;
        if format > FORMAT {
            let cause = format!(
                "these results have format {format}, and this version reads up to format \
                 {FORMAT}; use a newer sudoku-bench"
            );
            return Err(Error::bad_results(path, None, cause));
        }
        serde_json::from_slice(&text).map_err(damaged)
    }

    /// The meta file of the rows at `results`, written whole and waiting to be published. The
    /// caller has checked that it may replace an older one.
    pub fn draft(&self, results: &Path) -> Result<Draft> {
        let allowed = Protection {
            inputs: Vec::new(),
            replace: true,
        };
        let text = serde_json::to_string_pretty(self).expect("a meta file has only text as keys");
        let mut draft = Draft::beside(&meta_path(results), &allowed)?;
        draft.write((text + "\n").as_bytes())?;
        Ok(draft)
    }
}

impl Machine {
    pub fn here(level: SimdLevel, threads: usize, shard: Option<Shard>) -> Self {
        Self {
            cpu: cpu::cpu_name(),
            os: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            cores: cpu::cores(),
            simd: level.name().into(),
            threads,
            clock_step_ns: clock::step_ns(),
            clock_cost_ns: clock::cost_ns(),
            shard,
        }
    }
}
