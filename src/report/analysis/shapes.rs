//! Times counted into logarithmic bins, so that a chart shows every puzzle and does not grow.

use super::series::Series;
use crate::bench::results::history::Entry;
use std::collections::BTreeMap;

/// Bin `n` holds the times from `10^(n/20)` nanoseconds up to the next.
pub const BINS_PER_DECADE: i32 = 20;

fn bin(entry: Entry) -> i32 {
    let decades = entry.median_ns().max(1.0).log10();
    (decades * BINS_PER_DECADE as f32) as i32
}

/// How one solver's times are spread. Shared times have no shape.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The finished puzzles in each bin.
    pub finished: BTreeMap<i32, u64>,
    /// Finished or not.
    pub puzzles: u64,
}

impl Shape {
    pub(super) fn new(series: &Series) -> Self {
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
pub struct Spot {
    pub across: i32,
    pub up: i32,
    /// Puzzles on which either solver gave up are counted apart.
    pub gave_up: bool,
}

/// One solver's time against another's, for each puzzle.
#[derive(Clone, Debug)]
pub struct Scatter {
    pub across: String,
    pub up: String,
    /// The puzzles in each spot.
    pub spots: BTreeMap<Spot, u64>,
}

impl Scatter {
    fn new(across: &Series, up: &Series) -> Self {
        let mut spots = BTreeMap::new();
        for pair in across.timed_beside(up) {
            let spot = Spot {
                across: bin(pair.one),
                up: bin(pair.other),
                gave_up: pair.one.gave_up() || pair.other.gave_up(),
            };
            *spots.entry(spot).or_default() += 1;
        }
        Self {
            across: across.solver.clone(),
            up: up.solver.clone(),
            spots,
        }
    }
}

/// Each solver against the baseline, or against the fastest if the baseline has shared times.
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
        .filter(|scatter| !scatter.spots.is_empty())
        .collect()
}

/// If possible, of those that finished every puzzle.
fn fastest<'a>(series: &[&'a Series]) -> Option<&'a Series> {
    series
        .iter()
        .copied()
        .min_by_key(|series| (series.has_gave_ups(), series.best_ns().map(|ns| ns as u64)))
}
