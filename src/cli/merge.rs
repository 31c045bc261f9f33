use super::flags::{Destination, tell};
use super::{Found, terminal};
use crate::jobs::merge::merge;
use crate::support::text::{counted, listed, printable};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Join the shards of one run into the rows and order of the whole run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench merge shard-*.csv --out rows.csv")]
pub struct Args {
    /// The CSV files of `run --shard`, in any order, each with its meta file beside it
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

pub fn main(args: Args) -> Result<Found> {
    let meta = merge(
        &args.shards,
        args.destination.path(),
        args.destination.force,
    )?;
    let cpus: BTreeSet<_> = meta.machines.iter().map(|machine| &machine.cpu).collect();
    if cpus.len() > 1 {
        terminal::warning(&printable(&format!(
            "the shards ran on different CPUs: {}",
            listed(cpus)
        )));
    }
    let summary = format!(
        "Merged {} into {}",
        counted(args.shards.len() as u64, "shard"),
        counted(meta.rows, "row")
    );
    tell(&summary, args.destination.is_stdout())?;
    Ok(Found::Nothing)
}
