//! `profile`: instruction counts, which no load on the machine changes.

use super::common::exit::Exit;
use super::common::flags::{CpuFlags, Destination, LimitFlags, ReadFlags};
use super::common::progress::with_bar;
use super::common::solvers::SolverFlags;
use super::common::terminal::{self, Stdout};
use super::common::values;
use super::common::wording::invalid;
use crate::{Benchmark, Profile, Result};
use std::ffi::OsString;

/// Count the instructions, branches and cache misses of solvers
///
/// It runs them under Valgrind's Cachegrind. The counts are the same on a busy machine, so a step of
/// 1% can be seen. With --external, only the strategies that --solver names are counted too.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench profile
  sudoku-bench profile hard --solver dlx,simd --out counts.csv
  sudoku-bench profile --external old=./old --external new=./new --baseline old --fail-above 1%")]
pub struct Args {
    /// Files, '-' for standard input, puzzles, or built-in names
    #[arg(value_name = "INPUT", default_value = "starter")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    solvers: SolverFlags,
    /// Take this many records from each input, at random [default: as many as take a few seconds]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    sample: Option<u64>,
    #[command(flatten)]
    budget: LimitFlags,
    /// The solver that the others are measured against [default: the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Exit with status 1 if a solver takes more instructions than the baseline by more than this
    #[arg(long, value_name = "PERCENT", value_parser = values::percentage, requires = "baseline")]
    fail_above: Option<f64>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    cpu: CpuFlags,
    /// Be the process in which a built-in strategy is counted
    #[arg(long, hide = true)]
    serve: bool,
}

/// `arguments` start with the name by which this program was started.
pub fn main(mut args: Args, arguments: &[OsString]) -> Result<Exit> {
    if args.serve {
        let request = std::io::read_to_string(std::io::stdin())
            .map_err(|cause| invalid(cause.to_string()))?;
        return Stdout::Free
            .tell(Profile::serve(&request)?)
            .map(|()| Exit::Clean);
    }
    args.solvers.prefer_programs();
    let mut benchmark = Benchmark::new()
        .read_options(args.reading.options())
        .limits(args.budget.limits())
        .threads(args.cpu.threads());
    benchmark = args.inputs.iter().fold(benchmark, Benchmark::input);
    benchmark = args.sample.into_iter().fold(benchmark, Benchmark::sample);
    benchmark = args
        .cpu
        .asked_level()
        .into_iter()
        .fold(benchmark, Benchmark::simd_level);
    let benchmark = args.solvers.enter(benchmark, true)?;
    let target = args.destination.named_target(benchmark.paths())?;
    target.iter().try_for_each(|it| it.check())?;
    let stdout = Stdout::beside(target.as_ref());

    let mut profile = with_bar(stdout, |bar| {
        bar.spin_while_silent();
        benchmark.profile(&arguments[0].to_string_lossy())
    })?;
    if let Some(name) = &args.baseline {
        profile = profile.baseline(name)?;
    }
    profile
        .findings()
        .iter()
        .for_each(|finding| terminal::say(finding));
    target.iter().try_for_each(|it| profile.write_to(it))?;
    let told = stdout.tell(&profile.to_string());
    if !profile.findings().is_empty() {
        return Ok(Exit::FoundProblems);
    }
    let Some(share) = args.fail_above else {
        let has_gaps = profile
            .rows()
            .iter()
            .any(|row| row.instructions().is_none());
        return told.map(|()| Exit::with_problems(has_gaps));
    };
    let over = profile.over(share)?;
    over.iter().for_each(|sentence| terminal::say(sentence));
    Ok(Exit::with_problems(!over.is_empty()))
}
