//! Results files in memory: 32 bytes for each row, then for each puzzle.

use crate::puzzle::Grid;
use crate::results::{Counts, Meta, Row, RowReader, Status, Timing};
use crate::support::error::{Error, Result};
use crate::support::stats;
use crate::support::text::printable;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const MAX_PROBLEMS: usize = 1000;
/// The grids of this many slow puzzles are kept, among which the slowest over all rounds are found later.
const SLOW_CANDIDATES: usize = 128;

#[derive(Serialize)]
pub struct Source {
    pub file: String,
    pub rows: u64,
    pub complete: bool,
    pub meta: Option<Meta>,
}

#[derive(Clone, Serialize)]
pub struct Problem {
    pub dataset: String,
    pub line: u64,
    pub solver: String,
    /// `wrong`, `crashed` or `disagreement`.
    pub kind: &'static str,
    pub puzzle: Option<String>,
    pub note: String,
}

/// One solver on one puzzle, over all rounds.
#[derive(Clone, Copy)]
pub struct Entry {
    /// A hash of the puzzle and its line: equal keys are the same puzzle, and their order is random.
    pub key: u64,
    pub line: u32,
    pub mean_ns: f32,
    pub median_ns: f32,
    pub count: u32,
    pub solution_hash: u32,
    pub clues: u8,
    /// The worst of the rounds.
    pub status: Status,
}

impl Entry {
    pub fn gave_up(&self) -> bool {
        self.status == Status::GaveUp
    }

    /// Whether two finished answers cannot both be right. Either may have stopped at its limit.
    pub fn contradicts(&self, other: &Self) -> bool {
        let is_exact = |entry: &Self| matches!(entry.status, Status::Unique | Status::Unsolvable);
        let exceeds = |a: &Self, b: &Self| is_exact(b) && a.count > b.count;
        let other_solution = self.status == Status::Unique
            && other.count == 1
            && self.solution_hash != other.solution_hash;
        self.status.is_answer()
            && other.status.is_answer()
            && (exceeds(self, other) || exceeds(other, self) || other_solution)
    }

    pub fn answer(&self) -> String {
        if self.status == Status::Multiple {
            format!("multiple ({})", self.count)
        } else {
            self.status.to_string()
        }
    }
}

/// The rows of one solver on one data set in one file.
#[derive(Default)]
pub struct Series {
    pub source: usize,
    pub dataset: String,
    pub solver: String,
    /// Solutions counted at most, if the meta file says.
    pub limit: Option<u64>,
    pub counts: Counts,
    pub timings: Vec<Timing>,
    /// Every puzzle that the solver saw, by key.
    pub entries: Vec<Entry>,
    /// The timed rows and their nanoseconds, by round.
    pub rounds: BTreeMap<u32, (u64, u128)>,
    /// Over the timed rows that have a guess count: their number, their sum, and the answers with none.
    pub guesses: (u64, u128, u64),
    /// By time, then by key.
    pub slow: BTreeMap<(u64, u64), Grid>,
}

impl Series {
    fn add(&mut self, row: &Row<'_>, expected_rows: usize) {
        let status = row.sample.status;
        self.counts[status] += 1;
        let Some(puzzle) = row.puzzle.filter(|_| status != Status::Conflict) else {
            return;
        };
        let key = xxh3_64_with_seed(puzzle.digits(), row.line);
        let time = row.sample.time.filter(|_| !status.is_fault());
        if let Some((ns, timing)) = time {
            let round = self.rounds.entry(row.round).or_default();
            *round = (round.0 + 1, round.1 + u128::from(ns));
            if !self.timings.contains(&timing) {
                self.timings.push(timing);
            }
            if let Some(guesses) = row.sample.guesses {
                let (rows, sum, none) = self.guesses;
                self.guesses = (
                    rows + 1,
                    sum + u128::from(guesses),
                    none + u64::from(guesses == 0 && status.is_answer()),
                );
            }
            let is_slow = self.slow.len() < SLOW_CANDIDATES
                || self
                    .slow
                    .first_key_value()
                    .is_some_and(|(least, _)| least.0 < ns);
            if is_slow
                && self
                    .rounds
                    .first_key_value()
                    .is_some_and(|(&first, _)| first == row.round)
            {
                self.slow.insert((ns, key), puzzle);
                if self.slow.len() > SLOW_CANDIDATES {
                    self.slow.pop_first();
                }
            }
        }
        // Growing a huge list would hold it twice. Room that is never touched takes no memory.
        if self.entries.len() == 1 << 20 {
            let _ = self.entries.try_reserve_exact(expected_rows);
        }
        let ns = time.map_or(0.0, |(ns, _)| ns as f32);
        let narrow = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        self.entries.push(Entry {
            key,
            line: narrow(row.line),
            mean_ns: ns,
            median_ns: ns,
            count: narrow(row.solutions.unwrap_or(0)),
            solution_hash: xxh3_64(row.solution.as_bytes()) as u32,
            clues: puzzle.clues() as u8,
            status,
        });
    }

