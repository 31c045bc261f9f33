//! `convert`: a collection in another form, with its puzzles changed, or with more columns.

use super::common::exit::{Exit, run_long_job};
use super::common::flags::{BudgetFlags, CpuFlags, InputFlags, WriteFlags};
use super::common::terminal::Stdout;
use super::common::values::{choice, positive};
use super::common::wording::{QUICK_ADVICE, invalid};
use crate::{AddedColumn, ConvertOptions, Result};
use clap::builder::{PossibleValue, TypedValueParser};
use std::ffi::OsStr;

/// Write a collection in another form, or with more columns
///
/// Its puzzles can also be minimised, made canonical or copied. A record keeps its other fields, and its solution
/// moves with its puzzle, in prose too. A malformed record is named and left out, with exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench convert puzzles.txt --out puzzles.jsonl.gz
  sudoku-bench convert puzzles.csv --add clues,rating --out rated.csv
  sudoku-bench convert train.csv --copies 100 --seed 1 --out augmented.csv
  sudoku-bench convert train.parquet --sample 1000 --out train.npz
  sudoku-bench convert wikipedia --minimise --format grids")]
pub struct Args {
    #[command(flatten)]
    sources: InputFlags,
    /// Append these columns, or fill in those of these names; COLUMN=NAME gives another name
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', value_parser = ColumnParser)]
    add: Vec<ColumnRequest>,
    /// Stop ratings at 4.4, and give anything harder as >4.4
    #[arg(long)]
    quick: bool,
    /// Rate to the end of the scale, as is the default
    #[arg(long, conflicts_with = "quick")]
    full: bool,
    /// Replace each puzzle by its canonical form, which is minlex
    #[arg(long)]
    canonical: bool,
    /// Write this many equivalent puzzles in the place of each
    #[arg(long, value_name = "N", value_parser = positive)]
    copies: Option<u64>,
    /// Remove clues until none can go
    #[arg(long, alias = "minimize")]
    minimise: bool,
    /// Take this many records from each input, at random: those that run would take
    #[arg(long, value_name = "N", value_parser = positive)]
    sample: Option<u64>,
    /// The seed for --sample, --copies and --minimise
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    effort: BudgetFlags,
    #[command(flatten)]
    writing: WriteFlags,
    #[command(flatten)]
    cpu: CpuFlags,
}

#[derive(Clone)]
struct ColumnRequest {
    column: AddedColumn,
    name: String,
}

#[derive(Clone)]
struct ColumnParser;

impl TypedValueParser for ColumnParser {
    type Value = ColumnRequest;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<ColumnRequest, clap::Error> {
        let text = value.to_string_lossy();
        let (column, name) = text.split_once('=').unwrap_or((&text, ""));
        let column = choice::<AddedColumn>().parse_ref(command, flag, column.as_ref())?;
        let name = if name.is_empty() { column.name() } else { name }.into();
        Ok(ColumnRequest { column, name })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let values: Vec<_> = choice::<AddedColumn>().possible_values()?.collect();
        Some(Box::new(values.into_iter()))
    }
}

pub fn main(args: Args) -> Result<Exit> {
    let adds = |columns: &[_]| args.add.iter().any(|it| columns.contains(&it.column));
    let rates = adds(&[AddedColumn::Rating, AddedColumn::Technique]);
    if (args.full || args.quick) && !rates && !args.minimise {
        return Err(invalid("--quick and --full are for --add rating"));
    }
    if args.quick && adds(&[AddedColumn::Ep, AddedColumn::Ed]) {
        return Err(invalid("ep and ed need the whole scale; leave out --quick"));
    }
    let mut options = ConvertOptions::default()
        .full_ratings(!args.quick)
        .minimise(args.minimise)
        .canonical(args.canonical)
        .copies(args.copies.unwrap_or(0))
        .seed(args.seed);
    if let Some(records) = args.sample {
        options = options.sample(records);
    }
    let options = args.add.iter().fold(options, |options, it| {
        options.column_named(it.column, &it.name)
    });
    let collection = (args.sources).collection(&args.cpu, Some("simd"), args.effort.limits())?;
    let target = args.writing.target(collection.paths())?;
    let advice = (rates && !args.quick).then_some(QUICK_ADVICE);
    run_long_job(collection, Stdout::beside(Some(&target)), advice, |it| {
        it.convert(&options, &target)
    })
}
