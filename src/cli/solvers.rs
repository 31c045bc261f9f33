use super::Found;
use super::flags::{Cpu, tell};
use anyhow::Result;
use sudoku_bench::{SimdLevel, Strategy};

/// List the strategies and the SIMD level in use
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench solvers")]
pub struct Args {
    #[command(flatten)]
    cpu: Cpu,
}

pub fn main(args: Args) -> Result<Found> {
    let mut text = String::new();
    for strategy in Strategy::all() {
        text += &format!("{:12}{}\n", strategy.name(), strategy.description());
    }
    let levels: Vec<_> = SimdLevel::available().into_iter().map(SimdLevel::name).collect();
    text += &format!("\nSIMD level in use: {} (--simd takes {})", args.cpu.level(), levels.join(", "));
    tell(&text, false)?;
    Ok(Found::Nothing)
}
