//! A checked record in words, and as a row.

use super::evidence::Evidence;
use crate::dataset::engine::Solved;
use crate::grid::draw::side_by_side;
use crate::grid::{AnyGrid, Shape};
use crate::output::TableRow;
use crate::solver::Status;
use crate::solver::count::Estimate;
use crate::text::counted;
use std::borrow::Cow;

pub fn verdict_columns(has_estimates: bool) -> Vec<&'static str> {
    let mut columns = Vec::from(Solved::COLUMNS);
    columns.extend(["solutions", "note"]);
    if has_estimates {
        columns.extend(["estimate", "estimate_low", "estimate_high"]);
    }
    columns
}

pub fn fill_verdict(row: &mut TableRow, record: &Solved, evidence: &Evidence, has_estimates: bool) {
    record.start_row(row);
    row.count(record.result.count.map(|count| count.solutions));
    row.text(&note(record, evidence));
    if has_estimates {
        for figure in evidence
            .estimate()
            .map(Estimate::figures)
            .unwrap_or_default()
        {
            row.measure(figure);
        }
    }
}

/// The record's place and status, and all that is known of its number of solutions. A count is news
/// only with a `limit` above two.
pub fn headline(record: &Solved, evidence: &Evidence, limit: u64) -> String {
    let status = record.result.status;
    let mut remarks = Vec::new();
    if matches!(status, Status::Multiple | Status::GaveUp | Status::Solved) {
        let estimate = evidence.estimate();
        if let Some(solutions) = estimate.and_then(Estimate::exact) {
            remarks.push(number_of_solutions(solutions, false));
        } else {
            let count = record.result.count.filter(|_| limit > 2);
            remarks.extend(count.map(|it| number_of_solutions(it.solutions, it.capped)));
            remarks.extend(estimate.map(Estimate::to_string));
        }
    }
    remarks.extend(Some(note(record, evidence).into_owned()).filter(|note| !note.is_empty()));
    record.at.with(&status.with_note(&remarks.join("; ")))
}

fn number_of_solutions(solutions: u64, is_capped: bool) -> String {
    let bound = if is_capped { "at least" } else { "exactly" };
    format!("{bound} {}", counted(solutions, "solution"))
}

pub fn note<'a>(record: &'a Solved, evidence: &Evidence) -> Cow<'a, str> {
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
pub fn illustration(record: &Solved, evidence: &Evidence) -> String {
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
