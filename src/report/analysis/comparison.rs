//! One solver's time over another's, on the puzzles that both have.

use super::estimate::{Estimate, Widths};
use crate::stats;
use std::ops::RangeInclusive;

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
    /// The bound of a whole, from those of its two parts.
    pub(super) fn and(self, other: Self) -> Self {
        if self == Self::Exact {
            other
        } else if other == Self::Exact || other == self {
            self
        } else {
            Self::Unknown
        }
    }
}

/// One solver's time over another's, on the puzzles for which both have a time, with each puzzle at
/// its fastest round.
#[derive(Clone, Debug)]
pub struct Comparison {
    puzzles: u64,
    ratio: f64,
    bound: Bound,
    interval: Option<RangeInclusive<f64>>,
    /// The interval, or else a far wider one that holds whatever the noise was.
    plausible: RangeInclusive<f64>,
    won: Option<f64>,
    /// What other rounds could make of the ratio, as a share of it. It takes two rounds.
    pub(crate) round_margin: Option<f64>,
    /// The part of the interval that no measuring takes away, as a share of the ratio.
    pub(super) margin: f64,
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

    /// The 95% interval of the ratio, for the choice of puzzles and the noise of timing. There is
    /// none if the rows show too little of their noise, as with one puzzle in one round. Only a
    /// ratio that no noise could explain gets a verdict then.
    pub fn interval(&self) -> Option<RangeInclusive<f64>> {
        self.interval.clone()
    }

    /// The share of the puzzles on which the first solver was faster.
    ///
    /// There is none if either was timed by batch, nor in a ranking or across data sets.
    pub fn won(&self) -> Option<f64> {
        self.won
    }

    pub(super) fn new(estimate: Estimate) -> Self {
        let won = estimate.won;
        let mut whole = Across::default();
        whole.add(estimate);
        Self {
            won,
            ..whole.comparison()
        }
    }

    /// The geometric mean over data sets. `None` if there are none.
    pub(super) fn across(estimates: impl IntoIterator<Item = Estimate>) -> Option<Self> {
        let mut whole = Across::default();
        estimates
            .into_iter()
            .for_each(|estimate| whole.add(estimate));
        (!whole.parts.is_empty()).then(|| whole.comparison())
    }

    pub(super) fn is_slower(&self) -> bool {
        let cannot_be_lower = matches!(self.bound, Bound::Exact | Bound::AtLeast);
        cannot_be_lower && *self.plausible.start() > 1.0
    }

    pub(super) fn is_faster(&self) -> bool {
        let cannot_be_higher = matches!(self.bound, Bound::Exact | Bound::AtMost);
        cannot_be_higher && *self.plausible.end() < 1.0
    }

    /// Whether the rows could have shown a difference, had there been one.
    pub(super) fn is_informative(&self) -> bool {
        self.bound == Bound::Exact && self.interval.is_some()
    }
}

/// The estimates of one or more data sets.
#[derive(Default)]
struct Across {
    parts: Vec<Estimate>,
    /// The sums of their draws, which they do not keep.
    draws: Vec<f64>,
}

impl Across {
    fn add(&mut self, mut part: Estimate) {
        self.draws.resize(stats::RESAMPLES, 0.0);
        for (sum, draw) in self.draws.iter_mut().zip(std::mem::take(&mut part.draws)) {
            *sum += draw;
        }
        self.parts.push(part);
    }

    fn mean(&self, value: impl Fn(&Estimate) -> f64) -> f64 {
        self.parts.iter().map(value).sum::<f64>() / self.parts.len() as f64
    }

    /// A busy machine slows all data sets at once, so their noise does not average out.
    fn timing_or_worst(&self) -> Widths {
        let widths = |part: &Estimate| part.timing.unwrap_or(part.worst_timing);
        Widths {
            down: self.mean(|part| widths(part).down),
            up: self.mean(|part| widths(part).up),
        }
    }

    fn timing(&self) -> Option<Widths> {
        let is_known = self.parts.iter().all(|part| part.timing.is_some());
        is_known.then(|| self.timing_or_worst())
    }

    fn choice_of_puzzles(&self) -> Widths {
        let draws = stats::interval(&self.draws);
        let parts = self.parts.len() as f64;
        Widths {
            down: (-draws.start() / parts).max(0.0),
            up: (draws.end() / parts).max(0.0),
        }
    }

    fn comparison(&self) -> Comparison {
        let parts = || self.parts.iter();
        let ratio = match &self.parts[..] {
            [only] => only.ratio,
            _ => stats::geometric_mean(parts().map(|part| part.ratio)),
        };
        let margin = self.mean(|part| part.margin);
        let interval = |timing: Widths| {
            let all = timing
                .and(self.choice_of_puzzles())
                .and(Widths::even(margin));
            ratio / all.down.exp()..=ratio * all.up.exp()
        };
        let has_rounds = parts().all(|part| part.rounds > 1);
        let round_margin = self
            .timing()
            .map(|timing| timing.down.max(timing.up).exp_m1());
        Comparison {
            puzzles: parts().map(|part| part.puzzles as u64).sum(),
            ratio,
            bound: parts()
                .map(|part| part.bound)
                .fold(Bound::Exact, Bound::and),
            interval: self.timing().map(interval),
            plausible: interval(self.timing_or_worst()),
            won: None,
            round_margin: if has_rounds { round_margin } else { None },
            margin,
        }
    }
}
