//! `rate`: the difficulty of every record of a collection.

use super::flags::{Cpu, Destination, Effort, Sources};
use super::progress::Progress;
use super::rate_text::{Listed, Ratings};
use super::terminal::{Stdout, conclude};
use super::wording::account;
use super::{Found, interrupt};
use crate::bench::results::RowKey;
use crate::dataset::collection::{Collection, Collector, Totals};
use crate::dataset::rate::{Measures, Rate, RateOptions, rate_each};
use crate::dataset::verdict::Decided;
use crate::error::Result;
use crate::first_few::FirstFew;
use crate::input::Input;
use crate::logic::{Degree, Rating};
use crate::output::csv::{Field, header};
use crate::solver::Status;
use crate::text::{counted, located};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// The time that a listed puzzle gets for a full rating that nobody asked for.
const COURTESY: Duration = Duration::from_secs(20);

/// Rate difficulty on the Sudoku Explainer scale
///
/// A collection is rated up to 4.4, or with --full to the end of the scale.
/// The rating is that of the hardest step, if the easiest is always taken. With --out, each record gets a CSV
/// row. Twenty puzzles or fewer are also listed by name, each rated in full as ER/EP/ED, for 20s at most unless
/// --full or --timeout is given. A full rating that runs out of time gives the bound reached so far, such as >=9.5.
/// Only a puzzle with one solution has a rating; any other record gives exit status 1.
/// For 9x9 puzzles only; pencilmarks are rated from their candidates.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench rate escargot
  sudoku-bench rate starter
  sudoku-bench rate easter-monster --depth --backdoor
  sudoku-bench rate puzzles.txt --full --timeout 10s --out ratings.csv")]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Rate to the end of the scale, and add the columns ep (hardest step up to the first digit) and ed (first step)
    #[arg(long)]
    full: bool,
    /// Add the trial-and-error depth: how deeply assumptions must be nested for singles to solve it
    #[arg(long)]
    depth: bool,
    /// Add the fewest right digits after which singles finish the puzzle
    #[arg(long)]
    backdoor: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: Cpu,
}

pub fn main(args: Args) -> Result<Found> {
    let options = RateOptions::default()
        .full(args.full)
        .depth(args.depth)
        .backdoor(args.backdoor);
    let limits = args.effort.limits(None);
    let collection = (args.sources).collection(&args.cpu, "simd-batch", limits.clone())?;
    let writes_rows = args.destination.out.is_some();
    let mut out = args.destination.open(collection.paths())?;
    let mut stdout = Stdout::Free;
    if writes_rows {
        stdout = args.destination.stdout();
        out.write_frame(&header(&columns(&options)))?;
    }

    let mut totals = Totals::default();
    let mut ratings = Ratings::default();
    let mut progress = Progress::new(None, stdout);
    if options.full {
        progress = Progress::slow(records_in(&collection), stdout);
    }
    let examiner = Rate {
        options: &options,
        limits: &limits,
    };
    let collector = Grading {
        options: &options,
        writes_rows,
        interrupted: Mutex::default(),
    };
    let result = collection.process(&examiner, &collector, &mut totals, |part, records| {
        out.write_rows(&part.rows)?;
        ratings.append(part.ratings);
        progress.advance(records);
        Ok(())
    });
    drop(progress);

    let mut result = out.close(result);
    if result.is_ok() && !options.full && ratings.are_few() {
        result = rate_in_full(ratings.each.kept_mut(), &options, &args, stdout);
    }
    let counts = totals.counts();
    let interrupted = collector.interrupted.into_inner();
    let interrupted = interrupted.unwrap_or_else(PoisonError::into_inner);
    conclude(result, || {
        if counts.total() == 0 && interrupted.total() == 0 {
            return Ok(());
        }
        let mut lines = account(&collection, &totals, &ratings.problems);
        lines.extend(ratings.lines(&options));
        lines.extend(interrupted.kept().iter().map(Listed::line));
        if counts.total() > 1 {
            lines.push(format!("{}: {counts}", counted(counts.total(), "record")));
        }
        stdout.tell(&lines.join("\n"))
    })?;
    Ok(Found::when(counts[Status::Unique] < counts.total()))
}

