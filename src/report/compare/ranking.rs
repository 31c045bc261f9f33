//! The order of the solvers across data sets, and how sure it is.

use crate::bench::results::Figure;
use crate::report::load::exclusion::Exclusion;
use crate::report::load::loaded::LoadedResults;
use crate::report::load::series::Series;
use crate::report::stats::comparison::Comparison;
use crate::report::stats::estimate::RatioEstimate;
use crate::stats;
use serde::Serialize;

/// A solver's lead over the next in the ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    /// The solver is faster, beyond noise.
    Clear,
    /// Noise could put the two in either order.
    TooCloseToCall,
    /// Gave-ups hide the lead, the rows are too few, or the two have no puzzle in common.
    Unknown,
}

/// A solver's place in the ranking.
#[derive(Clone, Debug, Serialize)]
pub struct RankedSolver {
    pub solver: String,
    /// Its time over the baseline's, across the ranked data sets. The baseline itself has none.
    pub versus_baseline: Option<Comparison>,
    /// Its lead over the next solver. The last has none.
    pub lead: Option<Lead>,
}

impl RankedSolver {
    /// Its time as a multiple of the baseline's.
    pub(crate) fn ratio(&self) -> f64 {
        self.versus_baseline.as_ref().map_or(1.0, Comparison::ratio)
    }
}

/// Ranks the solvers whose times count, on the data sets that they all ran.
pub struct Ranker<'a> {
    loaded: &'a LoadedResults,
    seed: u64,
    pub solvers: Vec<String>,
    pub datasets: Vec<String>,
}

impl<'a> Ranker<'a> {
    pub fn new(loaded: &'a LoadedResults, seed: u64) -> Self {
        let mut solvers = loaded.solver_names();
        solvers.retain(|solver| own_exclusion(loaded, solver).is_none());
        let mut datasets = loaded.dataset_names();
        datasets.retain(|dataset| {
            let ran_it = |solver: &String| loaded.timed_series(solver, dataset).is_some();
            solvers.iter().all(ran_it)
        });
        Self {
            loaded,
            seed,
            solvers,
            datasets,
        }
    }

    fn series_of(&self, solver: &str) -> impl Iterator<Item = &'a Series> {
        let datasets = self.datasets.iter();
        datasets.filter_map(move |dataset| self.loaded.timed_series(solver, dataset))
    }

    /// The geometric mean, over the data sets, of a solver's best time for a puzzle.
    pub fn typical_ns(&self, solver: &str) -> Figure {
        Figure {
            value: stats::geometric_mean(
                self.series_of(solver).filter_map(|series| series.best_ns()),
            ),
            bound: self.series_of(solver).any(|series| series.has_gave_ups()),
        }
    }

    /// Why a solver is not ranked against this baseline, if there is a reason beyond sharing no
    /// puzzle with it.
    pub fn exclusion(&self, solver: &str, baseline: &str) -> Option<Exclusion> {
        let beside_baseline = |series: &Series| {
            series.exclusion_against(self.loaded.timed_series(baseline, &series.dataset)?)
        };
        own_exclusion(self.loaded, solver)
            .or_else(|| self.series_of(solver).find_map(beside_baseline))
    }

    /// Whether a solver did other work than its run asked for.
    fn ignores_limit(&self, solver: &str) -> bool {
        self.series_of(solver)
            .any(|series| self.loaded.ignores_limit(series))
    }

    /// The fastest solver: if possible, of those that kept their run's limit, finished every puzzle
    /// and have a time for each.
    pub fn best_baseline(&self) -> Option<&str> {
        let candidates = self.solvers.iter().map(|solver| BaselineCandidate {
            solver,
            ignores_limit: self.ignores_limit(solver),
            typical_ns: self.typical_ns(solver),
            lacks_own_times: !self.series_of(solver).all(|series| series.has_own_times()),
        });
        let best = candidates.min_by(BaselineCandidate::better_first)?;
        Some(best.solver)
    }

    /// The time of `one` over that of `other`, if they share a timed puzzle in every data set.
    pub fn compare(&self, one: &str, other: &str) -> Option<Comparison> {
        let mut shares_all = true;
        let estimates = self.datasets.iter().filter_map(|dataset| {
            let estimate = estimate_on(self.loaded, dataset, [one, other], self.seed);
            shares_all &= estimate.is_some();
            estimate
        });
        let comparison = Comparison::across(estimates)?;
        shares_all.then_some(comparison)
    }

    /// The solvers that have a ratio to the baseline, fastest first.
    pub fn ranking(&self, baseline: &str) -> Vec<RankedSolver> {
        if self.datasets.is_empty() {
            return Vec::new();
        }
        let solvers = self.solvers.iter();
        let mut ranking: Vec<RankedSolver> = solvers
            .filter_map(|solver| self.rank(solver, baseline))
            .collect();
        ranking.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
        for next in 1..ranking.len() {
            let lead = self.lead(&ranking[next - 1].solver, &ranking[next].solver);
            ranking[next - 1].lead = Some(lead);
        }
        ranking
    }

    fn rank(&self, solver: &str, baseline: &str) -> Option<RankedSolver> {
        let versus_baseline = if solver == baseline {
            None
        } else {
            Some(self.compare(solver, baseline)?)
        };
        Some(RankedSolver {
            solver: solver.into(),
            versus_baseline,
            lead: None,
        })
    }

    fn lead(&self, leader: &str, next: &str) -> Lead {
        match self.compare(next, leader) {
            Some(comparison) if comparison.is_slower() => Lead::Clear,
            Some(comparison) if comparison.is_informative() => Lead::TooCloseToCall,
            _ => Lead::Unknown,
        }
    }
}

/// The first solver's time over the second's on one data set.
pub fn estimate_on(
    loaded: &LoadedResults,
    dataset: &str,
    solvers: [&str; 2],
    seed: u64,
) -> Option<RatioEstimate> {
    let [one, other] = solvers.map(|solver| loaded.timed_series(solver, dataset));
    RatioEstimate::between(one?, other?, seed)
}

fn own_exclusion(loaded: &LoadedResults, solver: &str) -> Option<Exclusion> {
    let mut own = loaded.series().iter().filter(|it| it.solver == solver);
    own.find_map(|series| series.exclusion)
}

struct BaselineCandidate<'a> {
    solver: &'a str,
    ignores_limit: bool,
    typical_ns: Figure,
    lacks_own_times: bool,
}

impl BaselineCandidate<'_> {
    /// Gave-ups would make every ratio a bound, and shared times would hide who won each puzzle.
    fn better_first(&self, other: &Self) -> std::cmp::Ordering {
        let finished_first = self.typical_ns.bound.cmp(&other.typical_ns.bound);
        let own_times_first = self.lacks_own_times.cmp(&other.lacks_own_times);
        let faster_first = self.typical_ns.value.total_cmp(&other.typical_ns.value);
        let by_work = self.ignores_limit.cmp(&other.ignores_limit);
        by_work
            .then(finished_first)
            .then(own_times_first)
            .then(faster_first)
    }
}
