//! Rates the difficulty of one puzzle, or of every record of a collection.

use super::collection::{Collection, Examiner, Totals};
use super::verdict::{Decided, Verdict};
use crate::error::Result;
use crate::grid::{AnyGrid, AnyPuzzle, Puzzle, PuzzleKind, Shape};
use crate::logic::{Board, Budget, Degree, FullGrade, Grade, full_grade, grade_from, trial};
use crate::parallel::{self, Job, Turn};
use crate::solver::guarded::Guarded;
use crate::solver::verify::status_of;
use crate::solver::{Limits, Status, Strategy};
use std::sync::{Mutex, PoisonError};

/// Rates a puzzle on the whole scale of Sudoku Explainer. `None` unless it has exactly one solution.
///
/// The hardest puzzles take seconds. [`rate_with`] takes a timeout.
///
/// ```
/// let escargot: sudoku_bench::Puzzle =
///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
/// assert_eq!(sudoku_bench::rate(&escargot).unwrap().to_string(), "10.5/1.2/1.2");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub fn rate(puzzle: &Puzzle) -> Option<FullGrade> {
    let options = RateOptions::default().full(true);
    rate_with(&(*puzzle).into(), &options, &Limits::default())?.full()
}

/// Takes the measures that `options` name. `None` unless the puzzle is 9x9, and is found to have
/// exactly one solution within `limits`. Their timeout and cancel flag also end a full rating, which
/// then gives the bound that it has reached.
pub fn rate_with(puzzle: &AnyPuzzle, options: &RateOptions, limits: &Limits) -> Option<Measures> {
    let board = Board::of(puzzle)?;
    let outcome = Strategy::simd_for_any().solve(puzzle, &limits.clone().solutions(2));
    let is_unique = status_of(&outcome) == Status::Unique;
    let solution = outcome.first.filter(|_| is_unique)?;
    Some(Rate { options, limits }.measure(board, &solution))
}

/// Which measures to take. The default is the quick rating, which goes up to 4.4.
#[derive(Clone, Debug, Default)]
pub struct RateOptions {
    pub(crate) full: bool,
    pub(crate) depth: bool,
    pub(crate) backdoor: bool,
}

impl RateOptions {
    /// Whether to rate to the end of the scale.
    #[must_use]
    pub fn full(mut self, full: bool) -> Self {
        self.full = full;
        self
    }

    /// Whether to find the [trial-and-error depth](Measures::depth).
    #[must_use]
    pub fn depth(mut self, depth: bool) -> Self {
        self.depth = depth;
        self
    }

    /// Whether to find the size of the smallest [backdoor](Measures::backdoor).
    #[must_use]
    pub fn backdoor(mut self, backdoor: bool) -> Self {
        self.backdoor = backdoor;
        self
    }
}

/// How hard a puzzle is, by the measures that [`RateOptions`] named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    grade: Grade,
    full: Option<FullGrade>,
    depth: Option<Degree>,
    backdoor: Option<Degree>,
}

impl Measures {
    /// The hardest step: on the whole scale if that was asked for, and else up to 4.4.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// ER, EP and ED, if they were asked for.
    pub fn full(&self) -> Option<FullGrade> {
        self.full
    }

    /// Denis Berthier's trial-and-error depth, if it was asked for. Singles solve depth 0. Depth n
    /// also removes each candidate whose assumption leads to a contradiction at depth n - 1.
    pub fn depth(&self) -> Option<Degree> {
        self.depth
    }

    /// The fewest right digits after which singles finish the puzzle, if that was asked for.
    pub fn backdoor(&self) -> Option<Degree> {
        self.backdoor
    }
}

