//! What `check` writes.

use super::wording::Problems;
use crate::bench::results::RowKey;
use crate::dataset::check::Evidence;
use crate::dataset::collection::Collector;
use crate::dataset::verdict::Decided;
use crate::error::Result;
use crate::grid::draw::side_by_side;
use crate::grid::{AnyGrid, Shape};
use crate::input::Frame;
use crate::output::csv::Field;
use crate::output::file::Output;
use crate::output::{RecordFile, Texts};
use crate::solver::Status;
use crate::solver::count::Estimate;
use crate::text::{counted, located};
use std::borrow::Cow;
use std::sync::Arc;

const VERDICT_COLUMNS: [&str; 6] = ["dataset", "line", "puzzle", "status", "solutions", "note"];
const ESTIMATE_COLUMNS: [&str; 3] = ["estimate", "estimate_low", "estimate_high"];

/// The data that a check writes, besides its totals.
#[derive(PartialEq, Eq)]
pub enum Product {
    Nothing,
    /// A CSV row for each record.
    Verdicts,
    /// The records with these statuses, as their input has them.
    Kept(Vec<Status>),
    /// The verdict in words and drawings, for a single record.
    Explanation,
}

/// What the summary says, beyond the counts.
#[derive(Default)]
pub struct Audit {
    pub stored_solutions: u64,
    pub empty_solutions: u64,
    pub not_minimal: u64,
    pub problems: Problems,
}

impl Audit {
    pub fn append(&mut self, later: Self) {
        self.stored_solutions += later.stored_solutions;
        self.empty_solutions += later.empty_solutions;
        self.not_minimal += later.not_minimal;
        self.problems.append(later.problems);
    }
}

#[derive(Default)]
pub struct Part {
    text: Vec<u8>,
    pub audit: Audit,
    kept: Texts,
    /// That of the kept records.
    frame: Option<Arc<Frame>>,
    dataset: Option<Field>,
}

pub struct Checks {
    pub product: Product,
    pub minimal: bool,
    pub estimates: bool,
    /// Whether solutions are counted beyond two, so that their number is news.
    pub tells_counts: bool,
}

impl Checks {
    /// Of the verdicts.
    pub fn columns(&self) -> Vec<&'static str> {
        let estimates = ESTIMATE_COLUMNS.into_iter().filter(|_| self.estimates);
        VERDICT_COLUMNS.into_iter().chain(estimates).collect()
    }

    /// The record's place and status, and all that is known of its number of solutions.
    fn headline(&self, record: &Decided, evidence: &Evidence, note: &str) -> String {
        let status = record.result.status;
        let mut remarks = Vec::new();
        if matches!(status, Status::Multiple | Status::GaveUp | Status::Solved) {
            let exact = evidence.estimate().and_then(Estimate::exact);
            match (exact, record.result.count.filter(|_| self.tells_counts)) {
                (Some(solutions), _) => remarks.push(number_of_solutions(solutions, false)),
                (None, Some(count)) => {
                    remarks.push(number_of_solutions(count.solutions, count.capped))
                }
                (None, None) => {}
            }
            remarks.extend(
                evidence
                    .estimate()
                    .filter(|_| exact.is_none())
                    .map(estimate_in_words),
            );
        }
        remarks.extend((!note.is_empty()).then(|| note.into()));
        located(
            record.input,
            record.line(),
            &status.with_note(&remarks.join("; ")),
        )
    }

    fn push_verdict(&self, part: &mut Part, record: &Decided, evidence: &Evidence, note: &str) {
        let key = RowKey {
            dataset: part.dataset.get_or_insert_with(|| Field::new(record.input)),
            line: record.line(),
            puzzle: record.grid,
        };
        let mut row = key
            .start_row(&mut part.text)
            .word(record.result.status.name())
            .number(record.result.count.map(|count| count.solutions))
            .text(note);
        if self.estimates {
            for field in evidence.estimate().map(estimate_fields).unwrap_or_default() {
                row = row.word(&field);
            }
        }
        row.end();
    }
}

fn number_of_solutions(solutions: u64, is_capped: bool) -> String {
    let bound = if is_capped { "at least" } else { "exactly" };
    format!("{bound} {}", counted(solutions, "solution"))
}

fn estimate_in_words(estimate: &Estimate) -> String {
    let [low, high] = estimate.interval();
    if high.log10().is_infinite() {
        return "no estimate, as no probe reached a solution".into();
    }
    let caution = if estimate.is_reliable() {
        ""
    } else {
        ", but a few probes decide it"
    };
    format!(
        "about {} solutions (95% interval: {low} to {high}{caution})",
        estimate.solutions()
    )
}

fn estimate_fields(estimate: &Estimate) -> [String; 3] {
    let [low, high] = estimate.interval();
    [estimate.solutions(), low, high].map(|figure| match estimate.exact() {
        Some(solutions) => solutions.to_string(),
        None => figure.to_string(),
    })
}

