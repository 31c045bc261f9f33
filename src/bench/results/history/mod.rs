//! The rows of one solver on one data set, in memory, by puzzle.
//!
//! A run fills this as it measures, and a report as it reads, so that both come to the same figures.

mod entry;
mod figure;
mod trace;

pub use entry::{ClaimedCount, PairedRounds, PuzzleRounds};
pub use figure::Figure;
pub use trace::{SolutionDigest, Trace};

use super::sample::RowSample;
use crate::solver::{Counts, Status, Time, Timing};
use crate::stats;
use std::collections::BTreeMap;

/// From this many rows on, growing the list by copies would waste much memory.
const LONG_LIST: usize = 1 << 14;
/// Room for this many is then asked for at least. Room that is never touched takes no memory.
const AMPLE_ROOM: usize = 1 << 21;

/// A history that is pooled keeps one sum for so many rows.
const POOL: usize = 256;

/// The timed rows of one round.
#[derive(Clone, Debug, Default)]
struct RoundTotals {
    rows: u64,
    total_ns: u128,
}

/// Totals over the timed rows that have a guess count.
#[derive(Clone, Debug, Default)]
struct GuessTotals {
    rows: u64,
    total: u128,
    answers_with_none: u64,
}

/// Totals of all rows, and the rows themselves, which are read only after [`sort`](Self::sort).
#[derive(Clone, Debug, Default)]
pub struct History {
    pub counts: Counts,
    pub timings: Vec<Timing>,
    traces: Vec<Trace>,
    puzzles: usize,
    last_line: u32,
    rounds: BTreeMap<u32, RoundTotals>,
    guesses: GuessTotals,
    /// Answers that were too short to measure. They count as taking no time.
    unmeasured_rows: u64,
    /// The rows that are not yet summed, once it is pooled.
    pooling: Option<Vec<Trace>>,
}

impl History {
    /// Keeps a row that reached the solver. `expected_rows` is a generous guess at all to come.
    #[inline]
    pub fn remember(&mut self, trace: Trace, expected_rows: usize) {
        self.last_line = self.last_line.max(trace.line);
        if let Some(waiting) = &mut self.pooling {
            waiting.push(trace);
            if waiting.len() == POOL {
                self.traces.push(Trace::sum(waiting));
                waiting.clear();
            }
            return;
        }
        if self.traces.len() == LONG_LIST {
            // If the room is refused, the list still grows as usual.
            let _ = self.traces.try_reserve(expected_rows.max(AMPLE_ROOM));
        }
        self.traces.push(trace);
    }

    /// From now on, keeps only sums of rows that follow each other, which then stand for puzzles.
    /// That is enough for a ratio and its interval between the solvers of one round of a run.
    pub fn pool(&mut self) {
        self.traces = self.traces.chunks(POOL).map(Trace::sum).collect();
        self.pooling = Some(Vec::new());
    }

    /// The number of puzzles that an entry stands for.
    pub fn puzzles_an_entry(&self) -> usize {
        if self.pooling.is_some() { POOL } else { 1 }
    }

    /// Drops times that turn out to mean nothing.
    pub fn forget_times(&mut self) {
        self.rounds.clear();
        self.timings.clear();
    }

    /// The share of its answers that were too short to measure in some round.
    pub fn share_unmeasured(&self) -> f64 {
        if self.unmeasured_rows == 0 {
            return 0.0;
        }
        let of_rows = self.unmeasured_rows as f64 / self.timed_rows() as f64;
        let puzzles = self.timed().filter(|entry| entry.fastest_ns() == 0.0);
        of_rows.max(puzzles.count() as f64 / self.puzzles.max(1) as f64)
    }

    /// Whether it found this many solutions for any puzzle.
    pub fn has_counted_to(&self, solutions: u64) -> bool {
        let mut counts = self.traces.iter().map(|trace| trace.answered.solutions());
        counts.any(|count| u64::from(count) >= solutions)
    }