impl Collection {
    /// Passes each record's verdict and grade to `visit`, in input order. Only a puzzle that is
    /// known to be unique has a grade, so the limits must count to at least two solutions.
    /// Pencilmarks are rated from their candidates, and other sizes are refused.
    ///
    /// ```
    /// let mut ratings = Vec::new();
    /// sudoku_bench::Collection::new(["wikipedia", "escargot"])?.rate(|_, grade| {
    ///     ratings.extend(grade.map(|grade| grade.rating().to_string()));
    /// })?;
    /// assert_eq!(ratings, ["1.2", ">4.4"]);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn rate(&self, mut visit: impl FnMut(Verdict, Option<Grade>) + Send) -> Result<Totals> {
        self.rate_with(&RateOptions::default(), |verdict, measures| {
            visit(verdict, measures.map(|measures| measures.grade));
        })
    }

    /// Like [`rate`](Self::rate), with a choice of measures. A full rating that outlasts the timeout
    /// of the limits gives the bound that it has reached.
    ///
    /// ```
    /// use sudoku_bench::{Collection, RateOptions};
    ///
    /// let mut ratings = Vec::new();
    /// let options = RateOptions::default().full(true);
    /// Collection::new(["wikipedia", "escargot"])?.rate_with(&options, |_, measures| {
    ///     ratings.extend(measures.map(|measures| measures.grade().rating().to_string()));
    /// })?;
    /// assert_eq!(ratings, ["1.2", "10.5"]);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn rate_with(
        &self,
        options: &RateOptions,
        mut visit: impl FnMut(Verdict, Option<Measures>) + Send,
    ) -> Result<Totals> {
        let mut limits = self.limits.clone();
        limits.cancel.join(&mut self.read.cancel.clone());
        let examiner = Rate {
            options,
            limits: &limits,
        };
        let mut totals = Totals::default();
        self.visit(&examiner, &mut totals, |verdict, measures| {
            visit(verdict, measures);
            Ok(())
        })?;
        Ok(totals)
    }
}

pub(crate) struct Rate<'a> {
    pub options: &'a RateOptions,
    pub limits: &'a Limits,
}

impl Rate<'_> {
    pub const ONLY_NINE: &'static str = "ratings are for 9x9 puzzles only";

    /// The board has just this solution. Each measure gets the whole timeout.
    pub fn measure(&self, board: Board, solution: &AnyGrid) -> Measures {
        let options = self.options;
        let budget = || Budget::new(self.limits.timeout, self.limits.cancel.clone());
        let solution = &solution.nine_or_empty();
        let full = options.full.then(|| full_grade(board.clone(), budget()));
        let depth = (options.depth).then(|| trial::depth(&board, solution, &budget()));
        let backdoor = (options.backdoor).then(|| trial::backdoor(&board, solution, &budget()));
        Measures {
            grade: full.map_or_else(|| grade_from(board), |full| full.grade()),
            full,
            depth,
            backdoor,
        }
    }
}

impl Examiner for Rate<'_> {
    type Extra = Option<Measures>;

    fn refusal(&self, kind: PuzzleKind) -> Option<&'static str> {
        (kind.shape() != Shape::NINE).then_some(Self::ONLY_NINE)
    }

    fn examine(&self, record: &mut Decided, _: &mut Guarded, _: bool) -> Option<Measures> {
        if record.result.status != Status::Unique {
            return None;
        }
        let solution = record.result.trusted_solution()?;
        Board::of(record.puzzle?).map(|board| self.measure(board, solution))
    }
}

/// Does [`rate_with`] on so many threads, and passes each result to `keep` with its puzzle's place,
/// in any order. If the job is cancelled, what was cut short is still passed on.
pub(crate) fn rate_each(
    puzzles: &[AnyPuzzle],
    rate: Rate<'_>,
    threads: usize,
    keep: impl FnMut(usize, Option<Measures>) + Send,
) -> Result<()> {
    let cancel = &rate.limits.cancel;
    let job = RateEach {
        puzzles,
        rate,
        keep: Mutex::new(keep),
    };
    let mut all = (!puzzles.is_empty()).then_some(puzzles.len());
    parallel::run(&job, threads, cancel, || Ok(all.take()), |_, ()| Ok(()))
}

struct RateEach<'a, Keep> {
    puzzles: &'a [AnyPuzzle],
    rate: Rate<'a>,
    keep: Mutex<Keep>,
}

impl<Keep: FnMut(usize, Option<Measures>) + Send> Job for RateEach<'_, Keep> {
    /// The one block is all the puzzles, and this is their number.
    type Block = usize;
    type Worker = ();
    type Output = ();

    fn len(count: &usize) -> usize {
        *count
    }

    fn worker(&self) {}

    fn work(&self, (): &mut (), _: &usize, turn: &mut Turn) {
        for place in turn.items() {
            let measures = rate_with(&self.puzzles[place], self.rate.options, self.rate.limits);
            self.keep.lock().unwrap_or_else(PoisonError::into_inner)(place, measures);
            if turn.is_overdue() {
                turn.hand_back_from(place + 1);
                break;
            }
        }
    }
}
