//! The command line: flags in, text out, with one file for each command.

mod check;
mod common;
mod convert;
mod dedupe;
mod diff;
mod generate;
mod hint;
mod manuals;
mod merge;
mod profile;
mod rate;
mod report;
mod run;
mod score;
mod search;
mod solve;
mod solvers;
mod split;

use crate::{Error, Program, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use common::exit::Exit;
use common::{help, interrupt, terminal, wording};
use std::ffi::OsString;
use std::process::ExitCode;

/// Benchmark Sudoku solvers, work with puzzles, and prepare data sets.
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
  sudoku-bench help dedupe

Exit status: 0 all is well; 1 the job found something; 2 it could not be done; 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Args>),
    Profile(profile::Args),
    Solve(solve::Args),
    Check(check::Args),
    Report(report::Args),
    Diff(diff::Args),
    Merge(merge::Args),
    Generate(generate::Args),
    Search(search::Args),
    Hint(hint::Args),
    Rate(rate::Args),
    Convert(convert::Args),
    Dedupe(dedupe::Args),
    Split(split::Args),
    Score(score::Args),
    Solvers(solvers::Args),
    Completions(manuals::CompletionsArgs),
    Man(manuals::Man),
}

/// Runs the `sudoku-bench` program on this process's arguments, and returns its exit status.
///
/// It prints, catches Ctrl-C, and may end the process, so it is for a `main` function only.
pub fn main() -> ExitCode {
    Program::keep_huge_pages_only_for_children();
    mimalloc::option_set_enabled(mimalloc::sys::mi_option_allow_thp, false);
    ExitCode::from(main_with(std::env::args_os()))
}

/// Like [`main`], for a process that another language started. The first argument is the program's
/// name.
pub fn main_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<_> = arguments.into_iter().collect();
    let result = parse(arguments.clone()).run(&arguments);
    if interrupt::happened() {
        if let Err(kept @ Error::Unfinished { .. }) = &result {
            terminal::warning(&wording::error(kept));
        }
        return interrupt::EXIT_STATUS;
    }
    match result {
        Ok(Exit::Clean) => 0,
        Ok(Exit::FoundProblems) => 1,
        Ok(Exit::NoVerdict) => 2,
        Err(error) if terminal::is_closed_pipe(&error) => 0,
        Err(error) => {
            terminal::error(&wording::error(&error));
            2
        }
    }
}

/// Ends the process if the arguments are wrong, or ask for help.
fn parse(arguments: impl IntoIterator<Item = OsString>) -> Command {
    let matches = help::grouped_by_job(Cli::command()).get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    cli.command
}

impl Command {
    fn run(self, arguments: &[OsString]) -> Result<Exit> {
        match self {
            Self::Run(args) => run::main(*args, arguments),
            Self::Profile(args) => profile::main(args, arguments),
            Self::Solve(args) => solve::main(args),
            Self::Check(args) => check::main(args),
            Self::Report(args) => report::main(args),
            Self::Diff(args) => diff::main(args),
            Self::Merge(args) => merge::main(args),
            Self::Generate(args) => generate::main(args),
            Self::Search(args) => search::main(args, arguments),
            Self::Hint(args) => hint::main(args),
            Self::Rate(args) => rate::main(args),
            Self::Convert(args) => convert::main(args),
            Self::Dedupe(args) => dedupe::main(args, arguments),
            Self::Split(args) => split::main(args),
            Self::Score(args) => score::main(args, arguments),
            Self::Solvers(args) => solvers::main(args),
            Self::Completions(args) => manuals::completions(args, Cli::command()),
            Self::Man(args) => manuals::man(args, Cli::command()),
        }
    }
}