    /// Leaves one entry for each puzzle.
    fn join_rounds(&mut self) {
        self.entries
            .sort_unstable_by_key(|entry| (entry.key, entry.mean_ns.to_bits()));
        let (mut start, mut puzzles) = (0, 0);
        while let Some(rounds) = self.entries[start..].chunk_by(|a, b| a.key == b.key).next() {
            // A round that counted otherwise than the rest is the one to show, so the rarest answer wins.
            let rarity = |entry: &Entry| {
                Reverse(
                    rounds
                        .iter()
                        .take(16)
                        .filter(|other| other.count == entry.count)
                        .count(),
                )
            };
            let worst = rounds
                .iter()
                .max_by_key(|entry| (entry.status.is_fault(), entry.gave_up(), rarity(entry)))
                .unwrap_or(&rounds[0]);
            let mean_ns = (rounds
                .iter()
                .map(|entry| f64::from(entry.mean_ns))
                .sum::<f64>()
                / rounds.len() as f64) as f32;
            let joined = Entry {
                mean_ns,
                median_ns: rounds[stats::rank(rounds.len(), 0.5)].median_ns,
                ..*worst
            };
            start += rounds.len();
            self.entries[puzzles] = joined;
            puzzles += 1;
        }
        self.entries.truncate(puzzles);
    }

    /// The puzzles that have a time, or a lower bound for one.
    pub fn timed(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.iter().filter(|entry| !entry.status.is_fault())
    }

    pub fn has_own_times(&self) -> bool {
        !self.timings.is_empty() && !self.timings.contains(&Timing::Shared)
    }

    pub fn has_gave_ups(&self) -> bool {
        self.counts[Status::GaveUp] > 0
    }

    /// The totals of the rounds that are whole.
    fn round_totals(&self) -> Vec<f64> {
        let most = self.rounds.values().map(|(rows, _)| *rows).max();
        self.rounds
            .values()
            .filter(|(rows, _)| Some(*rows) == most)
            .map(|(_, ns)| *ns as f64)
            .collect()
    }

    /// How much the totals of the rounds vary, relative to their mean.
    pub fn noise(&self) -> Option<f64> {
        stats::relative_deviation(&self.round_totals())
    }

    /// The same for the mean of all rounds.
    pub fn standard_error(&self) -> Option<f64> {
        self.noise()
            .map(|noise| noise / (self.round_totals().len() as f64).sqrt())
    }

    /// The puzzles that both have.
    pub fn beside<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a Entry, &'a Entry)> + Clone {
        let mut others = other.entries.iter().peekable();
        self.entries.iter().filter_map(move |entry| {
            while others.next_if(|other| other.key < entry.key).is_some() {}
            Some((entry, others.next_if(|other| other.key == entry.key)?))
        })
    }
}

#[derive(Default)]
pub struct Loaded {
    pub sources: Vec<Source>,
    pub series: Vec<Series>,
    pub problems: Vec<Problem>,
    pub problem_count: u64,
}

