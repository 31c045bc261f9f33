//! Gives every record of a collection a verdict, with the evidence for it.

use super::collection::{Collection, Examiner, Totals};
use super::verdict::{Decided, Verdict};
use crate::error::Result;
use crate::grid::{AnyGrid, AnyPuzzle};
use crate::solver::count::{Counter, Estimate};
use crate::solver::guarded::{Guarded, Outcomes};
use crate::solver::{Count, Limits, Measurement, Status};

/// What [`Collection::check`] looks into, beyond solutions and stored solutions.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    minimal: bool,
    estimate: bool,
    seed: u64,
}

impl CheckOptions {
    /// Also finds the clues of unique puzzles that can be removed.
    #[must_use]
    pub fn minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// Also [estimates](Counter::estimate) each puzzle's number of solutions.
    #[must_use]
    pub fn estimate(self, estimate: bool) -> Self {
        Self { estimate, ..self }
    }

    /// Seeds the estimates. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// What a check found out about one record, beside its [`Verdict`]. Cells count from 0, by rows.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    has_stored_solution: bool,
    two_solutions: Option<Box<[AnyGrid; 2]>>,
    removable_clues: Vec<usize>,
    undecided_clues: Vec<usize>,
    estimate: Option<Box<Estimate>>,
}

impl Evidence {
    /// Whether a stored solution was checked. If it is bad, the status is `wrong`.
    pub fn has_stored_solution(&self) -> bool {
        self.has_stored_solution
    }

    /// Two solutions of a puzzle that has several.
    pub fn two_solutions(&self) -> Option<&[AnyGrid; 2]> {
        self.two_solutions.as_deref()
    }

    /// The cells whose clue can go, each on its own, with the puzzle still unique.
    pub fn removable_clues(&self) -> &[usize] {
        &self.removable_clues
    }

    /// The cells for which the budget ran out before that was known.
    pub fn undecided_clues(&self) -> &[usize] {
        &self.undecided_clues
    }

    /// The number of solutions, if an estimate was asked for and the record is a puzzle.
    pub fn estimate(&self) -> Option<&Estimate> {
        self.estimate.as_deref()
    }
}

impl Collection {
    /// Passes each record's verdict and evidence to `visit`, in input order. The solutions of a
    /// lone record are counted on all threads.
    ///
    /// ```
    /// use sudoku_bench::{CheckOptions, Collection, results::Status};
    ///
    /// let options = CheckOptions::default().minimal(true);
    /// Collection::new(["wikipedia"])?.check(&options, |verdict, evidence| {
    ///     assert_eq!(verdict.status(), Status::Unique);
    ///     assert!(!evidence.removable_clues().is_empty());
    /// })?;
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn check(
        &self,
        options: &CheckOptions,
        mut visit: impl FnMut(Verdict, Evidence) + Send,
    ) -> Result<Totals> {
        let mut totals = Totals::default();
        let check = Check::new(self, options, &|_| {});
        check
            .collection
            .visit(&check, &mut totals, |verdict, evidence| {
                visit(verdict, evidence);
                Ok(())
            })?;
        Ok(totals)
    }
}

pub(crate) struct Check<'a> {
    /// The one to go through. It leaves the count of a lone record to the examiner.
    pub collection: Collection,
    options: CheckOptions,
    /// The collection's budgets, counting to two solutions.
    limits: Limits,
    counter: Counter,
    counts_on: bool,
    /// Is told how far the count or the estimate of a lone record is, from 0 to 1.
    progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Check<'a> {
    pub fn new(
        collection: &Collection,
        options: &CheckOptions,
        progress: &'a (dyn Fn(f64) + Sync),
    ) -> Self {
        let counts_far = collection.limits.solutions > 2;
        let is_alone = (counts_far || options.estimate) && collection.is_one_record();
        let counter = Counter::new()
            .strategy(collection.strategy.clone())
            .limits(collection.limits.clone())
            .threads(if is_alone { collection.threads } else { 1 })
            .seed(options.seed);
        let limits = collection.limits.clone().solutions(2);
        let counts_on = is_alone && counts_far;
        let mut collection = collection.clone();
        if counts_on {
            collection.limits = limits.clone();
        }
        Self {
            collection,
            options: options.clone(),
            limits,
            counter,
            counts_on,
            progress: if is_alone { progress } else { &|_| {} },
        }
    }

    fn estimate(&self, puzzle: &AnyPuzzle, result: &Measurement) -> Option<Estimate> {
        match result.count.filter(|_| !result.status.is_fault())? {
            Count {
                solutions,
                capped: false,
            } => Some(Estimate::counted(solutions)),
            // A solver that fails now has already given its verdict, which only lacks an estimate.
            Count { capped: true, .. } => self.counter.estimate_showing(puzzle, self.progress).ok(),
        }
    }

    fn two_solutions(&self, puzzle: &AnyPuzzle, solver: &mut Guarded) -> Option<Box<[AnyGrid; 2]>> {
        let mut found = Vec::new();
        // After a panic the verdict still stands, and only lacks its evidence.
        solver.enumerate(puzzle, &self.limits, &mut |solution| {
            if solution.solves(puzzle) {
                found.push(solution.clone());
            }
        });
        found.try_into().ok()
    }

    /// Tries the puzzle without each of its clues.
    fn test_clues(&self, puzzle: &AnyPuzzle, solver: &mut Guarded, evidence: &mut Evidence) {
        let digits = puzzle.digits();
        let clues: Vec<_> = (0..digits.len())
            .filter(|&cell| digits[cell] != 0)
            .collect();
        let lesser: Vec<_> = clues
            .iter()
            .map(|&cell| puzzle.without_clue(cell))
            .collect();
        let mut outcomes = Outcomes::default();
        solver.batch(&lesser, &self.limits, &mut outcomes);
        for (place, cell) in clues.into_iter().enumerate() {
            match outcomes
                .measured(place, &self.limits)
                .map(|result| result.status)
            {
                Some(Status::Unique) => evidence.removable_clues.push(cell),
                Some(Status::Multiple) => {}
                _ => evidence.undecided_clues.push(cell),
            }
        }
    }
}

/// Makes the record `wrong` if its stored solution is. Returns whether it has one to check.
fn check_stored_solution(record: &mut Decided) -> bool {
    let (Some(stored), Some(grid)) = (record.stored_solution, record.grid) else {
        return false;
    };
    let flaw = match stored {
        Ok(solution) if solution.solves(grid) => None,
        Ok(solution) => solution.flaw(grid),
        Err(cause) => Some(cause.clone()),
    };
    if let Some(flaw) = flaw {
        record.result.condemn(format!("stored solution: {flaw}"));
    }
    true
}

impl Examiner for Check<'_> {
    type Extra = Evidence;

    fn examine(&self, record: &mut Decided, solver: &mut Guarded, in_detail: bool) -> Evidence {
        let mut evidence = Evidence::default();
        let Some(puzzle) = record.puzzle else {
            return evidence;
        };
        if self.counts_on && record.result.status == Status::Multiple {
            self.counter
                .count_on(puzzle, &mut record.result, self.progress);
        }
        if self.options.estimate {
            evidence.estimate = self.estimate(puzzle, &record.result).map(Box::new);
        }
        evidence.has_stored_solution = check_stored_solution(record);
        match record.result.status {
            Status::Unique if self.options.minimal => {
                self.test_clues(puzzle, solver, &mut evidence)
            }
            Status::Multiple if in_detail => {
                evidence.two_solutions = self.two_solutions(puzzle, solver);
            }
            _ => {}
        }
        evidence
    }
}
