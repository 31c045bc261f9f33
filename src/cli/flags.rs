//! Flags that mean the same in every command.

use super::{interrupt, terminal, values};
use crate::engine::collection::{Collection, Totals};
use crate::input::{Format, Input, ReadOptions};
use crate::report::views;
use crate::solver::{Limits, Strategy};
use crate::support::error::Error;
use crate::support::machine;
use crate::support::machine::SimdLevel;
use crate::support::output::{Output, Protection, is_dash};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Budget {
    /// Solutions to count for each puzzle, or 'all'
    #[arg(long, value_name = "N|all", default_value = "2", value_parser = values::limit)]
    limit: u64,
    #[command(flatten)]
    effort: Effort,
}

#[derive(clap::Args)]
pub struct Effort {
    /// Give up on a puzzle after this long, such as 200ms, or 'none' [default: 1s in run, else none]
    #[arg(long, value_name = "TIME", value_parser = values::timeout)]
    timeout: Option<Duration>,
    /// Give up on a puzzle after this many guesses
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,
}

impl Budget {
    pub fn limits(&self, default_timeout: Option<Duration>) -> Limits {
        self.effort.limits(default_timeout).solutions(self.limit)
    }
}

impl Effort {
    pub fn limits(&self, default_timeout: Option<Duration>) -> Limits {
        let limits = Limits::default().max_guesses(self.max_guesses.unwrap_or(u64::MAX));
        let limits = limits.cancel_on(interrupt::flag());
        match self.timeout.or(default_timeout) {
            Some(timeout) if timeout != Duration::MAX => limits.timeout(timeout),
            _ => limits,
        }
    }
}

#[derive(clap::Args)]
pub struct Cpu {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    #[command(flatten)]
    level: Level,
}

#[derive(clap::Args)]
pub struct Level {
    /// Use this instruction set instead of the best; `solvers` lists them
    #[arg(long, value_name = "LEVEL", env = "SUDOKU_BENCH_SIMD")]
    simd: Option<SimdLevel>,
}

impl Level {
    pub fn get(&self) -> SimdLevel {
        self.simd.unwrap_or_else(SimdLevel::best)
    }
}

impl Cpu {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(machine::cores, usize::from)
    }

    pub fn level(&self) -> SimdLevel {
        self.level.get()
    }

    pub fn strategy(&self, name: &str) -> Result<Strategy, Error> {
        Ok(Strategy::named(name.trim())?.at_level(self.level()))
    }
}

#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file, or to standard output with '-'
    #[arg(long, short, value_name = "FILE|-")]
    pub out: Option<PathBuf>,
    /// Replace the output if it exists
    #[arg(long)]
    pub force: bool,
}

impl Destination {
    pub fn path(&self) -> &Path {
        self.out.as_deref().unwrap_or(Path::new("-"))
    }

    pub fn is_stdout(&self) -> bool {
        is_dash(self.path())
    }

    /// Opens the file, or standard output if none was named.
    pub fn open(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<Output, Error> {
        Output::create(
            self.path(),
            &Protection {
                inputs: inputs.into_iter().collect(),
                force: self.force,
            },
        )
    }
}

/// The names that `--input-format` takes; the first of each is the main one.
const FORMAT_NAMES: [(Format, &[&str]); 7] = [
    (Format::Auto, &["auto"]),
    (Format::Lines, &["lines", "line", "sdm"]),
    (Format::Csv, &["csv", "tsv"]),
    (Format::Grids, &["grids", "grid", "sdk", "ss"]),
    (Format::Arrays, &["json", "arrays", "array"]),
    (Format::JsonLines, &["jsonl"]),
    (Format::Xml, &["xml", "opensudoku"]),
];

#[derive(clap::Args)]
pub struct Reading {
    /// The form of the inputs, if it is detected wrongly
    #[arg(long, value_name = "FORM", default_value = "auto", value_parser = values::one_of(&FORMAT_NAMES))]
    input_format: Format,
    /// The column or key that holds the puzzles: a name, or a number from 1
    #[arg(long, value_name = "NAME|N")]
    column: Option<String>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.input_format,
            column: self.column.clone(),
            cancel: crate::support::cancel::Cancel::on(interrupt::flag()),
            // The column is the only setting that reading asks for.
            setting_name: Some(|_| "--column"),
        }
    }
}

/// The inputs of a command that goes through a collection.
#[derive(clap::Args)]
pub struct Sources {
    /// Files, '-' for standard input, 81-character puzzles, or built-in names such as escargot
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<OsString>,
    #[command(flatten)]
    reading: Reading,
}

impl Sources {
    pub fn collection(&self, cpu: &Cpu, solver: &str, limits: Limits) -> Result<Collection, Error> {
        let (inputs, strategy) = (
            Input::all(self.inputs.iter().map(Input::new))?,
            cpu.strategy(solver)?,
        );
        let threads = if matches!(&inputs[..], [only] if only.is_one_puzzle()) {
            1
        } else {
            cpu.threads()
        };
        Ok(Collection {
            inputs,
            read: self.reading.options(),
            strategy,
            limits,
            threads,
        })
    }
}

/// How each file was read, then the first problems.
pub fn account(collection: &Collection, totals: &Totals) -> Vec<String> {
    let readings = collection.inputs.iter().zip(&totals.inputs);
    let files = readings.filter(|(input, reading)| !input.is_one_puzzle() && reading.records > 0);
    files
        .map(|(_, reading)| views::reading(reading))
        .chain(totals.findings.lines())
        .collect()
}

/// Passes on a job's error, after `summary` has said what was done. A closed pipe gets no summary.
pub fn conclude(
    result: Result<(), Error>,
    summary: impl FnOnce() -> Result<(), Error>,
) -> Result<(), Error> {
    if result.as_ref().is_err_and(terminal::is_closed_output) {
        return result;
    }
    let shown = summary().or_else(|error| {
        if terminal::is_closed_output(&error) {
            Ok(())
        } else {
            Err(error)
        }
    });
    result.and(shown)
}

/// Prints a summary where data is not.
pub fn tell(text: &str, data_on_stdout: bool) -> Result<(), Error> {
    if data_on_stdout {
        terminal::say(text);
        return Ok(());
    }
    Output::stdout().write(format!("{}\n", text.trim_end()).as_bytes())
}
