//! The slowest puzzles of a series.
//!
//! An entry has no room for its grid, and the slowest are known only after the last round. So the
//! grids of the first round's slow puzzles are kept, and the slowest are chosen among those.

use crate::bench::results::Figure;
use crate::bench::results::history::{History, Trace};
use crate::grid::AnyGrid;
use crate::input::famous_name;
use serde::Serialize;
use std::collections::BTreeMap;

/// Spare candidates are kept, as interruptions make quick puzzles look slow in one round.
const CANDIDATES_EACH: usize = 16;
const SPARE_CANDIDATES: usize = 256;

/// One of the puzzles on which a solver took longest.
#[derive(Clone, Debug, Serialize)]
pub struct SlowPuzzle {
    pub line: u64,
    pub puzzle: AnyGrid,
    /// The median of its rounds: a lower bound, if the solver gave up on it.
    pub time_ns: Figure,
    /// The name of a famous puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
}

impl SlowPuzzle {
    pub fn slower_first(&self, other: &Self) -> std::cmp::Ordering {
        let longer_first = other.time_ns.value.total_cmp(&self.time_ns.value);
        longer_first.then(self.line.cmp(&other.line))
    }
}

/// Candidates are ordered by time. The key and the line keep puzzles with equal times apart.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SlowCandidate {
    ns: u64,
    key: u64,
    line: u32,
}

pub struct SlowCandidates {
    wanted: usize,
    kept: BTreeMap<SlowCandidate, AnyGrid>,
}

impl SlowCandidates {
    pub fn new(wanted: usize) -> Self {
        let kept = BTreeMap::new();
        Self { wanted, kept }
    }

    fn capacity(&self) -> usize {
        let for_the_wanted = self.wanted.saturating_mul(CANDIDATES_EACH);
        for_the_wanted.saturating_add(SPARE_CANDIDATES)
    }

    /// Whether a puzzle with this time would be kept.
    pub fn wants(&self, ns: u64) -> bool {
        if self.kept.len() < self.capacity() {
            return true;
        }
        let quickest = self.kept.first_key_value();
        quickest.is_some_and(|(candidate, _)| candidate.ns < ns)
    }

    pub fn insert(&mut self, ns: u64, trace: &Trace, puzzle: &AnyGrid) {
        let Trace { key, line, .. } = *trace;
        self.kept
            .insert(SlowCandidate { ns, key, line }, puzzle.clone());
        if self.kept.len() > self.capacity() {
            self.kept.pop_first();
        }
    }

    /// The slowest over all rounds, slowest first.
    pub fn slowest(&self, history: &History) -> Vec<SlowPuzzle> {
        let mut slowest = Vec::new();
        for (candidate, puzzle) in &self.kept {
            let Some(entry) = history.entry(candidate.key, candidate.line) else {
                continue;
            };
            if !entry.is_timed() {
                continue;
            }
            slowest.push(SlowPuzzle {
                line: entry.line(),
                puzzle: puzzle.clone(),
                name: None,
                time_ns: Figure {
                    value: entry.median_ns().into(),
                    bound: entry.gave_up(),
                },
            });
        }
        slowest.sort_by(SlowPuzzle::slower_first);
        slowest.truncate(self.wanted);
        for slow in &mut slowest {
            slow.name = famous_name(&slow.puzzle);
        }
        slowest
    }
}
