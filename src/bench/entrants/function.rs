//! A solver that is one call, and that neither counts solutions nor reports its guesses.

use crate::grid::{AnyGrid, AnyPuzzle, PuzzleKind};
use crate::solver::verify::measured;
use crate::solver::{Count, End, Limits, Measurement, Outcome, Status, Time, Timing};
use crate::system::clock::nanos;
use crate::system::pauses;
use crate::text::{counted, printable};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

type Call = dyn Fn(&[AnyPuzzle], &Limits) -> (Vec<Attempt>, Duration) + Send + Sync;

/// A solver for a [`Benchmark`](crate::Benchmark) that only gives grids, such as a function of
/// another language or a neural network. Its rows are verified and stored as any others are.
///
/// ```
/// use std::time::Instant;
/// use sudoku_bench::{Attempt, Benchmark, Function};
///
/// let echo = Function::new("echo", |puzzles, _limits| {
///     let start = Instant::now();
///     let grids = puzzles.iter().map(|puzzle| Attempt::Grid((**puzzle).clone()));
///     (grids.collect(), start.elapsed())
/// });
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("rows.csv");
/// let summary = Benchmark::new().input("starter").function(echo.batched(64)).run(&path)?;
/// assert_eq!(summary.faults(), 300);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone)]
pub struct Function {
    name: String,
    call: Arc<Call>,
    batch: Option<usize>,
}

/// What a [`Function`] made of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt {
    /// What it takes for a solution.
    Grid(AnyGrid),
    /// It holds that there is none.
    NoSolution,
    /// Its answer is no grid, for this reason. The row is `wrong`.
    Nonsense(String),
    /// It failed, for this reason. The row is `crashed`.
    Crashed(String),
    /// It was stopped at the limits' timeout. The row is `gave_up`.
    OutOfTime,
}

impl Function {
    /// `call` gets one puzzle at a time, of any size but without pencilmarks. It gives an attempt
    /// for each puzzle, and the time that they took: so it can leave out its conversions, and any
    /// wait for a lock. It must not panic.
    pub fn new(
        name: &str,
        call: impl Fn(&[AnyPuzzle], &Limits) -> (Vec<Attempt>, Duration) + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: printable(name),
            call: Arc::new(call),
            batch: None,
        }
    }

    /// Gives it up to this many puzzles at once, which share the time equally. A run reads about
    /// 2,000 at a time, and no batch is larger than that.
    #[must_use]
    pub fn batched(self, puzzles: usize) -> Self {
        let batch = Some(puzzles.max(1));
        Self { batch, ..self }
    }

    /// The name, as results show it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn timing(&self) -> Timing {
        match self.batch {
            Some(_) => Timing::Shared,
            None => Timing::Alone,
        }
    }

    pub(crate) fn refusal(&self, kind: PuzzleKind) -> Option<String> {
        let is_refused = kind == PuzzleKind::Pencilmarks;
        is_refused.then(|| format!("the solver '{}' does not take {kind}", self.name))
    }

    /// Appends a result for each puzzle, unless the run is cancelled. They are not yet verified.
    pub(crate) fn ask(
        &self,
        puzzles: &[AnyPuzzle],
        limits: &Limits,
        results: &mut Vec<Measurement>,
    ) {
        let limits = limits.clone().solutions(1);
        for batch in puzzles.chunks(self.batch.unwrap_or(1)) {
            let (mut attempts, elapsed) = pauses::undisturbed(|| (self.call)(batch, &limits));
            if attempts.len() != batch.len() {
                let given = counted(attempts.len() as u64, "answer");
                let asked = counted(batch.len() as u64, "puzzle");
                attempts = vec![Attempt::Nonsense(format!("{given} for {asked}")); batch.len()];
            }
            let time = Time::new(nanos(elapsed) / batch.len() as u64, self.timing());
            let result = |attempt: Attempt| attempt.into_result(time, &limits);
            results.extend(attempts.into_iter().map(result));
            if limits.is_cancelled() {
                return;
            }
        }
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Attempt {
    fn into_result(self, time: Time, limits: &Limits) -> Measurement {
        let outcome = match self {
            Self::Grid(grid) => Outcome::of_any(1, Some(grid), 0, End::Limit),
            Self::NoSolution => Outcome::of_any(0, None, 0, End::Exhausted),
            Self::Nonsense(cause) => return Measurement::unanswered(Status::Wrong, cause),
            Self::Crashed(cause) => return Measurement::unanswered(Status::Crashed, cause),
            Self::OutOfTime => {
                return Measurement {
                    count: Some(Count {
                        solutions: 0,
                        capped: true,
                    }),
                    time: Some(time),
                    ..Measurement::unanswered(Status::GaveUp, "out of time".into())
                };
            }
        };
        Measurement {
            guesses: None,
            ..measured(&outcome, Some(time), limits)
        }
    }
}