    /// Adds any row to the totals.
    #[inline]
    pub fn count(&mut self, round: u32, sample: RowSample) {
        self.counts[sample.status] += 1;
        let time = sample.time_for_puzzle();
        if time.is_none() && !sample.status.is_answer() {
            return;
        }
        let round = self.rounds.entry(round).or_default();
        round.rows += 1;
        let Some(time) = time else {
            self.unmeasured_rows += 1;
            return;
        };
        round.total_ns += u128::from(time.ns);
        if !self.timings.contains(&time.timing) {
            self.timings.push(time.timing);
        }
        if let Some(guesses) = sample.guesses {
            self.guesses.rows += 1;
            self.guesses.total += u128::from(guesses);
            if guesses == 0 && sample.status.is_answer() {
                self.guesses.answers_with_none += 1;
            }
        }
    }

    /// Brings the rounds of each puzzle together. A puzzle that stands on several lines stays
    /// several, in the order of those lines.
    pub fn sort(&mut self) {
        if let Some(waiting) = self.pooling.as_mut().filter(|waiting| !waiting.is_empty()) {
            self.traces.push(Trace::sum(waiting));
            waiting.clear();
        }
        self.traces.sort_unstable_by_key(|trace| trace.key);
        for same_key in self.traces.chunk_by_mut(|a, b| a.key == b.key) {
            // Times are never negative, so their bits sort as they do.
            same_key.sort_unstable_by_key(|trace| (trace.line, trace.ns.to_bits(), trace.round));
        }
        self.puzzles = self.entries().count();
    }

