//! `solvers`: the list of strategies, and the test of an outside program.

use super::flags::Level;
use super::terminal::Stdout;
use super::{Found, interrupt, solvers_text, values};
use crate::bench::conformance;
use crate::bench::external::{Mode, Probed, Program};
use crate::error::Result;
use crate::output::file::Protection;
use crate::solver::{Limits, Strategy};
use crate::system::cpu::SimdLevel;
use std::time::Duration;

/// List the strategies and SIMD level, or test an outside solver
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench solvers
  sudoku-bench solvers test 'mine=python3 solver.py'")]
pub struct Args {
    #[command(subcommand)]
    test: Option<Test>,
    #[command(flatten)]
    level: Level,
}

#[derive(clap::Subcommand)]
enum Test {
    /// Check that an outside program answers rightly, and find the settings that it needs
    #[command(
        after_help = "Examples:\n  sudoku-bench solvers test 'qqwing=qqwing --solve --one-line'"
    )]
    Test {
        /// A program, or a TOML file of them
        #[arg(value_name = "NAME=COMMAND|FILE", required = true)]
        programs: Vec<String>,
        /// The time for each case
        #[arg(long, value_name = "TIME", default_value = "10s", value_parser = values::timeout)]
        timeout: Duration,
    },
}

pub fn main(args: Args) -> Result<Found> {
    match args.test {
        Some(Test::Test { programs, timeout }) => test(&programs, timeout),
        None => list(&args.level),
    }
}

fn test(arguments: &[String], timeout: Duration) -> Result<Found> {
    let protection = Protection {
        inputs: arguments.iter().map(Into::into).collect(),
        replace: false,
    };
    protection.check_standard_output()?;
    let limits = Limits::default()
        .timeout(timeout)
        .cancel_on(interrupt::flag());
    let mut has_failed = false;
    for argument in arguments {
        for program in Program::from_argument(argument)? {
            let program = program.probe(&limits.cancel)?;
            has_failed |= !passes(&program, &limits)?;
        }
    }
    Ok(Found::when(has_failed))
}

/// Shows the exchange of the first case, and of the first that fails.
fn passes(program: &Probed, limits: &Limits) -> Result<bool> {
    let cancel = &limits.cancel;
    Stdout::Free.tell(&solvers_text::introduction(program))?;
    let mut has_failed = false;
    for (index, trial) in conformance::test(program, limits).enumerate() {
        cancel.check()?;
        let is_failure = trial.failure.is_some();
        Stdout::Free.tell(&solvers_text::case_line(&trial))?;
        if index == 0 || (is_failure && !has_failed) {
            Stdout::Free.tell(&solvers_text::exchange(&trial))?;
        }
        has_failed |= is_failure;
        if index == 0
            && is_failure
            && let Some(advice) = conformance::advice_on_feeding(program, limits)
        {
            Stdout::Free.tell(&solvers_text::advice(&advice, program))?;
            return Ok(false);
        }
    }
    if program.mode == Mode::Protocol && !has_failed {
        let fault = conformance::timer_fault(program, limits);
        cancel.check()?;
        Stdout::Free.tell(&solvers_text::timer_line(fault))?;
        has_failed = fault.is_some();
    }
    if let Some(advice) = conformance::advice_on_counting(program, has_failed, cancel) {
        Stdout::Free.tell(&solvers_text::advice(&advice, program))?;
    }
    cancel.check()?;
    Ok(!has_failed)
}

fn list(level: &Level) -> Result<Found> {
    let mut text = String::new();
    for strategy in Strategy::all() {
        text += &format!("{:12}{}\n", strategy.name(), strategy.description());
    }
    let levels: Vec<_> = SimdLevel::available()
        .into_iter()
        .map(SimdLevel::name)
        .collect();
    text += &format!(
        "\nSIMD level in use: {} (--simd takes {})",
        level.get(),
        levels.join(", ")
    );
    Stdout::Free.tell(&text)?;
    Ok(Found::Nothing)
}
