//! What `solve` writes.

use super::wording::Problems;
use crate::dataset::collection::Collector;
use crate::dataset::solve::Listing;
use crate::dataset::verdict::{Decided, Verdict};
use crate::error::Result;
use crate::grid::draw::side_by_side;
use crate::grid::{AnyGrid, Grid};
use crate::output::file::Output;
use crate::solver::{Measurement, Status};
use crate::text::{counted, duration, grouped, located, printable};

/// A solution and its line end.
const LINE_BYTES: usize = 82;
/// A long list of solutions is written in pieces of this size.
const WRITE_SIZE: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    #[value(alias = "lines")]
    Line,
    #[value(alias = "grids")]
    Grid,
}

/// Writes each record's first solution, or its status.
pub struct FirstSolutions<'a> {
    style: Style,
    solver: &'a str,
}

pub struct Part {
    text: Vec<u8>,
    pub problems: Problems,
}

impl Part {
    pub fn text(&self, style: Style, is_first: bool) -> &[u8] {
        // Every drawing starts with the blank line that parts it from the one before.
        if style == Style::Grid && is_first {
            &self.text[1..]
        } else {
            &self.text
        }
    }
}

impl<'a> FirstSolutions<'a> {
    pub fn new(style: Style, solver: &'a str) -> Self {
        Self { style, solver }
    }
}

impl Collector<()> for FirstSolutions<'_> {
    type Part = Part;

    fn new_part(&self, records: usize) -> Part {
        Part {
            text: Vec::with_capacity(records * LINE_BYTES),
            problems: Problems::default(),
        }
    }

    fn takes_uniques(&self) -> bool {
        self.style == Style::Line
    }

    #[inline(always)]
    fn add_uniques<'a>(&self, part: &mut Part, solutions: impl Iterator<Item = &'a Grid>) {
        for solution in solutions {
            part.text.extend_from_slice(&[0; LINE_BYTES]);
            solution.write_line(part.text.last_chunk_mut().expect("a line was added"));
        }
    }

    fn add(&self, part: &mut Part, record: &Decided, (): ()) {
        if self.style == Style::Grid {
            part.text.extend(drawing(record, self.solver).bytes());
            return;
        }
        let Measurement { status, note, .. } = &record.result;
        match record.result.trusted_solution() {
            Some(solution) => solution.push_ascii(&mut part.text),
            None => part.text.extend_from_slice(status.name().as_bytes()),
        }
        part.text.push(b'\n');
        let note = match status {
            Status::Unique | Status::Solved => return,
            Status::Multiple => "more than one solution; the first found is given",
            _ => note,
        };
        let problem = || located(record.input, record.line(), &status.with_note(note));
        part.problems.push_with(problem);
    }
}

fn drawing(record: &Decided, solver: &str) -> String {
    let result = &record.result;
    let mut text = String::from("\n");
    let is_alone = record.block.len() == 1 && record.line() == 1;
    if !is_alone {
        text += &format!("{}:{}\n", record.input, record.line());
    }
    let mut grids = Vec::new();
    if let Some(puzzle) = record.grid {
        grids.push(("Puzzle", puzzle));
    }
    if let Some(solution) = result.trusted_solution() {
        let is_unique = result.status == Status::Unique;
        grids.push((if is_unique { "Solution" } else { "A solution" }, solution));
    }
    text += &side_by_side(&grids, &[]);
    text += &printable(&explained_status(result));
    if let (Some(guesses), Some(time)) = (result.guesses, result.time) {
        let noun = if guesses == 1 { "guess" } else { "guesses" };
        let (guesses, time) = (grouped(guesses), duration(time.ns as f64));
        text += &format!("\n{guesses} {noun}, {time} with {solver}");
    }
    text + "\n"
}

fn explained_status(result: &Measurement) -> String {
    let reason = match (result.status, result.count) {
        (Status::Unique, _) => "exactly one solution",
        (Status::Solved, _) => "no second solution was looked for",
        (Status::Unsolvable, _) => "no solution",
        (Status::Multiple, Some(count)) => {
            let bound = if count.capped { "at least" } else { "exactly" };
            &format!("{bound} {} solutions", grouped(count.solutions))
        }
        _ => &result.note,
    };
    result.status.with_note(reason)
}

/// Writes every solution, with a blank line between records.
pub struct List<'a> {
    style: Style,
    out: &'a mut Output,
    problems: &'a mut Problems,
    text: Vec<u8>,
    is_first_record: bool,
    /// Of the present record.
    solutions: u64,
}

impl<'a> List<'a> {
    pub fn new(style: Style, out: &'a mut Output, problems: &'a mut Problems) -> Self {
        Self {
            style,
            out,
            problems,
            text: Vec::new(),
            is_first_record: true,
            solutions: 0,
        }
    }

    pub fn add(&mut self, listing: Listing) -> Result<()> {
        match listing {
            Listing::Unsolved(record) => {
                self.start_record();
                self.text.extend(format!("{}\n", record.status()).bytes());
                self.note(record, &record.status().with_note(record.note()));
            }
            Listing::Start => {
                self.start_record();
                return Ok(());
            }
            Listing::Solution(solution) => {
                self.push_solution(solution);
                if self.text.len() < WRITE_SIZE {
                    return Ok(());
                }
            }
            Listing::End(record) => self.note_why_it_ended(record),
        }
        let written = self.out.write_rows(&self.text);
        self.text.clear();
        written
    }

    fn start_record(&mut self) {
        if !self.is_first_record {
            self.text.push(b'\n');
        }
        self.is_first_record = false;
        self.solutions = 0;
    }

    fn push_solution(&mut self, solution: &AnyGrid) {
        self.solutions += 1;
        match self.style {
            Style::Line => {
                solution.push_ascii(&mut self.text);
                self.text.push(b'\n');
            }
            Style::Grid => {
                let caption = format!("Solution {}", self.solutions);
                let drawn = side_by_side(&[(&caption, solution)], &[]);
                self.text.extend(drawn.bytes());
            }
        }
    }

    fn note_why_it_ended(&mut self, record: &Verdict) {
        let listed = counted(self.solutions, "solution");
        let why = match record.status() {
            Status::GaveUp => format!("gave_up: after {listed}"),
            status if status.is_fault() => status.with_note(record.note()),
            _ if record.is_capped() => {
                format!("stopped at the limit of {listed}; there may be more: see --limit")
            }
            _ => return,
        };
        self.note(record, &why);
    }

    fn note(&mut self, record: &Verdict, what: &str) {
        let problem = || located(record.input(), record.line(), what);
        self.problems.push_with(problem);
    }
}
