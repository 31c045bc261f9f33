//! `score`: how good the answers are that were made elsewhere.

use super::common::exit::{Exit, run_job};
use super::common::flags::{BudgetFlags, CpuFlags, Destination, InputFlags, check_takes_one_input};
use super::common::terminal::Stdout;
use super::common::values::one_of;
use crate::input::Input;
use crate::{Answers, OutputFormat, Result};
use std::ffi::OsString;

/// Grade answers that were made elsewhere, such as a model's
///
/// Any valid solution is solved, another grid is wrong, and a text without a grid is malformed. Of a text with
/// several grids, the final answer counts, or else the last attempt. With --out, each record gets a row. The exit status is 1
/// unless all are solved.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench score test.csv --answers predictions.txt
  sudoku-bench score replies.jsonl --answer-column response --out marks.csv")]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    sources: InputFlags,
    /// A second input with an answer for each record: paired by the puzzles that it names, or else in order
    #[arg(long, value_name = "INPUT", group = "source")]
    answers: Option<OsString>,
    /// The column or key that holds the answers, in the records or in --answers, named as for --column
    #[arg(long, value_name = "NAME|N", group = "source")]
    answer_column: Option<String>,
    /// Give the accuracy for each value of this column of the records, instead of each number of clues
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// How to write the rows [default: by the extension of --out, else csv]
    #[arg(long, value_parser = one_of(&[
        OutputFormat::Csv,
        OutputFormat::Tsv,
        OutputFormat::JsonLines,
        OutputFormat::Json,
        OutputFormat::Parquet,
    ]))]
    format: Option<OutputFormat>,
    #[command(flatten)]
    effort: BudgetFlags,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: CpuFlags,
}

impl Args {
    fn answers(&self) -> Answers {
        let answers = match (&self.answers, &self.answer_column) {
            (Some(input), Some(column)) => Answers::in_input(input).column(column),
            (Some(input), None) => Answers::in_input(input),
            (None, column) => Answers::in_column(column.clone().unwrap_or_default()),
        };
        match &self.group_by {
            Some(column) => answers.group_by(column),
            None => answers,
        }
    }
}

pub fn main(args: Args, arguments: &[OsString]) -> Result<Exit> {
    check_takes_one_input("--answers", arguments, &args.sources)?;
    let collection = (args.sources).collection(&args.cpu, Some("simd"), args.effort.limits())?;
    let answer_file = args.answers.as_ref().and_then(|it| Input::new(it).path());
    let target = args
        .destination
        .target(collection.paths().chain(answer_file))?;
    let target = match args.format {
        Some(format) => Some(target.format(format)),
        None => args.destination.out.is_some().then_some(target),
    };
    run_job(collection, Stdout::beside(target.as_ref()), |it| {
        it.score_to(&args.answers(), target.as_ref())
    })
}
