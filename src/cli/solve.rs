//! `solve`: solutions as lines or as drawn grids.

use super::Found;
use super::flags::{Budget, Cpu, Destination, Sources};
use super::progress::Progress;
use super::solve_text::{FirstSolutions, List, Style};
use super::terminal::{self, conclude};
use super::wording::{Problems, account};
use crate::dataset::collection::{Collection, Totals};
use crate::dataset::solve::Solve;
use crate::error::Result;
use crate::solver::Status;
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
    format: Option<Style>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: Cpu,
}

impl Args {
    fn style(&self, collection: &Collection) -> Style {
        let on_terminal = self.destination.is_stdout() && std::io::stdout().is_terminal();
        match self.format {
            Some(style) => style,
            None if on_terminal && !self.all && collection.is_one_record() => Style::Grid,
            None => Style::Line,
        }
    }
}

pub fn main(args: Args) -> Result<Found> {
    let solver = args.solver.as_deref().unwrap_or("simd-batch");
    let limits = args.budget.limits(None);
    let mut collection = args.sources.collection(&args.cpu, solver, limits)?;
    let style = args.style(&collection);
    if style == Style::Grid && args.solver.is_none() {
        // A drawing gives the puzzle's own time, which a batch does not have.
        collection = collection.strategy(args.cpu.strategy("simd")?);
    }
    let mut out = args.destination.open(collection.paths())?;
    let mut totals = Totals::default();
    let mut problems = Problems::default();
    let result = if args.all {
        let mut list = List::new(style, &mut out, &mut problems);
        collection.list_solutions(&mut totals, |listing| list.add(listing))
    } else {
        let mut progress = Progress::new(None, args.destination.stdout());
        let collector = FirstSolutions::new(style, collection.strategy.name());
        let mut is_first = true;
        collection.process(&Solve, &collector, &mut totals, |part, records| {
            out.write_rows(part.text(style, is_first))?;
            is_first = false;
            problems.append(part.problems);
            progress.advance(records);
            Ok(())
        })
    };

    let counts = totals.counts();
    conclude(out.close(result), || {
        for line in account(&collection, &totals, &problems) {
            terminal::say(&line);
        }
        if counts.total() > 1 {
            terminal::say(&counts.to_string());
        }
        Ok(())
    })?;
    let solved = counts[Status::Unique] + counts[Status::Multiple] + counts[Status::Solved];
    Ok(Found::when(solved < counts.total()))
}
