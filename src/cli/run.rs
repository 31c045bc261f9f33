//! `run`: a benchmark, with its rows in a file and its tables on the terminal.

use super::common::exit::Exit;
use super::common::flags::{CpuFlags, Destination, LimitFlags, ReadFlags, check_stdout};
use super::common::progress::with_bar;
use super::common::solvers::SolverFlags;
use super::common::terminal::{self, Stdout, conclude};
use super::common::values::{self, Rounds};
use super::common::wording::{counted, invalid};
use crate::report::{Precision, Report, View};
use crate::results::Rows;
use crate::{Benchmark, Progress, Result, Run, Summary, Target};
use indicatif::HumanDuration;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The width of the summary.
const COLUMNS: usize = 80;
/// Where rows go if no file is named.
const RESULTS_FOLDER: &str = "results";
const DEFAULT_INPUT: &str = "starter";
/// Enough for a verdict between the built-in strategies on the default input, in a small file.
const FIRST_RUN_ROUNDS: Rounds = Rounds::Fixed(20);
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
    #[command(flatten)]
    solvers: SolverFlags,
    #[command(flatten)]
    budget: LimitFlags,
    /// Repeat the whole pass this many times; 'auto' chooses from the first round's length [default: 1;
    /// with no input, enough for a verdict]
    #[arg(long, value_name = "N|auto", value_parser = values::rounds)]
    rounds: Option<Rounds>,
    /// Add rounds until the interval of each ratio is this narrow on either side, for up to five minutes
    #[arg(long, value_name = "PERCENT", value_parser = values::percentage, conflicts_with_all = ["rounds", "shard"])]
    precision: Option<f64>,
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
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    shard: Option<(u32, u32)>,
    /// Also write a report: .html, .md, .json, .csv, .tex or .txt
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    cpu: CpuFlags,
}

