//! One solver's time over another's, on the puzzles that both have.

use super::entry::Pair;
use super::series::Series;
use crate::support::rng::{Purpose, Rng};
use crate::support::stats::{self, Paired};
use std::ops::RangeInclusive;
use xxhash_rust::xxh3::xxh3_64;

/// More pairs than this are resampled in random groups, which gives the same interval much sooner.
const MAX_GROUPS: usize = 2000;
/// A time of 0 is below the clock's step, and must not divide.
const LEAST_NS: f32 = 1.0;
/// The margin for the noise between rounds, in standard errors.
const STANDARD_ERRORS: f64 = 2.0;

/// What gave-ups make of a ratio. A solver that gave up would have needed longer than its row says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bound {
    /// Neither solver gave up.
    Exact,
    /// The first solver gave up, so the true ratio is at least this.
    AtLeast,
    /// The second solver gave up, so the true ratio is at most this.
    AtMost,
    /// Both gave up, so the ratio says nothing.
    Unknown,
}

impl Bound {
    fn of(pair: Pair<'_>) -> Self {
        match (pair.one.gave_up(), pair.other.gave_up()) {
            (false, false) => Self::Exact,
            (true, false) => Self::AtLeast,
            (false, true) => Self::AtMost,
            (true, true) => Self::Unknown,
        }
    }

    /// The bound of a whole, from those of its two parts.
    fn and(self, other: Self) -> Self {
        if self == Self::Exact {
            other
        } else if other == Self::Exact || other == self {
            self
        } else {
            Self::Unknown
        }
    }
}

/// One solver's time over another's, on the puzzles for which both have a time.
#[derive(Clone, Debug)]
pub struct Comparison {
    puzzles: u64,
    ratio: f64,
    bound: Bound,
    interval: RangeInclusive<f64>,
    won: Option<f64>,
    /// What other rounds could make of the ratio, as a share of it. It takes two rounds.
    pub(crate) round_margin: Option<f64>,
}

impl Comparison {
    /// The number of puzzles that it rests on.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The first solver's time over the second's: above 1, the first is slower.
    ///
    /// Across data sets, it is the geometric mean of their ratios.
    pub fn ratio(&self) -> f64 {
        self.ratio
    }

    /// Whether the ratio is exact, or only a bound because a solver gave up.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// The 95% interval of the ratio.
    pub fn interval(&self) -> RangeInclusive<f64> {
        self.interval.clone()
    }

    /// The share of the puzzles on which the first solver was faster.
    ///
    /// There is none if either was timed by batch, nor in a ranking or across data sets.
    pub fn won(&self) -> Option<f64> {
        self.won
    }

    /// `None` if they share no timed puzzle.
    pub(super) fn new(one: &Series, other: &Series, seed: u64) -> Option<Self> {
        Pairing::new(one, other, seed).map(|pairing| pairing.comparison)
    }

    /// The geometric mean over data sets. `None` if there are none.
    pub(super) fn across(pairings: &[Pairing]) -> Option<Self> {
        if pairings.is_empty() {
            return None;
        }
        let mean_of_draw =
            |draw| stats::geometric_mean(pairings.iter().map(|pairing| pairing.resampled[draw]));
        let resampled: Vec<f64> = (0..stats::RESAMPLES).map(mean_of_draw).collect();
        let parts = || pairings.iter().map(|pairing| &pairing.comparison);
        let margins: Option<Vec<f64>> = parts().map(|part| part.round_margin).collect();
        Some(Self {
            puzzles: parts().map(Self::puzzles).sum(),
            ratio: stats::geometric_mean(parts().map(Self::ratio)),
            bound: parts().map(Self::bound).fold(Bound::Exact, Bound::and),
            interval: stats::interval(&resampled),
            won: None,
            // A busy machine slows all data sets at once, so their margins do not average out.
            round_margin: margins.as_deref().map(stats::mean),
        })
    }

    /// The ratios that another choice of puzzles and other rounds would allow.
    pub(super) fn range(&self, least_margin: f64) -> RangeInclusive<f64> {
        let factor = 1.0 + self.round_margin.unwrap_or(0.0).max(least_margin);
        self.interval.start() / factor..=self.interval.end() * factor
    }

    pub(super) fn is_slower(&self, least_margin: f64) -> bool {
        let cannot_be_lower = matches!(self.bound, Bound::Exact | Bound::AtLeast);
        cannot_be_lower && *self.range(least_margin).start() > 1.0
    }

    pub(super) fn is_faster(&self, least_margin: f64) -> bool {
        let cannot_be_higher = matches!(self.bound, Bound::Exact | Bound::AtMost);
        cannot_be_higher && *self.range(least_margin).end() < 1.0
    }
}

/// A comparison on one data set, with the draws that an interval across data sets needs.
pub struct Pairing {
    pub comparison: Comparison,
    resampled: Vec<f64>,
}

impl Pairing {
    /// `None` if they share no timed puzzle.
    pub fn new(one: &Series, other: &Series, seed: u64) -> Option<Self> {
        let totals = Totals::new(one, other);
        if totals.puzzles == 0 {
            return None;
        }
        // Each data set draws by its name, so its interval does not depend on the others.
        let stream = xxh3_64(one.dataset.as_bytes());
        let mut rng = Rng::new(seed, Purpose::Bootstrap, stream);
        let resampled = stats::resampled_ratios(&totals.groups, &mut rng);
        let both_have_own_times = one.has_own_times() && other.has_own_times();
        let comparison = Comparison {
            puzzles: totals.puzzles as u64,
            ratio: stats::ratio_of_sums(&totals.groups),
            bound: totals.bound,
            interval: stats::interval(&resampled),
            won: both_have_own_times.then(|| totals.wins as f64 / totals.puzzles as f64),
            round_margin: round_margin(one, other),
        };
        Some(Self {
            comparison,
            resampled,
        })
    }
}

fn round_margin(one: &Series, other: &Series) -> Option<f64> {
    let error_of_ratio = one.standard_error()?.hypot(other.standard_error()?);
    Some(STANDARD_ERRORS * error_of_ratio)
}

/// Sums over the puzzles that two series have timed.
struct Totals {
    puzzles: usize,
    /// The times of both. Keys are hashes, so dealing puzzles out in turn groups them at random.
    groups: Vec<Paired>,
    wins: usize,
    bound: Bound,
}

impl Totals {
    fn new(one: &Series, other: &Series) -> Self {
        let mut totals = Self {
            puzzles: 0,
            groups: Vec::new(),
            wins: 0,
            bound: Bound::Exact,
        };
        for pair in one.timed_beside(other) {
            totals.add(pair);
        }
        totals
    }

    fn add(&mut self, pair: Pair<'_>) {
        let times = Paired {
            top: pair.one.mean_ns.max(LEAST_NS).into(),
            bottom: pair.other.mean_ns.max(LEAST_NS).into(),
        };
        if self.groups.len() < MAX_GROUPS {
            self.groups.push(times);
        } else {
            self.groups[self.puzzles % MAX_GROUPS] += times;
        }
        self.puzzles += 1;
        if !pair.one.gave_up() && pair.one.median_ns < pair.other.median_ns {
            self.wins += 1;
        }
        self.bound = self.bound.and(Bound::of(pair));
    }
}
