//! `solvers`: the list of strategies, and the test of an outside program.

use super::common::exit::Exit;
use super::common::flags::{SimdFlag, check_stdout};
use super::common::terminal::Stdout;
use super::common::{interrupt, values};
use crate::{Program, Result, SimdLevel, Strategy};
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
    level: SimdFlag,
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

pub fn main(args: Args) -> Result<Exit> {
    match args.test {
        Some(Test::Test { programs, timeout }) => test(&programs, timeout),
        None => list(&args.level),
    }
}

fn test(arguments: &[String], timeout: Duration) -> Result<Exit> {
    check_stdout(arguments.iter().map(Into::into))?;
    let limits = interrupt::limits().timeout(timeout);
    let mut has_failed = false;
    for argument in arguments {
        for program in Program::from_argument(argument)? {
            let has_passed = program.test(&limits, |text| Stdout::Free.tell(text))?;
            has_failed |= !has_passed;
        }
    }
    Ok(Exit::with_problems(has_failed))
}

fn list(level: &SimdFlag) -> Result<Exit> {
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
    Ok(Exit::Clean)
}
