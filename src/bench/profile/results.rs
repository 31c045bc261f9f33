//! The counts of some solvers, as a table, as rows, and as a gate.

use super::cachegrind::EventCounts;
use super::child;
use crate::error::{Error, Result};
use crate::output::{RecordTexts, TableFile, Target};
use crate::table::{MISSING, Table};
use crate::text::{counted, grouped, listed, percent, printable, significant, wrapped};
use std::fmt;

const COLUMNS: [&str; 9] = [
    "dataset",
    "solver",
    "puzzles",
    "instructions",
    "branches",
    "branch_misses",
    "cache_misses",
    "guesses",
    "ratio",
];

/// Two counts of one solver should differ by no more than this.
const STEADY: f64 = 0.001;

/// What [`Benchmark::profile`](crate::Benchmark::profile) has counted. It displays as the tables that
/// `sudoku-bench profile` prints.
#[derive(Clone, Debug)]
pub struct Profile {
    pub(super) rows: Vec<ProfileRow>,
    pub(super) baseline: String,
    /// That of the built-in strategies, if any was counted.
    pub(super) level: Option<String>,
    pub(super) findings: Vec<String>,
}

/// One solver on one data set. Its figures are means for a puzzle.
#[derive(Clone, Debug)]
pub struct ProfileRow {
    pub(super) dataset: String,
    pub(super) solver: String,
    pub(super) puzzles: usize,
    /// The counts, or why there are none.
    pub(super) counts: Result<EventCounts, String>,
    /// By what share of them the instructions differed when they were counted again.
    pub(super) spread: f64,
    pub(super) guesses: Option<f64>,
    /// The solutions that it counted, as far as that tells its work from another's.
    pub(super) work: u64,
}

impl ProfileRow {
    /// The name of its input.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The name of its solver.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// There are none if it had a wrong answer, crashed or gave up.
    pub fn instructions(&self) -> Option<f64> {
        self.counts.as_ref().ok().map(|it| it.instructions())
    }
}

impl Profile {
    /// By data set, then by solver.
    pub fn rows(&self) -> &[ProfileRow] {
        &self.rows
    }

    /// Measures the others against this solver, instead of the first.
    pub fn baseline(mut self, name: &str) -> Result<Self> {
        if !self.rows.iter().any(|row| row.solver == name) {
            let first = self
                .rows
                .iter()
                .take_while(|row| row.dataset == self.rows[0].dataset);
            return Err(Error::NoSuchSolver {
                name: printable(name),
                known: first.map(|row| row.solver.clone()).collect(),
            });
        }
        self.baseline = name.into();
        Ok(self)
    }

    fn baseline_of(&self, row: &ProfileRow) -> Option<&ProfileRow> {
        self.rows
            .iter()
            .find(|it| it.dataset == row.dataset && it.solver == self.baseline)
    }

    /// A row's instructions over the baseline's, if both were counted on equal work.
    pub fn ratio(&self, row: &ProfileRow) -> Option<f64> {
        let baseline = self.baseline_of(row).filter(|it| it.work == row.work)?;
        Some(row.instructions()? / baseline.instructions().filter(|&it| it > 0.0)?)
    }

    /// The wrong answers, crashes and malformed records, a line each for the first few.
    pub fn findings(&self) -> &[String] {
        &self.findings
    }

    /// A sentence for each solver that takes over `share` more instructions than the baseline: 0.01
    /// for 1%. It fails if there is none, but some solver cannot be told.
    pub fn over(&self, share: f64) -> Result<Vec<String>> {
        let (mut over, mut undecided) = (Vec::new(), Vec::new());
        let others: Vec<_> = self
            .rows
            .iter()
            .filter(|row| row.solver != self.baseline)
            .collect();
        for &row in &others {
            let name = format!("{} on {}", row.solver, row.dataset);
            let spread = row.spread + self.baseline_of(row).map_or(0.0, |it| it.spread);
            match self.ratio(row).map(|ratio| ratio - 1.0) {
                None => undecided.push(format!("{name} has no ratio")),
                Some(more) if (more - share).abs() < spread => {
                    undecided.push(format!("the counts of {name} vary too much"))
                }
                Some(more) if more > share => over.push(format!(
                    "{name} takes {} more instructions than {}",
                    percent(more),
                    self.baseline
                )),
                Some(_) => {}
            }
        }
        undecided.extend(others.is_empty().then(|| "there is no other solver".into()));
        match undecided.first() {
            Some(why) if over.is_empty() => {
                Err(Error::invalid(format!("the gate cannot decide: {why}")))
            }
            _ => Ok(over),
        }
    }

