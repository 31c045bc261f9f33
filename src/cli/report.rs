//! `report`: solvers compared, from saved rows.

use super::common::flags::Destination;
use super::common::progress::with_bar;
use super::common::terminal::{self, Stdout};
use super::common::wording::{counted, invalid};
use super::common::{exit::Exit, values};
use crate::report::{
    ChartFile, DiffOptions, Gate, GateOutcome, Report, ReportOptions, RunHistory, View, Warning,
};
use crate::results::Rows;
use crate::{Result, Target};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Compare solvers from saved rows
///
/// The report is for the terminal, or in Markdown, HTML, JSON, CSV or LaTeX.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench report rows.csv
  sudoku-bench report rows.csv more.csv --baseline dlx --out report.html
  sudoku-bench report rows.csv --baseline old --solver old,new --fail-above 5%
  sudoku-bench report rows.csv --dataset hard.txt --out table.tex --charts figures
  sudoku-bench report rows.csv --by rating --out report.html
  sudoku-bench report --history v1.csv v2.csv v3.csv --reference dlx
  sudoku-bench report rows.csv --solver simd --slowest 100 --out slow.txt")]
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
    /// Compare only on these data sets
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    dataset: Vec<String>,
    /// Also give each solver's time against the puzzles' full rating; in CSV and LaTeX, only that
    #[arg(long, value_enum)]
    by: Option<By>,
    /// Also write each chart into this folder, as an SVG that stands alone
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
    /// Write only the N slowest puzzles, one a line, as an input for another run
    #[arg(long, value_name = "N", conflicts_with_all = ["format", "by", "charts", "fail_above"])]
    slowest: Option<NonZeroUsize>,
    /// Exit with status 1 if a solver is slower than the baseline by more than this, and with 2 if
    /// the rows cannot tell
    #[arg(long, value_name = "PERCENT", value_parser = values::percentage, requires = "baseline")]
    fail_above: Option<f64>,
    /// Add the solver virtual-best, which on each puzzle is the fastest of the others
    #[arg(long, conflicts_with = "slowest")]
    virtual_best: bool,
    /// Take the results as runs that follow each other, and show each solver's time over them
    #[arg(long, conflicts_with_all = ["baseline", "solver", "dataset", "by", "slowest", "fail_above", "virtual_best"])]
    history: bool,
    /// With --history: a solver that did not change, by which the machine's speed is divided out
    #[arg(long, value_name = "SOLVER", requires = "history")]
    reference: Option<String>,
    #[command(flatten)]
    page: Page,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum By {
    Rating,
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
    Csv,
    #[value(alias = "tex")]
    Latex,
}

impl Page {
    pub fn view(&self) -> Result<View> {
        let path = self.destination.path();
        match self.format {
            Some(Format::Terminal) => Ok(View::Terminal),
            Some(Format::Markdown) => Ok(View::Markdown),
            Some(Format::Json) => Ok(View::Json),
            Some(Format::Html) => Ok(View::Html),
            Some(Format::Csv) => Ok(View::Csv),
            Some(Format::Latex) => Ok(View::Latex),
            None if Target::new(path).is_stream() => Ok(View::Terminal),
            None => View::of(path).ok_or_else(|| {
                invalid("end --out in .html, .md, .json, .csv, .tex or .txt, or give --format")
            }),
        }
    }

    /// Checks the place before the work, which may be long.
    pub fn target(&self, results: &[PathBuf]) -> Result<Target> {
        let target = self
            .destination
            .target(results.iter().flat_map(Rows::files))?;
        target.check()?;
        Ok(target)
    }
}

impl Args {
    fn options(&self) -> ReportOptions {
        let mut options = ReportOptions::default()
            .seed(self.page.seed)
            .virtual_best(self.virtual_best)
            .by_rating(self.by == Some(By::Rating))
            .solvers(self.solver.iter().map(|name| name.trim()))
            .datasets(self.dataset.iter().map(|name| name.trim()));
        if let Some(name) = &self.baseline {
            options = options.baseline(name);
        }
        options
    }
}

