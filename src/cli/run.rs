use super::flags::{Budget, Cpu, Destination, Reading, conclude, tell};
use super::terminal::{self, Progress};
use super::{Found, interrupt, values};
use crate::input::Input;
use crate::jobs::run::{Entrant, Plan, Run};
use crate::report::{Report, views};
use crate::results::{
    Meta, Status,
    meta::{Options, Shard},
    meta_path,
};
use crate::solver::Strategy;
use crate::solver::external::Program;
use crate::support::cancel::Cancel;
use crate::support::clock;
use crate::support::output::{Output, Protection, is_stream};
use crate::support::text::{counted, duration, printable};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

/// A run expected to take longer than this many seconds gets a word about `--sample`.
const LONG_RUN: f64 = 120.0;

/// Benchmark strategies: rows to CSV, a comparison on the terminal
///
/// Without --out, rows go to a new file under results/. A meta file goes beside them.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench run
  sudoku-bench run puzzles.txt --solver dlx,simd --sample 1000 --shuffle --rounds 3 --out rows.csv
  sudoku-bench run --solver simd --external 'mine=python3 solver.py' --report report.html")]
pub struct Args {
    /// Files, '-' for standard input, 81-character puzzles, or built-in names
    #[arg(value_name = "INPUT", default_value = "starter")]
    inputs: Vec<OsString>,
    /// Strategies to compare [default: naive,bitmask,dlx,simd,simd-batch]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    solver: Vec<String>,
    /// Also enter a program, or each program of a TOML file; no shell reads the command
    #[arg(long, value_name = "NAME=COMMAND|FILE")]
    external: Vec<String>,
    #[command(flatten)]
    budget: Budget,
    /// Repeat the whole pass this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Take this many records from each input, at random
    #[arg(long, value_name = "N", value_parser = values::positive)]
    sample: Option<u64>,
    /// Replace each puzzle with a random equivalent one
    #[arg(long)]
    shuffle: bool,
    /// The seed for --sample and --shuffle
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    destination: Destination,
    /// Carry on with an unfinished run in --out, or start it
    #[arg(long, requires = "out")]
    resume: bool,
    /// Take every Nth record, from the Ith; `merge` joins the shards
    #[arg(long, value_name = "I/N", value_parser = |text: &str| Shard::try_from(text.to_owned()))]
    shard: Option<Shard>,
    /// Also write a report: .html, .md, .json or .txt
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    cpu: Cpu,
}

impl Args {
    fn entrants(&self) -> Result<Vec<Entrant>> {
        let mut programs = Vec::new();
        for argument in &self.external {
            for program in Program::from_argument(argument)? {
                programs.push(program.probe(&Cancel::on(interrupt::flag()))?);
            }
        }
        let named = self.solver.iter().filter(|name| {
            !programs
                .iter()
                .any(|program| program.name == **name && Strategy::named(name).is_err())
        });
        let mut strategies = named
            .map(|name| self.cpu.strategy(name))
            .collect::<Result<Vec<_>, _>>()?;
        if self.solver.is_empty() {
            strategies.extend(
                Strategy::defaults()
                    .into_iter()
                    .map(|strategy| strategy.at_level(self.cpu.level())),
            );
        }
        Ok(strategies
            .into_iter()
            .map(Entrant::Strategy)
            .chain(programs.into_iter().map(Entrant::program))
            .collect())
    }

    fn plan(&self) -> Result<Plan> {
        let limits = self.budget.limits(Some(Duration::from_secs(1)));
        let Self {
            rounds,
            sample,
            shuffle,
            seed,
            shard,
            resume,
            ..
        } = *self;
        let arguments = std::env::args_os()
            .skip(1)
            .map(|argument| argument.to_string_lossy().into_owned());
        Ok(Plan {
            inputs: Input::all(self.inputs.iter().map(Input::new))?,
            read: self.reading.options(),
            entrants: self.entrants()?,
            options: Options {
                rounds,
                sample,
                shuffle,
                seed,
                shard,
                ..Options::from(&limits)
            },
            level: self.cpu.level(),
            threads: self.cpu.threads(),
            out: self
                .destination
                .out
                .clone()
                .map_or_else(new_results_path, Ok)?,
            force: self.destination.force && self.destination.out.is_some(),
            resume,
            command: ["sudoku-bench".into()]
                .into_iter()
                .chain(arguments)
                .collect(),
        })
    }
}

/// The process id keeps apart runs that start in the same second.
fn new_results_path() -> Result<PathBuf> {
    std::fs::create_dir_all("results")
        .context("cannot make the folder 'results'; choose a file with --out")?;
    let time = clock::timestamp()
        .replace(['-', ':', 'Z'], "")
        .replace('T', "-");
    Ok(format!("results/run-{time}-{}.csv", std::process::id()).into())
}

