//! All solvers on one data set.

use super::figures::Figures;
use super::histogram::{self, Scatter, TimeHistogram};
use crate::report::load::loaded::LoadedResults;
use serde::Serialize;

/// The figures of every solver that ran one input.
#[derive(Clone, Debug, Serialize)]
pub struct Dataset {
    pub name: String,
    /// The figures of each solver, in the order of their first rows.
    #[serde(rename = "solvers")]
    pub figures: Vec<Figures>,
    #[serde(skip)]
    pub scatters: Vec<Scatter>,
    #[serde(skip)]
    pub performance_profile: Vec<(String, TimeHistogram)>,
}

impl Dataset {
    pub(crate) fn figures_of(&self, solver: &str) -> Option<&Figures> {
        let mut all = self.figures.iter();
        all.find(|figures| figures.solver == solver)
    }

    pub fn new(name: String, loaded: &LoadedResults, baseline: &str, seed: u64) -> Self {
        let all = loaded.series_on(&name);
        let baseline = all.iter().copied().find(|series| series.solver == baseline);
        let figures = all
            .iter()
            .map(|series| Figures::new(series, baseline, &loaded.ratings, seed))
            .collect();
        Self {
            name,
            figures,
            performance_profile: histogram::performance_profile(&all),
            scatters: histogram::scatters(&all, baseline),
        }
    }
}
