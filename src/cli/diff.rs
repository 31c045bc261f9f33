//! `diff`: what changed between two runs.

use super::common::{exit::Exit, values};
use super::report::{Page, decide, warn_beside};
use crate::Result;
use crate::report::{Diff, DiffOptions};
use std::path::PathBuf;

/// Show what got faster or slower between two runs
///
/// A changed answer is shown too, and always gives exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench diff old.csv new.csv --fail-above 10%
  sudoku-bench diff old.csv new.csv --reference dlx --fail-above 5%")]
pub struct Args {
    /// The earlier results
    old: PathBuf,
    /// The later results
    new: PathBuf,
    /// Exit with status 1 if a solver is slower by more than this and beyond noise, and with 2 if
    /// the rows cannot tell
    #[arg(long, value_name = "PERCENT", value_parser = values::percentage)]
    fail_above: Option<f64>,
    /// A solver that is in both runs and did not change, by which the machine's speed is divided out
    #[arg(long, value_name = "SOLVER")]
    reference: Option<String>,
    #[command(flatten)]
    page: Page,
}

pub fn main(args: Args) -> Result<Exit> {
    let view = args.page.view()?;
    let target = args.page.target(&[args.old.clone(), args.new.clone()])?;
    let mut options = DiffOptions::default().seed(args.page.seed);
    if let Some(solver) = &args.reference {
        options = options.reference(solver);
    }
    let diff = Diff::load_with(&args.old, &args.new, &options)?;
    let written = target.write(diff.render(view));
    warn_beside(view, diff.warnings());
    let gate = args.fail_above.map(|share| diff.gate(share));
    decide(written, gate, diff.changed_answer_count() > 0)
}
