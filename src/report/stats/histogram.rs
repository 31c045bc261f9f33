//! Times counted into logarithmic bins, so that a chart shows every puzzle and does not grow.

use crate::bench::results::history::PuzzleRounds;
use crate::report::load::series::Series;
use std::collections::BTreeMap;

/// Bin `n` holds the times from `10^(n/20)` nanoseconds up to the next.
pub const BINS_PER_DECADE: i32 = 20;

fn bin(entry: PuzzleRounds) -> i32 {
    let decades = entry.median_ns().max(1.0).log10();
    (decades * BINS_PER_DECADE as f32) as i32
}

/// How one solver's times are spread. It is empty if the solver was timed by batch.
#[derive(Clone, Debug)]
pub struct TimeHistogram {
    /// The finished puzzles in each bin.
    pub finished: BTreeMap<i32, u64>,
    /// The number of puzzles, finished or not.
    pub puzzles: u64,
}

impl TimeHistogram {
    pub fn new(series: &Series) -> Self {
        let mut finished = BTreeMap::new();
        if series.has_own_times() {
            for entry in series.timed().filter(|entry| !entry.gave_up()) {
                *finished.entry(bin(entry)).or_default() += 1;
            }
        }
        Self {
            finished,
            puzzles: series.puzzles() as u64,
        }
    }
}

/// A bin of one solver, and one of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BinPair {
    pub x: i32,
    pub y: i32,
    /// Puzzles on which either solver gave up are counted apart.
    pub gave_up: bool,
}

/// One solver's time against another's, for each puzzle.
#[derive(Clone, Debug)]
pub struct Scatter {
    pub x: String,
    pub y: String,
    /// The puzzles in each pair of bins.
    pub bins: BTreeMap<BinPair, u64>,
}

impl Scatter {
    fn new(x: &Series, y: &Series) -> Self {
        let mut bins = BTreeMap::new();
        for pair in x.timed_beside(y) {
            let bin_pair = BinPair {
                x: bin(pair.one),
                y: bin(pair.other),
                gave_up: pair.one.gave_up() || pair.other.gave_up(),
            };
            *bins.entry(bin_pair).or_default() += 1;
        }
        Self {
            x: x.solver.clone(),
            y: y.solver.clone(),
            bins,
        }
    }
}

/// A scatter plot of each solver against the baseline, or against the fastest if the baseline was
/// timed by batch.
pub fn scatters(series: &[&Series], baseline: Option<&Series>) -> Vec<Scatter> {
    let mut with_own_times = series.to_vec();
    with_own_times.retain(|series| series.has_own_times() && series.exclusion.is_none());
    let reference = match baseline {
        Some(baseline) if baseline.has_own_times() && baseline.exclusion.is_none() => {
            Some(baseline)
        }
        _ => fastest(&with_own_times),
    };
    let Some(reference) = reference else {
        return Vec::new();
    };
    with_own_times
        .into_iter()
        .filter(|other| !std::ptr::eq(*other, reference) && other.did_same_work_as(reference))
        .map(|other| Scatter::new(reference, other))
        .filter(|scatter| !scatter.bins.is_empty())
        .collect()
}

/// The fastest series: if possible, of those that finished every puzzle.
fn fastest<'a>(series: &[&'a Series]) -> Option<&'a Series> {
    series
        .iter()
        .copied()
        .min_by_key(|series| (series.has_gave_ups(), series.best_ns().map(|ns| ns as u64)))
}
