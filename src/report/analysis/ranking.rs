//! The order of the solvers across data sets, and how sure it is.

use super::distinct;
use super::load::{Loaded, Series};
use super::pairing::{Bound, Comparison};
use crate::support::stats;
use crate::support::text::{counted, duration, rate};
use serde::Serialize;

/// Two builds of the same code can differ by this much, so no smaller lead is called.
const LEAST_LEAD: f64 = 0.02;

/// A solver's lead over the next in the ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    Clear,
    TooCloseToCall,
    /// It gave up on some puzzles, or has none in common with the next.
    Unknown,
}

#[derive(Serialize)]
pub struct Rank {
    pub solver: String,
    /// The geometric mean of its time over the baseline's. Absent for the baseline.
    pub versus_baseline: Option<Comparison>,
    pub lead: Option<Lead>,
}

/// The solvers that gave no wrong answer, on the data sets that they all ran.
pub struct Contest<'a> {
    loaded: &'a Loaded,
    solvers: Vec<&'a str>,
    faulty: Vec<&'a str>,
    pub datasets: Vec<String>,
}

impl<'a> Contest<'a> {
    pub fn new(loaded: &'a Loaded, solvers: &'a [String]) -> Self {
        let is_faulty = |name: &&str| {
            loaded
                .series
                .iter()
                .any(|series| series.solver == *name && series.counts.faults() > 0)
        };
        let (faulty, solvers) = solvers.iter().map(String::as_str).partition(is_faulty);
        let mut contest = Self {
            loaded,
            solvers,
            faulty,
            datasets: Vec::new(),
        };
        let mut datasets = distinct(loaded.series.iter().map(|series| &series.dataset));
        datasets.retain(|dataset| {
            contest
                .solvers
                .iter()
                .all(|solver| contest.series(solver, dataset).is_some())
        });
        contest.datasets = datasets;
        contest
    }

    fn series(&self, solver: &str, dataset: &str) -> Option<&'a Series> {
        self.loaded.series.iter().find(|series| {
            series.solver == solver && series.dataset == dataset && !series.rounds.is_empty()
        })
    }

    fn all_series(&self, solver: &str) -> impl Iterator<Item = &'a Series> {
        self.datasets
            .iter()
            .filter_map(move |dataset| self.series(solver, dataset))
    }

    fn gave_up(&self, solver: &str) -> bool {
        self.all_series(solver).any(Series::has_gave_ups)
    }

    fn typical_ns(&self, solver: &str) -> f64 {
        let mean = |series: &Series| {
            series
                .timed()
                .map(|entry| f64::from(entry.mean_ns))
                .sum::<f64>()
                / series.timed().count() as f64
        };
        stats::geometric_mean(self.all_series(solver).map(mean))
    }

    /// If possible, of those that finished every puzzle and have a time for each.
    pub fn fastest(&self) -> Option<&'a str> {
        let scored = self.solvers.iter().map(|solver| {
            (
                (
                    self.gave_up(solver),
                    !self.all_series(solver).all(Series::has_own_times),
                ),
                self.typical_ns(solver),
                *solver,
            )
        });
        scored
            .min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .map(|(.., solver)| solver)
    }

    fn compare(&self, one: &str, other: &str, seed: u64) -> Option<Comparison> {
        let on = |dataset: &String| {
            Comparison::new(
                self.series(one, dataset)?,
                self.series(other, dataset)?,
                seed,
            )
        };
        Comparison::across(&self.datasets.iter().map(on).collect::<Option<Vec<_>>>()?)
    }

    /// A solver that has no puzzle in common with the baseline is left out.
    pub fn ranking(&self, baseline: &str, seed: u64) -> Vec<Rank> {
        let rank = |solver: &&str| {
            let versus_baseline = if *solver == baseline {
                None
            } else {
                Some(self.compare(solver, baseline, seed)?)
            };
            Some(Rank {
                solver: (*solver).into(),
                versus_baseline,
                lead: None,
            })
        };
        let mut ranking: Vec<_> = self
            .solvers
            .iter()
            .filter(|_| !self.datasets.is_empty())
            .filter_map(rank)
            .collect();
        let ratio = |rank: &Rank| {
            rank.versus_baseline
                .as_ref()
                .map_or(1.0, |comparison| comparison.ratio)
        };
        ranking.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        for place in 1..ranking.len() {
            ranking[place - 1].lead = Some(
                match self.compare(&ranking[place].solver, &ranking[place - 1].solver, seed) {
                    Some(next) if next.is_slower(LEAST_LEAD) => Lead::Clear,
                    Some(next) if next.bound == Bound::Exact => Lead::TooCloseToCall,
                    _ => Lead::Unknown,
                },
            );
        }
        ranking
    }

    pub fn conclusion(&self, ranking: &[Rank], seed: u64) -> String {
        let place = match &self.datasets[..] {
            [only] => format!("on {only}"),
            several => format!(
                "across {} (geometric mean)",
                counted(several.len() as u64, "data set")
            ),
        };
        let versus = |rank: &Rank| {
            let comparison = self.compare(&rank.solver, &ranking[0].solver, seed)?;
            let bound = if comparison.bound == Bound::AtLeast {
                "at least "
            } else {
                ""
            };
            Some(format!(
                "{bound}{} times as fast as {}",
                rate(comparison.ratio),
                rank.solver
            ))
        };
        let mut sentence = match ranking {
            [] if self.solvers.is_empty() => "No solver can be ranked.".into(),
            [] => "These solvers have no puzzles in common, so they are not ranked.".into(),
            [only] => {
                let bound = if self.gave_up(&only.solver) {
                    "at least "
                } else {
                    ""
                };
                format!(
                    "{} takes {bound}{} a puzzle {place}.",
                    only.solver,
                    duration(self.typical_ns(&only.solver))
                )
            }
            [first, second, rest @ ..] => match first.lead {
                Some(Lead::Clear) => {
                    let leads: Vec<_> = [Some(second), rest.last()]
                        .into_iter()
                        .flatten()
                        .filter_map(versus)
                        .collect();
                    format!(
                        "{} is the fastest {place}: {}.",
                        first.solver,
                        leads.join(", and ")
                    )
                }
                Some(Lead::TooCloseToCall) => {
                    format!(
                        "{} and {} are too close to call {place}.",
                        first.solver, second.solver
                    )
                }
                _ => format!(
                    "No solver can be called the fastest {place}: between {} and {}, puzzles were given up.",
                    first.solver, second.solver
                ),
            },
        };
        if !self.faulty.is_empty() {
            sentence += &format!(
                " Not ranked, for wrong answers or crashes: {}.",
                self.faulty.join(", ")
            );
        }
        if ranking.len() > 1 && super::warnings::mixes_conditions(self.loaded) {
            sentence += " The solvers were not measured alike: see the warnings.";
        }
        sentence
    }
}
