//! `run`: a benchmark, with its rows in a file and its tables on the terminal.

use super::Found;
use super::flags::{Budget, Cpu, Destination, Reading};
use super::progress::Progress;
use super::terminal::{self, Stdout, conclude};
use super::values::{self, Rounds};
use super::wording::and_more;
use crate::bench::external::Program;
use crate::bench::results::meta::Shard;
use crate::bench::results::{Meta, meta_path};
use crate::bench::{Benchmark, Finding, Run, Summary};
use crate::error::{Error, Result, shown};
use crate::output::file::{Output, Protection, is_stream};
use crate::report::{Report, View};
use crate::solver::{Limits, Strategy};
use crate::system::clock;
use crate::text::{counted, duration, listed, located, wrapped};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Where rows go if no file is named.
const RESULTS_FOLDER: &str = "results";
const DEFAULT_INPUT: &str = "starter";
/// Enough for a verdict between the built-in strategies on the default input, in a small file.
const FIRST_RUN_ROUNDS: Rounds = Rounds::Fixed(20);
/// It takes a thousand times as long as all the others together.
const TOO_SLOW_FOR_A_FIRST_RUN: &str = "naive";
/// What `--solver` takes for no built-in strategy.
const NO_STRATEGY: &str = "none";
/// A run with more than this left gets a word about `--sample`.
const LONG_RUN: Duration = Duration::from_secs(120);
/// The sample that it is told of takes about this long.
const QUICK_LOOK: Duration = Duration::from_secs(30);

/// Benchmark strategies: rows to CSV, a comparison on the terminal
///
/// Without --out, rows go to a new file under results/. A meta file goes beside them.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench run
  sudoku-bench run escargot --rounds auto
  sudoku-bench run puzzles.txt --solver dlx,simd --sample 1000 --shuffle --rounds auto --out rows.csv
  sudoku-bench run --solver simd --external 'mine=python3 solver.py' --report report.html")]
pub struct Args {
    /// Files, '-' for standard input, puzzles, or built-in names [default: starter]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Strategies to compare, or 'none' to race only outside programs [default: naive,bitmask,dlx,simd,simd-batch;
    /// without those that would time out on large puzzles, and without naive if there is no input]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    solver: Vec<String>,
    /// Also enter a program, or each program of a TOML file; no shell reads the command
    #[arg(long, value_name = "NAME=COMMAND|FILE")]
    external: Vec<String>,
    #[command(flatten)]
    budget: Budget,
    /// Repeat the whole pass this many times; 'auto' chooses from the first round's length [default: 1;
    /// with no input, enough for a verdict]
    #[arg(long, value_name = "N|auto", value_parser = values::rounds)]
    rounds: Option<Rounds>,
    /// Take this many records from each input, at random
    #[arg(long, value_name = "N", value_parser = values::positive)]
    sample: Option<u64>,
    /// Replace each puzzle with a random equivalent one
    #[arg(long)]
    shuffle: bool,
    /// The seed for --sample, --shuffle and the order of turns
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
    /// Also write a report: .html, .md, .json, .csv, .tex or .txt
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    cpu: Cpu,
}

impl Args {
    fn benchmark(&self) -> Result<Benchmark> {
        let arguments = super::ARGUMENTS.get().into_iter().flatten().skip(1);
        let arguments = arguments.map(|argument| argument.to_string_lossy().into_owned());
        let mut benchmark = Benchmark::new()
            .read_options(self.reading.options())
            .limits(self.budget.limits(Some(Benchmark::TIMEOUT)))
            .shuffle(self.shuffle)
            .seed(self.seed)
            .simd_level(self.cpu.level())
            .threads(self.cpu.threads())
            .replace(self.destination.force && self.destination.out.is_some())
            .resume(self.resume)
            .command(["sudoku-bench".into()].into_iter().chain(arguments));
        benchmark = match self.rounds() {
            Rounds::Fixed(rounds) => benchmark.rounds(rounds),
            Rounds::Auto if self.shard.is_some() => {
                return Err(Error::invalid(
                    "with --shard, give --rounds a number: each shard would choose its own",
                ));
            }
            Rounds::Auto => benchmark.auto_rounds(),
        };
        if self.inputs.is_empty() {
            benchmark = benchmark.input(DEFAULT_INPUT);
        }
        for input in &self.inputs {
            benchmark = benchmark.input(input);
        }
        if let Some(records) = self.sample {
            benchmark = benchmark.sample(records);
        }
        if let Some(shard) = self.shard {
            benchmark = benchmark.shard(shard.index, shard.count);
        }
        self.with_solvers(benchmark)
    }

