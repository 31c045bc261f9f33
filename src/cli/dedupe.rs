//! `dedupe`: the first record of each class.

use super::common::exit::{Exit, run_job};
use super::common::flags::{CpuFlags, InputFlags, WriteFlags, check_takes_one_input};
use super::common::terminal::Stdout;
use super::common::wording::invalid;
use super::common::{interrupt, values};
use crate::input::Input;
use crate::{DedupeOptions, Result, Sameness, Target};
use std::ffi::OsString;
use std::path::PathBuf;

/// Keep the first of each set of equivalent puzzles, in order
///
/// A record keeps its other fields. A malformed one is named and left out, with exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench dedupe one.txt two.csv three.jsonl --out merged.csv --dropped dropped.csv
  sudoku-bench dedupe test.csv --against train.csv --out unseen.csv
  sudoku-bench dedupe escargot --against famous")]
pub struct Args {
    #[command(flatten)]
    sources: InputFlags,
    /// What makes two records the same: being one puzzle in disguise, equal cells, or equivalent solved grids
    #[arg(long, default_value = "equivalent", value_parser = values::choice::<Sameness>())]
    by: Sameness,
    /// Also drop whatever this input holds; may be given several times
    #[arg(long, value_name = "INPUT")]
    against: Vec<OsString>,
    /// Write a row for each dropped record, which names the record that it repeats
    #[arg(long, value_name = "FILE|-")]
    dropped: Option<PathBuf>,
    #[command(flatten)]
    writing: WriteFlags,
    #[command(flatten)]
    cpu: CpuFlags,
}

pub fn main(args: Args, arguments: &[OsString]) -> Result<Exit> {
    check_takes_one_input("--against", arguments, &args.sources)?;
    let collection = (args.sources).collection(&args.cpu, "simd", interrupt::limits())?;
    let others: Vec<_> = args.against.iter().map(Input::new).collect();
    let inputs = collection
        .paths()
        .chain(others.iter().filter_map(Input::path));
    let target = args.writing.target(inputs)?;
    let options = DedupeOptions::default().by(args.by);
    let mut options = others.into_iter().fold(options, DedupeOptions::against);
    let mut stdout = Stdout::beside(Some(&target));
    if let Some(path) = &args.dropped {
        let list = Target::new(path).replace(args.writing.destination.force);
        if list.path() == target.path() || list.is_stdout() && target.is_stdout() {
            return Err(invalid(
                "--dropped needs a place of its own, apart from the records that are kept",
            ));
        }
        if list.is_stdout() {
            stdout = Stdout::Data;
        }
        options = options.list_dropped(list);
    }
    run_job(collection, stdout, |it| it.dedupe(&options, &target, drop))
}
