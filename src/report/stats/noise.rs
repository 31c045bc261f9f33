//! The timing noise of a ratio: how far the moments at which puzzles were timed may have moved it.
//!
//! All widths are half of a 95% interval, on the logarithm of the ratio. `docs/method.md` says how
//! the constants were measured.

use crate::bench::results::history::PuzzleRounds;
use crate::bench::results::{FILTER_BATCH, TURN};
use crate::report::load::series::Series;
use crate::stats;
use std::time::Duration;

/// With one round, fewer puzzles cannot tell a slow solver from an interruption.
const MIN_PUZZLES_FOR_ONE_ROUND: usize = 10;
/// Nor can batches that take less than this in all, as a wait for a core is spread over a batch.
const MIN_BATCH_TIME_FOR_ONE_ROUND_NS: f64 = 50e6;
/// The machine keeps one speed for about this long. So did the turns of runs that left waits in.
const STEADY_PERIOD: Duration = Duration::from_millis(3);
/// How much slower the machine may be in one such period than in the next.
const NOISE_BETWEEN_PERIODS: f64 = 0.6;
/// The puzzles that a batch solver is timed on at once.
const BATCH: usize = 2048;
/// A fast filter takes as many batches at once as last about this long.
const FILTER_PROCESS_NS: f64 = 200e6;
/// An input is cut into this many stretches by line, whose ratios show its bursts of noise.
const STRETCHES: usize = 12;
/// Puzzles are also put into this many random buckets, whose ratios show no bursts.
const BUCKETS: usize = 256;
/// With fewer rounds, all stretches may have met the same slow period in each of their rounds.
const MIN_ROUNDS_FOR_STRETCHES: usize = 4;
/// Rounds are left out by the low bits of their number.
const FOLDS: usize = 256;

/// A series whose time is in a ratio's numerator, with power 1, or in its denominator, with -1.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub series: &'a Series,
    pub power: f64,
}

impl<'a> Term<'a> {
    pub fn numerator(series: &'a Series) -> Self {
        Self { series, power: 1.0 }
    }

    pub fn denominator(series: &'a Series) -> Self {
        let power = -1.0;
        Self { series, power }
    }
}

/// One solver's times on the puzzles of a comparison, each at its fastest round.
pub struct TermSums {
    pub total_ns: f64,
    puzzles: usize,
    /// What leaving out each round would add to the total.
    gaps_ns: [f64; FOLDS],
    by_stretch_ns: [f64; STRETCHES],
    by_bucket_ns: [f64; BUCKETS],
}

impl Default for TermSums {
    fn default() -> Self {
        Self {
            total_ns: 0.0,
            puzzles: 0,
            gaps_ns: [0.0; FOLDS],
            by_stretch_ns: [0.0; STRETCHES],
            by_bucket_ns: [0.0; BUCKETS],
        }
    }
}

impl TermSums {
    /// Puzzles come in random order. `place` is how far into its input one lies, from 0 to below 1.
    #[inline]
    pub fn add(&mut self, entry: &PuzzleRounds, ns: f64, place: f64) {
        self.total_ns += ns;
        self.gaps_ns[usize::from(entry.fastest_round())] += entry.gap_ns();
        self.by_stretch_ns[(place * STRETCHES as f64) as usize] += ns;
        self.by_bucket_ns[self.puzzles % BUCKETS] += ns;
        self.puzzles += 1;
    }
}

/// The terms of a ratio that were timed in one run, and so share its noise.
pub struct TermsOfRun<'a> {
    pub terms: Vec<(Term<'a>, &'a TermSums)>,
    pub puzzles: usize,
}

