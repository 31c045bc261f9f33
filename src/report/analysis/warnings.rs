//! Reasons to doubt a comparison, as data. `doubts` finds them.

use super::exclusion::Exclusion;
use super::series::SeriesName;
use crate::bench::results::meta::Shard;
use crate::bench::results::usage::{Clocks, Usage};
use crate::solver::Timing;

/// A reason to doubt a comparison. It displays as a sentence and a remedy for the command line.
///
/// ```
/// use sudoku_bench::report::{Report, WarningKind};
///
/// # let rows = "tests/fixtures/format-1.csv";
/// let report = Report::load([rows])?;
/// let mut warnings = report.warnings().iter();
/// let tiny = warnings.find(|warning| warning.kind() == WarningKind::TinySample);
/// assert!(tiny.is_some_and(|warning| warning.to_string().contains("escargot (1)")));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Warning(pub(crate) Doubt);

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// A results file has no meta file beside it.
    NoMetaFile,
    /// A file is from a run that did not finish.
    Unfinished,
    /// A file has other rows than its run wrote.
    Edited,
    /// A file is only one shard of its run.
    OneShard,
    /// A solver cannot keep the run's limit, and so did other work than the rest.
    Filter,
    /// The run had a guess budget, which cannot stop an outside program.
    GuessBudgetIgnored,
    /// An outside program's own times are far from those that the run saw.
    ClocksDisagree,
    /// The results differ in their limits, budgets, machines or thread counts.
    MixedConditions,
    /// A data set has too few puzzles to speak for others.
    TinySample,
    /// The rounds differ much from each other.
    NoisyRounds,
    /// Most times are near the clock's step.
    CoarseClock,
    /// The times that are compared were taken in different ways.
    MixedTiming,
    /// The solvers or runs that are compared did not see the same puzzles.
    DifferentPuzzles,
    /// In a diff, only one of the two runs has a solver on a data set.
    OnlyInOneRun,
    /// In a diff, a run has a single round, so its noise is unknown.
    OneRound,
    /// A solver's mean is much further above its best than the others' are.
    Erratic,
    /// Solutions in a file are no longer grids, and were not compared.
    DamagedSolutions,
    /// In a diff, all solvers changed alike, as they would if the machine had.
    MovedTogether,
    /// An outside program's solving is too short to tell from its start-up.
    SlowStartup,
    /// An outside program used more than one core.
    SeveralCores,
    /// An outside program solved nothing, and was not given the later puzzles.
    GivenUp,
    /// Many puzzles of a data set are equivalent to others, so its intervals are too narrow.
    EquivalentPuzzles,
    /// The solvers often had to wait for a core.
    BusyMachine,
    /// In a diff, a solver's times in the two runs cannot be compared.
    NoRatio,
}

impl Warning {
    /// What it is about, for a program to act on.
    pub fn kind(&self) -> WarningKind {
        match self.0 {
            Doubt::NoMetaFile { .. } => WarningKind::NoMetaFile,
            Doubt::Unfinished { .. } => WarningKind::Unfinished,
            Doubt::Edited { .. } => WarningKind::Edited,
            Doubt::OneShard { .. } => WarningKind::OneShard,
            Doubt::OwnLimit(_) => WarningKind::Filter,
            Doubt::GuessBudgetIgnored { .. } => WarningKind::GuessBudgetIgnored,
            Doubt::ClocksDisagree { .. } | Doubt::TimerReplaced { .. } => {
                WarningKind::ClocksDisagree
            }
            Doubt::SlowStartup(_) => WarningKind::SlowStartup,
            Doubt::SeveralCores { .. } => WarningKind::SeveralCores,
            Doubt::GivenUp { .. } => WarningKind::GivenUp,
            Doubt::MixedConditions(_) => WarningKind::MixedConditions,
            Doubt::TinySample(_) => WarningKind::TinySample,
            Doubt::EquivalentPuzzles(_) => WarningKind::EquivalentPuzzles,
            Doubt::NoisyRounds(_) => WarningKind::NoisyRounds,
            Doubt::CoarseClock(_) => WarningKind::CoarseClock,
            Doubt::MixedTiming(_) | Doubt::TimingChanged(_) => WarningKind::MixedTiming,
            Doubt::DifferentPuzzles { .. } | Doubt::PuzzlesChanged(_) => {
                WarningKind::DifferentPuzzles
            }
            Doubt::OnlyInOneRun { .. } => WarningKind::OnlyInOneRun,
            Doubt::BusyMachine { .. } => WarningKind::BusyMachine,
            Doubt::NoRatio(..) => WarningKind::NoRatio,
            Doubt::OneRound => WarningKind::OneRound,
            Doubt::Erratic(_) => WarningKind::Erratic,
            Doubt::DamagedSolutions { .. } => WarningKind::DamagedSolutions,
            Doubt::MovedTogether { .. } => WarningKind::MovedTogether,
        }
    }
}

