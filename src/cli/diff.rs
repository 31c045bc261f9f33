use super::report::Page;
use super::{Found, terminal, values};
use crate::report::{Diff, DiffOptions};
use crate::support::text::percent;
use anyhow::Result;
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
    let diff = args
        .page
        .write(&[args.old.clone(), args.new.clone()], |view| {
            let options = DiffOptions::default().seed(args.page.seed);
            let diff = Diff::load_with(&args.old, &args.new, &options)?;
            Ok((diff.render(view), diff))
        })?;
    let mut found = diff.changed_answer_count() > 0;
    for (share, change) in args
        .fail_above
        .into_iter()
        .flat_map(|share| diff.regressions(share).map(move |change| (share, change)))
    {
        terminal::say(&format!(
            "{} on {} is more than {} slower",
            change.solver(),
            change.dataset(),
            percent(share)
        ));
        found = true;
    }
    Ok(Found::when(found))
}