    /// Every puzzle that the solver saw, in the order of their keys.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = PuzzleRounds<'_>> {
        let is_same = |a: &Trace, b: &Trace| a.key == b.key && a.line == b.line;
        self.traces.chunk_by(is_same).map(PuzzleRounds::new)
    }

    pub fn entry(&self, key: u64, line: u32) -> Option<PuzzleRounds<'_>> {
        let place = |trace: &Trace| (trace.key, trace.line);
        let start = self
            .traces
            .partition_point(|trace| place(trace) < (key, line));
        let end = self
            .traces
            .partition_point(|trace| place(trace) <= (key, line));
        (start < end).then(|| PuzzleRounds::new(&self.traces[start..end]))
    }

    /// How far into its input a puzzle lies, from 0 to below 1.
    pub fn place_of(&self, entry: &PuzzleRounds) -> f64 {
        entry.line() as f64 / (f64::from(self.last_line) + 1.0)
    }

    /// The puzzles that have a time, or a lower bound for one.
    #[inline]
    pub fn timed(&self) -> impl Iterator<Item = PuzzleRounds<'_>> {
        self.entries().filter(PuzzleRounds::is_timed)
    }

    pub fn puzzles(&self) -> usize {
        self.puzzles
    }

    /// The number of rounds that have a time.
    pub fn rounds(&self) -> usize {
        self.rounds.len()
    }

    pub fn first_round(&self) -> Option<u32> {
        self.rounds.keys().next().copied()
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
        (rows > 0).then(|| self.total_ns() as f64 / rows as f64)
    }

    pub fn total_ns(&self) -> u128 {
        self.rounds.values().map(|round| round.total_ns).sum()
    }

    /// A value that would be higher if the solver had finished every puzzle.
    pub fn figure(&self, value: f64) -> Figure {
        let bound = self.has_gave_ups();
        Figure { value, bound }
    }

    /// The mean time of a puzzle, each at its fastest round.
    pub fn best_ns(&self) -> Option<f64> {
        if self.rounds() <= 1 {
            return self.mean_ns();
        }
        let puzzles = self.timed().count();
        let total_ns: f64 = self.timed().map(|entry| entry.fastest_ns()).sum();
        (puzzles > 0).then(|| total_ns / puzzles as f64)
    }

    pub fn mean_guesses(&self) -> Option<f64> {
        let GuessTotals { rows, total, .. } = self.guesses;
        (rows > 0).then(|| total as f64 / rows as f64)
    }

    /// The share of the timed rows that were answered without a guess.
    pub fn share_without_guess(&self) -> Option<f64> {
        if self.guesses.rows == 0 {
            return None;
        }
        let rows = self.timed_rows().max(self.guesses.rows);
        Some(self.guesses.answers_with_none as f64 / rows as f64)
    }

    /// A round that was cut short would look fast, so only those with the most rows count.
    fn totals_of_whole_rounds(&self) -> Vec<f64> {
        let rounds = || self.rounds.values();
        let most_rows = rounds().map(|round| round.rows).max().unwrap_or(0);
        let whole = rounds().filter(|round| round.rows == most_rows);
        whole.map(|round| round.total_ns as f64).collect()
    }

    pub fn whole_rounds(&self) -> usize {
        self.totals_of_whole_rounds().len()
    }

    /// How much the totals of the rounds vary, relative to their mean.
    pub fn noise(&self) -> Option<f64> {
        stats::relative_deviation(&self.totals_of_whole_rounds())
    }

    /// Visits each puzzle that all of them saw, with their entries in their order, and with that of
    /// the fastest that has an answer.
    pub fn for_each_shared<'a>(
        all: &[&'a Self],
        mut visit: impl FnMut(&[PuzzleRounds<'a>], PuzzleRounds<'a>),
    ) {
        let mut lists: Vec<_> = all.iter().map(|it| it.entries().peekable()).collect();
        let mut heads = Vec::with_capacity(all.len());
        while let Some(Some(highest)) = lists
            .iter_mut()
            .map(|list| Some(list.peek()?.key()))
            .reduce(|a, b| Some(a?.max(b?)))
        {
            if lists
                .iter_mut()
                .any(|list| list.next_if(|it| it.key() < highest).is_some())
            {
                continue;
            }
            heads.clear();
            heads.extend(lists.iter_mut().filter_map(Iterator::next));
            // Times are never negative, so their bits sort as they do.
            let best = heads
                .iter()
                .min_by_key(|it| (!it.status().is_answer(), it.fastest_ns().to_bits()));
            best.into_iter().for_each(|&best| visit(&heads, best));
        }
    }

    /// The history of a solver that is, on each puzzle, the fastest of these.
    pub fn fastest_of(all: &[&Self]) -> Self {
        let mut fastest = Self::default();
        Self::for_each_shared(all, |_, best| {
            for &trace in best.rounds {
                let time = Some(Time::new(trace.ns as u64, Timing::Alone));
                fastest.count(
                    trace.round.into(),
                    RowSample {
                        status: trace.status,
                        guesses: None,
                        time,
                    },
                );
                fastest.remember(trace, 0);
            }
        });
        fastest.sort();
        fastest
    }

    /// The puzzles that both saw, on whatever lines.
    pub fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = PairedRounds<'a>> {
        aligned([self, other]).map(|[one, other]| PairedRounds { one, other })
    }

    /// The puzzles that both have a time for.
    pub fn timed_beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = PairedRounds<'a>> {
        self.beside(other).filter(PairedRounds::both_timed)
    }

    pub fn saw_same_puzzles(&self, other: &Self) -> bool {
        self.puzzles == other.puzzles && self.beside(other).count() == self.puzzles
    }
}

/// The entries of each history for the puzzles that all of them saw.
pub fn aligned<const N: usize>(
    histories: [&History; N],
) -> impl Iterator<Item = [PuzzleRounds<'_>; N]> {
    let mut lists = histories.map(History::entries);
    std::iter::from_fn(move || {
        let first = lists[0].next()?;
        let mut heads = [first; N];
        for index in 1..N {
            heads[index] = lists[index].next()?;
        }
        loop {
            let highest = heads.iter().map(PuzzleRounds::key).max()?;
            let Some(behind) = heads.iter().position(|head| head.key() < highest) else {
                return Some(heads);
            };
            heads[behind] = lists[behind].next()?;
        }
    })
}
