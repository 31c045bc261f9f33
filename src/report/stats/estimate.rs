//! A ratio of solvers' times on one data set, with everything that makes it uncertain: which
//! puzzles were drawn, when they were timed, and what no repeating shows.

use super::bound::Bound;
use super::noise::{Term, TermSums, TermsOfRun};
use crate::bench::results::history::{PuzzleRounds, aligned};
use crate::report::load::series::Series;
use crate::rng::{Purpose, Rng};
use crate::stats;
use crate::system::pauses;
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64;

/// More puzzles than this are resampled in random groups, which gives the same interval sooner.
const MAX_GROUPS: usize = 2000;
/// A time of 0 is below the clock's step, and must not divide.
const MIN_NS: f64 = 1.0;

/// Two copies of one program differ by up to this much in every round of a run, by where their
/// code and data happen to lie.
pub const MARGIN_WITHIN_A_RUN: f64 = 0.0125;
/// For one puzzle they differ by this much more, which averages out over many.
const MARGIN_FOR_ONE_PUZZLE: f64 = 0.08;
/// Two runs at different times may find the machine this much slower throughout.
const MARGIN_BETWEEN_RUNS: f64 = 0.05;
/// With one round, a solver that stays on a slower core gets no second chance.
const MARGIN_FOR_ONE_ROUND: f64 = 0.05;

/// Where the rows show too little of their noise, a time may be this many times too long.
const WORST_SLOWDOWN: f64 = 3.0;
/// A time may also hold an interruption. A longer one is taken for a pause, and timed again.
const WORST_INTERRUPTION: Duration = pauses::SHORTEST;
/// The longest interruption once waits for a core are taken off.
const WORST_INTERRUPTION_BUT_WAITS: Duration = Duration::from_millis(3);

/// How far the logarithm of the truth may lie below and above that of a ratio.
#[derive(Clone, Copy, Debug, Default)]
pub struct LogWidths {
    pub down: f64,
    pub up: f64,
}

impl LogWidths {
    pub fn symmetric(width: f64) -> Self {
        Self {
            down: width,
            up: width,
        }
    }

    /// Combines these widths with those from another, independent cause.
    pub fn and(self, other: Self) -> Self {
        Self {
            down: self.down.hypot(other.down),
            up: self.up.hypot(other.up),
        }
    }
}

pub struct RatioEstimate {
    pub puzzles: usize,
    pub ratio: f64,
    pub bound: Bound,
    /// The share of puzzles on which the first term was faster than the second.
    pub won: Option<f64>,
    /// How other puzzles could move the ratio's logarithm, in each draw of a bootstrap.
    pub draws: Vec<f64>,
    /// The noise of timing, or `None` if the rows show too little of it.
    pub timing: Option<LogWidths>,
    /// What stands in for `timing` then. Either side may be infinite.
    pub worst_timing: LogWidths,
    pub margin: f64,
    /// The fewest rounds that any term has.
    pub rounds: usize,
}

impl RatioEstimate {
    /// The time of `one` over that of `other`.
    pub fn between(one: &Series, other: &Series, seed: u64) -> Option<Self> {
        Self::new([Term::numerator(one), Term::denominator(other)], seed)
    }

    /// Each two terms are a time and what it is measured against. `None` unless those compare, and
    /// a puzzle has a time in all the terms.
    pub fn new<const N: usize>(terms: [Term; N], seed: u64) -> Option<Self> {
        for [one, other] in terms.as_chunks().0 {
            if one.series.exclusion_against(other.series).is_some()
                || other.series.exclusion.is_some()
            {
                return None;
            }
        }
        let totals = PairedTotals::new(terms);
        if totals.puzzles == 0 {
            return None;
        }
        let ratio = ratio_of(terms, totals.sums.each_ref().map(|sums| sums.total_ns));
        // Each data set draws by its name, so its interval does not depend on the others.
        let stream = xxh3_64(terms[0].series.dataset.as_bytes());
        let mut rng = Rng::new(seed, Purpose::Bootstrap, stream);
        let widening = stats::small_sample_factor(totals.puzzles);
        let draws = stats::resampled_sums(&totals.groups, &mut rng)
            .map(|sums| (ratio_of(terms, sums) / ratio).ln() * widening)
            .collect();

        let puzzles = totals.puzzles * terms[0].series.puzzles_an_entry();
        let runs = totals.runs(terms, puzzles);
        let rounds = runs.iter().map(TermsOfRun::rounds).min().unwrap_or(0);
        let all_have_own_times = terms.iter().all(|term| term.series.has_own_times());
        Some(Self {
            puzzles,
            ratio,
            bound: totals.bound,
            won: all_have_own_times.then(|| totals.wins as f64 / totals.puzzles as f64),
            draws,
            timing: timing_widths(&runs),
            worst_timing: worst_widths(terms, &totals.sums),
            margin: margin(&runs, rounds, puzzles),
            rounds,
        })
    }
}

