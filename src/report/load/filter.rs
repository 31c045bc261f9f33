//! What to keep of results files while they are read.

use super::series::SeriesName;

#[derive(Clone, Debug)]
pub struct RowFilter {
    /// The solvers to keep. An empty list keeps all.
    pub solvers: Vec<String>,
    /// The data sets to keep. An empty list keeps all.
    pub datasets: Vec<String>,
    /// How many of each series' slowest puzzles to keep.
    pub slowest: usize,
    /// Whether to keep the puzzles themselves, to rate them.
    pub ratings: bool,
}

impl Default for RowFilter {
    fn default() -> Self {
        Self {
            solvers: Vec::new(),
            datasets: Vec::new(),
            slowest: 3,
            ratings: false,
        }
    }
}

impl RowFilter {
    pub fn accepts(&self, series: &SeriesName) -> bool {
        // A solver that is in several files is named with its file, but only once all are read.
        let names_it = |name: &String| {
            let rest = name.strip_prefix(&series.solver);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("))
        };
        (self.solvers.is_empty() || self.solvers.iter().any(names_it))
            && (self.datasets.is_empty() || self.datasets.contains(&series.dataset))
    }
}