pub fn main(args: Args) -> Result<Exit> {
    if let Some(count) = args.slowest {
        return write_slowest(&args, count.get());
    }
    let view = args.page.view()?;
    let target = args.page.target(&args.results)?;
    if args.history {
        return write_history(&args, view, &target);
    }
    let report = load(&args)?;
    if let Some(warning) = report.rating_warning() {
        terminal::warning(&warning.to_string());
    }
    if let Some(folder) = &args.charts {
        write_charts(&report.charts(), &target.with_path(folder))?;
    }
    let written = target.write(report.render(view));
    warn_beside(view, report.warnings());
    let gate = args.fail_above.map(|share| report.gate(share));
    decide(written, gate, report.problem_count() > 0)
}

/// Shows progress while puzzles are rated.
fn load(args: &Args) -> Result<Report> {
    with_bar(Stdout::Free, |bar| {
        Report::load_with(&args.results, &args.options().on_progress(bar.callback()))
    })
}

fn write_history(args: &Args, view: View, target: &Target) -> Result<Exit> {
    let options = DiffOptions::default().seed(args.page.seed);
    let history = RunHistory::load(
        &args.results,
        &args.reference.iter().fold(options, DiffOptions::reference),
    )?;
    if let Some(folder) = &args.charts {
        write_charts(&history.charts(), &target.with_path(folder))?;
    }
    target.write(history.render(view))?;
    warn_beside(view, history.warnings());
    Ok(Exit::with_problems(history.changed_answer_count() > 0))
}

fn write_slowest(args: &Args, count: usize) -> Result<Exit> {
    let target = args.page.target(&args.results)?;
    target.check_extension(&["txt", "sdm"])?;
    let report = Report::load_with(&args.results, &args.options().slowest(count))?;
    let slowest = report.slowest();
    if slowest.is_empty() {
        return Err(invalid(
            "no puzzle has a time of its own; run a solver that is not timed by batch",
        ));
    }
    let lines = slowest.iter().map(|puzzle| format!("{puzzle}\n"));
    target.write(lines.collect::<String>())?;
    Ok(Exit::with_problems(report.problem_count() > 0))
}

/// Writes none unless all may be written.
fn write_charts(charts: &[ChartFile], folder: &Target) -> Result<()> {
    if charts.is_empty() {
        terminal::warning("there are no charts of a single solver that is timed by batch");
        return Ok(());
    }
    for chart in charts {
        folder.file(&chart.name)?.check()?;
    }
    for chart in charts {
        folder.file(&chart.name)?.write(&chart.svg)?;
    }
    let count = counted(charts.len() as u64, "chart");
    terminal::say(&format!("{count} in {folder}"));
    Ok(())
}

/// A bare table has no place for warnings, so they go to standard error.
pub fn warn_beside(view: View, warnings: &[Warning]) {
    if matches!(view, View::Csv | View::Latex) {
        for warning in warnings {
            terminal::warning(&warning.to_string());
        }
    }
}

/// The exit status of a comparison, with what its gate has to say. A wrong answer fails it, and a
/// reader that has gone does not make it pass.
pub fn decide(written: Result<()>, gate: Option<Gate>, has_bad_answers: bool) -> Result<Exit> {
    let Some(gate) = gate else {
        return written.map(|()| Exit::with_problems(has_bad_answers));
    };
    if let Err(error) = written
        && !terminal::is_closed_pipe(&error)
    {
        return Err(error);
    }
    for (outcome, objection) in gate.objections() {
        match outcome {
            GateOutcome::Undecided => {
                terminal::error(&format!("the gate cannot decide: {objection}"))
            }
            _ => terminal::say(&objection),
        }
    }
    Ok(match gate.outcome() {
        _ if has_bad_answers => Exit::FoundProblems,
        GateOutcome::Fail => Exit::FoundProblems,
        GateOutcome::Pass => Exit::Clean,
        _ => Exit::NoVerdict,
    })
}
