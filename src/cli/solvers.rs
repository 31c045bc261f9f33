//! `solvers`: the list of strategies, and the test of an outside program.

use super::flags::Level;
use super::terminal::Stdout;
use super::wording::verdict;
use super::{Found, interrupt, values};
use crate::jobs::conformance::{self, Case, Failure};
use crate::solver::external::{Mode, Probed, Program};
use crate::solver::{Limits, Strategy};
use crate::support::error::Result;
use crate::support::files::Protection;
use crate::support::machine::SimdLevel;
use crate::support::text::printable;
use std::time::Duration;

/// List the strategies and the SIMD level in use, or test an outside solver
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
    /// Check that an outside program answers rightly, before you time it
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
            Stdout::Free.tell(&introduction(&program))?;
            for (case, result) in conformance::test(program, &limits) {
                limits.cancel.check()?;
                has_failed |= result.is_err();
                Stdout::Free.tell(&case_line(case, result))?;
            }
        }
    }
    Ok(Found::when(has_failed))
}

fn introduction(program: &Probed) -> String {
    let mode = match program.mode {
        Mode::Protocol => "speaks protocol 1",
        Mode::Filter => "a plain filter, as it did not answer the protocol's greeting",
    };
    let mut line = format!("{}: {mode}", program.name);
    if let Some(version) = &program.version {
        line += &format!(", version {}", printable(version));
    }
    line
}

fn case_line(case: &Case, result: Result<(), Failure>) -> String {
    let Case { name, puzzle, .. } = case;
    let problem = match result {
        Ok(()) => return format!("  ok      {name}"),
        Err(Failure::NoAnswer { status, note }) => verdict(status, &note),
        Err(Failure::WrongCount { found, expected }) => {
            format!("found {found} solutions, expected {expected}")
        }
    };
    printable(&format!("  FAILED  {name}: {problem} (puzzle {puzzle})"))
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
