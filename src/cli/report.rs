use super::Found;
use super::flags::Destination;
use crate::report::{Report, ReportOptions, View};
use crate::results::meta_path;
use crate::support::output::{Protection, is_stream};
use anyhow::{Context, Result};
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
    /// Checks the place first, and replaces what is there only once `make` has succeeded.
    pub fn write<T>(
        &self,
        results: &[PathBuf],
        make: impl FnOnce(View) -> Result<(String, T)>,
    ) -> Result<T> {
        let path = self.destination.path();
        let view = match self.format {
            Some(Format::Markdown) => View::Markdown,
            Some(Format::Json) => View::Json,
            Some(Format::Html) => View::Html,
            None if !is_stream(path) => View::of(path)
                .context("end --out in .html, .md, .json or .txt, or give --format")?,
            _ => View::Terminal,
        };
        let inputs: Vec<_> = results
            .iter()
            .flat_map(|path| [path.clone(), meta_path(path)])
            .collect();
        Protection {
            inputs: inputs.clone(),
            force: self.destination.force,
        }
        .check_writable(path)?;
        let (text, value) = make(view)?;
        self.destination.open(inputs)?.write(text.as_bytes())?;
        Ok(value)
    }
}

pub fn main(args: Args) -> Result<Found> {
    args.page.write(&args.results, |view| {
        let mut options = ReportOptions::default().seed(args.page.seed);
        if let Some(name) = &args.baseline {
            options = options.baseline(name);
        }
        let report = Report::load_with(&args.results, &options)?;
        Ok((report.render(view), Found::when(report.problem_count() > 0)))
    })
}
