//! `rate`: the difficulty of every record of a collection.

use super::Found;
use super::flags::{Cpu, Destination, Effort, Sources};
use super::progress::Progress;
use super::terminal::{Stdout, conclude};
use super::wording::{Problems, account, located, verdict};
use crate::engine::collection::{Collector, Totals};
use crate::engine::verdict::Decided;
use crate::jobs::rate::Rate;
use crate::logic::Grade;
use crate::results::{RowKey, Status};
use crate::support::csv::{Field, header};
use crate::support::error::Result;
use crate::support::first_few::FirstFew;
use crate::support::text::{counted, grouped, percent};
use std::collections::BTreeMap;

const COLUMNS: [&str; 6] = ["dataset", "line", "puzzle", "status", "rating", "technique"];

/// Rate difficulty on the Sudoku Explainer scale, from 1.0 to 4.4, or >4.4
///
/// The rating is that of the hardest step, if the easiest is always taken. With --out, each record gets a CSV
/// row. Only a puzzle with one solution has a rating; any other record gives exit status 1.
/// For 9x9 puzzles only; pencilmarks are rated from their candidates.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku-bench rate starter
  sudoku-bench rate puzzles.txt --out ratings.csv")]
pub struct Args {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    cpu: Cpu,
}

pub fn main(args: Args) -> Result<Found> {
    let limits = args.effort.limits(None);
    let collection = args.sources.collection(&args.cpu, "simd-batch", limits)?;
    let writes_rows = args.destination.out.is_some();
    let mut out = args.destination.open(collection.paths())?;
    let mut stdout = Stdout::Free;
    if writes_rows {
        stdout = args.destination.stdout();
        out.write_frame(&header(&COLUMNS))?;
    }

    let mut totals = Totals::default();
    let mut ratings = Ratings::default();
    let mut progress = Progress::new(None, stdout);
    let collector = Grading { writes_rows };
    let result = collection.process(&Rate, &collector, &mut totals, |part, records| {
        out.write_rows(&part.rows)?;
        ratings.append(part.ratings);
        progress.advance(records);
        Ok(())
    });
    drop(progress);

    let counts = totals.counts();
    conclude(out.close(result), || {
        if counts.total() == 0 {
            return Ok(());
        }
        let mut lines = account(&collection, &totals, &ratings.problems);
        lines.extend(ratings.lines());
        if counts.total() > 1 {
            lines.push(format!("{}: {counts}", counted(counts.total(), "record")));
        }
        stdout.tell(&lines.join("\n"))
    })?;
    Ok(Found::when(counts[Status::Unique] < counts.total()))
}

/// What the summary says.
#[derive(Default)]
struct Ratings {
    by_grade: BTreeMap<Grade, u64>,
    /// A line for each rated puzzle.
    each: FirstFew<String, 20>,
    problems: Problems,
}

impl Ratings {
    fn append(&mut self, later: Self) {
        for (grade, count) in later.by_grade {
            *self.by_grade.entry(grade).or_default() += count;
        }
        self.each.append(later.each);
        self.problems.append(later.problems);
    }

    /// A line for each puzzle if they are few, and else for each grade.
    fn lines(&self) -> Vec<String> {
        if self.each.left_out() == 0 {
            return self.each.kept().to_vec();
        }
        let line = |(grade, &count): (&Grade, &u64)| {
            let (rating, technique) = (grade.rating(), technique(*grade));
            let share = percent(count as f64 / self.each.total() as f64);
            format!(
                "{rating:>6}  {technique:24}{:>12}{share:>8}",
                grouped(count)
            )
        };
        self.by_grade.iter().map(line).collect()
    }
}

fn technique(grade: Grade) -> &'static str {
    grade.technique().unwrap_or_default()
}

struct Grading {
    writes_rows: bool,
}

#[derive(Default)]
struct Part {
    rows: Vec<u8>,
    dataset: Option<Field>,
    ratings: Ratings,
}

impl Collector<Option<Grade>> for Grading {
    type Part = Part;

    fn new_part(&self, _: usize) -> Part {
        Part::default()
    }

    fn add(&self, part: &mut Part, record: &Decided, grade: Option<Grade>) {
        let status = record.result.status;
        let rating = grade.map_or_else(String::new, |grade| grade.rating().to_string());
        let technique = grade.map_or("", technique);
        let here = |what: &str| located(record.input, record.line(), what.trim_end());
        let ratings = &mut part.ratings;
        match grade {
            Some(grade) => {
                *ratings.by_grade.entry(grade).or_default() += 1;
                ratings
                    .each
                    .push_with(|| here(&format!("{rating} {technique}")));
            }
            None => {
                let problem = || verdict(status, &record.result.note);
                ratings
                    .problems
                    .push_with(|| located(record.input, record.line(), &problem()));
            }
        }
        if self.writes_rows {
            let key = RowKey {
                dataset: part.dataset.get_or_insert_with(|| Field::new(record.input)),
                line: record.line(),
                puzzle: record.grid,
            };
            let row = key.start_row(&mut part.rows);
            row.word(status.name()).word(&rating).word(technique).end();
        }
    }
}
