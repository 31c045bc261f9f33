//! One row of a results file, and how it is written.
//!
//! Workers format rows themselves, byte by byte: a row takes a general CSV writer longer than the puzzle
//! takes the solver.

use super::Status;
use crate::puzzle::Grid;
use crate::solver::{End, Outcome};
use crate::support::text::{push_csv_field, push_number};
use serde::{Deserialize, Serialize};

pub const HEADER: &str = "dataset,line,puzzle,clues,solver,round,status,solutions,capped,guesses,time_ns,timing,solution,note\n";

/// How a time was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Timing {
    /// By our clock, around this puzzle only.
    Alone,
    /// This puzzle's part of a batch's time, by work done.
    Shared,
    /// By an outside program's own clock.
    Reported,
}

impl Timing {
    pub const fn name(self) -> &'static str {
        ["alone", "shared", "reported"][self as usize]
    }
}

/// What one solver did with one record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Measurement {
    pub status: Status,
    /// The count, and whether it is only a lower bound.
    pub solutions: Option<(u64, bool)>,
    pub guesses: Option<u64>,
    pub time: Option<(u64, Timing)>,
    pub solution: Option<Grid>,
    pub note: String,
}

impl Measurement {
    /// A record for which no solver gave an answer.
    pub fn unanswered(status: Status, note: String) -> Self {
        let solutions = (status == Status::Conflict).then_some((0, false));
        Self {
            status,
            solutions,
            guesses: None,
            time: None,
            solution: None,
            note,
        }
    }

    #[inline]
    pub fn of(outcome: &Outcome, time: Option<(u64, Timing)>) -> Self {
        Self {
            status: Status::of(outcome),
            solutions: Some((outcome.solutions, outcome.end != End::Exhausted)),
            guesses: Some(outcome.guesses),
            time,
            solution: outcome.first,
            note: String::new(),
        }
    }

    pub fn condemn(&mut self, note: String) {
        (self.status, self.note) = (Status::Wrong, note);
    }

    /// Makes it `wrong` unless its solution solves `puzzle`.
    #[inline]
    pub fn verify(&mut self, puzzle: &Grid) {
        match &self.solution {
            Some(solution) if !solution.solves(puzzle) => {
                self.condemn(format!(
                    "not a solution: {}",
                    solution.flaw(puzzle).unwrap_or_default()
                ));
            }
            None if self.status.is_answer() && self.status != Status::Unsolvable => {
                self.condemn("counted a solution but gave none".into());
            }
            _ => {}
        }
    }
}

/// The first columns of every CSV that is written: `dataset,line,puzzle,`.
pub struct RowStart(Vec<u8>);

impl RowStart {
    pub fn new(dataset: &str) -> Self {
        let mut field = Vec::new();
        push_csv_field(&mut field, dataset);
        field.push(b',');
        Self(field)
    }

    #[inline]
    pub fn push(&self, out: &mut Vec<u8>, line: u64, puzzle: Option<&Grid>) {
        out.extend_from_slice(&self.0);
        push_number(out, line);
        out.push(b',');
        push_grid(out, puzzle);
    }
}

#[inline]
fn push_grid(out: &mut Vec<u8>, grid: Option<&Grid>) {
    if let Some(grid) = grid {
        grid.push_ascii(out);
    }
    out.push(b',');
}

#[inline]
fn push_count(out: &mut Vec<u8>, count: Option<u64>) {
    if let Some(count) = count {
        push_number(out, count);
    }
    out.push(b',');
}

/// Appends the columns from `clues` on. `solver` is already a CSV field.
pub fn push_row(
    out: &mut Vec<u8>,
    puzzle: Option<&Grid>,
    solver: &[u8],
    round: u32,
    row: &Measurement,
) {
    push_count(out, puzzle.map(|grid| grid.clues() as u64));
    out.extend_from_slice(solver);
    out.push(b',');
    push_count(out, Some(round.into()));
    out.extend_from_slice(row.status.name().as_bytes());
    out.push(b',');
    push_count(out, row.solutions.map(|(count, _)| count));
    out.extend_from_slice(match row.solutions {
        Some((_, true)) => b"true,",
        Some((_, false)) => b"false,",
        None => b",",
    });
    push_count(out, row.guesses);
    push_count(out, row.time.map(|(ns, _)| ns));
    out.extend_from_slice(row.time.map_or("", |(_, timing)| timing.name()).as_bytes());
    out.push(b',');
    push_grid(out, row.solution.as_ref());
    if !row.note.is_empty() {
        push_csv_field(out, &crate::support::text::printable(&row.note));
    }
    out.push(b'\n');
}
