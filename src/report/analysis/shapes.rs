//! Times counted into logarithmic bins, so that a chart shows every puzzle and its size does not grow.

use super::load::{Entry, Series};
use std::collections::BTreeMap;

/// Bin `n` holds the times from `10^(n/20)` nanoseconds up to the next.
pub const BINS_PER_DECADE: i32 = 20;

fn bin(entry: &Entry) -> i32 {
    (entry.median_ns.max(1.0).log10() * BINS_PER_DECADE as f32) as i32
}

/// How one solver's times are spread. Shared times have no shape.
#[derive(Default)]
pub struct Shape {
    /// The finished puzzles in each bin.
    pub finished: BTreeMap<i32, u64>,
    /// Finished or not.
    pub puzzles: u64,
}

impl Shape {
    pub(super) fn new(series: &Series) -> Self {
        let mut shape = Self {
            puzzles: series.entries.len() as u64,
            ..Self::default()
        };
        for entry in series
            .timed()
            .filter(|entry| series.has_own_times() && !entry.gave_up())
        {
            *shape.finished.entry(bin(entry)).or_default() += 1;
        }
        shape
    }
}

/// One solver's time against another's, for each puzzle.
pub struct Scatter {
    pub across: String,
    pub up: String,
    /// The puzzles in each pair of bins, apart from those where either solver gave up.
    pub cells: BTreeMap<(i32, i32, bool), u64>,
}

/// Each solver against the baseline, or against the fastest if the baseline has no time for each puzzle.
pub(super) fn scatters(series: &[&Series], baseline: Option<&Series>) -> Vec<Scatter> {
    let timed: Vec<_> = series
        .iter()
        .copied()
        .filter(|series| series.has_own_times())
        .collect();
    let total = |series: &&Series| {
        (
            series.has_gave_ups(),
            series
                .timed()
                .map(|entry| entry.mean_ns as u128)
                .sum::<u128>(),
        )
    };
    let Some(reference) = baseline
        .filter(|series| series.has_own_times())
        .or(timed.iter().copied().min_by_key(total))
    else {
        return Vec::new();
    };
    let scatter = |other: &&Series| {
        let mut cells = BTreeMap::new();
        for (a, b) in reference
            .beside(other)
            .filter(|(a, b)| !a.status.is_fault() && !b.status.is_fault())
        {
            *cells
                .entry((bin(a), bin(b), a.gave_up() || b.gave_up()))
                .or_default() += 1;
        }
        Scatter {
            across: reference.solver.clone(),
            up: other.solver.clone(),
            cells,
        }
    };
    let others = timed
        .iter()
        .filter(|other| !std::ptr::eq(**other, reference));
    others
        .map(scatter)
        .filter(|scatter| !scatter.cells.is_empty())
        .collect()
}
