//! All solvers on one data set.

use super::figures::Figures;
use super::load::Loaded;
use super::shapes::{self, Scatter};

/// The figures of every solver that ran one input.
#[derive(Clone, Debug)]
pub struct Dataset {
    name: String,
    figures: Vec<Figures>,
    pub(crate) scatters: Vec<Scatter>,
}

impl Dataset {
    /// The name in the `dataset` column of the rows.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The figures of each solver, in the order of their first rows.
    pub fn figures(&self) -> &[Figures] {
        &self.figures
    }

    pub(crate) fn figures_of(&self, solver: &str) -> Option<&Figures> {
        let mut all = self.figures.iter();
        all.find(|figures| figures.solver() == solver)
    }

    pub(super) fn new(name: String, loaded: &Loaded, baseline: &str, seed: u64) -> Self {
        let all = loaded.series_on(&name);
        let baseline = all.iter().copied().find(|series| series.solver == baseline);
        let figures = all
            .iter()
            .map(|series| Figures::new(series, baseline, &loaded.ratings, seed))
            .collect();
        Self {
            name,
            figures,
            scatters: shapes::scatters(&all, baseline),
        }
    }
}
