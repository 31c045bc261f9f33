//! The rows of one solver on one data set in one file.

use super::entry::{Entry, Pair, Pairs};
use super::slowest::{Candidates, SlowPuzzle};
use crate::results::{Counts, Status, Timing};
use crate::results::{RawRow, Time};
use crate::support::stats;
use std::collections::BTreeMap;

/// The limit of a solver that counted every solution.
pub const ALL_SOLUTIONS: u64 = u64::MAX;

/// From this many entries on, a list is too large to copy each time that it grows.
const HUGE_SERIES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SeriesName {
    pub solver: String,
    pub dataset: String,
}

/// The timed rows of one round.
#[derive(Default)]
struct Round {
    rows: u64,
    total_ns: u128,
}

/// Totals over the timed rows that have a guess count.
#[derive(Default)]
struct Guesses {
    rows: u64,
    total: u128,
    answers_with_none: u64,
}

impl Guesses {
    fn add(&mut self, guesses: u64, status: Status) {
        self.rows += 1;
        self.total += u128::from(guesses);
        if guesses == 0 && status.is_answer() {
            self.answers_with_none += 1;
        }
    }
}

/// Filled by [`add`](Self::add), and of use only after [`join_rounds`](Self::join_rounds).
#[derive(Default)]
pub struct Series {
    /// The place of its file among those that were loaded.
    pub source: usize,
    pub dataset: String,
    pub solver: String,
    /// Solutions counted at most, if the meta file says.
    pub limit: Option<u64>,
    pub counts: Counts,
    pub timings: Vec<Timing>,
    /// Every puzzle that the solver saw, sorted by key.
    entries: Vec<Entry>,
    rounds: BTreeMap<u32, Round>,
    guesses: Guesses,
    slow: Candidates,
}

impl Series {
    pub fn new(source: usize, name: SeriesName) -> Self {
        Self {
            source,
            dataset: name.dataset,
            solver: name.solver,
            ..Self::default()
        }
    }

    /// `expected_rows` is a generous guess at the rows of the whole file.
    pub fn add(&mut self, row: &RawRow, expected_rows: usize) {
        self.counts[row.sample.status] += 1;
        // A malformed record, or one whose givens clash, never reached the solver.
        let Some(puzzle) = &row.puzzle else {
            return;
        };
        if row.sample.status == Status::Conflict {
            return;
        }
        let entry = Entry::new(row, puzzle);
        if let Some(time) = row.sample.time_for_puzzle() {
            self.add_time(row.round, time);
            if let Some(guesses) = row.sample.guesses {
                self.guesses.add(guesses, row.sample.status);
            }
            if self.slow.wants(time.ns) && self.first_round() == Some(row.round) {
                self.slow.insert(time.ns, entry.key, puzzle);
            }
        }
        if self.entries.len() == HUGE_SERIES {
            // Growing a list holds it twice, while room that is never touched takes no memory.
            // If the room is refused, the list still grows as usual.
            let _ = self.entries.try_reserve_exact(expected_rows);
        }
        self.entries.push(entry);
    }

    fn add_time(&mut self, round: u32, time: Time) {
        let round = self.rounds.entry(round).or_default();
        round.rows += 1;
        round.total_ns += u128::from(time.ns);
        if !self.timings.contains(&time.timing) {
            self.timings.push(time.timing);
        }
    }

    fn first_round(&self) -> Option<u32> {
        self.rounds.keys().next().copied()
    }

    /// Leaves one entry for each puzzle. It works in place, so that no second list is needed.
    pub fn join_rounds(&mut self) {
        // Times are never negative, so their bits sort as they do.
        self.entries
            .sort_unstable_by_key(|entry| (entry.key, entry.mean_ns.to_bits()));
        let mut puzzles = 0;
        let mut start = 0;
        while start < self.entries.len() {
            let rest = &self.entries[start..];
            let key = rest[0].key;
            let rounds = rest.iter().take_while(|entry| entry.key == key).count();
            self.entries[puzzles] = Entry::joined(&rest[..rounds]);
            puzzles += 1;
            start += rounds;
        }
        self.entries.truncate(puzzles);
    }

