//! Times counted into logarithmic bins, so that a chart shows every puzzle and does not grow.

use crate::bench::results::history::{History, PuzzleRounds};
use crate::report::load::series::Series;
use std::collections::BTreeMap;

/// Bin `n` holds the times from `10^(n/20)` nanoseconds up to the next.
pub const BINS_PER_DECADE: i32 = 20;

fn bin(entry: PuzzleRounds) -> i32 {
    bin_of(entry.median_ns())
}

fn bin_of(value: f32) -> i32 {
    (value.max(1.0).log10() * BINS_PER_DECADE as f32) as i32
}

/// How one solver's times are spread. It is empty if the solver was timed by batch.
#[derive(Clone, Debug, Default)]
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

/// The puzzles in one pair of bins, and the first of them.
#[derive(Clone, Copy, Debug)]
pub struct Dot {
    pub puzzles: u64,
    pub line: u64,
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Dots(pub BTreeMap<BinPair, Dot>);

impl Dots {
    fn add(&mut self, bins: BinPair, line: u64, x: f64, y: f32) {
        let first = Dot {
            puzzles: 0,
            line,
            x,
            y: y.into(),
        };
        self.0.entry(bins).or_insert(first).puzzles += 1;
    }
}

/// The finished puzzles, by one more than their guesses and by their time. Several solvers share
/// the chart, so it has only every other bin.
pub fn by_guesses(series: &Series) -> Dots {
    let mut dots = Dots::default();
    if series.has_own_times() && series.mean_guesses().is_some_and(|it| it > 0.0) {
        for entry in series.timed().filter(|entry| !entry.gave_up()) {
            let guesses = entry.rough_guesses();
            let [x, y] = [bin_of(guesses as f32 + 1.0), bin(entry)].map(|bin| bin / 2 * 2);
            dots.add(
                BinPair {
                    x,
                    y,
                    gave_up: false,
                },
                entry.line(),
                guesses,
                entry.median_ns(),
            );
        }
    }
    dots
}

/// Dolan and Moré's performance profile: for each solver, its times as multiples of the fastest on
/// each puzzle. Bin 0 holds only the puzzles on which it was the fastest.
pub fn performance_profile(all: &[&Series]) -> Vec<(String, TimeHistogram)> {
    let rivals = Series::rivals(all);
    if rivals.len() < 2 {
        return Vec::new();
    }
    let mut profile: Vec<_> = rivals
        .iter()
        .map(|it| (it.solver.clone(), TimeHistogram::default()))
        .collect();
    History::for_each_shared(
        &Vec::from_iter(rivals.iter().map(|it| &*it.history)),
        |entries, best| {
            for ((_, histogram), entry) in profile.iter_mut().zip(entries) {
                histogram.puzzles += 1;
                if entry.status().is_answer() {
                    let multiple = entry.fastest_ns().max(1.0) / best.fastest_ns().max(1.0);
                    let bin = (multiple.log10() * f64::from(BINS_PER_DECADE)).ceil() as i32;
                    *histogram.finished.entry(bin).or_default() += 1;
                }
            }
        },
    );
    profile.retain(|(_, histogram)| histogram.puzzles > 0);
    profile
}

/// One solver's time against another's, for each puzzle.
#[derive(Clone, Debug)]
pub struct Scatter {
    pub x: String,
    pub y: String,
    pub dots: Dots,
}

impl Scatter {
    fn new(x: &Series, y: &Series) -> Self {
        let mut dots = Dots::default();
        for pair in x.timed_beside(y) {
            let bin_pair = BinPair {
                x: bin(pair.one),
                y: bin(pair.other),
                gave_up: pair.one.gave_up() || pair.other.gave_up(),
            };
            dots.add(
                bin_pair,
                pair.one.line(),
                pair.one.median_ns().into(),
                pair.other.median_ns(),
            );
        }
        Self {
            x: x.solver.clone(),
            y: y.solver.clone(),
            dots,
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
        .filter(|scatter| !scatter.dots.0.is_empty())
        .collect()
}

/// The fastest series: if possible, of those that finished every puzzle.
fn fastest<'a>(series: &[&'a Series]) -> Option<&'a Series> {
    series
        .iter()
        .copied()
        .min_by_key(|series| (series.has_gave_ups(), series.best_ns().map(|ns| ns as u64)))
}