/// Reading the files once more is nothing beside rating them in full. A pipe can be read only once.
fn records_in(collection: &Collection) -> Option<u64> {
    let records = |input: &Input| {
        let reading = (!input.is_pipe()).then(|| input.survey(&collection.read))?;
        Some(reading.ok()?.records)
    };
    collection.inputs.iter().map(records).sum()
}

/// Gives the listed puzzles their full ratings. After Ctrl-C, each has as much as was reached.
fn rate_in_full(
    listed: &mut [Listed],
    options: &RateOptions,
    args: &Args,
    stdout: Stdout,
) -> Result<()> {
    let puzzles: Vec<_> = listed.iter().map(|each| each.puzzle.clone()).collect();
    let rate = Rate {
        options: &options.clone().full(true),
        limits: &args.effort.limits(Some(COURTESY)),
    };
    let mut progress = Progress::slow(Some(listed.len() as u64), stdout);
    rate_each(&puzzles, rate, args.cpu.threads(), |place, measures| {
        if let Some(measures) = measures {
            listed[place].measures = measures;
        }
        progress.advance(1);
    })
}

fn columns(options: &RateOptions) -> Vec<&'static str> {
    let mut columns = vec!["dataset", "line", "puzzle", "status", "rating", "technique"];
    if options.full {
        columns.extend(["ep", "ed"]);
    }
    columns.extend(options.depth.then_some("depth"));
    columns.extend(options.backdoor.then_some("backdoor"));
    columns
}

struct Grading<'a> {
    options: &'a RateOptions,
    writes_rows: bool,
    /// The puzzles that Ctrl-C cut short. They get no row, but the reader is told their bounds.
    interrupted: Mutex<FirstFew<Listed, 20>>,
}

#[derive(Default)]
struct Part {
    rows: Vec<u8>,
    dataset: Option<Field>,
    ratings: Ratings,
    is_cut_short: bool,
}

impl Collector<Option<Measures>> for Grading<'_> {
    type Part = Part;

    fn new_part(&self, _: usize) -> Part {
        Part::default()
    }

    fn add(&self, part: &mut Part, record: &Decided, measures: Option<Measures>) {
        match measures {
            Some(measures) => {
                part.ratings.add(record, measures);
                if self.options.full && interrupt::happened() && !part.is_cut_short {
                    part.is_cut_short = true;
                    let mut list =
                        (self.interrupted.lock()).unwrap_or_else(PoisonError::into_inner);
                    list.push_with(|| Listed::new(record, measures));
                }
            }
            None => {
                let problem = || record.result.status.with_note(&record.result.note);
                let problems = &mut part.ratings.problems;
                problems.push_with(|| located(record.input, record.line(), &problem()));
            }
        }
        if self.writes_rows {
            self.write_row(part, record, measures);
        }
    }
}

impl Grading<'_> {
    /// The fields follow [`columns`].
    fn write_row(&self, part: &mut Part, record: &Decided, measures: Option<Measures>) {
        let key = RowKey {
            dataset: part.dataset.get_or_insert_with(|| Field::new(record.input)),
            line: record.line(),
            puzzle: record.grid,
        };
        let shown = |rating: Option<Rating>| rating.map_or_else(String::new, |it| it.to_string());
        let grade = measures.map(|measures| measures.grade());
        let mut row = (key.start_row(&mut part.rows))
            .word(record.result.status.name())
            .word(&shown(grade.map(|grade| grade.rating())))
            .word(grade.and_then(|grade| grade.technique()).unwrap_or(""));
        if self.options.full {
            let full = measures.and_then(|measures| measures.full());
            row = row.word(&shown(full.map(|full| full.ep())));
            row = row.word(&shown(full.map(|full| full.ed())));
        }
        let shown = |degree: Option<Degree>| degree.map_or_else(String::new, |it| it.to_string());
        if self.options.depth {
            row = row.word(&shown(measures.and_then(|measures| measures.depth())));
        }
        if self.options.backdoor {
            row = row.word(&shown(measures.and_then(|measures| measures.backdoor())));
        }
        row.end();
    }
}
