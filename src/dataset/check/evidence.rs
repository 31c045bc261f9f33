//! What a check finds out about one record, beyond its solutions.

use crate::dataset::engine::{Job, Solved};
use crate::grid::{AnyGrid, AnyPuzzle};
use crate::parallel::Threads;
use crate::solver::count::{Counter, Estimate};
use crate::solver::worker::{BatchResults, Worker};
use crate::solver::{Count, Limits, Measurement, Status};
use std::time::Instant;

/// What [`Collection::check`](crate::Collection::check) looks into, beyond solutions and stored solutions.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    pub(super) minimal: bool,
    pub(super) estimate: bool,
    seed: u64,
    pub(super) keep: Vec<Status>,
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

    /// Makes [`check_to`](crate::Collection::check_to) write the records with these statuses, instead of
    /// verdicts: as they are, unless the target's name asks for another form.
    #[must_use]
    pub fn keep(self, statuses: impl IntoIterator<Item = Status>) -> Self {
        let keep = statuses.into_iter().collect();
        Self { keep, ..self }
    }
}

/// What a check found out about one record, beside its [`Verdict`](crate::Verdict). Cells count from 0, by rows.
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

pub struct Checker<'a> {
    options: &'a CheckOptions,
    /// The collection's budgets, counting to two solutions.
    limits: Limits,
    counter: Counter,
    /// Whether the job stops at two solutions, and leaves the rest to the counter.
    finishes_counts: bool,
}

impl<'a> Checker<'a> {
    /// The solutions of a lone record are counted on all threads, and with progress.
    pub fn new(job: &mut Job, options: &'a CheckOptions) -> Self {
        let collection = &mut job.collection;
        let counts_far = collection.limits.solutions > 2;
        let is_alone = (counts_far || options.estimate) && collection.is_one_record();
        let mut counter = Counter::new()
            .strategy(collection.strategy.clone())
            .limits(collection.limits.clone())
            .seed(options.seed);
        counter.threads = Threads::ONE;
        if is_alone {
            counter.threads = std::mem::replace(&mut collection.threads, Threads::ONE);
            counter.observer = collection.observer.clone();
        }
        let limits = collection.limits.clone().solutions(2);
        let finishes_counts = is_alone && counts_far;
        if finishes_counts {
            collection.limits = limits.clone();
        }
        Self {
            options,
            limits,
            counter,
            finishes_counts,
        }
    }

    /// May change the record's status. Without `in_detail`, it leaves out what is costly and only
    /// illustrates the status.
    pub fn examine(&self, record: &mut Solved, worker: &mut Worker, in_detail: bool) -> Evidence {
        let mut evidence = Evidence::default();
        let Some(puzzle) = record.puzzle else {
            return evidence;
        };
        if self.finishes_counts && record.result.status == Status::Multiple {
            self.counter.count_on(puzzle, &mut record.result);
        }
        if self.options.estimate {
            evidence.estimate = self.estimate(puzzle, &record.result).map(Box::new);
        }
        evidence.has_stored_solution = check_stored_solution(record);
        match record.result.status {
            Status::Unique if self.options.minimal => {
                self.test_clues(puzzle, worker, &mut evidence)
            }
            Status::Multiple if in_detail => {
                let mut found = Vec::new();
                // After a panic the verdict still stands, and only lacks its evidence.
                worker.enumerate(puzzle, &self.limits, |solution| {
                    found.push(solution.clone())
                });
                evidence.two_solutions = found.try_into().ok();
            }
            _ => {}
        }
        evidence
    }

    fn estimate(&self, puzzle: &AnyPuzzle, result: &Measurement) -> Option<Estimate> {
        match result.count.filter(|_| !result.status.is_fault())? {
            Count {
                solutions,
                capped: false,
            } => Some(Estimate::counted(solutions)),
            // A solver that fails now has already given its verdict, which only lacks an estimate.
            Count { capped: true, .. } => self.counter.estimate(puzzle).ok(),
        }
    }

    /// Tries the puzzle without each of its clues.
    fn test_clues(&self, puzzle: &AnyPuzzle, worker: &mut Worker, evidence: &mut Evidence) {
        let digits = puzzle.digits();
        let clues: Vec<_> = (0..digits.len())
            .filter(|&cell| digits[cell] != 0)
            .collect();
        let lesser: Vec<_> = clues
            .iter()
            .map(|&cell| puzzle.without_clue(cell))
            .collect();
        let (start, mut results) = (Instant::now(), BatchResults::default());
        // In a batch, each would have the whole timeout.
        let is_batch = self.limits.timeout.is_none();
        if is_batch {
            worker.solve_batch(&lesser, &self.limits, &mut results);
        }
        for (place, cell) in clues.into_iter().enumerate() {
            let status = match is_batch {
                true => {
                    worker
                        .result(&results, place, &lesser[place], &self.limits)
                        .status
                }
                false => worker.uniqueness(&lesser[place], &self.limits, start),
            };
            match status {
                Status::Unique => evidence.removable_clues.push(cell),
                Status::Multiple => {}
                _ => evidence.undecided_clues.push(cell),
            }
        }
    }
}

/// Makes the record `wrong` if its stored solution is. Returns whether it has one to check.
fn check_stored_solution(record: &mut Solved) -> bool {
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