    /// Writes the rows as CSV, unless the target asks for JSON.
    pub fn write_to(&self, target: &Target) -> Result<()> {
        let TableFile {
            formatter,
            mut file,
        } = TableFile::open(target, COLUMNS)?;
        let mut texts = RecordTexts::default();
        for row in &self.rows {
            formatter.push_table_row(&mut texts, |fields| {
                fields
                    .text(&row.dataset)
                    .text(&row.solver)
                    .count(row.puzzles as u64);
                for figure in figures_of(row) {
                    fields.measure(figure.map(|it| format!("{it:.2}")));
                }
                fields.measure(self.ratio(row).map(|it| format!("{it:.5}")));
            });
        }
        let result = file.write_all(&texts);
        file.close(result)
    }

    /// What the process of a built-in strategy does with its standard input. It returns what that
    /// must print.
    #[doc(hidden)]
    pub fn serve(request: &str) -> Result<&'static str> {
        child::serve(request)
    }

    fn table(&self, rows: &[ProfileRow]) -> Table {
        let header = [
            "solver",
            "instructions",
            "branches",
            "mispredicted",
            "L1 misses",
            "guesses",
            "ratio",
        ];
        let mut table = Table::new(&header, &[0]);
        let shown = |figure: Option<f64>| match figure {
            Some(large @ 100.0..) => grouped(large.round() as u64),
            other => other.map_or(MISSING.into(), significant),
        };
        for row in rows {
            let mut cells = vec![row.solver.clone()];
            cells.extend(figures_of(row).map(shown));
            cells.push(
                self.ratio(row)
                    .map_or(MISSING.into(), |it| format!("{it:.3}")),
            );
            table.rows.push(cells);
        }
        table
    }

    fn remark_on(&self, row: &ProfileRow) -> Option<String> {
        let solver = &row.solver;
        match &row.counts {
            Err(why) => Some(format!("{solver} was not counted: {why}.")),
            Ok(_)
                if self.baseline_of(row)?.work != row.work
                    && self.baseline_of(row)?.counts.is_ok() =>
            {
                Some(format!("{solver} has no ratio, for unequal work."))
            }
            Ok(_) if row.spread > STEADY => Some(format!(
                "The counts of {solver} vary by {} from run to run.",
                percent(row.spread)
            )),
            Ok(_) => None,
        }
    }
}

/// The four counts, and the guesses.
fn figures_of(row: &ProfileRow) -> [Option<f64>; 5] {
    // A simulated cache or predictor can do better with the puzzles than without.
    let count = |event: usize| row.counts.as_ref().ok().map(|it| it.0[event].max(0.0));
    [count(0), count(1), count(2), count(3), row.guesses]
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rows in self.rows.chunk_by(|a, b| a.dataset == b.dataset) {
            writeln!(
                f,
                "{}: means over {}",
                rows[0].dataset,
                counted(rows[0].puzzles as u64, "puzzle")
            )?;
            f.write_str(&self.table(rows).to_text())?;
            for remark in rows.iter().filter_map(|row| self.remark_on(row)) {
                f.write_str(&wrapped(&remark, "  "))?;
            }
            writeln!(f)?;
        }
        let mut text = format!(
            "These are Cachegrind's counts, and not times. Ratios are of instructions, to {}. Start-up is left out, but an outside program's reading and printing are not.",
            self.baseline
        );
        if self.level.is_some() {
            text += &format!(
                " Built-in strategies ran at {}; Valgrind has no AVX-512.",
                listed(&self.level)
            );
        }
        f.write_str(&wrapped(&text, ""))
    }
}
