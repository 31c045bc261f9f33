//! One solver's time over another's, on the puzzles that both have.

use super::load::Series;
use crate::support::rng::{Purpose, Rng};
use crate::support::stats;
use serde::Serialize;

/// More pairs than this are resampled in random groups, which gives the same interval much sooner.
const MAX_GROUPS: usize = 2000;

/// What gave-ups make of a ratio.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// Both sides gave up, so the ratio says nothing.
    Unknown,
}

impl Bound {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exact, bound) | (bound, Self::Exact) => bound,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Comparison {
    pub puzzles: u64,
    pub ratio: f64,
    pub bound: Bound,
    /// What another choice of puzzles could make of the ratio: 95%, by bootstrap.
    pub interval: [f64; 2],
    /// The share of puzzles on which it was faster. Shared times have none.
    pub won: Option<f64>,
    /// What other rounds could make of the ratio: two standard errors, as a share of it.
    pub round_margin: Option<f64>,
    #[serde(skip)]
    resampled: Vec<f64>,
}

impl Comparison {
    /// `None` if they share no timed puzzle.
    pub fn new(one: &Series, other: &Series, seed: u64) -> Option<Self> {
        let pairs = one
            .beside(other)
            .filter(|(a, b)| !a.status.is_fault() && !b.status.is_fault());
        let (mut groups, mut puzzles, mut won, mut bound) = (Vec::new(), 0, 0, Bound::Exact);
        for (a, b) in pairs {
            if puzzles < MAX_GROUPS {
                groups.push((0.0, 0.0));
            }
            // A time of 0 is below the clock's step, and must not divide.
            let group = &mut groups[puzzles % MAX_GROUPS];
            *group = (
                group.0 + f64::from(a.mean_ns.max(1.0)),
                group.1 + f64::from(b.mean_ns.max(1.0)),
            );
            puzzles += 1;
            won += u64::from(!a.gave_up() && a.median_ns < b.median_ns);
            bound = bound.and(if a.gave_up() {
                Bound::AtLeast
            } else {
                Bound::Exact
            });
            bound = bound.and(if b.gave_up() {
                Bound::AtMost
            } else {
                Bound::Exact
            });
        }
        if puzzles == 0 {
            return None;
        }
        let stream = xxhash_rust::xxh3::xxh3_64(one.dataset.as_bytes());
        let resampled =
            stats::resampled_ratios(&groups, &mut Rng::new(seed, Purpose::Bootstrap, stream));
        Some(Self {
            puzzles: puzzles as u64,
            ratio: groups.iter().map(|group| group.0).sum::<f64>()
                / groups.iter().map(|group| group.1).sum::<f64>(),
            bound,
            interval: stats::interval(&resampled),
            won: (one.has_own_times() && other.has_own_times())
                .then(|| won as f64 / puzzles as f64),
            round_margin: one
                .standard_error()
                .zip(other.standard_error())
                .map(|(a, b)| 2.0 * a.hypot(b)),
            resampled,
        })
    }

    /// The geometric mean of comparisons on several data sets.
    pub fn across(parts: &[Self]) -> Option<Self> {
        let draw =
            |index: usize| stats::geometric_mean(parts.iter().map(|part| part.resampled[index]));
        let resampled: Vec<_> = (0..parts.first()?.resampled.len()).map(draw).collect();
        let margins: Option<Vec<_>> = parts.iter().map(|part| part.round_margin).collect();
        Some(Self {
            puzzles: parts.iter().map(|part| part.puzzles).sum(),
            ratio: stats::geometric_mean(parts.iter().map(|part| part.ratio)),
            bound: parts
                .iter()
                .fold(Bound::Exact, |bound, part| bound.and(part.bound)),
            interval: stats::interval(&resampled),
            won: None,
            // A busy machine slows all data sets at once, so their margins do not average out.
            round_margin: margins.map(|margins| stats::mean(&margins)),
            resampled,
        })
    }

    /// The ratios that both kinds of chance allow. The margin is at least `floor`.
    pub fn range(&self, floor: f64) -> [f64; 2] {
        let margin = 1.0 + self.round_margin.unwrap_or(0.0).max(floor);
        [self.interval[0] / margin, self.interval[1] * margin]
    }

    pub fn is_slower(&self, floor: f64) -> bool {
        matches!(self.bound, Bound::Exact | Bound::AtLeast) && self.range(floor)[0] > 1.0
    }

    pub fn is_faster(&self, floor: f64) -> bool {
        matches!(self.bound, Bound::Exact | Bound::AtMost) && self.range(floor)[1] < 1.0
    }
}
