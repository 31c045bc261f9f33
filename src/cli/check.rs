//! `check`: one verdict for every record of a collection.

use super::check_text::{Audit, Checks, Product, Sink};
use super::flags::{Budget, Cpu, Destination, Sources};
use super::progress::{Progress, Share};
use super::terminal::{Stdout, conclude};
use super::wording::account;
use super::{Found, values};
use crate::dataset::check::{Check, CheckOptions};
use crate::dataset::collection::{Collection, Totals};
use crate::error::Result;
use crate::output::RecordFile;
use crate::output::csv::header;
use crate::solver::{Counts, Status};
use crate::text::{counted, grouped};
use std::path::PathBuf;

/// Give every record a verdict, such as unique or multiple
///
/// The exit status is 1 unless all are unique. Stored solutions are verified. With --out, each record gets a CSV
/// row. A partly or wholly filled board is a record like any other.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench check escargot --minimal
  sudoku-bench check norvig-hard1 --limit 1000000 --estimate
  sudoku-bench check puzzles.csv --out verdicts.csv
  sudoku-bench check puzzles.csv --keep unique --out clean.csv")]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// The column or key that holds the stored solutions, named as for --column
    #[arg(long, value_name = "NAME|N")]
    solution_column: Option<String>,
    /// Also report clues that can be removed
    #[arg(long)]
    minimal: bool,
    /// Also estimate the number of solutions, with a 95% interval, where they are too many to count
    #[arg(long)]
    estimate: bool,
    /// The seed for --estimate
    #[arg(long, value_name = "N", default_value_t = 0, requires = "estimate")]
    seed: u64,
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

impl Args {
    fn product(&self, collection: &Collection) -> Product {
        if !self.keep.is_empty() {
            Product::Kept(self.keep.clone())
        } else if self.destination.out.is_some() {
            Product::Verdicts
        } else if collection.is_one_record() {
            Product::Explanation
        } else {
            Product::Nothing
        }
    }

    fn open(&self, checks: &Checks, inputs: Vec<PathBuf>) -> Result<Sink> {
        let destination = &self.destination;
        if !self.keep.is_empty() {
            let file =
                RecordFile::without_frame(destination.path(), &destination.protection(inputs)?)?;
            return Ok(Sink::Kept(file.into()));
        }
        let mut out = destination.open(inputs)?;
        if checks.product == Product::Verdicts {
            out.write_frame(&header(&checks.columns()))?;
        }
        Ok(Sink::Text(out))
    }

    /// The summary's last line.
    fn total(&self, counts: Counts, audit: &Audit) -> String {
        let mut parts = vec![format!("{}: {counts}", counted(counts.total(), "record"))];
        if audit.stored_solutions > 0 {
            let stored = counted(audit.stored_solutions, "stored solution");
            parts.push(format!("{stored} checked"));
        }
        if audit.empty_solutions > 0 {
            let empty = counted(audit.empty_solutions, "stored solution");
            parts.push(format!("{empty} empty"));
        }
        if self.minimal {
            parts.push(format!("{} not minimal", grouped(audit.not_minimal)));
        }
        if !self.keep.is_empty() {
            let kept = counts
                .present()
                .filter(|(status, _)| self.keep.contains(status));
            let kept = kept.map(|(_, count)| count).sum();
            parts.push(format!("{} kept", grouped(kept)));
        }
        parts.join("; ")
    }
}

pub fn main(args: Args) -> Result<Found> {
    let limits = args.budget.limits(None);
    let mut collection = args.sources.collection(&args.cpu, &args.solver, limits)?;
    if let Some(column) = &args.solution_column {
        collection = collection.read_options(args.sources.options().solution_column(column));
    }
    let product = args.product(&collection);
    let stdout = match product {
        Product::Kept(_) | Product::Verdicts => args.destination.stdout(),
        Product::Nothing | Product::Explanation => Stdout::Free,
    };
    let paths: Vec<_> = collection.paths().collect();
    let mut totals = Totals::default();
    if !args.keep.is_empty() {
        totals.skipped = collection.require_one_form()?;
    }
    let collector = Checks {
        product,
        minimal: args.minimal,
        estimates: args.estimate,
        tells_counts: collection.limits.solution_limit() > 2,
    };
    let mut out = args.open(&collector, paths)?;

    let options = CheckOptions::default()
        .minimal(args.minimal)
        .estimate(args.estimate)
        .seed(args.seed);
    let counting = Share::new(stdout);
    let show_counting = |share| counting.set(share);
    let check = Check::new(&collection, &options, &show_counting);
    let mut audit = Audit::default();
    let mut progress = Progress::new(None, stdout);
    let result = check
        .collection
        .process(&check, &collector, &mut totals, |part, records| {
            counting.clear();
            out.write(&part)?;
            audit.append(part.audit);
            progress.advance(records);
            Ok(())
        });
    drop(progress);
    counting.clear();

    let counts = totals.counts();
    conclude(out.close(result), || {
        if counts.total() == 0 {
            return Ok(());
        }
        let mut lines = account(&collection, &totals, &audit.problems);
        lines.push(args.total(counts, &audit));
        stdout.tell(&lines.join("\n"))
    })?;
    Ok(Found::when(counts[Status::Unique] < counts.total()))
}