impl TermsOfRun<'_> {
    pub fn rounds(&self) -> usize {
        let each = self
            .terms
            .iter()
            .map(|(term, _)| term.series.whole_rounds());
        each.min().unwrap_or(0)
    }

    /// The width of the run's noise, or `None` if the run shows too little of it.
    pub fn width(&self) -> Option<f64> {
        let noise = match self.rounds() {
            ..=1 => self.within_one_round()?,
            rounds @ ..MIN_ROUNDS_FOR_STRETCHES => self.between_rounds(rounds),
            // Each errs upwards: a second fastest round is noisier than the fastest, and stretches
            // differ also because an input is sorted.
            rounds => {
                let from_stretches = self.between_stretches().unwrap_or(f64::INFINITY);
                self.between_rounds(rounds).min(from_stretches)
            }
        };
        Some(noise.hypot(self.clock_steps()))
    }

    /// Leaves out each round in turn, and sees how the ratio moves: the jackknife.
    fn between_rounds(&self, rounds: usize) -> f64 {
        let shift_without = |fold: usize| -> f64 {
            let shift = |(term, sums): &(Term, &TermSums)| {
                term.power * (sums.gaps_ns[fold] / sums.total_ns).ln_1p()
            };
            self.terms.iter().map(shift).sum()
        };
        let mut shifts: Vec<f64> = (0..FOLDS).map(shift_without).collect();
        shifts.retain(|&shift| shift != 0.0);
        shifts.resize(rounds.min(FOLDS).max(shifts.len()), 0.0);
        let folds = shifts.len() as f64;
        let error = stats::deviation(&shifts) * (folds - 1.0) / folds.sqrt();
        // However many rounds there are, a turn's fastest is judged by the one next to it.
        error * stats::student_t((rounds - 1).min(2 * self.turns()))
    }

    fn within_one_round(&self) -> Option<f64> {
        let hides_interruptions = |(term, sums): &(Term, &TermSums)| {
            let is_brief = sums.total_ns < MIN_BATCH_TIME_FOR_ONE_ROUND_NS;
            is_brief && !term.series.has_own_times() && !term.series.is_free_of_waits
        };
        if self.puzzles < MIN_PUZZLES_FOR_ONE_ROUND || self.terms.iter().any(hides_interruptions) {
            return None;
        }
        let from_periods = NOISE_BETWEEN_PERIODS / (self.periods(STEADY_PERIOD) as f64).sqrt();
        Some(from_periods.max(self.between_stretches().unwrap_or(0.0)))
    }

    /// Neighbours share their noise, so stretches of the input differ more than puzzles explain.
    fn between_stretches(&self) -> Option<f64> {
        // A solver on its own has no ratio to vary, only puzzles that differ.
        if self.terms.len() < 2 || self.turns() < STRETCHES {
            return None;
        }
        let of_stretches = self.variance(|sums| &sums.by_stretch_ns);
        let of_puzzles = self.variance(|sums| &sums.by_bucket_ns);
        let error = (of_stretches - of_puzzles).max(0.0).sqrt();
        Some(error * stats::student_t(STRETCHES - 1))
    }

    /// The variance of the ratio, if these parts of the totals are independent.
    fn variance<const PARTS: usize>(&self, parts_of: fn(&TermSums) -> &[f64; PARTS]) -> f64 {
        let influence_of = |part: usize| -> f64 {
            let influence = |(term, sums): &(Term, &TermSums)| {
                term.power * parts_of(sums)[part] / sums.total_ns
            };
            self.terms.iter().map(influence).sum()
        };
        let influences: Vec<f64> = (0..PARTS).map(influence_of).collect();
        stats::deviation(&influences).powi(2) * PARTS as f64
    }

    /// About how many turns a round has, for the solver that has the fewest.
    fn turns(&self) -> usize {
        let has_short_turns = self.terms.iter().all(|it| it.0.series.is_free_of_waits);
        self.periods(if has_short_turns { TURN } else { STEADY_PERIOD })
    }

    /// About how many turns a round would have, if none were shorter than `length`.
    fn periods(&self, length: Duration) -> usize {
        let turns_of = |(term, sums): &(Term, &TermSums)| {
            let by_time = (sums.total_ns / length.as_nanos() as f64) as usize;
            if term.series.has_own_times() {
                return by_time.min(self.puzzles);
            }
            let batches = by_time.min(self.puzzles / BATCH);
            if !term.series.is_filter {
                return batches;
            }
            let by_process = (sums.total_ns / FILTER_PROCESS_NS) as usize;
            batches.min(by_process.max(self.puzzles / FILTER_BATCH))
        };
        self.terms.iter().map(turns_of).min().unwrap_or(0).max(1)
    }

    /// A fastest round may be a step of the clock off, however often it comes out the same.
    fn clock_steps(&self) -> f64 {
        let share = |(term, sums): &(Term, &TermSums)| {
            term.series.clock_step_ns as f64 * (self.puzzles as f64).sqrt() / sums.total_ns
        };
        self.terms.iter().map(share).fold(0.0, f64::hypot)
    }
}
