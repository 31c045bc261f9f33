//! Flags that mean the same in every command.

use super::terminal::Stdout;
use super::{interrupt, values, wording};
use crate::cancel::Cancel;
use crate::dataset::class::Sameness;
use crate::dataset::collection::Collection;
use crate::error::Result;
use crate::grid::Shape;
use crate::input::{Format, ReadOptions, Wanted};
use crate::output::file::{Output, Protection, names_stdout};
use crate::output::{OutputFormat, Target};
use crate::solver::{Limits, Strategy};
use crate::system::cpu::{self, SimdLevel};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The first name of each is the main one.
const INPUT_FORMATS: [(Format, &[&str]); 8] = [
    (Format::Auto, &["auto"]),
    (Format::Lines, &["lines", "line", "sdm"]),
    (Format::Csv, &["csv", "tsv"]),
    (Format::Grids, &["grids", "grid", "sdk", "sdx", "ss"]),
    (Format::Arrays, &["json", "arrays", "array"]),
    (Format::JsonLines, &["jsonl"]),
    (Format::Xml, &["xml", "opensudoku"]),
    (Format::Sql, &["sql"]),
];

const OUTPUT_FORMATS: [(OutputFormat, &[&str]); 7] = [
    (OutputFormat::Lines, &["lines", "line"]),
    (OutputFormat::Csv, &["csv"]),
    (OutputFormat::Tsv, &["tsv"]),
    (OutputFormat::JsonLines, &["jsonl"]),
    (OutputFormat::Json, &["json"]),
    (OutputFormat::Grids, &["grids", "grid"]),
    (OutputFormat::Pencilmarks, &["pencilmarks"]),
];

#[derive(clap::Args)]
pub struct Budget {
    /// Solutions to count for each puzzle, or 'all' [default: 2; in run, what every solver can keep]
    #[arg(long, value_name = "N|all", value_parser = values::limit)]
    limit: Option<u64>,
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
        let limits = self.effort.limits(default_timeout);
        match self.limit {
            Some(solutions) => limits.solutions(solutions),
            None => limits,
        }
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
        self.threads.map_or_else(cpu::cores, usize::from)
    }

    pub fn level(&self) -> SimdLevel {
        self.level.get()
    }

    pub fn strategy(&self, name: &str) -> Result<Strategy> {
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
        names_stdout(self.path())
    }

    /// What standard output is used for, if the data goes to this destination.
    pub fn stdout(&self) -> Stdout {
        if self.is_stdout() {
            Stdout::Data
        } else {
            Stdout::Free
        }
    }

    /// What the job must leave alone. Standard output is checked here, wherever the data goes,
    /// since a summary may go there.
    pub fn protection(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<Protection> {
        let protection = Protection {
            inputs: inputs.into_iter().collect(),
            replace: self.force,
        };
        protection.check_standard_output()?;
        Ok(protection)
    }

    /// Opens the file, or standard output if none was named.
    pub fn open(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<Output> {
        Output::for_rows(self.path(), &self.protection(inputs)?)
    }

    /// For a job that opens its output itself.
    pub fn target(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<Target> {
        self.protection(inputs)?.check(self.path())?;
        Ok(Target::new(self.path()).replace(self.force))
    }
}

#[derive(clap::Args)]
pub struct Formatting {
    /// How to write the records [default: by the output's extension, else as the input has them, else lines]
    #[arg(long, value_parser = values::one_of(&OUTPUT_FORMATS))]
    format: Option<OutputFormat>,
}

impl Formatting {
    pub fn apply(&self, target: Target) -> Target {
        match self.format {
            Some(format) => target.format(format),
            None => target,
        }
    }
}

/// Where and how a command writes records of puzzles.
#[derive(clap::Args)]
pub struct Writing {
    #[command(flatten)]
    formatting: Formatting,
    #[command(flatten)]
    pub destination: Destination,
}

impl Writing {
    pub fn target(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<Target> {
        Ok(self.formatting.apply(self.destination.target(inputs)?))
    }
}

#[derive(clap::Args)]
pub struct Classes {
    /// What makes two records the same: being one puzzle in disguise, equal cells, or equivalent solved grids
    #[arg(long, default_value = "equivalent", value_parser = values::one_of(&[
        (Sameness::Equivalent, &["equivalent"]),
        (Sameness::Exact, &["exact"]),
        (Sameness::Solution, &["solution"]),
    ]))]
    pub by: Sameness,
}

#[derive(clap::Args)]
pub struct Reading {
    /// The form of the inputs, if it is detected wrongly
    #[arg(long, value_name = "FORM", default_value = "auto", value_parser = values::one_of(&INPUT_FORMATS))]
    input_format: Format,
    /// The column or key that holds the puzzles: a name, a path like metadata.puzzle, or a number from 1
    #[arg(long, value_name = "NAME|N")]
    column: Option<String>,
    /// The rows and columns of a box, such as 3x2 [default: the usual box of the puzzles' size]
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,
    /// The symbols for the digits in their order, such as 0-9A-F [default: detected]
    #[arg(long, value_name = "TEXT")]
    symbols: Option<String>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.input_format,
            wanted: Wanted {
                puzzle: self.column.clone(),
                ..Wanted::default()
            },
            shape: self.shape,
            symbols: self.symbols.clone(),
            answering: None,
            cancel: Cancel::on(interrupt::flag()),
            setting_name: Some(wording::flag),
        }
    }
}

/// The inputs of a command that goes through a collection.
#[derive(clap::Args)]
pub struct Sources {
    /// Files, '-' for standard input, puzzles, or built-in names such as escargot
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<OsString>,
    #[command(flatten)]
    reading: Reading,
}

impl Sources {
    pub fn options(&self) -> ReadOptions {
        self.reading.options()
    }

    pub fn collection(&self, cpu: &Cpu, solver: &str, limits: Limits) -> Result<Collection> {
        Ok(Collection::new(&self.inputs)?
            .read_options(self.options())
            .strategy(cpu.strategy(solver)?)
            .limits(limits)
            .threads(cpu.threads()))
    }
}