    fn rounds(&self) -> Rounds {
        match self.rounds {
            Some(rounds) => rounds,
            None if !self.inputs.is_empty() || self.shard.is_some() => Rounds::Fixed(1),
            None if self.solver.is_empty() && self.external.is_empty() => FIRST_RUN_ROUNDS,
            None => Rounds::Auto,
        }
    }

    fn with_solvers(&self, mut benchmark: Benchmark) -> Result<Benchmark> {
        let mut programs = Vec::new();
        for argument in &self.external {
            programs.extend(Program::from_argument(argument)?);
            benchmark.other_inputs.push(argument.into());
        }
        if self.solver.is_empty() && self.inputs.is_empty() {
            let strategies = Strategy::defaults().into_iter();
            let quick = strategies.filter(|strategy| strategy.name() != TOO_SLOW_FOR_A_FIRST_RUN);
            benchmark = quick.fold(benchmark, Benchmark::strategy);
        } else if self.solver.is_empty() {
            benchmark = benchmark.default_strategies();
        }
        for name in &self.solver {
            if name.trim() == NO_STRATEGY {
                if programs.is_empty() {
                    return Err(Error::invalid(
                        "--solver none leaves nothing to race; add a program with --external",
                    ));
                }
                continue;
            }
            match Strategy::named(name.trim()) {
                Ok(strategy) => benchmark = benchmark.strategy(strategy),
                // An outside program may be listed too, though it runs anyway.
                Err(_) if programs.iter().any(|program| program.name() == name) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(programs.into_iter().fold(benchmark, Benchmark::program))
    }

    fn stdout(&self) -> Stdout {
        match self.destination.out {
            Some(_) => self.destination.stdout(),
            None => Stdout::Free,
        }
    }

    /// The report that is asked for. Resuming a run that has finished and written its report
    /// changes nothing.
    fn later_report(&self, benchmark: &Benchmark, out: &Path) -> Result<Option<LaterReport<'_>>> {
        let Some(path) = &self.report else {
            return Ok(None);
        };
        if self.resume && path.exists() {
            let meta = Meta::load(&meta_path(out))?;
            if meta.is_some_and(|meta| meta.finished) {
                return Ok(None);
            }
        }
        let protection = self.destination.protection(benchmark.protection().inputs)?;
        LaterReport::new(path, out, protection).map(Some)
    }

    fn prepare(&self, benchmark: &Benchmark, out: &Path) -> Result<Run> {
        if self.resume && is_stream(out) {
            return Err(Error::invalid("--resume needs --out to be a file"));
        }
        if self.destination.out.is_some() || Path::new(RESULTS_FOLDER).is_dir() {
            return benchmark.prepare(out);
        }
        std::fs::create_dir_all(RESULTS_FOLDER).map_err(|cause| {
            Error::invalid(format!(
                "cannot make the folder '{RESULTS_FOLDER}'; choose a file with --out: {cause}"
            ))
        })?;
        benchmark.prepare(out).inspect_err(|_| {
            // This only removes a folder that is still empty.
            let _ = std::fs::remove_dir(RESULTS_FOLDER);
        })
    }
}

/// The process id keeps apart runs that start in the same second.
fn new_results_path() -> PathBuf {
    let time = clock::timestamp()
        .replace(['-', ':', 'Z'], "")
        .replace('T', "-");
    format!("{RESULTS_FOLDER}/run-{time}-{}.csv", std::process::id()).into()
}

pub fn main(args: Args) -> Result<Found> {
    let benchmark = args.benchmark()?;
    benchmark.protection().check_standard_output()?;
    let out = args
        .destination
        .out
        .clone()
        .unwrap_or_else(new_results_path);
    let report = args.later_report(&benchmark, &out)?;
    let mut run = args.prepare(&benchmark, &out)?;
    for member in run.summary().skipped() {
        terminal::say(&member.to_string());
    }
    for left_out in &run.left_out {
        terminal::say(&format!(
            "{} is left out, as it is too slow for {}; --solver can name it.",
            left_out.solver, left_out.kind
        ));
    }
    if let Some(line) = limit_line(&run) {
        terminal::say(&line);
    }
    let rows_before = run.summary().counts().total();
    if run.summary().is_finished() {
        terminal::say("This run is already finished.");
    } else if rows_before > 0 {
        terminal::say(&format!("Resuming after {}.", counted(rows_before, "row")));
    }

    let result = measure(&mut run, &args);
    let summary = run.summary();
    conclude(result, || summarise(summary, &out, args.stdout()))?;
    if let Some(report) = report {
        report.write(&out)?;
    }
    Ok(Found::when(summary.faults() + summary.malformed() > 0))
}

/// Says why the run has another limit than the usual one, if nobody asked for that.
fn limit_line(run: &Run) -> Option<String> {
    let limit = run.summary().meta.options.limit;
    if run.limit_setters().is_empty() || limit == Some(Limits::default().solution_limit()) {
        return None;
    }
    let work = match limit {
        Some(solutions) => format!("stop at {}", counted(solutions, "solution")),
        None => "count all solutions".into(),
    };
    let solvers = listed(run.limit_setters());
    Some(wrapped(
        &format!("For equal work, the solvers {work}: {solvers} cannot be told another limit."),
        "",
    ))
}

/// Measures with a progress bar, and says once if that is going to take long.
fn measure(run: &mut Run, args: &Args) -> Result<()> {
    let records_a_round = run.summary().meta.records_a_round().unwrap_or(0);
    let records_an_input = records_a_round as f64 / run.summary().inputs.len() as f64;
    let pace = run.pace();
    let mut progress = Progress::paced(run.pace(), args.stdout());
    let mut has_advised = false;
    run.measure(|records| {
        progress.advance(records);
        if !has_advised
            && let Some(left) = pace.time_left()
            && left > LONG_RUN
        {
            progress.say(&sample_advice(left, records_an_input));
            has_advised = true;
        }
    })
}

fn sample_advice(left: Duration, records_an_input: f64) -> String {
    let fitting = (records_an_input * QUICK_LOOK.div_duration_f64(left)).max(1.0);
    let leading_place = 10f64.powf(fitting.log10().floor());
    format!(
        "This run will take about {}. For a quick look, add --sample {}, or leave out slow \
         solvers with --solver.",
        duration(left.as_nanos() as f64),
        (fitting / leading_place).floor() * leading_place
    )
}

fn summarise(summary: &Summary, out: &Path, stdout: Stdout) -> Result<()> {
    for finding in summary.findings() {
        terminal::say(&finding_line(finding));
    }
    if let Some(line) = and_more(summary.findings.left_out()) {
        terminal::say(&line);
    }
    let mut text = summary.to_string();
    let mut remedy = String::new();
    if !is_stream(out) {
        let rows = counted(summary.counts().total(), "row");
        let file = shown(out);
        text += &wrapped(
            &format!("{rows} in {file}; `report` on it shows more."),
            "  ",
        );
        remedy = format!("; to carry on, add --resume --out {file}");
    }
    let told = stdout.tell(&text);
    if !summary.is_finished() {
        terminal::warning(&format!(
            "the run is unfinished: the tables show only the rows so far{remedy}"
        ));
    }
    told
}

fn finding_line(finding: &Finding) -> String {
    let mut what = format!("{}: {}", finding.status(), finding.note());
    if let Some(solver) = finding.solver() {
        what = format!("{solver}: {what}");
    }
    located(finding.dataset(), finding.line(), &what)
}

/// A report to write when the run is over, at a place that was checked before it began.
struct LaterReport<'a> {
    path: &'a Path,
    view: View,
    protection: Protection,
}

impl<'a> LaterReport<'a> {
    fn new(path: &'a Path, results: &Path, mut protection: Protection) -> Result<Self> {
        let Some(view) = View::of(path) else {
            return Err(Error::invalid(
                "--report needs a file that ends in .html, .md, .json, .csv, .tex or .txt",
            ));
        };
        if is_stream(results) {
            return Err(Error::invalid(
                "--report reads the saved rows, so --out must be a file",
            ));
        }
        // They may not exist yet, so only their names can be compared.
        for file in [results.to_owned(), meta_path(results)] {
            if std::path::absolute(&file).ok() == std::path::absolute(path).ok() {
                let path = path.display();
                return Err(Error::invalid(format!(
                    "{path} is where the results go; give the report another name"
                )));
            }
            protection.inputs.push(file);
        }
        Output::check_writable(path, &protection)?;
        Ok(Self {
            path,
            view,
            protection,
        })
    }

    fn write(&self, results: &Path) -> Result<()> {
        let text = Report::load([results])?.render(self.view);
        Output::for_document(self.path, &self.protection)?.write_document(text.as_bytes())?;
        Stdout::Free.tell(&format!("Wrote the report to {}", shown(self.path)))
    }
}
