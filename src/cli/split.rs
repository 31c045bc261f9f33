//! `split`: parts for training and testing that share no puzzle.

use super::common::exit::{Exit, run_job};
use super::common::flags::{CpuFlags, FormatFlag, InputFlags, check_stdout};
use super::common::terminal::Stdout;
use super::common::{interrupt, values};
use crate::{Result, Sameness, SplitOptions, Target};
use std::path::PathBuf;

/// Deal a collection into parts that share no solved grid
///
/// Puzzles whose solutions are equivalent stay together. A record's part depends only on its class and the seed, so adding records moves none, and the shares are met
/// as closely as chance allows. A malformed record is named and left out, with exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench split puzzles.csv --parts train=80%,test=20% --out parts
  sudoku-bench split puzzles.txt --parts train=90%,dev=5%,test=5% --by equivalent --format jsonl --out parts")]
pub struct Args {
    #[command(flatten)]
    sources: InputFlags,
    /// The name and the share of each part
    #[arg(long, value_name = "NAME=SHARE,...", default_value = "train=80%,test=20%", value_parser = parts)]
    parts: SplitOptions,
    /// What makes two records the same: being one puzzle in disguise, equal cells, or equivalent solved grids [default: solution; at 4x4 and 6x6, equivalent]
    #[arg(long, value_parser = values::choice::<Sameness>())]
    by: Option<Sameness>,
    /// The same seed gives each puzzle the same part
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    formatting: FormatFlag,
    /// The folder for the parts, which gets train.csv and so on
    #[arg(long, short, value_name = "FOLDER")]
    out: PathBuf,
    /// Replace parts that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    cpu: CpuFlags,
}

/// A share is a percentage, or a fraction if none has a `%` and none is above 1.
fn parts(text: &str) -> Result<SplitOptions, String> {
    let part = |part: &str| {
        let (name, share) = part
            .split_once('=')
            .ok_or("expected parts such as train=80%,test=20%")?;
        Ok((name.trim().to_owned(), values::percentage(share)?))
    };
    let mut parts = text
        .split(',')
        .map(part)
        .collect::<Result<Vec<_>, String>>()?;
    if !text.contains('%') && parts.iter().all(|&(_, share)| share <= 0.01) {
        parts.iter_mut().for_each(|(_, share)| *share *= 100.0);
    }
    SplitOptions::new(parts).map_err(|error| error.to_string())
}

pub fn main(args: Args) -> Result<Exit> {
    let collection = (args.sources).collection(&args.cpu, Some("simd"), interrupt::limits())?;
    check_stdout(collection.paths())?;
    let mut options = args.parts.seed(args.seed);
    if let Some(sameness) = args.by {
        options = options.by(sameness);
    }
    let folder = args
        .formatting
        .apply(Target::new(&args.out).replace(args.force));
    run_job(collection, Stdout::Free, |it| it.split(&options, &folder))
}
