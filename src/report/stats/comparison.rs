//! One solver's time over another's, on the puzzles that both have.

use super::bound::Bound;
use super::estimate::{LogWidths, RatioEstimate};
use crate::stats;
use serde::Serialize;
use std::ops::RangeInclusive;

/// One solver's time over another's, on the puzzles for which both have a time, with each puzzle at
/// its fastest round.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub(crate) puzzles: u64,
    ratio: f64,
    bound: Bound,
    pub(crate) interval: Option<[f64; 2]>,
    /// The share of the puzzles on which the first solver was faster. There is none if either was
    /// timed by batch, nor in a ranking or across data sets.
    pub(crate) won: Option<f64>,
    /// What other rounds could make of the ratio, as a share of it. It takes two rounds.
    pub(crate) round_margin: Option<f64>,
    has_interval: bool,
    /// The interval, or else a far wider one that holds whatever the noise was.
    #[serde(skip)]
    plausible: [f64; 2],
    /// The part of the interval that no measuring takes away, as a share of the ratio.
    #[serde(skip)]
    pub(crate) margin: f64,
    /// The part that only more puzzles take away, likewise.
    #[serde(skip)]
    pub(crate) sampling: f64,
}

impl Comparison {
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

    /// The 95% confidence interval of the ratio, for the choice of puzzles and the noise of timing.
    /// There is none if the rows show too little of their noise, as with one puzzle in one round.
    /// Only a ratio that no noise could explain gets a verdict then.
    pub fn interval(&self) -> Option<RangeInclusive<f64>> {
        self.interval.map(|[low, high]| low..=high)
    }

    pub(crate) fn new(estimate: RatioEstimate) -> Self {
        let won = estimate.won;
        let mut whole = CombinedEstimates::default();
        whole.add(estimate);
        Self {
            won,
            ..whole.comparison()
        }
    }

    /// The geometric mean over data sets. `None` if there are none.
    pub(crate) fn across(estimates: impl IntoIterator<Item = RatioEstimate>) -> Option<Self> {
        let mut whole = CombinedEstimates::default();
        estimates
            .into_iter()
            .for_each(|estimate| whole.add(estimate));
        (!whole.parts.is_empty()).then(|| whole.comparison())
    }

    pub(crate) fn is_slower(&self) -> bool {
        let [low, _] = self.plausible;
        let cannot_be_lower = matches!(self.bound, Bound::Exact | Bound::AtLeast);
        cannot_be_lower && low > 1.0
    }

    pub(crate) fn is_faster(&self) -> bool {
        let [_, high] = self.plausible;
        let cannot_be_higher = matches!(self.bound, Bound::Exact | Bound::AtMost);
        cannot_be_higher && high < 1.0
    }

    /// Whether the rows could have shown a difference, had there been one.
    pub(crate) fn is_informative(&self) -> bool {
        self.bound == Bound::Exact && self.interval.is_some()
    }
}

/// The estimates of one or more data sets.
#[derive(Default)]
struct CombinedEstimates {
    parts: Vec<RatioEstimate>,
    /// The sums of the parts' bootstrap draws, which the parts do not keep.
    draws: Vec<f64>,
}

impl CombinedEstimates {
    fn add(&mut self, mut part: RatioEstimate) {
        self.draws.resize(stats::RESAMPLES, 0.0);
        for (sum, draw) in self.draws.iter_mut().zip(std::mem::take(&mut part.draws)) {
            *sum += draw;
        }
        self.parts.push(part);
    }

    fn mean(&self, value: impl Fn(&RatioEstimate) -> f64) -> f64 {
        self.parts.iter().map(value).sum::<f64>() / self.parts.len() as f64
    }

    /// A busy machine slows all data sets at once, so their noise does not average out.
    fn timing_or_worst(&self) -> LogWidths {
        let widths = |part: &RatioEstimate| part.timing.unwrap_or(part.worst_timing);
        LogWidths {
            down: self.mean(|part| widths(part).down),
            up: self.mean(|part| widths(part).up),
        }
    }

    fn timing(&self) -> Option<LogWidths> {
        let is_known = self.parts.iter().all(|part| part.timing.is_some());
        is_known.then(|| self.timing_or_worst())
    }

    fn sampling_widths(&self) -> LogWidths {
        let draws = stats::interval(&self.draws);
        let parts = self.parts.len() as f64;
        LogWidths {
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
        let interval = |timing: LogWidths| {
            let all = timing
                .and(self.sampling_widths())
                .and(LogWidths::symmetric(margin));
            [ratio / all.down.exp(), ratio * all.up.exp()]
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
            has_interval: self.timing().is_some(),
            plausible: interval(self.timing_or_worst()),
            won: None,
            round_margin: if has_rounds { round_margin } else { None },
            margin,
            sampling: self.sampling_widths().down.max(self.sampling_widths().up),
        }
    }
}
