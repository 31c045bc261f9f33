//! `merge`: the shards of one run, back in the rows and order of that run.

use super::flags::Destination;
use super::{Found, terminal};
use crate::bench::merge::Merge;
use crate::error::Result;
use crate::text::{counted, listed};
use std::path::PathBuf;

/// Join the shards of a run into the whole run's rows, in order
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
    let mut merge = Merge::new(&args.shards).replace(args.destination.force);
    merge.unshard_command = unsharded;
    merge.protection().check_standard_output()?;
    let merged = merge.run(args.destination.path())?;
    let cpus = merged.cpus();
    if cpus.len() > 1 {
        terminal::warning(&format!(
            "the shards ran on different CPUs: {}",
            listed(cpus)
        ));
    }
    let shards = counted(args.shards.len() as u64, "shard");
    let summary = format!("Merged {shards} into {}", counted(merged.rows(), "row"));
    args.destination.stdout().tell(&summary)?;
    Ok(Found::Nothing)
}

/// The command without the flags that made it one shard's.
fn unsharded(command: &[String]) -> Vec<String> {
    const WITH_VALUE: [&str; 3] = ["--shard", "--out", "-o"];
    let mut kept = Vec::new();
    let mut words = command.iter();
    while let Some(word) = words.next() {
        let has_own_value = word
            .split_once('=')
            .is_some_and(|(flag, _)| WITH_VALUE.contains(&flag));
        if WITH_VALUE.contains(&word.as_str()) {
            words.next();
        } else if word != "--resume" && !has_own_value {
            kept.push(word.clone());
        }
    }
    kept
}
