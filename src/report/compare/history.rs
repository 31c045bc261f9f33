//! Each solver's time over a row of runs.

use super::change::{Change, ChangeVerdict};
use super::diff::{Diff, DiffOptions};
use crate::bench::results::Figure;
use crate::error::{Error, Result, shown};
use crate::report::distinct::distinct;
use crate::report::stats::comparison::Comparison;
use crate::report::warnings::warning::Warning;
use serde::Serialize;
use std::path::Path;

/// Each solver's time over several runs, with each step judged as a [`Diff`] judges it.
///
/// ```
/// use sudoku_bench::report::{DiffOptions, RunHistory, View};
///
/// # let runs = ["tests/fixtures/format-1.csv"; 3];
/// let history = RunHistory::load(runs, &DiffOptions::default())?;
/// assert!(history.render(View::Csv).starts_with("dataset,solver,run,"));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct RunHistory {
    pub(crate) runs: Vec<String>,
    pub(crate) reference: Option<String>,
    pub(crate) tracks: Vec<Track>,
    warnings: Vec<Warning>,
    changed_answer_count: u64,
}

/// One solver on one data set, over runs that follow each other.
#[derive(Clone, Debug, Serialize)]
pub struct Track {
    pub dataset: String,
    pub solver: String,
    pub points: Vec<TrackPoint>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TrackPoint {
    /// Its index among the runs.
    pub run: usize,
    /// As it was measured.
    pub best_ns: Figure,
    /// The product of the steps so far, which leave out the machine if there is a reference.
    pub against_first: f64,
    /// Its time over that in the run before. The first point has none.
    pub step: Option<Comparison>,
    /// `faster`, `slower`, `unchanged` or `unknown`.
    pub verdict: Option<&'static str>,
}

impl RunHistory {
    /// Reads results files, the oldest first. It fails as [`Diff::load_with`] does on any two that
    /// follow each other.
    pub fn load(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        options: &DiffOptions,
    ) -> Result<Self> {
        let paths: Vec<_> = paths.into_iter().collect();
        if paths.len() < 2 {
            return Err(Error::invalid("a history needs two runs at least"));
        }
        let mut history = Self {
            runs: paths.iter().map(|path| shown(path.as_ref())).collect(),
            reference: None,
            tracks: Vec::new(),
            warnings: Vec::new(),
            changed_answer_count: 0,
        };
        for run in 1..paths.len() {
            let diff = Diff::load_with(&paths[run - 1], &paths[run], options)?;
            history.changed_answer_count += diff.changed_answer_count();
            for warning in diff.warnings() {
                if !history.warnings.iter().any(|it| it.0 == warning.0) {
                    history.warnings.push(warning.clone());
                }
            }
            diff.changes
                .into_iter()
                .for_each(|change| history.add(run, change));
            history.reference = diff.reference;
        }
        Ok(history)
    }

    fn add(&mut self, run: usize, change: Change) {
        let leads_here = |track: &Track| {
            (&track.dataset, &track.solver) == (&change.dataset, &change.solver)
                && track.points.last().is_some_and(|it| it.run == run - 1)
        };
        let index = self
            .tracks
            .iter()
            .position(leads_here)
            .unwrap_or(self.tracks.len());
        if index == self.tracks.len() {
            let first = TrackPoint {
                run: run - 1,
                best_ns: change.old_best_ns,
                against_first: 1.0,
                step: None,
                verdict: None,
            };
            self.tracks.push(Track {
                dataset: change.dataset,
                solver: change.solver,
                points: vec![first],
            });
        }
        let points = &mut self.tracks[index].points;
        points.push(TrackPoint {
            run,
            best_ns: change.new_best_ns,
            against_first: points[points.len() - 1].against_first * change.comparison.ratio(),
            step: Some(change.comparison),
            verdict: Some(match change.verdict {
                ChangeVerdict::Faster => "faster",
                ChangeVerdict::Slower => "slower",
                ChangeVerdict::WithinNoise => "unchanged",
                ChangeVerdict::Unknown => "unknown",
            }),
        });
    }

    /// The times that a solver answered a puzzle otherwise than in the run before.
    pub fn changed_answer_count(&self) -> u64 {
        self.changed_answer_count
    }

    /// Reasons to doubt the comparison.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(crate) fn solvers(&self) -> Vec<String> {
        distinct(self.tracks.iter().map(|it| it.solver.clone()))
    }

    pub(crate) fn datasets(&self) -> Vec<&str> {
        distinct(self.tracks.iter().map(|it| it.dataset.as_str()))
    }
}
