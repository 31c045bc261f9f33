//! `search`: new puzzles near known ones.

use super::common::exit::{Exit, run_job};
use super::common::flags::{CpuFlags, InputFlags, WriteFlags, check_takes_one_input};
use super::common::progress::with_bar;
use super::common::terminal::{self, Stdout};
use super::common::wording::counted;
use super::common::{interrupt, values};
use crate::input::Input;
use crate::{Goal, PuzzleSearch, Result};
use std::ffi::OsString;
use std::time::Duration;

/// Find hard puzzles, puzzles with few clues, or the neighbours of yours
///
/// It changes a clue or two of the seeds, or of random puzzles, and keeps the best. Ctrl-C writes
/// what was found, and that file can seed the next search.
#[derive(clap::Args)]
#[command(
    mut_arg("inputs", |it| it.required(false).value_name("SEEDS")),
    after_help = "\
Examples:
  sudoku-bench search --for hard --time 1m --count 50 --out hard.csv
  sudoku-bench search hard.csv --against hard.csv --time 10m --out harder.csv
  sudoku-bench search --for few-clues --time 10s
  sudoku-bench search escargot --for neighbours --off 1 --on 1")]
pub struct Args {
    #[command(flatten)]
    seeds: InputFlags,
    /// What to look for
    #[arg(long = "for", value_name = "GOAL", default_value = "hard", value_parser = values::choice::<Goal>())]
    goal: Goal,
    /// For neighbours: the clues to remove, up to 2 [default: 1]
    #[arg(long, value_name = "N")]
    off: Option<usize>,
    /// For neighbours: the clues to add, up to 2 [default: 1]
    #[arg(long, value_name = "N")]
    on: Option<usize>,
    /// Change only the digits of the seeds' clues, and not their places
    #[arg(long)]
    keep_pattern: bool,
    /// Leave out whatever this input holds, up to equivalence; may be given several times
    #[arg(long, value_name = "INPUT")]
    against: Vec<OsString>,
    /// Puzzles to write [default: the best 10, or all neighbours]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    count: Option<u64>,
    /// Search for this long, such as 10m, or 'none' until Ctrl-C [default: 1m, or all neighbours]
    #[arg(long, value_parser = values::timeout, conflicts_with = "steps")]
    time: Option<Duration>,
    /// Try the neighbours of this many puzzles; with --seed, that gives the same results each time
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// The seed of the random choices [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    writing: WriteFlags,
    #[command(flatten)]
    cpu: CpuFlags,
}

impl Args {
    fn search(&self, seed: u64) -> PuzzleSearch {
        let mut search = PuzzleSearch::new(self.goal)
            .keep_pattern(self.keep_pattern)
            .seed(seed)
            .simd_level(self.cpu.level())
            .threads(self.cpu.threads())
            .limits(interrupt::limits());
        search = self.off.into_iter().fold(search, PuzzleSearch::off);
        search = self.on.into_iter().fold(search, PuzzleSearch::on);
        search = self.time.into_iter().fold(search, PuzzleSearch::time);
        search = self.steps.into_iter().fold(search, PuzzleSearch::steps);
        self.count
            .into_iter()
            .map(|it| it as usize)
            .fold(search, PuzzleSearch::count)
    }
}

pub fn main(args: Args, arguments: &[OsString]) -> Result<Exit> {
    check_takes_one_input("--against", arguments, &args.seeds)?;
    let seed = args.seed.unwrap_or_else(values::fresh_seed);
    let mut search = args.search(seed);
    search.check(!args.seeds.is_empty())?;
    let seeds = args
        .seeds
        .collection(&args.cpu, None, interrupt::limits())?;
    let known: Vec<_> = args.against.iter().map(Input::new).collect();
    let target = args
        .writing
        .target(seeds.paths().chain(known.iter().filter_map(Input::path)))?;
    let stdout = Stdout::beside(Some(&target));

    let mut exits = Vec::new();
    if !args.seeds.is_empty() {
        exits.push(run_job(seeds.clone(), stdout, |it| {
            it.add_seeds(&mut search)
        })?);
    }
    for input in &known {
        exits.push(run_job(seeds.beside(input), stdout, |it| {
            it.mark_known(&mut search)
        })?);
    }
    if args.seed.is_none() && args.goal != Goal::Neighbours {
        terminal::say(&format!("seed: {seed}"));
    }
    let (written, is_complete) = with_bar(stdout, |bar| {
        search.on_progress(bar.callback()).write_to(&target)
    })?;
    let rest = if is_complete {
        ""
    } else {
        "; there may be more"
    };
    stdout.tell(&format!("{} found{rest}\n", counted(written, "puzzle")))?;
    Ok(Exit::with_problems(
        exits.iter().any(|exit| matches!(exit, Exit::FoundProblems)),
    ))
}
