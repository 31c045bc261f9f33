//! `convert`: a collection in another form, with its puzzles changed, or with more columns.

use super::common::exit::{Exit, run_job};
use super::common::flags::{BudgetFlags, CpuFlags, InputFlags, WriteFlags};
use super::common::terminal::Stdout;
use super::common::values::{choice, positive};
use super::common::wording::invalid;
use crate::{AddedColumn, ConvertOptions, Result};

/// Write a collection in another form, or with more columns
///
/// Its puzzles can also be minimised, made canonical or copied. A record keeps its other fields, and a stored
/// solution moves with its puzzle. A malformed record is named and left out, with exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench convert puzzles.txt --out puzzles.jsonl.gz
  sudoku-bench convert puzzles.csv --add clues,rating --out rated.csv
  sudoku-bench convert train.csv --copies 100 --seed 1 --out augmented.csv
  sudoku-bench convert wikipedia --minimise --format grids")]
pub struct Args {
    #[command(flatten)]
    sources: InputFlags,
    /// Append these columns, or fill in those of these names
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', value_parser = choice::<AddedColumn>())]
    add: Vec<AddedColumn>,
    /// With --add rating, rate to the end of the scale instead of up to 4.4
    #[arg(long)]
    full: bool,
    /// Replace each puzzle by its canonical form
    #[arg(long)]
    canonical: bool,
    /// Write this many equivalent puzzles in the place of each
    #[arg(long, value_name = "N", value_parser = positive)]
    copies: Option<u64>,
    /// Remove clues until none can go
    #[arg(long, alias = "minimize")]
    minimise: bool,
    /// The seed for --copies and --minimise
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    effort: BudgetFlags,
    #[command(flatten)]
    writing: WriteFlags,
    #[command(flatten)]
    cpu: CpuFlags,
}

pub fn main(args: Args) -> Result<Exit> {
    if args.full && !args.add.contains(&AddedColumn::Rating) {
        return Err(invalid("--full is for --add rating"));
    }
    let options = ConvertOptions::default()
        .full_ratings(args.full)
        .minimise(args.minimise)
        .canonical(args.canonical)
        .copies(args.copies.unwrap_or(0))
        .seed(args.seed);
    let options = args
        .add
        .iter()
        .fold(options, |options, &column| options.column(column));
    let collection = (args.sources).collection(&args.cpu, "simd", args.effort.limits())?;
    let target = args.writing.target(collection.paths())?;
    run_job(collection, Stdout::beside(Some(&target)), |it| {
        it.convert(&options, &target)
    })
}
