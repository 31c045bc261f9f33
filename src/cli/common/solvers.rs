//! The flags that enter solvers in a benchmark.

use super::wording::invalid;
use crate::{Benchmark, Program, Result, Strategy};

/// It takes a thousand times as long as all the others together.
const SLOWEST: &str = "naive";
/// What `--solver` takes for no built-in strategy.
const NO_STRATEGY: &str = "none";

#[derive(clap::Args)]
pub struct SolverFlags {
    /// Strategies to compare, or 'none' to race only outside programs [default: naive,bitmask,dlx,simd,simd-batch;
    /// without those that would time out on large puzzles, and without naive in profile or if there is no input]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    solver: Vec<String>,
    /// Also enter a program, or each program of a TOML file or a folder; no shell reads the command
    #[arg(long, value_name = "NAME=COMMAND|FILE|FOLDER")]
    external: Vec<String>,
}

impl SolverFlags {
    pub fn is_empty(&self) -> bool {
        self.solver.is_empty() && self.external.is_empty()
    }

    /// Leaves the default strategies out, if there are programs.
    pub fn prefer_programs(&mut self) {
        if self.solver.is_empty() && !self.external.is_empty() {
            self.solver.push(NO_STRATEGY.into());
        }
    }

    /// With `is_quick`, the default strategies leave out the slowest.
    pub fn enter(&self, mut benchmark: Benchmark, is_quick: bool) -> Result<Benchmark> {
        let mut programs = Vec::new();
        for argument in &self.external {
            programs.extend(Program::from_argument(argument)?);
            benchmark = benchmark.protect([argument.into()]);
        }
        if self.solver.is_empty() && is_quick {
            let strategies = Strategy::defaults().into_iter();
            let quick = strategies.filter(|strategy| strategy.name() != SLOWEST);
            benchmark = quick.fold(benchmark, Benchmark::strategy);
        } else if self.solver.is_empty() {
            benchmark = benchmark.default_strategies();
        }
        for name in &self.solver {
            if name.trim() == NO_STRATEGY {
                if programs.is_empty() {
                    return Err(invalid(
                        "--solver none leaves nothing to race; add a program with --external",
                    ));
                }
                continue;
            }
            match Strategy::named(name.trim()) {
                Ok(strategy) => benchmark = benchmark.strategy(strategy),
                // An outside program may be listed too, though it runs anyway.
                Err(_) if programs.iter().any(|program| program.name() == name) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(programs.into_iter().fold(benchmark, Benchmark::program))
    }
}
