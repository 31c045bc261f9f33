//! Decides whether anything has become too slow, or says why that cannot be decided.

use super::comparison::{Bound, Comparison};
use super::exclusion::Exclusion;
use super::load::Loaded;
use super::series::SeriesName;
use std::ops::RangeInclusive;

/// What a gate comes to, for all its solvers or for one.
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
/// for objection in gate.objections() {
///     println!("{objection}");
/// }
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gate {
    share: f64,
    objections: Vec<Objection>,
}

/// One reason why a [`Gate`] does not pass. It displays as a sentence.
#[derive(Clone, Debug)]
pub struct Objection(pub(crate) Reason);

#[derive(Clone, Debug)]
pub enum Reason {
    Slower {
        series: SeriesName,
        share: f64,
    },
    Missing(SeriesName),
    /// It has no timed puzzle in common with what it is measured against.
    NotComparable(SeriesName),
    /// It, or what it is measured against, gets no ratio.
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
    /// [`GateOutcome::Fail`] or [`GateOutcome::Undecided`].
    pub fn outcome(&self) -> GateOutcome {
        match self.0 {
            Reason::Slower { .. } => GateOutcome::Fail,
            _ => GateOutcome::Undecided,
        }
    }
}

impl Gate {
    /// The worst of its objections.
    pub fn outcome(&self) -> GateOutcome {
        let outcomes = self.objections.iter().map(Objection::outcome);
        outcomes.max().unwrap_or(GateOutcome::Pass)
    }

    /// Why it does not pass.
    pub fn objections(&self) -> &[Objection] {
        &self.objections
    }

    /// `gaps` are what is known to be missing, whatever the threshold.
    pub(super) fn new(share: f64, gaps: &[Reason]) -> Self {
        let objections = gaps.iter().cloned().map(Objection).collect();
        Self { share, objections }
    }

    pub(super) fn object(&mut self, reason: Reason) {
        self.objections.push(Objection(reason));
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
        let reason = match comparison.interval() {
            _ if is_over && comparison.is_slower() => Reason::Slower { series, share },
            _ if !cannot_be_higher => Reason::GaveUp(series),
            None => Reason::NoInterval(series),
            Some(interval) if !is_over && *interval.end() <= well_over => return,
            Some(_) if comparison.bound() != Bound::Exact => Reason::GaveUp(series),
            Some(interval) => Reason::TooNoisy { series, interval },
        };
        self.object(reason);
    }
}

/// The files that lack rows which their runs were to have.
pub fn incomplete_files(loaded: &Loaded) -> Vec<Reason> {
    let sources = loaded.sources.iter();
    let incomplete = sources.filter(|source| source.meta.is_some() && !source.complete);
    let files = incomplete.map(|source| source.file.clone());
    files.map(|file| Reason::Incomplete { file }).collect()
}
