//! The slowest puzzles of a series.
//!
//! An entry has no room for its grid, and the slowest are known only after the last round. So the
//! grids of the first round's slow puzzles are kept, and the slowest are chosen among those.

use crate::puzzle::AnyGrid;
use crate::results::Figure;
use crate::results::history::{History, Trace};
use std::collections::BTreeMap;

const CANDIDATES: usize = 128;
const SHOWN: usize = 3;

/// One of the puzzles on which a solver took longest.
#[derive(Clone, Debug)]
pub struct SlowPuzzle {
    line: u64,
    puzzle: AnyGrid,
    time_ns: Figure,
}

impl SlowPuzzle {
    /// The puzzle's line in its input.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle, as the solver was given it.
    pub fn puzzle(&self) -> &AnyGrid {
        &self.puzzle
    }

    /// The median of its rounds: a lower bound, if the solver gave up on it.
    pub fn time_ns(&self) -> Figure {
        self.time_ns
    }
}

/// Ordered by time. The key and the line keep puzzles with equal times apart.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    ns: u64,
    key: u64,
    line: u32,
}

#[derive(Default)]
pub struct Candidates(BTreeMap<Candidate, AnyGrid>);

impl Candidates {
    /// Whether a puzzle with this time would be kept.
    pub fn wants(&self, ns: u64) -> bool {
        if self.0.len() < CANDIDATES {
            return true;
        }
        let quickest = self.0.first_key_value();
        quickest.is_some_and(|(candidate, _)| candidate.ns < ns)
    }

    pub fn insert(&mut self, ns: u64, trace: &Trace, puzzle: &AnyGrid) {
        let Trace { key, line, .. } = *trace;
        self.0.insert(Candidate { ns, key, line }, puzzle.clone());
        if self.0.len() > CANDIDATES {
            self.0.pop_first();
        }
    }

    /// The slowest over all rounds, slowest first.
    pub fn slowest(&self, history: &History) -> Vec<SlowPuzzle> {
        let mut slowest = Vec::new();
        for (candidate, puzzle) in &self.0 {
            let Some(entry) = history.entry(candidate.key, candidate.line) else {
                continue;
            };
            if !entry.is_timed() {
                continue;
            }
            slowest.push(SlowPuzzle {
                line: entry.line(),
                puzzle: puzzle.clone(),
                time_ns: Figure {
                    value: entry.median_ns().into(),
                    bound: entry.gave_up(),
                },
            });
        }
        slowest.sort_by(|a, b| {
            let longer_first = b.time_ns.value.total_cmp(&a.time_ns.value);
            longer_first.then(a.line.cmp(&b.line))
        });
        slowest.truncate(SHOWN);
        slowest
    }
}
