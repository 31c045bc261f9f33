//! Whether a run's intervals are as narrow as was asked, and the rounds that make them so.
//!
//! It looks at widths alone. A rule that looked at the verdict would stop when chance favoured one.

use super::report::Report;
use crate::bench::{Run, Summary};
use crate::error::Result;
use crate::progress::Progress;
use crate::report::stats::bound::Bound;
use crate::report::stats::comparison::Comparison;
use crate::report::stats::estimate::MARGIN_WITHIN_A_RUN;
use std::time::{Duration, Instant};

/// No further rounds are begun that would end after this.
const LONGEST: Duration = Duration::from_secs(300);
/// Rows in memory tell only so many rounds apart.
const MOST_ROUNDS: u32 = 250;
/// Rounds gain next to nothing once their noise is this share of what they cannot take away.
const NEGLIGIBLE: f64 = 0.5;

/// How the widest interval of a report stands to a wanted width. It displays as a sentence.
#[derive(Clone, Debug)]
pub struct Precision {
    pub(crate) wanted: f64,
    /// `None` if there is no ratio with an interval to narrow.
    pub(crate) widest: Option<Width>,
    needs_rounds: bool,
}

#[derive(Clone, Debug)]
pub struct Width {
    pub solver: String,
    pub dataset: String,
    /// On the wider side, as a share of the ratio. Infinite if there is no interval yet.
    pub share: f64,
    pub obstacle: Option<Obstacle>,
}

/// What keeps an interval wider than is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Time,
    FewPuzzles,
    Margin,
}

impl Precision {
    /// Whether every interval is narrow enough.
    pub fn is_reached(&self) -> bool {
        self.widest.as_ref().is_some_and(|it| it.obstacle.is_none())
    }

    /// Whether more rounds would bring an interval nearer to that.
    pub fn needs_rounds(&self) -> bool {
        self.needs_rounds
    }
}

impl Report {
    /// Tests whether the interval of each ratio to the baseline is within `share` of it on either
    /// side: 0.02 for 2%.
    pub fn precision(&self, share: f64) -> Precision {
        let mut widths = Vec::new();
        for dataset in &self.datasets {
            for figures in &dataset.figures {
                if let Some(comparison) = figures
                    .versus_baseline
                    .as_ref()
                    .filter(|it| it.bound() == Bound::Exact)
                {
                    widths.push(Width {
                        solver: figures.solver.clone(),
                        dataset: dataset.name.clone(),
                        share: width_of(comparison),
                        obstacle: obstacle(comparison, share),
                    });
                }
            }
        }
        Precision {
            wanted: share,
            needs_rounds: widths.iter().any(|it| it.obstacle == Some(Obstacle::Time)),
            widest: widths
                .into_iter()
                .max_by(|a, b| a.share.total_cmp(&b.share)),
        }
    }
}

fn width_of(comparison: &Comparison) -> f64 {
    let ratio = comparison.ratio();
    comparison.interval().map_or(f64::INFINITY, |it| {
        (ratio / it.start()).max(it.end() / ratio) - 1.0
    })
}

fn obstacle(comparison: &Comparison, wanted: f64) -> Option<Obstacle> {
    if width_of(comparison) <= wanted {
        return None;
    }
    let floor = comparison.margin.hypot(comparison.sampling).exp_m1();
    let is_noise_left = comparison
        .round_margin
        .is_none_or(|noise| noise > NEGLIGIBLE * floor);
    Some(if floor < wanted || is_noise_left {
        Obstacle::Time
    } else if wanted <= MARGIN_WITHIN_A_RUN && floor < 2.0 * MARGIN_WITHIN_A_RUN {
        Obstacle::Margin
    } else {
        Obstacle::FewPuzzles
    })
}

impl Run {
    /// Measures as [`measure`](Self::measure) does, and then adds rounds until the intervals are
    /// [that narrow](Report::precision), more rounds would not help, or five minutes are over. The
    /// benchmark must have [automatic rounds](crate::Benchmark::auto_rounds).
    pub fn measure_to_precision(
        &mut self,
        share: f64,
        mut progress: impl FnMut(Progress) + Send,
    ) -> Result<Option<Precision>> {
        let start = Instant::now();
        let precision = |summary: &Summary| Some(Report::of_run(summary)?.precision(share));
        let more_rounds = &mut |summary: &Summary| {
            let rounds = summary.meta.options.rounds;
            if !precision(summary).is_some_and(|it| it.needs_rounds) {
                return 0;
            }
            let fitting = LONGEST
                .saturating_sub(start.elapsed())
                .div_duration_f64(start.elapsed() / rounds);
            rounds
                .div_ceil(2)
                .min(fitting as u32)
                .min(MOST_ROUNDS.saturating_sub(rounds))
        };
        self.measure_and_extend(&mut progress, more_rounds)?;
        Ok(precision(self.summary()))
    }
}
