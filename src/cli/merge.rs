//! `merge`: the shards of one run, back in the rows and order of that run.

use super::common::exit::Exit;
use super::common::flags::Destination;
use super::common::terminal::{self, Stdout};
use super::common::wording::counted;
use crate::{Merge, Result};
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

pub fn main(args: Args) -> Result<Exit> {
    let replace = args.destination.force;
    let merge = Merge::new(&args.shards).replace(replace).command(unsharded);
    let target = args.destination.target(merge.files())?;
    let merged = merge.run(target.path())?;
    if let [first @ .., last] = &merged.cpus()[..]
        && !first.is_empty()
    {
        terminal::warning(&format!(
            "the shards ran on different CPUs: {} and {last}",
            first.join(", ")
        ));
    }
    let shards = counted(args.shards.len() as u64, "shard");
    let summary = format!("Merged {shards} into {}", counted(merged.rows(), "row"));
    Stdout::beside(Some(&target)).tell(&summary)?;
    Ok(Exit::Clean)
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
