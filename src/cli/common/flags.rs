//! Flags that mean the same in every command.

use super::{interrupt, values, wording};
use crate::input::{Format, ReadOptions};
use crate::{Collection, Limits, OutputFormat, Result, Shape, SimdLevel, Strategy, Target};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct LimitFlags {
    /// Solutions to count for each puzzle, or 'all' [default: 2; with --all, all; in run, what every solver can keep]
    #[arg(long, value_name = "N|all", value_parser = values::limit)]
    limit: Option<u64>,
    #[command(flatten)]
    effort: BudgetFlags,
}

#[derive(clap::Args)]
pub struct BudgetFlags {
    /// Give up on a puzzle after this long, such as 200ms, or 'none' [default: 1s in run, else none]
    #[arg(long, value_name = "TIME", value_parser = values::timeout)]
    timeout: Option<Duration>,
    /// Give up on a puzzle after this many guesses
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        let limits = self.effort.limits();
        match self.limit {
            Some(solutions) => limits.solutions(solutions),
            None => limits,
        }
    }
}

impl BudgetFlags {
    pub fn limits(&self) -> Limits {
        let limits = interrupt::limits().max_guesses(self.max_guesses.unwrap_or(u64::MAX));
        match self.timeout {
            Some(timeout) => limits.timeout(timeout),
            None => limits,
        }
    }
}

#[derive(clap::Args)]
pub struct CpuFlags {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    #[command(flatten)]
    level: SimdFlag,
}

#[derive(clap::Args)]
pub struct SimdFlag {
    /// Use this instruction set instead of the best; `solvers` lists them
    #[arg(long, value_name = "LEVEL", env = "SUDOKU_BENCH_SIMD")]
    simd: Option<SimdLevel>,
}

impl SimdFlag {
    pub fn get(&self) -> SimdLevel {
        self.simd.unwrap_or_else(SimdLevel::best)
    }
}

impl CpuFlags {
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, usize::from)
    }

    pub fn level(&self) -> SimdLevel {
        self.level.get()
    }

    pub fn asked_level(&self) -> Option<SimdLevel> {
        self.level.simd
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

    /// The file, or standard output if none was named, for a command that reads `inputs`.
    pub fn target(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<Target> {
        let inputs: Vec<_> = inputs.into_iter().collect();
        check_stdout(inputs.clone())?;
        Ok(Target::new(self.path()).replace(self.force).protect(inputs))
    }

    /// The same, only if a file or `-` was named.
    pub fn named_target(
        &self,
        inputs: impl IntoIterator<Item = PathBuf>,
    ) -> Result<Option<Target>> {
        let target = self.target(inputs)?;
        Ok(self.out.is_some().then_some(target))
    }
}

/// Refuses a standard output that the shell has redirected into an input. A summary may go there,
/// wherever the data goes.
pub fn check_stdout(inputs: impl IntoIterator<Item = PathBuf>) -> Result<()> {
    Target::new("-").protect(inputs).check()
}

#[derive(clap::Args)]
pub struct FormatFlag {
    /// How to write the records [default: by the output's extension, else as the input has them, else lines]
    #[arg(long, value_parser = values::choice::<OutputFormat>())]
    format: Option<OutputFormat>,
}

impl FormatFlag {
    pub fn apply(&self, target: Target) -> Target {
        match self.format {
            Some(format) => target.format(format),
            None => target,
        }
    }
}

/// Where and how a command writes records of puzzles.
#[derive(clap::Args)]
pub struct WriteFlags {
    #[command(flatten)]
    formatting: FormatFlag,
    #[command(flatten)]
    pub destination: Destination,
}

impl WriteFlags {
    pub fn target(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<Target> {
        let target = self.formatting.apply(self.destination.target(inputs)?);
        target.check()?;
        Ok(target)
    }
}

/// Refuses `FLAG A B`, as a glob would give it, since B would be taken for one of the `inputs`.
pub fn check_takes_one_input(
    flag: &str,
    arguments: &[OsString],
    inputs: &InputFlags,
) -> Result<()> {
    let is_input = |word: &&OsString| inputs.inputs.len() > 1 && inputs.inputs.contains(word);
    for (at, word) in arguments.iter().enumerate() {
        let next = match word.to_string_lossy().strip_prefix(flag) {
            Some("") => arguments.get(at + 2),
            Some(value) if value.starts_with('=') => arguments.get(at + 1),
            _ => None,
        };
        if let Some(next) = next.filter(is_input) {
            return Err(wording::invalid(format!(
                "{} could be an input, or belong to {flag}, which takes one value each time; \
                 put the inputs before {flag}",
                next.display()
            )));
        }
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct ReadFlags {
    /// The form of the inputs, if it is detected wrongly
    #[arg(long, value_name = "FORM", default_value = "auto", value_parser = values::choice::<Format>())]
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
    /// The encoding of the inputs, such as windows-1251 or utf-16le [default: detected]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
}

impl ReadFlags {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default()
            .format(self.input_format)
            .setting_names(wording::flag);
        if let Some(column) = &self.column {
            options = options.column(column);
        }
        if let Some(shape) = self.shape {
            options = options.shape(shape);
        }
        if let Some(symbols) = &self.symbols {
            options = options.symbols(symbols);
        }
        if let Some(label) = &self.encoding {
            options = options.encoding(label);
        }
        options
    }
}

/// The inputs of a command that goes through a collection.
#[derive(clap::Args)]
pub struct InputFlags {
    /// Files, '-' for standard input, puzzles, or built-in names such as escargot
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<OsString>,
    #[command(flatten)]
    reading: ReadFlags,
}

impl InputFlags {
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    pub fn options(&self) -> ReadOptions {
        self.reading.options()
    }

    /// With the default strategy, unless a `solver` is named.
    pub fn collection(
        &self,
        cpu: &CpuFlags,
        solver: Option<&str>,
        limits: Limits,
    ) -> Result<Collection> {
        let collection = Collection::new(&self.inputs)?
            .read_options(self.options())
            .simd_level(cpu.level())
            .limits(limits)
            .threads(cpu.threads());
        Ok(match solver {
            Some(name) => collection.strategy(cpu.strategy(name)?),
            None => collection,
        })
    }
}
