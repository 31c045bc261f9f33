//! `report`: solvers compared, from saved rows.

use super::Found;
use super::flags::Destination;
use crate::report::{Report, ReportOptions, View};
use crate::results::files_of;
use crate::support::error::{Error, Result};
use crate::support::files::{Output, Protection, is_stream};
use std::path::PathBuf;

/// Compare solvers from saved rows: terminal, Markdown, JSON or one HTML file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench report rows.csv
  sudoku-bench report rows.csv more.csv --baseline dlx --out report.html")]
pub struct Args {
    /// CSV files from `run`, each with its meta file beside it
    #[arg(value_name = "RESULTS", required = true)]
    results: Vec<PathBuf>,
    /// The solver that the others are measured against [default: the fastest that is not timed by batch]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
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
    let mut options = ReportOptions::default().seed(args.page.seed);
    if let Some(name) = &args.baseline {
        options = options.baseline(name);
    }
    let report = Report::load_with(&args.results, &options)?;
    args.page.write(&report.render(view), &protection)?;
    Ok(Found::when(report.problem_count() > 0))
}