impl Loaded {
    pub fn from_files(paths: &[PathBuf]) -> Result<Self> {
        let mut loaded = Self::default();
        paths.iter().try_for_each(|path| loaded.read(path))?;
        Ok(loaded)
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let mut reader = RowReader::open(path)?;
        let expected_rows = path.metadata().map_or(0, |meta| meta.len() as usize / 128);
        let (source, first) = (self.sources.len(), self.series.len());
        let (mut places, mut key) = (HashMap::<String, usize>::new(), String::new());
        while let Some(row) = reader.next_row()? {
            key.clear();
            key.extend([row.dataset, "\n", row.solver]);
            let place = places.get(&key).copied().unwrap_or_else(|| {
                self.series.push(Series {
                    source,
                    dataset: printable(row.dataset),
                    solver: printable(row.solver),
                    ..Series::default()
                });
                *places.entry(key.clone()).or_insert(self.series.len() - 1)
            });
            self.series[place].add(&row, expected_rows);
            if row.sample.status.is_fault() {
                let (dataset, solver) = (
                    self.series[place].dataset.clone(),
                    self.series[place].solver.clone(),
                );
                let puzzle = row.puzzle.map(|grid| grid.to_string());
                self.note(Problem {
                    dataset,
                    line: row.line,
                    solver,
                    kind: row.sample.status.name(),
                    puzzle,
                    note: printable(row.note),
                });
            }
        }
        if reader.rows == 0 {
            return Err(Error::invalid(format!("{} has no rows", path.display())));
        }
        for series in &mut self.series[first..] {
            series.join_rounds();
            series.limit = reader.meta.as_ref().map(|meta| {
                let own = meta
                    .solvers
                    .iter()
                    .find(|solver| solver.name == series.solver)
                    .and_then(|solver| solver.limit);
                own.or(meta.options.limit).unwrap_or(u64::MAX)
            });
        }
        let file = printable(&path.to_string_lossy());
        self.sources.push(Source {
            file,
            rows: reader.rows,
            complete: reader.is_complete(),
            meta: reader.meta,
        });
        Ok(())
    }

    fn note(&mut self, problem: Problem) {
        self.problem_count += 1;
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem);
        }
    }

    /// A solver that ran one data set in several files is several solvers: their times are never pooled.
    pub fn label_repeated_solvers(&mut self) {
        let mut seen = std::collections::HashSet::new();
        let repeated = self
            .series
            .iter()
            .filter(|series| !seen.insert((&series.dataset, &series.solver)));
        let repeated = super::distinct(repeated.map(|series| &series.solver));
        let is_repeat = |source: usize| {
            self.sources[..source]
                .iter()
                .any(|other| other.file == self.sources[source].file)
        };
        for series in self
            .series
            .iter_mut()
            .filter(|series| repeated.contains(&series.solver))
        {
            let number = if is_repeat(series.source) {
                format!(", {}", series.source + 1)
            } else {
                String::new()
            };
            series.solver = format!(
                "{} ({}{number})",
                series.solver, self.sources[series.source].file
            );
        }
    }

    /// A run has compared its own solvers, but not those of other files.
    pub fn find_disagreements(&mut self) {
        let series = std::mem::take(&mut self.series);
        for (index, one) in series.iter().enumerate() {
            for other in series[..index]
                .iter()
                .filter(|other| other.dataset == one.dataset)
            {
                let same_limit = one.limit.is_some() && one.limit == other.limit;
                let differs = |(a, b): &(&Entry, &Entry)| {
                    a.contradicts(b)
                        || same_limit
                            && a.status.is_answer()
                            && b.status.is_answer()
                            && a.count != b.count
                };
                for (a, b) in one.beside(other).filter(differs) {
                    let what = if a.answer() == b.answer() {
                        "another solution".into()
                    } else {
                        b.answer()
                    };
                    let note = format!("it says {}, but {} says {what}", a.answer(), other.solver);
                    let (dataset, solver) = (one.dataset.clone(), one.solver.clone());
                    self.note(Problem {
                        dataset,
                        line: a.line.into(),
                        solver,
                        kind: "disagreement",
                        puzzle: None,
                        note,
                    });
                }
            }
        }
        self.series = series;
    }
}
