//! A reason to doubt a comparison, with all that its message needs.

use crate::bench::results::meta::Shard;
use crate::bench::results::usage::{Clocks, Usage};
use crate::report::load::exclusion::Exclusion;
use crate::report::load::series::SeriesName;
use crate::solver::Timing;

/// Fewer puzzles than this say little about others.
pub const TINY_SAMPLE: usize = 100;

/// A reason to doubt a comparison. It displays as a sentence and a remedy for the command line.
///
/// ```
/// # let rows = "tests/fixtures/format-1.csv";
/// for warning in sudoku_bench::report::Report::load([rows])?.warnings() {
///     eprintln!("warning: {warning}");
/// }
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Warning(pub(crate) WarningDetail);

#[derive(Clone, Debug, PartialEq)]
pub enum WarningDetail {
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
    /// The program cannot keep the run's limit, and so did other work than the rest on `datasets`.
    OwnLimit {
        solver: String,
        limit: u64,
        datasets: Vec<String>,
        /// Whether all solvers of its run could have kept its limit.
        suits_all: bool,
    },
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
    /// On `datasets`, the program's solving is too short to tell from its start-up.
    SlowStartup {
        solver: String,
        startup_ns: u64,
        datasets: Vec<String>,
    },
    SeveralCores {
        solver: String,
        usage: Usage,
    },
    GivenUp {
        solvers: Vec<String>,
        first_cause: String,
    },

    // About the measurements, in a report or a diff.
    MixedConditions(MixedCondition),
    BusyMachine {
        share_waited: f64,
    },
    TinySample(Vec<SampleSize>),
    EquivalentPuzzles(Vec<RepeatedPuzzles>),
    NoisyRounds(Vec<NoisySeries>),
    CoarseClock(Vec<SeriesName>),
    Erratic(Vec<ErraticSeries>),

    // About the solvers of a report.
    NothingRated,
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
#[derive(Clone, Debug, PartialEq)]
pub enum MixedCondition {
    Limits(Vec<u64>),
    Cpus(Vec<String>),
    SimdLevels(Vec<String>),
    ThreadCounts(Vec<usize>),
    TimeoutsNs(Vec<Option<u64>>),
    GuessBudgets(Vec<Option<u64>>),
}

impl MixedCondition {
    pub fn has_several_values(&self) -> bool {
        let values = match self {
            Self::Limits(values) => values.len(),
            Self::Cpus(values) | Self::SimdLevels(values) => values.len(),
            Self::ThreadCounts(values) => values.len(),
            Self::TimeoutsNs(values) | Self::GuessBudgets(values) => values.len(),
        };
        values > 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SampleSize {
    pub dataset: String,
    pub puzzles: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RepeatedPuzzles {
    pub dataset: String,
    /// How many of the `puzzles` are equivalent to an earlier one.
    pub repeats: u64,
    pub puzzles: u64,
    /// Whether `puzzles` is the whole data set, and not only its start.
    pub is_whole_dataset: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NoisySeries {
    pub series: SeriesName,
    pub noise: f64,
}

/// The solvers that were timed in one way.
#[derive(Clone, Debug, PartialEq)]
pub struct TimedSolvers {
    pub timing: Timing,
    pub solvers: Vec<String>,
}

/// A solver with unusual pauses. Each figure is a mean time over a best time.
#[derive(Clone, Debug, PartialEq)]
pub struct ErraticSeries {
    pub series: SeriesName,
    pub own: f64,
    pub of_others: f64,
}
