//! `convert`: a collection in another form, with its puzzles changed, or with more columns.

use super::Found;
use super::flags::{Cpu, Effort, Sources, Writing};
use super::progress::Progress;
use super::values::{one_of, positive};
use super::written::conclude_writing;
use crate::dataset::convert::{AddedColumn, ConvertOptions};
use crate::dataset::rewrite::Written;
use crate::error::{Error, Result};
use crate::text::grouped;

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
    sources: Sources,
    /// Append these columns, or fill in those of these names
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', value_parser = one_of(&[
        (AddedColumn::Canonical, &["canonical"]),
        (AddedColumn::Symmetries, &["symmetries"]),
        (AddedColumn::Solution, &["solution"]),
        (AddedColumn::Clues, &["clues"]),
        (AddedColumn::Rating, &["rating"]),
    ]))]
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
    effort: Effort,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    cpu: Cpu,
}

pub fn main(args: Args) -> Result<Found> {
    if args.full && !args.add.contains(&AddedColumn::Rating) {
        return Err(Error::invalid("--full is for --add rating"));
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
    let collection = (args.sources).collection(&args.cpu, "simd", args.effort.limits(None))?;
    let target = args.writing.target(collection.paths())?;
    let stdout = args.writing.destination.stdout();

    let mut written = Written::default();
    let mut progress = Progress::new(None, stdout);
    let result = collection.convert_showing(&options, &target, &mut written, &mut |records| {
        progress.advance(records);
    });
    drop(progress);
    let outcome = vec![format!("{} written", grouped(written.records()))];
    conclude_writing(result, &collection, &written, outcome, stdout)
}