    pub fn name(&self) -> SeriesName {
        SeriesName {
            solver: self.solver.clone(),
            dataset: self.dataset.clone(),
        }
    }

    /// The number of puzzles that the solver saw.
    pub fn puzzles(&self) -> usize {
        self.entries.len()
    }

    /// The number of rounds that have a time.
    pub fn rounds(&self) -> usize {
        self.rounds.len()
    }

    /// The puzzles that have a time, or a lower bound for one.
    pub fn timed(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_timed())
    }

    /// Whether each puzzle has a time of its own, rather than a share of its batch's.
    pub fn has_own_times(&self) -> bool {
        !self.timings.is_empty() && !self.timings.contains(&Timing::Shared)
    }

    pub fn has_gave_ups(&self) -> bool {
        self.counts[Status::GaveUp] > 0
    }

    fn timed_rows(&self) -> u64 {
        self.rounds.values().map(|round| round.rows).sum()
    }

    /// The mean time of a row.
    pub fn mean_ns(&self) -> Option<f64> {
        let rows = self.timed_rows();
        let total_ns: u128 = self.rounds.values().map(|round| round.total_ns).sum();
        (rows > 0).then(|| total_ns as f64 / rows as f64)
    }

    /// The mean time of a puzzle. Each counts once, even if a run stopped in the middle of a round.
    pub fn mean_of_puzzles_ns(&self) -> f64 {
        let total_ns: f64 = self.timed().map(|entry| f64::from(entry.mean_ns)).sum();
        total_ns / self.timed().count() as f64
    }

    pub fn mean_guesses(&self) -> Option<f64> {
        let Guesses { rows, total, .. } = self.guesses;
        (rows > 0).then(|| total as f64 / rows as f64)
    }

    /// The share of the timed rows that were answered without a guess.
    pub fn share_without_guess(&self) -> Option<f64> {
        if self.guesses.rows == 0 {
            return None;
        }
        Some(self.guesses.answers_with_none as f64 / self.timed_rows() as f64)
    }

    /// A share of a batch's time does not say which puzzle was slow.
    pub fn slowest(&self) -> Vec<SlowPuzzle> {
        if !self.has_own_times() {
            return Vec::new();
        }
        self.slow.slowest(&self.entries)
    }

    /// A round that was cut short would look fast, so only those with the most rows count.
    fn totals_of_whole_rounds(&self) -> Vec<f64> {
        let rounds = || self.rounds.values();
        let most_rows = rounds().map(|round| round.rows).max().unwrap_or(0);
        rounds()
            .filter(|round| round.rows == most_rows)
            .map(|round| round.total_ns as f64)
            .collect()
    }

    /// How much the totals of the rounds vary, relative to their mean.
    pub fn noise(&self) -> Option<f64> {
        stats::relative_deviation(&self.totals_of_whole_rounds())
    }

    /// How much the mean of all rounds would vary, relative to itself.
    pub fn standard_error(&self) -> Option<f64> {
        let totals = self.totals_of_whole_rounds();
        let noise = stats::relative_deviation(&totals)?;
        Some(noise / (totals.len() as f64).sqrt())
    }

    /// The puzzles that both saw.
    pub fn beside<'a>(&'a self, other: &'a Self) -> Pairs<'a> {
        Pairs::new(&self.entries, &other.entries)
    }

    /// The puzzles that both have a time for.
    pub fn timed_beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Pair<'a>> {
        self.beside(other).filter(Pair::both_timed)
    }

    pub fn saw_same_puzzles(&self, other: &Self) -> bool {
        let shared = self.beside(other).count();
        shared == self.puzzles() && shared == other.puzzles()
    }
}
