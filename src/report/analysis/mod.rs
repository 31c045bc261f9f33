//! What saved rows say: figures for each solver, paired comparisons, a ranking, and reasons for doubt.

mod diff;
mod figures;
mod load;
mod pairing;
mod ranking;
mod shapes;
mod warnings;

pub use diff::{Change, Diff, Verdict, diff};
pub use figures::{Figures, SlowPuzzle};
pub use load::{Problem, Source};
pub use pairing::{Bound, Comparison};
pub use ranking::{Lead, Rank};
pub use shapes::{BINS_PER_DECADE, Scatter};

use crate::support::error::{Error, Result};
use load::{Loaded, Series};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Serialize)]
pub struct Analysis {
    pub conclusion: String,
    pub warnings: Vec<String>,
    pub baseline: String,
    /// Fastest first, on the data sets that all ranked solvers share.
    pub ranking: Vec<Rank>,
    pub ranked_datasets: Vec<String>,
    /// Every solver, in the order that gives it its colour.
    pub solvers: Vec<String>,
    pub datasets: Vec<Dataset>,
    /// Wrong answers, crashes and disagreements; past a thousand they are only counted.
    pub problems: Vec<Problem>,
    pub problem_count: u64,
    pub sources: Vec<Source>,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct Dataset {
    pub name: String,
    pub solvers: Vec<Figures>,
    #[serde(skip)]
    pub scatters: Vec<Scatter>,
}

/// Compares the solvers of some results files. Unless one is named, the baseline is the fastest that
/// has a time for each puzzle.
pub fn analyse(paths: &[PathBuf], baseline: Option<&str>, seed: u64) -> Result<Analysis> {
    let mut loaded = Loaded::from_files(paths)?;
    loaded.label_repeated_solvers();
    loaded.find_disagreements();
    let solvers = distinct(loaded.series.iter().map(|series| &series.solver));
    let contest = ranking::Contest::new(&loaded, &solvers);
    let baseline = match baseline {
        Some(name) if solvers.iter().any(|solver| solver == name) => name.to_owned(),
        Some(name) => {
            return Err(Error::invalid(format!(
                "no solver is named '{name}'; these results have {}",
                solvers.join(", ")
            )));
        }
        None => contest.fastest().unwrap_or(&solvers[0]).to_owned(),
    };
    let dataset = |name: String| {
        let series: Vec<&Series> = loaded
            .series
            .iter()
            .filter(|series| series.dataset == name)
            .collect();
        let base = series
            .iter()
            .copied()
            .find(|series| series.solver == baseline);
        let solvers = series
            .iter()
            .map(|series| Figures::new(series, base, seed))
            .collect();
        Dataset {
            name,
            solvers,
            scatters: shapes::scatters(&series, base),
        }
    };
    let datasets: Vec<_> = distinct(loaded.series.iter().map(|series| &series.dataset))
        .into_iter()
        .map(dataset)
        .collect();
    let ranking = contest.ranking(&baseline, seed);
    Ok(Analysis {
        conclusion: contest.conclusion(&ranking, seed),
        warnings: warnings::for_report(&loaded),
        ranked_datasets: contest.datasets,
        baseline,
        ranking,
        solvers,
        datasets,
        problems: loaded.problems,
        problem_count: loaded.problem_count,
        sources: loaded.sources,
        seed,
    })
}

/// In order of first appearance.
fn distinct<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    items
        .into_iter()
        .map(|item| item.to_string())
        .filter(|item| seen.insert(item.clone()))
        .collect()
}
