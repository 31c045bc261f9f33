//! `rate`: the difficulty of every record of a collection.

use super::common::exit::{Exit, run_job};
use super::common::flags::{BudgetFlags, CpuFlags, Destination, InputFlags};
use super::common::terminal::Stdout;
use crate::{RateOptions, Result};

/// Rate difficulty on the Sudoku Explainer scale
///
/// A collection is rated up to 4.4, or with --full to the end of the scale.
/// The rating is that of the hardest step, if the easiest is always taken. With --out, each record gets a CSV
/// row. Twenty puzzles or fewer are also listed by name, each rated in full as ER/EP/ED, for 20s at most unless
/// --full or --timeout is given. A full rating that runs out of time gives the bound reached so far, such as >=9.5.
/// Only a puzzle with one solution has a rating; any other record gives exit status 1.
/// For 9x9 puzzles only; pencilmarks are rated from their candidates.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench rate escargot
  sudoku-bench rate starter
  sudoku-bench rate easter-monster --depth --backdoor
  sudoku-bench rate puzzles.txt --full --timeout 10s --out ratings.csv")]
pub struct Args {
    #[command(flatten)]
    sources: InputFlags,
    /// Rate to the end of the scale, and add the columns ep (hardest step up to the first digit) and ed (first step)
    #[arg(long)]
    full: bool,
    /// Add the trial-and-error depth: how deeply assumptions must be nested for singles to solve it
    #[arg(long)]
    depth: bool,
    /// Add the fewest right digits after which singles finish the puzzle
    #[arg(long)]
    backdoor: bool,
    #[command(flatten)]
    effort: BudgetFlags,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: CpuFlags,
}

pub fn main(args: Args) -> Result<Exit> {
    let options = RateOptions::default()
        .full(args.full)
        .depth(args.depth)
        .backdoor(args.backdoor);
    let collection = (args.sources).collection(&args.cpu, "simd-batch", args.effort.limits())?;
    let target = args.destination.named_target(collection.paths())?;
    run_job(collection, Stdout::beside(target.as_ref()), |it| {
        it.rate_to(&options, target.as_ref())
    })
}
