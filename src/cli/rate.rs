//! `rate`: the difficulty of every record of a collection.

use super::common::exit::{Exit, run_long_job};
use super::common::flags::{BudgetFlags, CpuFlags, Destination, InputFlags};
use super::common::terminal::Stdout;
use super::common::wording::QUICK_ADVICE;
use crate::{RateOptions, Result};

/// Rate difficulty on the Sudoku Explainer scale
///
/// The rating is that of the hardest step, if the easiest is always taken. With --out, each record gets a row.
/// Twenty puzzles or fewer are listed by name as ER/EP/ED, and of more the hardest. A rating that runs out of
/// time gives the bound reached so far, such as >=9.5.
/// Only a puzzle with one solution has a rating; any other record gives exit status 1.
/// For 9x9 puzzles only; pencilmarks are rated from their candidates.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench rate escargot
  sudoku-bench rate starter
  sudoku-bench rate easter-monster --depth --backdoor
  sudoku-bench rate puzzles.txt --timeout 10s --out ratings.csv")]
pub struct Args {
    #[command(flatten)]
    sources: InputFlags,
    /// Stop at 4.4, and give anything harder as >4.4
    #[arg(long, conflicts_with = "full")]
    quick: bool,
    /// Add the columns ep (hardest step up to the first digit) and ed (first step)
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
    let mut options = RateOptions::default()
        .depth(args.depth)
        .backdoor(args.backdoor);
    if args.full || args.quick {
        options = options.full(args.full);
    }
    let collection = (args.sources).collection(&args.cpu, "simd-batch", args.effort.limits())?;
    let target = args.destination.named_target(collection.paths())?;
    let advice = (!args.quick).then_some(QUICK_ADVICE);
    run_long_job(collection, Stdout::beside(target.as_ref()), advice, |it| {
        it.rate_to(&options, target.as_ref())
    })
}
