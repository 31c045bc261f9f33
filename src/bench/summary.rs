//! How a run has gone so far. Its tables are a view, in `report`.

use super::results::history::{History, Trace};
use super::results::{Meta, RowSample, Tally};
use crate::first_few::FirstFew;
use crate::input::{Reading, Skipped};
use crate::solver::{Counts, Status};
use crate::text::located;
use std::sync::Arc;
use std::time::Duration;

/// A run of one round remembers no more rows than this, so that its memory stays flat.
pub(super) const MAX_ROWS_REMEMBERED: u64 = 500_000;

pub(super) type Findings = FirstFew<Finding, 10>;

/// How a [`Benchmark`](super::Benchmark) went. It displays as the tables that `sudoku-bench run`
/// prints.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) meta: Meta,
    pub(crate) inputs: Vec<InputSummary>,
    pub(crate) skipped: Vec<Skipped>,
    pub(super) findings: Findings,
    /// If not, the tallies keep only sums of rows.
    pub(super) has_every_row: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct InputSummary {
    /// Absent for a pipe that was not reached.
    pub reading: Option<Reading>,
    /// By solver.
    pub tallies: Vec<Tally>,
}

impl Summary {
    /// The members of archives that hold no puzzles.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// The rows that are `wrong` or `crashed`.
    pub fn faults(&self) -> u64 {
        self.counts().faults()
    }

    /// The rows that are `malformed`.
    pub fn malformed(&self) -> u64 {
        self.counts()[Status::Malformed]
    }

    /// All rows, by their status.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for tally in self.inputs.iter().flat_map(|input| &input.tallies) {
            counts += tally.counts();
        }
        counts
    }

    /// Whether the run has all its rows.
    pub fn is_finished(&self) -> bool {
        self.meta.finished
    }

    /// The time that the run took, with that of any runs that it resumed.
    pub fn wall_time(&self) -> Duration {
        Duration::try_from_secs_f64(self.meta.wall_seconds).unwrap_or_default()
    }

    /// The names of the inputs, as the `dataset` column has them.
    pub fn datasets(&self) -> impl Iterator<Item = &str> {
        self.meta.inputs.iter().map(|input| input.name.as_str())
    }

    /// The names of the solvers.
    pub fn solvers(&self) -> impl Iterator<Item = &str> {
        self.meta.solvers.iter().map(|solver| solver.name.as_str())
    }

    /// One solver's totals on one input.
    pub fn tally(&self, dataset: &str, solver: &str) -> Option<&Tally> {
        let input = self.datasets().position(|name| name == dataset)?;
        let solver = self.solvers().position(|name| name == solver)?;
        Some(&self.inputs[input].tallies[solver])
    }

    /// A line for each of the first few wrong answers, crashes and malformed records, and one that
    /// counts the others. The rows have them all.
    pub fn findings(&self) -> Vec<String> {
        self.findings.lines(Finding::line)
    }

    /// Counts the rows of whole records of one input. There is a trace for each, or for none.
    pub(super) fn add(
        &mut self,
        input: usize,
        round: u32,
        samples: &[RowSample],
        traces: &[Option<Trace>],
    ) {
        let traces = if self.wants_traces() { traces } else { &[] };
        let tallies = &mut self.inputs[input].tallies;
        let solvers = tallies.len();
        for (solver, tally) in tallies.iter_mut().enumerate() {
            let places = (solver..samples.len()).step_by(solvers);
            let row = |place: usize| (samples[place], traces.get(place).copied().flatten());
            tally.add(round, places.map(row));
        }
        self.meta.rows += samples.len() as u64;
        self.expect_rows(self.meta.rows);
    }

    /// Sums of rows serve only to compare solvers.
    pub(super) fn wants_traces(&self) -> bool {
        self.has_every_row || self.meta.solvers.len() > 1
    }

    /// Keeps only sums of rows if they come to too many. Several rounds are always remembered, as
    /// only that gives each puzzle's fastest.
    pub(super) fn expect_rows(&mut self, rows: u64) {
        let is_too_many = rows > MAX_ROWS_REMEMBERED && !self.meta.options.has_several_rounds();
        if is_too_many && self.has_every_row {
            self.has_every_row = false;
            self.histories().for_each(History::pool);
        }
    }

    /// Leaves one finding for each program that was given up. No rows may be added after this.
    pub(super) fn fold_findings(&mut self) {
        for (index, solver) in self.meta.solvers.iter().enumerate() {
            if solver.given_up.is_some() {
                let tallies = self.inputs.iter().map(|input| &input.tallies[index]);
                let faults = tallies.map(|tally| tally.counts().faults()).sum();
                let is_its = |finding: &Finding| finding.solver.as_ref() == Some(&solver.name);
                self.findings.fold(faults, is_its);
            }
        }
    }

    /// Makes the remembered rows ready to be read.
    pub(super) fn sort(&mut self) {
        self.histories().for_each(History::sort);
    }

    fn histories(&mut self) -> impl Iterator<Item = &mut History> {
        let tallies = self.inputs.iter_mut().flat_map(|input| &mut input.tallies);
        tallies.map(|tally| Arc::make_mut(&mut tally.history))
    }
}

/// A wrong answer, a crash or a malformed record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    dataset: String,
    line: u64,
    /// The solver at fault, unless the record is.
    solver: Option<String>,
    status: Status,
    note: String,
}

impl Finding {
    fn line(&self) -> String {
        let solver = self
            .solver
            .as_ref()
            .map_or(String::new(), |name| format!("{name}: "));
        located(
            &self.dataset,
            self.line,
            &format!("{solver}{}: {}", self.status, self.note),
        )
    }
}

/// A row, as far as a finding needs it.
pub(super) struct RowFacts<'a> {
    pub dataset: &'a str,
    pub line: u64,
    pub solver: &'a str,
    /// Whether it is the record's first row in the whole run.
    pub is_first: bool,
    pub status: Status,
    pub note: &'a str,
}

impl RowFacts<'_> {
    /// Notes each fault of a solver, and each malformed record once.
    #[inline]
    pub fn note_in(&self, findings: &mut Findings) {
        let is_fault = self.status.is_fault();
        if is_fault || (self.status == Status::Malformed && self.is_first) {
            findings.push_with(|| Finding {
                dataset: self.dataset.into(),
                line: self.line,
                solver: is_fault.then(|| self.solver.into()),
                status: self.status,
                note: self.note.into(),
            });
        }
    }
}
