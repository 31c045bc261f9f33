//! `solve`: solutions as lines or as drawn grids.

use super::common::exit::Exit;
use super::common::flags::{CpuFlags, Destination, InputFlags, LimitFlags};
use super::common::progress::with_bar;
use super::common::terminal::{Stdout, conclude};
use crate::{OutputFormat, Result};
use std::io::IsTerminal;

/// Print each puzzle's solution, or the status word if it has none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench solve escargot
  sudoku-bench solve puzzles.txt --out solutions.txt
  sudoku-bench solve norvig-hard1 --all --limit 10")]
pub struct Args {
    #[command(flatten)]
    sources: InputFlags,
    /// The strategy [default: simd-batch, or simd for grids]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// List all of each puzzle's solutions, or as many as --limit says
    #[arg(long)]
    all: bool,
    /// How to show solutions [default: grid for one puzzle on a terminal, rows if --out is a table or JSON, else line]
    #[arg(long, value_enum)]
    format: Option<SolutionFormat>,
    #[command(flatten)]
    budget: LimitFlags,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: CpuFlags,
}

pub fn main(args: Args) -> Result<Exit> {
    let solver = args.solver.as_deref().unwrap_or("simd-batch");
    let mut collection = (args.sources).collection(&args.cpu, solver, args.budget.limits())?;
    let mut target = args.destination.target(collection.paths())?;
    let on_terminal = target.is_stdout() && std::io::stdout().is_terminal();
    let is_drawn = match args.format {
        Some(format) => format == SolutionFormat::Grid,
        None => on_terminal && !args.all && collection.is_one_record(),
    };
    if is_drawn {
        target = target.format(OutputFormat::Grids);
    } else if args.format.is_some() {
        target = target.format(OutputFormat::Lines);
    }
    if is_drawn && args.solver.is_none() {
        // A drawing gives the puzzle's own time, which a batch does not have.
        collection = collection.strategy(args.cpu.strategy("simd")?);
    }
    let result = with_bar(Stdout::beside(Some(&target)), |bar| {
        bar.watch(&collection);
        let collection = collection.clone().on_progress(bar.callback());
        match args.all {
            true => collection.list_solutions_to(&target),
            false => collection.solve_to(&target),
        }
    });
    let totals = collection.totals();
    // The summary goes to standard error, wherever the solutions go.
    conclude(result.map(drop), || Stdout::Data.tell(&totals.to_string()))?;
    Ok(Exit::with_problems(!totals.is_clean()))
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum SolutionFormat {
    #[value(alias = "lines")]
    Line,
    #[value(alias = "grids")]
    Grid,
}