pub fn main(args: Args) -> Result<Found> {
    let plan = args.plan()?;
    let (out, passes) = (
        plan.out.clone(),
        plan.inputs.len() as f64 * f64::from(args.rounds),
    );
    let data_on_stdout = args.destination.out.is_some() && args.destination.is_stdout();
    // Resuming a run that has finished and written its report changes nothing.
    let has_finished =
        args.resume && Meta::load(&meta_path(&out))?.is_some_and(|meta| meta.finished);
    let report = args
        .report
        .as_deref()
        .filter(|path| !(has_finished && path.exists()));
    let report = report
        .map(|path| LaterReport::check(path, &plan, args.destination.force))
        .transpose()?;
    let Some(mut run) = Run::prepare(plan)? else {
        return Ok(Found::Nothing);
    };

    let (total, was_finished) = (run.records_left(), run.meta.finished);
    if was_finished {
        terminal::say("This run is already finished.");
    } else if run.meta.rows > 0 {
        terminal::say(&format!(
            "Resuming after {}.",
            counted(run.meta.rows, "row")
        ));
    }
    let (progress, advice) = (Progress::new(total, data_on_stdout).shown(), Once::new());
    let result = run.measure(&|records| {
        progress.advance(records);
        if let Some((each, total)) = progress.seconds_each().zip(total)
            && each * total as f64 > LONG_RUN
        {
            advice.call_once(|| progress.say(&sample_advice(each, total, passes)));
        }
    });
    drop(progress);

    conclude(result, || {
        run.findings.lines().for_each(|line| terminal::say(&line));
        let tables = views::run_summary(&run.meta, &run.readings, &run.tallies);
        let told = tell(&(tables + &whereabouts(&run, &out)), data_on_stdout);
        if !run.meta.finished {
            let remedy = if is_stream(&out) {
                String::new()
            } else {
                format!("; to carry on, add --resume --out {}", out.display())
            };
            terminal::warning(&printable(&format!(
                "the run is unfinished: the tables show only the rows so far{remedy}"
            )));
        }
        told
    })?;
    if let Some(report) = report.filter(|_| run.meta.finished) {
        report.write(&out)?;
    }
    let counts = run.counts();
    Ok(Found::when(counts.faults() + counts[Status::Malformed] > 0))
}

/// A report to write when the run is over, at a place that was checked before it began.
struct LaterReport<'a> {
    path: &'a Path,
    view: views::View,
    protection: Protection,
}

impl<'a> LaterReport<'a> {
    fn check(path: &'a Path, plan: &Plan, force: bool) -> Result<Self> {
        let view = views::View::of(path)
            .context("--report needs a file that ends in .html, .md, .json or .txt")?;
        ensure!(
            !is_stream(&plan.out),
            "--report reads the saved rows, so --out must be a file"
        );
        let results = [plan.out.clone(), meta_path(&plan.out)];
        let is_taken = results
            .iter()
            .any(|other| std::path::absolute(other).ok() == std::path::absolute(path).ok());
        ensure!(
            !is_taken,
            "{} is where the results go; give the report another name",
            path.display()
        );
        let protection = Protection {
            inputs: plan
                .inputs
                .iter()
                .filter_map(Input::path)
                .chain(results)
                .collect(),
            force,
        };
        protection.check_writable(path)?;
        Ok(Self {
            path,
            view,
            protection,
        })
    }

    fn write(&self, results: &Path) -> Result<()> {
        let text = Report::load([results])?.render(self.view);
        Output::create(self.path, &self.protection)?.write(text.as_bytes())?;
        Ok(tell(
            &printable(&format!("Wrote the report to {}", self.path.display())),
            false,
        )?)
    }
}

fn sample_advice(seconds_each: f64, records: u64, passes: f64) -> String {
    let fitting = (30.0 / seconds_each / passes).max(1.0);
    let unit = 10f64.powf(fitting.log10().floor());
    format!(
        "This run will take about {}. For a quick look, add --sample {}, or leave out slow solvers with --solver.",
        duration(seconds_each * records as f64 * 1e9),
        (fitting / unit).floor() * unit
    )
}

fn whereabouts(run: &Run, out: &Path) -> String {
    if is_stream(out) {
        return String::new();
    }
    let rows = counted(run.meta.rows, "row");
    printable(&format!(
        "{rows} in {} (meta file: {})",
        out.display(),
        meta_path(out).display()
    ))
}
