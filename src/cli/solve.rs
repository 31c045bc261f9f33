use super::Found;
use super::flags::{Budget, Cpu, Destination, Sources, account, conclude};
use super::terminal::{self, Progress};
use crate::engine::collection::{Collection, Totals};
use crate::jobs::solve::{Style, all_solutions, first_solutions};
use crate::results::Status;
use anyhow::Result;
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
    sources: Sources,
    /// The strategy [default: simd-batch, or simd for grids]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// List each puzzle's solutions, up to --limit
    #[arg(long)]
    all: bool,
    /// How to show solutions [default: grid for one puzzle on a terminal, else line]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: Cpu,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "lines")]
    Line,
    #[value(alias = "grids")]
    Grid,
}

impl Args {
    fn style(&self, collection: &Collection) -> Style {
        let on_terminal = self.destination.is_stdout() && std::io::stdout().is_terminal();
        match self.format {
            Some(Format::Grid) => Style::Grid,
            None if on_terminal && !self.all && collection.is_one_record() => Style::Grid,
            _ => Style::Line,
        }
    }
}

pub fn main(args: Args) -> Result<Found> {
    let solver = args.solver.as_deref().unwrap_or("simd-batch");
    let mut collection = args
        .sources
        .collection(&args.cpu, solver, args.budget.limits(None))?;
    let style = args.style(&collection);
    if style == Style::Grid && args.solver.is_none() {
        // A drawing gives the puzzle's own time, which a batch does not have.
        collection.strategy = args.cpu.strategy("simd")?;
    }
    let mut out = args.destination.open(collection.paths())?;
    let mut totals = Totals::default();
    let result = if args.all {
        all_solutions(&collection, style, &mut out, &mut totals)
    } else {
        let progress = Progress::new(None, args.destination.is_stdout());
        first_solutions(&collection, style, &mut out, &mut totals, &|records| {
            progress.advance(records)
        })
    };
    let counts = totals.counts;
    conclude(result, || {
        account(&collection, &totals)
            .iter()
            .for_each(|line| terminal::say(line));
        if counts.total() > 1 {
            terminal::say(&counts.to_string());
        }
        Ok(())
    })?;
    Ok(Found::when(
        counts[Status::Unique] + counts[Status::Multiple] + counts[Status::Solved] < counts.total(),
    ))
}
