//! The command line: flags in, text out, with one file for each command.

mod check;
mod check_text;
mod convert;
mod dedupe;
mod diff;
mod flags;
mod generate;
mod help;
mod hint;
mod hint_text;
mod interrupt;
mod manuals;
mod merge;
mod progress;
mod rate;
mod rate_text;
mod report;
mod run;
mod score;
mod solve;
mod solve_text;
mod solvers;
mod solvers_text;
mod split;
mod terminal;
mod values;
mod wording;
mod written;

use crate::error::{Error, Result};
use crate::system::huge_pages;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::OnceLock;

/// The command line, from the program's name on.
static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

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
    Solve(solve::Args),
    Check(check::Args),
    Report(report::Args),
    Diff(diff::Args),
    Merge(merge::Args),
    Generate(generate::Args),
    Hint(hint::Args),
    Rate(rate::Args),
    Convert(convert::Args),
    Dedupe(dedupe::Args),
    Split(split::Args),
    Score(score::Args),
    Solvers(solvers::Args),
    Completions(manuals::Completions),
    Man(manuals::Man),
}

/// Whether a job that was done found something: a malformed record, a wrong answer, a regression.
#[derive(Clone, Copy)]
enum Found {
    Nothing,
    Something,
    /// A gate could not tell, and has said why.
    NoVerdict,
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

/// Runs the `sudoku-bench` program on this process's arguments, and returns its exit status.
///
/// It prints, catches Ctrl-C, and may end the process, so it is for a `main` function only.
pub fn main() -> ExitCode {
    huge_pages::turn_off();
    mimalloc::option_set_enabled(mimalloc::sys::mi_option_allow_thp, false);
    ExitCode::from(main_with(std::env::args_os()))
}

/// Like [`main`], for a process that another language started. The first argument is the program's
/// name. A process has one command line, so only that of the first call counts.
pub fn main_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = ARGUMENTS.get_or_init(|| arguments.into_iter().collect());
    let result = parse(arguments.clone()).run();
    if interrupt::happened() {
        if let Err(kept @ Error::Unfinished { .. }) = &result {
            terminal::warning(&wording::error(kept));
        }
        return interrupt::EXIT_STATUS;
    }
    match result {
        Ok(Found::Nothing) => 0,
        Ok(Found::Something) => 1,
        Ok(Found::NoVerdict) => 2,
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
    fn run(self) -> Result<Found> {
        match self {
            Self::Run(args) => run::main(*args),
            Self::Solve(args) => solve::main(args),
            Self::Check(args) => check::main(args),
            Self::Report(args) => report::main(args),
            Self::Diff(args) => diff::main(args),
            Self::Merge(args) => merge::main(args),
            Self::Generate(args) => generate::main(args),
            Self::Hint(args) => hint::main(args),
            Self::Rate(args) => rate::main(args),
            Self::Convert(args) => convert::main(args),
            Self::Dedupe(args) => dedupe::main(args),
            Self::Split(args) => split::main(args),
            Self::Score(args) => score::main(args),
            Self::Solvers(args) => solvers::main(args),
            Self::Completions(args) => manuals::completions(args, Cli::command()),
            Self::Man(args) => manuals::man(args, Cli::command()),
        }
    }
}
