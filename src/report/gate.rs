//! The regression gate: decides whether anything has become too slow, or why that is unknown.

use super::load::exclusion::Exclusion;
use super::load::loaded::LoadedResults;
use super::load::series::SeriesName;
use super::stats::bound::Bound;
use super::stats::comparison::Comparison;
use std::ops::RangeInclusive;

/// The result of a [`Gate`], for all its solvers or for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum GateOutcome {
    /// Nothing is too slow.
    Pass,
    /// The rows cannot tell.
    Undecided,
    /// Something is slower than is allowed, and slower beyond noise.
    Fail,
}

/// A test of times against a threshold. It passes only on evidence, never for the lack of it.
///
/// ```
/// use sudoku_bench::report::{GateOutcome, Report, ReportOptions};
///
/// # let rows = "tests/fixtures/format-1.csv";
/// let options = ReportOptions::default().baseline("simd").solvers(["simd", "dlx"]);
/// let gate = Report::load_with([rows], &options)?.gate(0.05);
/// assert_eq!(gate.outcome(), GateOutcome::Fail);
/// for (outcome, why) in gate.objections() {
///     println!("{outcome:?}: {why}");
/// }
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gate {
    share: f64,
    pub(crate) objections: Vec<Objection>,
}

/// One reason why a [`Gate`] does not pass.
#[derive(Clone, Debug)]
pub enum Objection {
    Slower {
        series: SeriesName,
        share: f64,
    },
    Missing(SeriesName),
    /// The series has no timed puzzle in common with what it is measured against.
    NotComparable(SeriesName),
    /// The series, or what it is measured against, gets no ratio.
    Excluded(SeriesName, Exclusion),
    GaveUp(SeriesName),
    NoInterval(SeriesName),
    TooNoisy {
        series: SeriesName,
        interval: RangeInclusive<f64>,
    },
    Incomplete {
        file: String,
    },
    NothingToCompare,
}

impl Objection {
    pub fn outcome(&self) -> GateOutcome {
        match self {
            Self::Slower { .. } => GateOutcome::Fail,
            _ => GateOutcome::Undecided,
        }
    }
}

impl Gate {
    /// The worst outcome of its [objections](Self::objections).
    pub fn outcome(&self) -> GateOutcome {
        let outcomes = self.objections.iter().map(Objection::outcome);
        outcomes.max().unwrap_or(GateOutcome::Pass)
    }

    /// `standing` are the objections that hold whatever the threshold.
    pub(super) fn new(share: f64, standing: &[Objection]) -> Self {
        let objections = standing.to_vec();
        Self { share, objections }
    }

    pub(super) fn object(&mut self, objection: Objection) {
        self.objections.push(objection);
    }

    /// A gate must tell no change from one well over its threshold. So a ratio over the threshold
    /// fails if its interval rules out no change, and one under it passes if its interval rules
    /// out twice the threshold.
    pub(super) fn test(&mut self, series: SeriesName, comparison: &Comparison) {
        let share = self.share;
        let is_over = comparison.ratio() > 1.0 + share;
        // No measuring narrows an interval past its margin, however low the threshold.
        let well_over = 1.0 + share + share.max(2.0 * comparison.margin);
        let cannot_be_higher = matches!(comparison.bound(), Bound::Exact | Bound::AtMost);
        let objection = match comparison.interval() {
            _ if is_over && comparison.is_slower() => Objection::Slower { series, share },
            _ if !cannot_be_higher => Objection::GaveUp(series),
            None => Objection::NoInterval(series),
            Some(interval) if !is_over && *interval.end() <= well_over => return,
            Some(_) if comparison.bound() != Bound::Exact => Objection::GaveUp(series),
            Some(interval) => Objection::TooNoisy { series, interval },
        };
        self.object(objection);
    }
}

/// The files that lack rows which their runs were to have.
pub fn incomplete_files(loaded: &LoadedResults) -> Vec<Objection> {
    let sources = loaded.sources.iter();
    let incomplete = sources.filter(|source| source.meta.is_some() && !source.complete);
    let files = incomplete.map(|source| source.file.clone());
    files.map(|file| Objection::Incomplete { file }).collect()
}
