//! The command line: one file for each command.

mod check;
mod diff;
mod flags;
mod generate;
mod hint;
mod hint_text;
mod interrupt;
mod manuals;
mod merge;
mod rate;
mod report;
mod run;
mod solve;
mod solvers;
mod terminal;
mod values;

use clap::{CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

/// Benchmark Sudoku solvers, and solve, check, generate and rate puzzles.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku-bench run
  sudoku-bench solve escargot

Exit status: 0 all is well; 1 the job found something; 2 it could not be done; 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Args>),
    Solve(solve::Args),
    Check(check::Args),
    Report(report::Args),
    Diff(diff::Args),
    Merge(merge::Args),
    Generate(generate::Args),
    Hint(hint::Args),
    Rate(rate::Args),
    Solvers(solvers::Args),
    Completions(manuals::Completions),
    Man(manuals::Man),
}

/// Whether a job that was done found something: a malformed record, a wrong answer, a regression.
#[derive(Clone, Copy)]
enum Found {
    Nothing,
    Something,
}

impl Found {
    fn when(something: bool) -> Self {
        if something {
            Self::Something
        } else {
            Self::Nothing
        }
    }
}

pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(args) => run::main(*args),
        Command::Solve(args) => solve::main(args),
        Command::Check(args) => check::main(args),
        Command::Report(args) => report::main(args),
        Command::Diff(args) => diff::main(args),
        Command::Merge(args) => merge::main(args),
        Command::Completions(args) => manuals::completions(args, Cli::command()),
        Command::Man(args) => manuals::man(args, Cli::command()),
        Command::Generate(args) => generate::main(args),
        Command::Hint(args) => hint::main(args),
        Command::Rate(args) => rate::main(args),
        Command::Solvers(args) => solvers::main(args),
    };
    ExitCode::from(match result {
        _ if interrupt::happened() => interrupt::EXIT_STATUS,
        Ok(Found::Nothing) => 0,
        Ok(Found::Something) => 1,
        Err(error) if terminal::is_closed_pipe(&error) => 0,
        Err(error) => {
            terminal::error(&format!("{error:#}"));
            2
        }
    })
}
