use super::flags::{Cpu, Destination};
use super::terminal::{self, Progress};
use super::values::one_of;
use super::{Found, interrupt};
use crate::jobs::generate::{Difficulty, Kind, Layout, Method, Order, Recipe, Symmetry};
use crate::solver::Limits;
use crate::support::rng::fresh_seed;
use anyhow::Result;
use clap::builder::TypedValueParser;

/// Make puzzles: by default random, minimal, and with exactly one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench generate --count 1000 --seed 1 --out puzzles.txt
  sudoku-bench generate --difficulty medium --symmetry rotational --format grids
  sudoku-bench generate --count 100 --clues 30 --with-solutions --format csv")]
pub struct Args {
    /// Puzzles to make; none repeats
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// One solution, none, several, or one that takes many guesses to find
    #[arg(long, default_value = "unique", value_parser = one_of(&[
        (Kind::Unique, &["unique"]),
        (Kind::Unsolvable, &["unsolvable"]),
        (Kind::Multiple, &["multiple"]),
        (Kind::Hard, &["hard"]),
    ]))]
    kind: Kind,
    /// Remove all clues that can go, or only those that their row, column and box imply
    #[arg(long, default_value = "minimal", value_parser = one_of(&[
        (Method::Minimal, &["minimal"]),
        (Method::StrikeOut, &["strike-out"]),
    ]))]
    method: Method,
    /// Exactly this many clues
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=81).map(usize::from))]
    clues: Option<usize>,
    /// The symmetry of the clues' places
    #[arg(long, default_value = "none", value_parser = one_of(&[
        (Symmetry::None, &["none"]),
        (Symmetry::Rotational, &["rotational"]),
        (Symmetry::Mirror, &["mirror"]),
        (Symmetry::Diagonal, &["diagonal"]),
    ]))]
    symmetry: Symmetry,
    /// easy (to 1.5), medium (to 2.5), hard (to 4.4), expert, a rating such as 2.6, or a range such as 3.0-4.4
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// Write each solution beside its puzzle
    #[arg(long)]
    with_solutions: bool,
    /// How to write them [default: csv if --out ends in .csv, else lines]
    #[arg(long, value_parser = one_of(&[
        (Layout::Lines, &["lines", "line"]),
        (Layout::Csv, &["csv"]),
        (Layout::Grids, &["grids", "grid"]),
    ]))]
    format: Option<Layout>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: Cpu,
}

pub fn main(args: Args) -> Result<Found> {
    let Args {
        count,
        kind,
        method,
        clues,
        symmetry,
        with_solutions,
        ref destination,
        ref cpu,
        ..
    } = args;
    let is_csv = destination
        .path()
        .extension()
        .is_some_and(|extension| extension == "csv");
    let order = Order {
        count,
        seed: args.seed.unwrap_or_else(fresh_seed),
        recipe: Recipe {
            kind,
            method,
            symmetry,
            clues,
            difficulty: args.difficulty,
        },
        layout: args
            .format
            .unwrap_or(if is_csv { Layout::Csv } else { Layout::Lines }),
        with_solutions,
        level: cpu.level(),
        limits: Limits::default().cancel_on(interrupt::flag()),
        threads: cpu.threads(),
    };
    order.check()?;
    let mut out = destination.open([])?;
    if args.seed.is_none() {
        terminal::say(&format!("seed: {}", order.seed));
    }
    let progress = Progress::new(Some(count), destination.is_stdout());
    order.generate(&mut out, &|made| progress.advance(made))?;
    Ok(Found::Nothing)
}
