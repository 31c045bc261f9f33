//! `rate`: the difficulty of every record of a collection.

use crate::engine::collection::{Collection, Decided, Task, Totals};
use crate::engine::guarded::Guarded;
use crate::logic::{self, Rating};
use crate::puzzle::Puzzle;
use crate::results::{Findings, RowStart, Status};
use crate::support::error::Result;
use crate::support::output::Output;
use std::collections::BTreeMap;
use std::io::Write;

/// A collection of no more records than this gets a line for each in the summary.
const FEW: usize = 20;

#[derive(Default)]
pub struct Grades {
    /// The number of puzzles for each rating and its technique.
    pub counts: BTreeMap<(Rating, &'static str), u64>,
    first: Vec<String>,
    csv: Vec<u8>,
}

impl Grades {
    /// A line for each puzzle, if they are few.
    pub fn each(&self) -> Option<&[String]> {
        (self.first.len() <= FEW).then_some(&self.first)
    }
}

/// Only a puzzle with one solution has a rating. `out` gets a CSV row for every record.
pub fn rate(
    collection: &Collection,
    mut out: Option<Output>,
    (totals, grades): (&mut Totals, &mut Grades),
    progress: &(dyn Fn(u64) + Sync),
) -> Result<()> {
    let task = Rater {
        writes_rows: out.is_some(),
    };
    let mut write = |bytes: &[u8]| out.as_mut().map_or(Ok(()), |out| out.write(bytes));
    write(b"dataset,line,puzzle,status,rating,technique\n")?;
    collection.process(&task, totals, |part, records| {
        write(&part.csv)?;
        part.counts
            .into_iter()
            .for_each(|(grade, count)| *grades.counts.entry(grade).or_default() += count);
        grades.first.extend(part.first);
        grades.first.truncate(FEW + 1);
        progress(records);
        Ok(())
    })
}

struct Rater {
    writes_rows: bool,
}

impl Task for Rater {
    type Output = Grades;

    fn record(
        &self,
        record: &mut Decided<'_>,
        _: &mut Guarded,
        part: &mut Grades,
        findings: &mut Findings,
    ) {
        let status = record.result.status;
        let (mut rating, mut name) = (String::new(), "");
        if let Some(&grid) = record.grid.filter(|_| status == Status::Unique) {
            let grade = logic::grade(&Puzzle(grid));
            rating = grade.rating().to_string();
            name = grade.technique().unwrap_or("");
            *part.counts.entry((grade.rating(), name)).or_default() += 1;
            if part.first.len() <= FEW {
                part.first.push(
                    format!("{}:{}: {rating} {name}", record.input, record.line())
                        .trim_end()
                        .into(),
                );
            }
        } else {
            findings.note(record.input, record.line(), || record.verdict());
        }
        if self.writes_rows {
            RowStart::new(record.input).push(&mut part.csv, record.line(), record.grid);
            let _ = writeln!(part.csv, "{status},{rating},{name}");
        }
    }
}