/// A warning with all that its sentence needs. It is not public, so that it is free to change.
#[derive(Clone, Debug)]
pub enum Doubt {
    // About one file.
    NoMetaFile {
        file: String,
    },
    Unfinished {
        file: String,
    },
    Edited {
        file: String,
        rows: u64,
        written: u64,
    },
    OneShard {
        file: String,
        shard: Shard,
    },
    DamagedSolutions {
        file: String,
        rows: u64,
    },

    // About an outside program.
    OwnLimit(OwnLimit),
    GuessBudgetIgnored {
        solver: String,
    },
    ClocksDisagree {
        solver: String,
        clocks: Clocks,
    },
    TimerReplaced {
        solver: String,
        clocks: Clocks,
    },
    SlowStartup(SlowStartup),
    SeveralCores {
        solver: String,
        usage: Usage,
    },
    GivenUp {
        solver: String,
        cause: String,
    },

    // About the measurements, in a report or a diff.
    MixedConditions(Mixture),
    BusyMachine {
        share_waited: f64,
    },
    TinySample(Vec<SampleSize>),
    EquivalentPuzzles(Vec<RepeatedPuzzles>),
    NoisyRounds(Vec<NoisySeries>),
    CoarseClock(Vec<SeriesName>),
    Erratic(Vec<ErraticSeries>),

    // About the solvers of a report.
    MixedTiming(Vec<TimedSolvers>),
    DifferentPuzzles {
        datasets: Vec<String>,
    },

    // About the two runs of a diff.
    NoRatio(SeriesName, Exclusion),
    TimingChanged(SeriesName),
    PuzzlesChanged(SeriesName),
    OnlyInOneRun {
        series: SeriesName,
        file: String,
    },
    OneRound,
    MovedTogether {
        ratio: f64,
    },
}

/// The values that one condition of measuring has in some results.
#[derive(Clone, Debug)]
pub enum Mixture {
    Limits(Vec<u64>),
    Cpus(Vec<String>),
    SimdLevels(Vec<String>),
    ThreadCounts(Vec<usize>),
    TimeoutsNs(Vec<Option<u64>>),
    GuessBudgets(Vec<Option<u64>>),
}

impl Mixture {
    pub(super) fn has_several_values(&self) -> bool {
        let values = match self {
            Self::Limits(values) => values.len(),
            Self::Cpus(values) | Self::SimdLevels(values) => values.len(),
            Self::ThreadCounts(values) => values.len(),
            Self::TimeoutsNs(values) | Self::GuessBudgets(values) => values.len(),
        };
        values > 1
    }
}

#[derive(Clone, Debug)]
pub struct OwnLimit {
    pub solver: String,
    pub limit: u64,
    /// Those on which that is other work than the run's limit.
    pub datasets: Vec<String>,
    /// Whether all solvers of its run could have kept its limit.
    pub suits_all: bool,
}

#[derive(Clone, Debug)]
pub struct SlowStartup {
    pub solver: String,
    pub startup_ns: u64,
    /// Those on which its solving is too short to measure.
    pub datasets: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct SampleSize {
    pub dataset: String,
    pub puzzles: usize,
}

#[derive(Clone, Debug)]
pub struct RepeatedPuzzles {
    pub dataset: String,
    /// Those of the `puzzles` that are equivalent to an earlier one.
    pub repeats: u64,
    pub puzzles: u64,
    /// If not, they are its first.
    pub are_all: bool,
}

#[derive(Clone, Debug)]
pub struct NoisySeries {
    pub series: SeriesName,
    pub noise: f64,
}

/// The solvers that were timed in one way.
#[derive(Clone, Debug)]
pub struct TimedSolvers {
    pub timing: Timing,
    pub solvers: Vec<String>,
}

/// Each figure is a mean time over a best time.
#[derive(Clone, Debug)]
pub struct ErraticSeries {
    pub series: SeriesName,
    pub own: f64,
    pub of_others: f64,
}