impl Collector<Evidence> for Checks {
    type Part = Part;

    fn new_part(&self, _: usize) -> Part {
        Part::default()
    }

    fn takes_uniques(&self) -> bool {
        // There is then nothing to find out or to write about a unique puzzle.
        self.product == Product::Nothing && !self.minimal
    }

    fn wants_detail(&self, part: &Part) -> bool {
        matches!(self.product, Product::Verdicts) || part.audit.problems.has_room()
    }

    fn add(&self, part: &mut Part, record: &Decided, evidence: Evidence) {
        let status = record.result.status;
        let note = note(record, &evidence);
        let headline = || self.headline(record, &evidence, &note);
        if evidence.has_stored_solution() {
            part.audit.stored_solutions += 1;
        }
        if record.grid.is_some()
            && record.stored_solution.is_none()
            && record.block.expects_solutions
        {
            part.audit.empty_solutions += 1;
        }
        if !evidence.removable_clues().is_empty() {
            part.audit.not_minimal += 1;
        }
        match &self.product {
            Product::Nothing => {}
            Product::Verdicts => self.push_verdict(part, record, &evidence, &note),
            Product::Kept(statuses) => keep(part, record, statuses),
            Product::Explanation => {
                let text = format!("{}\n{}", headline(), illustration(record, &evidence));
                part.text.extend(text.bytes());
                return;
            }
        }
        if status != Status::Unique || !note.is_empty() {
            part.audit.problems.push_with(headline);
        }
    }
}

fn note<'a>(record: &'a Decided, evidence: &Evidence) -> Cow<'a, str> {
    if let Some([first, second]) = evidence.two_solutions() {
        let cell = first
            .shape()
            .cell_name(differences(first, second).next().unwrap_or(0));
        return format!("two solutions, which first differ at {cell}: {first} and {second}").into();
    }
    let (removable, undecided) = (evidence.removable_clues(), evidence.undecided_clues());
    if removable.is_empty() && undecided.is_empty() {
        return record.result.note.as_str().into();
    }
    let shape = record.grid.map_or(Shape::NINE, AnyGrid::shape);
    let mut notes = Vec::new();
    if !removable.is_empty() {
        let cells = names(shape, removable);
        notes.push(format!(
            "not minimal: any one of these clues can be removed: {cells}"
        ));
    }
    if !undecided.is_empty() {
        let cells = names(shape, undecided);
        notes.push(format!("gave up on whether these are needed: {cells}"));
    }
    notes.join("; ").into()
}

fn names(shape: Shape, cells: &[usize]) -> String {
    let names: Vec<_> = cells.iter().map(|&cell| shape.cell_name(cell)).collect();
    names.join(" ")
}

fn differences(one: &AnyGrid, other: &AnyGrid) -> impl Iterator<Item = usize> {
    let (one, other) = (one.digits(), other.digits());
    (0..one.len()).filter(|&cell| one[cell] != other[cell])
}

/// A drawing of the clash or of two solutions, if the record has either.
fn illustration(record: &Decided, evidence: &Evidence) -> String {
    let star = |cell| (cell, '*');
    if let Some([first, second]) = evidence.two_solutions() {
        let marks: Vec<_> = differences(first, second).map(star).collect();
        let grids = [("One solution", first), ("Another; * differs", second)];
        return side_by_side(&grids, &marks);
    }
    match (record.result.status, record.grid) {
        (Status::Conflict, Some(grid)) => {
            let clashing = grid.conflicts().flat_map(|clash| clash.cells());
            let marks: Vec<_> = clashing.map(star).collect();
            side_by_side(&[("* marks clashing cells", grid)], &marks)
        }
        _ => String::new(),
    }
}

fn keep(part: &mut Part, record: &Decided, statuses: &[Status]) {
    part.frame
        .get_or_insert_with(|| Arc::clone(&record.block.frame));
    if statuses.contains(&record.result.status) {
        part.kept.push(|out| out.extend_from_slice(record.text()));
    }
}

/// Where the parts go.
pub enum Sink {
    Text(Output),
    /// One file of the records' own form, which all inputs were seen to share.
    Kept(Box<RecordFile>),
}

impl Sink {
    pub fn write(&mut self, part: &Part) -> Result<()> {
        match (self, &part.frame) {
            (Self::Text(out), _) => out.write_rows(&part.text),
            (Self::Kept(file), Some(frame)) => {
                file.begin(frame)?;
                file.write_all(&part.kept)
            }
            (Self::Kept(_), None) => Ok(()),
        }
    }

    pub fn close(self, result: Result<()>) -> Result<()> {
        match self {
            Self::Text(out) => out.close(result),
            Self::Kept(file) => file.close(result),
        }
    }
}
