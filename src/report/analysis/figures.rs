//! The figures of one solver on one data set.

use super::load::Series;
use super::pairing::Comparison;
use super::shapes::Shape;
use crate::puzzle::Grid;
use crate::results::{Counts, Figure, Timing};
use crate::support::stats;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

const SLOWEST_SHOWN: usize = 3;

#[derive(Serialize)]
pub struct Figures {
    pub solver: String,
    pub timing: Vec<Timing>,
    /// The puzzles that the solver saw.
    pub puzzles: u64,
    pub rounds: usize,
    /// Rows, over all rounds.
    #[serde(serialize_with = "by_name")]
    pub outcomes: Counts,
    /// For one round.
    pub total_ns: Option<Figure>,
    pub mean_ns: Option<Figure>,
    /// These four are over the puzzles, each at the median of its rounds.
    pub median_ns: Option<Figure>,
    pub p90_ns: Option<Figure>,
    pub p99_ns: Option<Figure>,
    pub max_ns: Option<Figure>,
    pub guesses: Option<Figure>,
    pub without_guess: Option<f64>,
    /// On one thread. As a bound, it is an upper one.
    pub puzzles_per_second: Option<Figure>,
    /// The relative standard deviation of the rounds' totals.
    pub round_noise: Option<f64>,
    pub versus_baseline: Option<Comparison>,
    pub slowest: Vec<SlowPuzzle>,
    pub by_clues: Vec<ClueGroup>,
    #[serde(skip)]
    pub shape: Shape,
}

#[derive(Serialize)]
pub struct SlowPuzzle {
    pub line: u32,
    pub puzzle: Grid,
    pub time_ns: Figure,
}

#[derive(Serialize)]
pub struct ClueGroup {
    pub clues: u8,
    pub puzzles: u64,
    pub mean_ns: Figure,
}

fn by_name<S: Serializer>(counts: &Counts, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        counts
            .present()
            .map(|(status, count)| (status.name(), count)),
    )
}

impl Figures {
    pub(super) fn new(series: &Series, baseline: Option<&Series>, seed: u64) -> Self {
        let figure = |value: f64| Figure {
            value,
            bound: series.has_gave_ups(),
        };
        let mut times: Vec<f32> = series
            .timed()
            .filter(|_| series.has_own_times())
            .map(|entry| entry.median_ns)
            .collect();
        times.sort_unstable_by_key(|time| time.to_bits());
        let quickest_give_up = series
            .timed()
            .filter(|entry| entry.gave_up())
            .map(|entry| entry.median_ns)
            .reduce(f32::min);
        let quantile = |share: f64| {
            let ns = (!times.is_empty()).then(|| times[stats::rank(times.len(), share)])?;
            Some(Figure {
                value: ns.into(),
                bound: quickest_give_up.is_some_and(|least| least <= ns),
            })
        };
        let (rows, ns) = series
            .rounds
            .values()
            .fold((0, 0), |sums, round| (sums.0 + round.0, sums.1 + round.1));
        let mean = (rows > 0).then(|| ns as f64 / rows as f64);
        let (counted, guesses, without_guess) = series.guesses;
        let other = baseline.filter(|baseline| !std::ptr::eq(*baseline, series));
        Self {
            solver: series.solver.clone(),
            timing: series.timings.clone(),
            puzzles: series.entries.len() as u64,
            rounds: series.rounds.len(),
            outcomes: series.counts,
            total_ns: mean.map(|mean| figure(mean * series.timed().count() as f64)),
            mean_ns: mean.map(figure),
            median_ns: quantile(0.5),
            p90_ns: quantile(0.9),
            p99_ns: quantile(0.99),
            max_ns: quantile(1.0),
            guesses: (counted > 0).then(|| figure(guesses as f64 / counted as f64)),
            without_guess: (counted > 0).then(|| without_guess as f64 / rows as f64),
            puzzles_per_second: mean
                .filter(|&mean| mean > 0.0)
                .map(|mean| figure(1e9 / mean)),
            round_noise: series.noise(),
            versus_baseline: other.and_then(|baseline| Comparison::new(series, baseline, seed)),
            slowest: slowest(series),
            by_clues: by_clues(series),
            shape: Shape::new(series),
        }
    }
}

fn slowest(series: &Series) -> Vec<SlowPuzzle> {
    let found = series
        .slow
        .iter()
        .filter(|_| series.has_own_times())
        .filter_map(|(&(_, key), &puzzle)| {
            let entry = series.entries[series
                .entries
                .binary_search_by_key(&key, |entry| entry.key)
                .ok()?];
            let time_ns = Figure {
                value: entry.median_ns.into(),
                bound: entry.gave_up(),
            };
            (!entry.status.is_fault()).then_some(SlowPuzzle {
                line: entry.line,
                puzzle,
                time_ns,
            })
        });
    let mut found: Vec<_> = found.collect();
    found.sort_by(|a, b| {
        b.time_ns
            .value
            .total_cmp(&a.time_ns.value)
            .then(a.line.cmp(&b.line))
    });
    found.truncate(SLOWEST_SHOWN);
    found
}

fn by_clues(series: &Series) -> Vec<ClueGroup> {
    let mut groups = BTreeMap::<u8, (u64, f64, bool)>::new();
    for entry in series.timed() {
        let group = groups.entry(entry.clues).or_default();
        *group = (
            group.0 + 1,
            group.1 + f64::from(entry.mean_ns),
            group.2 || entry.gave_up(),
        );
    }
    let group = |(clues, (puzzles, ns, bound))| ClueGroup {
        clues,
        puzzles,
        mean_ns: Figure {
            value: ns / puzzles as f64,
            bound,
        },
    };
    groups.into_iter().map(group).collect()
}
