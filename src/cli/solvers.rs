use super::flags::{Level, tell};
use super::{Found, interrupt, values};
use crate::jobs::conformance;
use crate::solver::external::{Mode, Probed, Program};
use crate::solver::{Limits, Strategy};
use crate::support::cancel::Cancel;
use crate::support::machine::SimdLevel;
use crate::support::text::printable;
use anyhow::Result;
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
    let (limits, mut failures) = (
        Limits::default()
            .timeout(timeout)
            .cancel_on(interrupt::flag()),
        0,
    );
    for argument in arguments {
        for program in probe_all(argument)? {
            tell(
                &format!("{}: {}", program.name, description(&program)),
                false,
            )?;
            for (case, problem) in
                conformance::test(program, &limits).take_while(|_| !interrupt::happened())
            {
                failures += u32::from(problem.is_some());
                tell(
                    &problem.map_or_else(
                        || format!("  ok      {case}"),
                        |problem| format!("  FAILED  {case}: {problem}"),
                    ),
                    false,
                )?;
            }
        }
    }
    Ok(Found::when(failures > 0))
}

/// All of a file's programs must start before any of them is tested.
fn probe_all(argument: &str) -> Result<Vec<Probed>> {
    let cancel = Cancel::on(interrupt::flag());
    let mut probed = Vec::new();
    for program in Program::from_argument(argument)? {
        probed.push(program.probe(&cancel)?);
    }
    Ok(probed)
}

fn description(program: &Probed) -> String {
    let mode = match program.mode {
        Mode::Protocol => "speaks protocol 1",
        Mode::Filter => "a plain filter, as it did not answer the protocol's greeting",
    };
    match &program.version {
        Some(version) => format!("{mode}, version {}", printable(version)),
        None => mode.into(),
    }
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
    tell(&text, false)?;
    Ok(Found::Nothing)
}
