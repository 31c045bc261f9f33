//! `diff`: what changed between two runs.

use super::report::Page;
use super::{Found, terminal, values};
use crate::report::{Diff, DiffOptions};
use crate::support::error::Result;
use crate::support::text::percent;
use std::path::PathBuf;

/// Show what got faster or slower between two runs, and any changed answer
///
/// A changed answer always gives exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench diff old.csv new.csv --fail-above 10%")]
pub struct Args {
    /// The earlier results
    old: PathBuf,
    /// The later results
    new: PathBuf,
    /// Exit with status 1 if a solver is slower by more than this, and beyond noise
    #[arg(long, value_name = "PERCENT", value_parser = values::percentage)]
    fail_above: Option<f64>,
    #[command(flatten)]
    page: Page,
}

pub fn main(args: Args) -> Result<Found> {
    let view = args.page.view()?;
    let protection = args
        .page
        .protection(&[args.old.clone(), args.new.clone()])?;
    let options = DiffOptions::default().seed(args.page.seed);
    let diff = Diff::load_with(&args.old, &args.new, &options)?;
    args.page.write(&diff.render(view), &protection)?;
    let mut found = diff.changed_answer_count() > 0;
    if let Some(share) = args.fail_above {
        for change in diff.regressions(share) {
            let (solver, dataset, share) = (change.solver(), change.dataset(), percent(share));
            terminal::say(&format!(
                "{solver} on {dataset} is more than {share} slower"
            ));
            found = true;
        }
    }
    Ok(Found::when(found))
}
