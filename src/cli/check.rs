//! `check`: one verdict for every record of a collection.

use super::common::exit::{Exit, run_job};
use super::common::flags::{CpuFlags, Destination, InputFlags, LimitFlags};
use super::common::terminal::Stdout;
use super::common::values::choice;
use crate::results::Status;
use crate::{CheckOptions, Result};

/// Give every record a verdict, such as unique or multiple
///
/// The exit status is 1 unless all are unique. Stored solutions are verified. With --out, each record gets a
/// row. A partly or wholly filled board is a record like any other.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench check escargot --minimal
  sudoku-bench check norvig-hard1 --limit 1000000 --estimate
  sudoku-bench check puzzles.csv --out verdicts.csv
  sudoku-bench check puzzles.csv --keep unique --out clean.csv")]
pub struct Args {
    #[command(flatten)]
    sources: InputFlags,
    /// The column or key that holds the stored solutions, named as for --column
    #[arg(long, value_name = "NAME|N")]
    solution_column: Option<String>,
    /// Also report clues that can be removed
    #[arg(long)]
    minimal: bool,
    /// Also estimate the number of solutions, with a 95% interval, where they are too many to count
    #[arg(long)]
    estimate: bool,
    /// The seed for --estimate
    #[arg(long, value_name = "N", default_value_t = 0, requires = "estimate")]
    seed: u64,
    /// Write the records with these statuses, instead of verdicts
    #[arg(long, value_name = "STATUS", value_delimiter = ',', value_parser = choice::<Status>())]
    keep: Vec<Status>,
    /// The strategy
    #[arg(long, value_name = "NAME", default_value = "simd-batch")]
    solver: String,
    #[command(flatten)]
    budget: LimitFlags,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: CpuFlags,
}

pub fn main(args: Args) -> Result<Exit> {
    let mut collection =
        (args.sources).collection(&args.cpu, &args.solver, args.budget.limits())?;
    if let Some(column) = &args.solution_column {
        collection = collection.read_options(args.sources.options().solution_column(column));
    }
    let target = args.destination.target(collection.paths())?;
    let writes_data = args.destination.out.is_some() || !args.keep.is_empty();
    let target = writes_data.then_some(&target);
    let options = CheckOptions::default()
        .minimal(args.minimal)
        .estimate(args.estimate)
        .seed(args.seed)
        .keep(args.keep);
    run_job(collection, Stdout::beside(target), |it| {
        it.check_to(&options, target)
    })
}
