//! Races copies of `dlx` that are slower by a known share, for `scripts/measure-verdicts.py`.
//!
//! cargo run --release --example slowed_copies -- rows.csv starter 100 auto 1 same=0 slower=0.03
//!
//! The arguments are the output, the input, the sample, the rounds, the seed, and the copies.

use std::time::Instant;
use sudoku_bench::{Benchmark, Puzzle, Search, Solver, Stop, Strategy};

/// Solves, and then spins for a share of the time that this took.
struct Slowed {
    solver: Box<dyn Solver>,
    share: f64,
}

impl Solver for Slowed {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        let start = Instant::now();
        let result = self.solver.search(puzzle, search);
        let end = start.elapsed().mul_f64(1.0 + self.share);
        while start.elapsed() < end {}
        result
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [out, input, sample, rounds, seed, copies @ ..] = &arguments[..] else {
        return Err("expected OUT INPUT SAMPLE ROUNDS SEED NAME=SHARE...".into());
    };
    let benchmark = Benchmark::new()
        .input(input)
        .sample(sample.parse()?)
        .seed(seed.parse()?);
    let mut benchmark = match rounds.as_str() {
        "auto" => benchmark.auto_rounds(),
        number => benchmark.rounds(number.parse()?),
    };
    for copy in copies {
        let (name, share) = copy.split_once('=').ok_or("expected NAME=SHARE")?;
        let share = share.parse()?;
        let dlx = Strategy::named("dlx")?;
        benchmark = benchmark.strategy(Strategy::new(name, move || Slowed {
            solver: dlx.solver(),
            share,
        }));
    }
    print!("{}", benchmark.run(out)?);
    Ok(())
}
