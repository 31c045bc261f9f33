//! `score`: how good the answers are that were made elsewhere.

use super::Found;
use super::flags::{Cpu, Destination, Effort, Sources};
use super::progress::Progress;
use super::terminal::{Stdout, conclude};
use super::values::one_of;
use super::wording::account;
use crate::dataset::score::{Accuracy, Answers, Score};
use crate::error::Result;
use crate::input::Input;
use crate::output::OutputFormat;
use crate::report::render::{MISSING, Table};
use crate::text::{counted, grouped, percent};
use std::ffi::OsString;

/// Grade answers that were made elsewhere, such as a model's
///
/// Any valid solution is solved, another grid is wrong, and a text without a grid is malformed. Of a text with
/// several grids, the last full one counts. With --out, each record gets a CSV row. The exit status is 1
/// unless all are solved.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench score test.csv --answers predictions.txt
  sudoku-bench score replies.jsonl --answer-column response --out marks.csv")]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// A second input with an answer for each record, in the same order
    #[arg(long, value_name = "INPUT", group = "source")]
    answers: Option<OsString>,
    /// The column or key that holds the answers, in the records or in --answers, named as for --column
    #[arg(long, value_name = "NAME|N", group = "source")]
    answer_column: Option<String>,
    /// How to write the rows [default: by the extension of --out, else csv]
    #[arg(long, value_parser = one_of(&[
        (OutputFormat::Csv, &["csv"]),
        (OutputFormat::Tsv, &["tsv"]),
        (OutputFormat::JsonLines, &["jsonl"]),
        (OutputFormat::Json, &["json"]),
    ]))]
    format: Option<OutputFormat>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: Cpu,
}

impl Args {
    fn answers(&self) -> Answers {
        match (&self.answers, &self.answer_column) {
            (Some(input), Some(column)) => Answers::in_input(input).column(column),
            (Some(input), None) => Answers::in_input(input),
            (None, column) => Answers::in_column(column.clone().unwrap_or_default()),
        }
    }
}

pub fn main(args: Args) -> Result<Found> {
    let collection = (args.sources).collection(&args.cpu, "simd", args.effort.limits(None))?;
    let answer_path = args
        .answers
        .as_ref()
        .and_then(|input| Input::new(input).path());
    let inputs: Vec<_> = collection.paths().chain(answer_path).collect();
    Input::check_one_stdin(&inputs)?;
    let mut rows = args.destination.target(inputs)?;
    rows.format = args.format;
    let writes_rows = args.destination.out.is_some() || args.format.is_some();
    let stdout = if writes_rows {
        args.destination.stdout()
    } else {
        Stdout::Free
    };

    let mut score = Score::default();
    let mut progress = Progress::new(None, stdout);
    let result = collection.score_showing(
        &args.answers(),
        writes_rows.then_some(&rows),
        &mut score,
        &mut |records| progress.advance(records),
        &mut drop,
    );
    drop(progress);
    let processed = score.processed();
    conclude(result, || {
        if processed.records() == 0 {
            return Ok(());
        }
        let mut lines = account(&collection, &processed.totals, &processed.remarks);
        lines.extend(summary(&score));
        stdout.tell(&lines.join("\n"))
    })?;
    Ok(Found::when(score.accuracy().solved() < processed.records()))
}

fn summary(score: &Score) -> Vec<String> {
    let all = score.accuracy();
    let mut lines = Vec::new();
    if all.puzzles() > 0 {
        lines.push(format!("\n{}", by_clues(score).to_text()));
        let [solved, interval, cells] = figures(all);
        lines.push(format!(
            "puzzle accuracy: {solved} (95% interval: {interval})"
        ));
        lines.push(format!("accuracy on blank cells: {cells}"));
    }
    let mut total = format!(
        "{}: {} solved, {} wrong, {} malformed",
        counted(all.puzzles(), "answer"),
        grouped(all.solved()),
        grouped(all.wrong()),
        grouped(all.malformed())
    );
    let left_out = score.processed().records() - all.puzzles();
    if left_out > 0 {
        total += &format!(
            "; {} left out, as the puzzle is at fault",
            grouped(left_out)
        );
    }
    lines.push(total);
    lines
}

fn by_clues(score: &Score) -> Table {
    let mut table = Table::new(
        &["clues", "puzzles", "solved", "95% interval", "blank cells"],
        &[],
    );
    for (clues, accuracy) in score.by_clues() {
        let counts = [clues.to_string(), grouped(accuracy.puzzles())];
        table
            .rows
            .push(counts.into_iter().chain(figures(accuracy)).collect());
    }
    table
}

/// The share of puzzles, its interval, and the share of cells.
fn figures(accuracy: Accuracy) -> [String; 3] {
    let interval = accuracy.interval();
    [
        accuracy.share_solved().map(percent),
        interval.map(|range| format!("{} to {}", percent(*range.start()), percent(*range.end()))),
        accuracy.share_of_cells().map(percent),
    ]
    .map(|figure| figure.unwrap_or(MISSING.into()))
}
