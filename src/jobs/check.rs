//! Gives every record of a collection a verdict, with the evidence for it.

use crate::engine::collection::{Collection, Examiner, Totals};
use crate::engine::guarded::{Guarded, Outcomes};
use crate::engine::verdict::{Decided, Verdict};
use crate::puzzle::{AnyGrid, AnyPuzzle};
use crate::results::Status;
use crate::solver::Limits;
use crate::support::error::Result;

/// What [`Collection::check`] looks into, beyond solutions and stored solutions.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    minimal: bool,
}

impl CheckOptions {
    /// Also finds the clues of unique puzzles that can be removed.
    #[must_use]
    pub fn minimal(self, minimal: bool) -> Self {
        Self { minimal }
    }
}

/// What a check found out about one record, beside its [`Verdict`]. Cells count from 0, by rows.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    has_stored_solution: bool,
    two_solutions: Option<Box<[AnyGrid; 2]>>,
    removable_clues: Vec<usize>,
    undecided_clues: Vec<usize>,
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
}

impl Collection {
    /// Passes each record's verdict and evidence to `visit`, in input order.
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
        let check = Check::new(self, options);
        self.visit(&check, &mut totals, |verdict, evidence| {
            visit(verdict, evidence);
            Ok(())
        })?;
        Ok(totals)
    }
}

pub(crate) struct Check {
    minimal: bool,
    /// The collection's budgets, counting to two solutions.
    limits: Limits,
}

impl Check {
    pub fn new(collection: &Collection, options: &CheckOptions) -> Self {
        Self {
            minimal: options.minimal,
            limits: collection.limits.clone().solutions(2),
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

impl Examiner for Check {
    type Extra = Evidence;

    fn examine(&self, record: &mut Decided, solver: &mut Guarded, in_detail: bool) -> Evidence {
        let mut evidence = Evidence::default();
        let Some(puzzle) = record.puzzle else {
            return evidence;
        };
        evidence.has_stored_solution = check_stored_solution(record);
        match record.result.status {
            Status::Unique if self.minimal => self.test_clues(puzzle, solver, &mut evidence),
            Status::Multiple if in_detail => {
                evidence.two_solutions = self.two_solutions(puzzle, solver);
            }
            _ => {}
        }
        evidence
    }
}