impl Args {
    fn benchmark(&self, arguments: &[OsString]) -> Result<Benchmark> {
        let arguments = arguments.iter().skip(1);
        let arguments = arguments.map(|argument| argument.to_string_lossy().into_owned());
        let mut benchmark = Benchmark::new()
            .read_options(self.reading.options())
            .limits(self.budget.limits())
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
                return Err(invalid(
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
        if let Some((index, count)) = self.shard {
            benchmark = benchmark.shard(index, count);
        }
        self.solvers.enter(benchmark, self.inputs.is_empty())
    }

    fn rounds(&self) -> Rounds {
        match self.rounds {
            Some(rounds) => rounds,
            None if self.precision.is_some() => Rounds::Auto,
            None if !self.inputs.is_empty() || self.shard.is_some() => Rounds::Fixed(1),
            None if self.solvers.is_empty() => FIRST_RUN_ROUNDS,
            None => Rounds::Auto,
        }
    }

    /// The report to write when the run is over, at a place that is checked now. Resuming a run
    /// that has finished and written its report changes nothing.
    fn report_target(&self, benchmark: &Benchmark, out: &Target) -> Result<Option<(Target, View)>> {
        let Some(path) = &self.report else {
            return Ok(None);
        };
        let is_finished = || Rows::open(out.path()).is_ok_and(|rows| rows.is_finished());
        if self.resume && path.exists() && !out.is_stream() && is_finished() {
            return Ok(None);
        }
        let view = View::of(path).ok_or_else(|| {
            invalid("--report needs a file that ends in .html, .md, .json, .csv, .tex or .txt")
        })?;
        if out.is_stream() {
            return Err(invalid(
                "--report reads the saved rows, so --out must be a file",
            ));
        }
        let target = Target::new(path).replace(self.destination.force);
        let results = Rows::files(out.path());
        // They may not exist yet, so only their names can be compared.
        let absolute = |path: &Path| std::path::absolute(path).ok();
        if results.iter().any(|file| absolute(file) == absolute(path)) {
            return Err(invalid(format!(
                "{target} is where the results go; give the report another name"
            )));
        }
        let target = target.protect(benchmark.paths().chain(results));
        target.check()?;
        Ok(Some((target, view)))
    }

    fn prepare(&self, benchmark: &Benchmark, out: &Target) -> Result<Run> {
        if self.resume && out.is_stream() {
            return Err(invalid("--resume needs --out to be a file"));
        }
        let out = out.path();
        if self.destination.out.is_some() || Path::new(RESULTS_FOLDER).is_dir() {
            return benchmark.prepare(out);
        }
        std::fs::create_dir_all(RESULTS_FOLDER).map_err(|cause| {
            invalid(format!(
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
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let time = time.replace(['-', ':', 'Z'], "").replace('T', "-");
    format!("{RESULTS_FOLDER}/run-{time}-{}.csv", std::process::id()).into()
}

/// `arguments` are the whole command line, for the meta file.
pub fn main(args: Args, arguments: &[OsString]) -> Result<Exit> {
    let benchmark = args.benchmark(arguments)?;
    check_stdout(benchmark.paths())?;
    let out = Target::new(
        args.destination
            .out
            .clone()
            .unwrap_or_else(new_results_path),
    );
    let report = args.report_target(&benchmark, &out)?;
    let mut run = args.prepare(&benchmark, &out)?;
    for note in run.notes() {
        terminal::say(&note);
    }

    let stdout = Stdout::beside(Some(&out));
    let mut precision = None;
    let result = measure(&mut run, args.precision, stdout).map(|reached| precision = reached);
    let summary = run.summary();
    conclude(result, || summarise(summary, &out, stdout))?;
    if let Some(precision) = precision {
        stdout.tell(&textwrap::fill(&precision.to_string(), COLUMNS))?;
    }
    if let Some((target, view)) = report {
        target.write(Report::load([out.path()])?.render(view))?;
        Stdout::Free.tell(&format!("Wrote the report to {target}"))?;
    }
    Ok(Exit::with_problems(
        summary.faults() + summary.malformed() > 0,
    ))
}

/// Measures with a progress bar, and says once if that is going to take long.
fn measure(run: &mut Run, precision: Option<f64>, stdout: Stdout) -> Result<Option<Precision>> {
    let inputs = run.summary().datasets().count();
    let records_an_input = run.records_a_round().unwrap_or(0) as f64 / inputs as f64;
    let mut has_advised = false;
    with_bar(stdout, |bar| {
        let show = |progress: Progress| {
            bar.update(progress);
            if !has_advised && let Some(left) = progress.time_left.filter(|&it| it > LONG_RUN) {
                bar.say(&sample_advice(left, records_an_input));
                has_advised = true;
            }
        };
        match precision {
            Some(share) => run.measure_to_precision(share, show),
            None => run.measure(show).map(|()| None),
        }
    })
}

fn sample_advice(left: Duration, records_an_input: f64) -> String {
    let fitting = (records_an_input * QUICK_LOOK.div_duration_f64(left)).max(1.0);
    let leading_place = 10f64.powf(fitting.log10().floor());
    format!(
        "This run will take about {}. For a quick look, add --sample {}, or leave out slow \
         solvers with --solver.",
        HumanDuration(left),
        (fitting / leading_place).floor() * leading_place
    )
}

fn summarise(summary: &Summary, out: &Target, stdout: Stdout) -> Result<()> {
    for finding in summary.findings() {
        terminal::say(&finding);
    }
    let mut text = summary.to_string();
    let mut remedy = String::new();
    if !out.is_stream() {
        let rows = counted(summary.counts().total(), "row");
        let line = format!("{rows} in {out}; `report` on it shows more.");
        let whole_words = textwrap::Options::new(COLUMNS)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        text += &textwrap::fill(&line, whole_words.subsequent_indent("  "));
        remedy = format!("; to carry on, add --resume --out {out}");
    }
    let told = stdout.tell(&text);
    if !summary.is_finished() {
        terminal::warning(&format!(
            "the run is unfinished: the tables show only the rows so far{remedy}"
        ));
    }
    told
}