fn ratio_of<const N: usize>(terms: [Term; N], sums: [f64; N]) -> f64 {
    let mut numerator = 1.0;
    let mut denominator = 1.0;
    for (term, sum) in terms.iter().zip(sums) {
        if term.power > 0.0 {
            numerator *= sum;
        } else {
            denominator *= sum;
        }
    }
    numerator / denominator
}

fn timing_widths(runs: &[TermsOfRun]) -> Option<LogWidths> {
    let mut widths = LogWidths::default();
    for run in runs {
        let width = run.width()?;
        // Noise only adds time, so that of a solver on its own errs in one direction.
        widths = widths.and(match run.terms[..] {
            [(term, _)] if term.power > 0.0 => LogWidths {
                down: width,
                up: 0.0,
            },
            [_] => LogWidths {
                down: 0.0,
                up: width,
            },
            _ => LogWidths::symmetric(width),
        });
    }
    Some(widths)
}

fn worst_widths<const N: usize>(terms: [Term; N], sums: &[TermSums; N]) -> LogWidths {
    let mut widths = LogWidths::default();
    for (term, sums) in terms.iter().zip(sums) {
        let interruption = if term.series.is_free_of_waits {
            WORST_INTERRUPTION_BUT_WAITS
        } else {
            WORST_INTERRUPTION
        };
        let least_ns = (sums.total_ns - interruption.as_nanos() as f64).max(0.0) / WORST_SLOWDOWN;
        let width = (sums.total_ns / least_ns).ln();
        if term.power > 0.0 {
            widths.down += width;
        } else {
            widths.up += width;
        }
    }
    widths
}

fn margin(runs: &[TermsOfRun], rounds: usize, puzzles: usize) -> f64 {
    let for_few_puzzles = MARGIN_FOR_ONE_PUZZLE / (puzzles as f64).sqrt();
    let mut margin = MARGIN_WITHIN_A_RUN.hypot(for_few_puzzles) * (runs.len() as f64).sqrt();
    if runs.iter().any(|run| run.terms.len() == 1) {
        margin = margin.max(MARGIN_BETWEEN_RUNS);
    }
    if rounds < 2 {
        margin = margin.max(MARGIN_FOR_ONE_ROUND);
    }
    margin
}

/// Sums over the puzzles that all terms have timed.
struct PairedTotals<const N: usize> {
    puzzles: usize,
    sums: [TermSums; N],
    /// Keys are hashes, so assigning puzzles round-robin groups them at random.
    groups: Vec<[f64; N]>,
    wins: usize,
    bound: Bound,
}

impl<const N: usize> PairedTotals<N> {
    fn new(terms: [Term; N]) -> Self {
        let mut totals = Self {
            puzzles: 0,
            sums: std::array::from_fn(|_| TermSums::default()),
            groups: Vec::new(),
            wins: 0,
            bound: Bound::Exact,
        };
        for entries in aligned(terms.map(|term| &*term.series.history)) {
            if entries.iter().all(PuzzleRounds::is_timed) {
                totals.add(terms, entries);
            }
        }
        totals
    }

    fn add(&mut self, terms: [Term; N], entries: [PuzzleRounds; N]) {
        if self.groups.len() < MAX_GROUPS {
            self.groups.push([0.0; N]);
        }
        let group = &mut self.groups[self.puzzles % MAX_GROUPS];
        for (index, (term, entry)) in terms.iter().zip(&entries).enumerate() {
            let ns = entry.fastest_ns().max(MIN_NS);
            group[index] += ns;
            self.sums[index].add(entry, ns, term.series.place_of(entry));
            if entry.gave_up() {
                let is_numerator = term.power > 0.0;
                self.bound = self.bound.and(if is_numerator {
                    Bound::AtLeast
                } else {
                    Bound::AtMost
                });
            }
        }
        if !entries[0].gave_up() && entries[0].fastest_ns() < entries[1].fastest_ns() {
            self.wins += 1;
        }
        self.puzzles += 1;
    }

    fn runs<'a>(&'a self, terms: [Term<'a>; N], puzzles: usize) -> Vec<TermsOfRun<'a>> {
        let mut runs: Vec<TermsOfRun> = Vec::new();
        for (term, sums) in terms.into_iter().zip(&self.sums) {
            let is_its_run =
                |run: &&mut TermsOfRun| run.terms[0].0.series.source == term.series.source;
            match runs.iter_mut().find(is_its_run) {
                Some(run) => run.terms.push((term, sums)),
                None => runs.push(TermsOfRun {
                    terms: vec![(term, sums)],
                    puzzles,
                }),
            }
        }
        runs
    }
}
