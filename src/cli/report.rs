//! `report`: solvers compared, from saved rows.

use super::flags::Destination;
use super::{Found, terminal, values};
use crate::report::{Gate, GateOutcome, Report, ReportOptions, View};
use crate::results::files_of;
use crate::support::error::{Error, Result};
use crate::support::files::{Output, Protection, is_stream};
use std::path::PathBuf;

/// Compare solvers from saved rows: terminal, Markdown, JSON or one HTML file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench report rows.csv
  sudoku-bench report rows.csv more.csv --baseline dlx --out report.html
  sudoku-bench report rows.csv --baseline old --solver old,new --fail-above 5%")]
pub struct Args {
    /// CSV files from `run`, each with its meta file beside it
    #[arg(value_name = "RESULTS", required = true)]
    results: Vec<PathBuf>,
    /// The solver that the others are measured against [default: the fastest that is not timed by batch]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Compare only these solvers
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    solver: Vec<String>,
    /// Exit with status 1 if a solver is slower than the baseline by more than this, and with 2 if
    /// the rows cannot tell
    #[arg(long, value_name = "PERCENT", value_parser = values::percentage, requires = "baseline")]
    fail_above: Option<f64>,
    #[command(flatten)]
    page: Page,
}

/// How and where a comparison is written.
#[derive(clap::Args)]
pub struct Page {
    /// The kind of output [default: by the extension of --out, else terminal]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The seed for bootstrap intervals
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Terminal,
    #[value(alias = "md")]
    Markdown,
    Json,
    Html,
}

impl Page {
    pub fn view(&self) -> Result<View> {
        let path = self.destination.path();
        match self.format {
            Some(Format::Terminal) => Ok(View::Terminal),
            Some(Format::Markdown) => Ok(View::Markdown),
            Some(Format::Json) => Ok(View::Json),
            Some(Format::Html) => Ok(View::Html),
            None if is_stream(path) => Ok(View::Terminal),
            None => View::of(path).ok_or_else(|| {
                Error::invalid("end --out in .html, .md, .json or .txt, or give --format")
            }),
        }
    }

    /// Checks the place before the work, which may be long.
    pub fn protection(&self, results: &[PathBuf]) -> Result<Protection> {
        let inputs = results.iter().flat_map(|path| files_of(path));
        let protection = self.destination.protection(inputs)?;
        Output::check_writable(self.destination.path(), &protection)?;
        Ok(protection)
    }

    pub fn write(&self, text: &str, protection: &Protection) -> Result<()> {
        Output::for_document(self.destination.path(), protection)?.write_document(text.as_bytes())
    }
}

pub fn main(args: Args) -> Result<Found> {
    let view = args.page.view()?;
    let protection = args.page.protection(&args.results)?;
    let solvers = args.solver.iter().map(|name| name.trim());
    let mut options = ReportOptions::default()
        .seed(args.page.seed)
        .solvers(solvers);
    if let Some(name) = &args.baseline {
        options = options.baseline(name);
    }
    let report = Report::load_with(&args.results, &options)?;
    let written = args.page.write(&report.render(view), &protection);
    let gate = args.fail_above.map(|share| report.gate(share));
    decide(written, gate, report.problem_count() > 0)
}

/// The exit status of a comparison, with what its gate has to say. A wrong answer fails it, and a
/// reader that has gone does not make it pass.
pub fn decide(written: Result<()>, gate: Option<Gate>, has_bad_answers: bool) -> Result<Found> {
    let Some(gate) = gate else {
        return written.map(|()| Found::when(has_bad_answers));
    };
    if let Err(error) = written
        && !terminal::is_closed_pipe(&error)
    {
        return Err(error);
    }
    for objection in gate.objections() {
        match objection.outcome() {
            GateOutcome::Undecided => {
                terminal::error(&format!("the gate cannot decide: {objection}"))
            }
            GateOutcome::Fail | GateOutcome::Pass => terminal::say(&objection.to_string()),
        }
    }
    Ok(match gate.outcome() {
        _ if has_bad_answers => Found::Something,
        GateOutcome::Fail => Found::Something,
        GateOutcome::Undecided => Found::NoVerdict,
        GateOutcome::Pass => Found::Nothing,
    })
}
