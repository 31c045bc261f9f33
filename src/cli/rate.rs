use super::Found;
use super::flags::{Cpu, Destination, Effort, Sources, account, conclude, tell};
use super::terminal::Progress;
use crate::engine::collection::Totals;
use crate::jobs::rate::{Grades, rate};
use crate::results::Status;
use crate::support::text::{counted, grouped, percent};
use anyhow::Result;

/// Rate difficulty on the Sudoku Explainer scale, from 1.0 to 4.4, or >4.4
///
/// The rating is that of the hardest step, if the easiest is always taken. With --out, each record gets a CSV
/// row. Only a puzzle with one solution has a rating; any other record gives exit status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench rate starter
  sudoku-bench rate puzzles.txt --out ratings.csv")]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: Cpu,
}

pub fn main(args: Args) -> Result<Found> {
    let collection = args
        .sources
        .collection(&args.cpu, "simd-batch", args.effort.limits(None))?;
    let out = args
        .destination
        .out
        .as_ref()
        .map(|_| args.destination.open(collection.paths()))
        .transpose()?;
    let data_on_stdout = out.is_some() && args.destination.is_stdout();
    let (mut totals, mut grades) = (Totals::default(), Grades::default());
    let progress = Progress::new(None, data_on_stdout);
    let result = rate(&collection, out, (&mut totals, &mut grades), &|records| {
        progress.advance(records)
    });
    drop(progress);

    let counts = totals.counts;
    conclude(result, || {
        let mut lines = account(&collection, &totals);
        match grades.each() {
            Some(each) => lines.extend_from_slice(each),
            None => lines.extend(grades.counts.iter().map(|((rating, technique), &count)| {
                let share = percent(count as f64 / counts[Status::Unique] as f64);
                format!(
                    "{rating:>6}  {technique:24}{:>12}{share:>8}",
                    grouped(count)
                )
            })),
        }
        lines.extend(
            (counts.total() > 1)
                .then(|| format!("{}: {counts}", counted(counts.total(), "record"))),
        );
        if counts.total() > 0 {
            tell(&lines.join("\n"), data_on_stdout)
        } else {
            Ok(())
        }
    })?;
    Ok(Found::when(counts[Status::Unique] < counts.total()))
}
