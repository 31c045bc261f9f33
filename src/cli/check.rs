use super::flags::{Budget, Cpu, Destination, Sources, account, conclude, tell};
use super::terminal::Progress;
use super::{Found, values};
use crate::jobs::check::{Audit, Check, Product};
use crate::results::Status;
use crate::support::text::{counted, grouped};
use anyhow::Result;

/// Give every record a verdict; the exit status is 1 unless all are unique
///
/// Stored solutions are verified. With --out, each record gets a CSV row. A partly or wholly filled board
/// is a record like any other.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench check escargot --minimal
  sudoku-bench check puzzles.csv --out verdicts.csv
  sudoku-bench check puzzles.csv --keep unique --out clean.csv")]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Also report clues that can be removed
    #[arg(long)]
    minimal: bool,
    /// Write the records with these statuses as they are, instead of verdicts
    #[arg(long, value_name = "STATUS", value_delimiter = ',', value_parser = values::status())]
    keep: Vec<Status>,
    /// The strategy
    #[arg(long, value_name = "NAME", default_value = "simd-batch")]
    solver: String,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: Cpu,
}

pub fn main(args: Args) -> Result<Found> {
    let collection = args
        .sources
        .collection(&args.cpu, &args.solver, args.budget.limits(None))?;
    let product = match () {
        () if !args.keep.is_empty() => Product::Kept(args.keep),
        () if args.destination.out.is_some() => Product::Verdicts,
        () if collection.is_one_record() => Product::Explanation,
        () => Product::Nothing,
    };
    let data_on_stdout =
        matches!(product, Product::Kept(_) | Product::Verdicts) && args.destination.is_stdout();
    let mut out = args.destination.open(collection.paths())?;
    let (check, mut audit) = (
        Check {
            product,
            minimal: args.minimal,
        },
        Audit::default(),
    );
    let progress = Progress::new(None, data_on_stdout);
    let result = check.run(&collection, &mut out, &mut audit, &|records| {
        progress.advance(records)
    });
    drop(progress);

    let counts = audit.totals.counts;
    conclude(result, || {
        let mut lines = account(&collection, &audit.totals);
        let mut total = format!("{}: {counts}", counted(counts.total(), "record"));
        if audit.stored_solutions > 0 {
            total += &format!(
                "; {} checked",
                counted(audit.stored_solutions, "stored solution")
            );
        }
        if check.minimal {
            total += &format!("; {} not minimal", grouped(audit.not_minimal));
        }
        if let Product::Kept(statuses) = &check.product {
            let kept = counts
                .present()
                .filter(|(status, _)| statuses.contains(status))
                .map(|(_, count)| count);
            total += &format!("; {} kept", grouped(kept.sum()));
        }
        lines.push(total);
        if counts.total() > 0 {
            tell(&lines.join("\n"), data_on_stdout)
        } else {
            Ok(())
        }
    })?;
    Ok(Found::when(counts[Status::Unique] < counts.total()))
}
