use super::flags::{Cpu, Destination};
use super::terminal::{self, Progress};
use super::{Found, interrupt};
use anyhow::Result;
use sudoku_bench::__private::generate::{Order, generate};
use sudoku_bench::__private::rng::fresh_seed;
use sudoku_bench::Limits;

/// Make random minimal puzzles with one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench generate --count 100 --seed 1")]
pub struct Args {
    /// Puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: Cpu,
}

pub fn main(args: Args) -> Result<Found> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let (strategy, limits) = (args.cpu.strategy("simd")?, Limits::default().cancel_on(interrupt::flag()));
    let mut out = args.destination.open([])?;
    if args.seed.is_none() {
        terminal::say(&format!("seed: {seed}"));
    }
    let progress = Progress::new(Some(args.count), args.destination.is_stdout());
    let order = Order { count: args.count, seed, strategy, limits, threads: args.cpu.threads() };
    generate(&order, &mut out, &|made| progress.advance(made))?;
    Ok(Found::Nothing)
}
