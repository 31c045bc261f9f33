//! Solves every record of a collection: its first solution, or all of them.

use super::collection::{Collection, Examiner, Totals};
use super::verdict::{Decided, Verdict};
use crate::error::Result;
use crate::grid::{AnyGrid, AnyPuzzle};
use crate::solver::guarded::Guarded;
use crate::solver::{Counts, Limits, Measurement, Status};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Solving asks nothing more of a record.
pub(crate) struct Solve;

impl Examiner for Solve {
    type Extra = ();

    fn examine(&self, _: &mut Decided, _: &mut Guarded, _: bool) {}
}

/// What listing solutions reports, in order.
pub(crate) enum Listing<'a> {
    /// A record that has no solution to list.
    Unsolved(&'a Verdict),
    Start,
    /// A solution that has been verified.
    Solution(&'a AnyGrid),
    /// The verdict on the puzzle whose solutions these were.
    End(&'a Verdict),
}

impl Collection {
    /// Passes each record's verdict, with its first solution, to `visit`, in input order.
    pub fn solve(&self, mut visit: impl FnMut(Verdict) + Send) -> Result<Totals> {
        let mut totals = Totals::default();
        self.visit(&Solve, &mut totals, |verdict, ()| {
            visit(verdict);
            Ok(())
        })?;
        Ok(totals)
    }

    /// Reports every solution up to the limit.
    ///
    /// One puzzle may have more solutions than memory holds, so they are reported as they are
    /// found, on one thread. The workers only find out whether there is a first one.
    pub(crate) fn list_solutions(
        &self,
        totals: &mut Totals,
        mut report: impl FnMut(Listing) -> Result<()> + Send,
    ) -> Result<()> {
        let probe = self.clone().limits(self.limits.clone().solutions(1));
        let mut solver = Guarded::new(&self.strategy);
        let mut counts = Counts::default();
        let result = probe.visit(&Solve, totals, |mut verdict, ()| {
            match (verdict.status(), verdict.grid()) {
                (Status::Solved, Some(grid)) => {
                    let puzzle = AnyPuzzle(grid.clone());
                    report(Listing::Start)?;
                    verdict.result = list(&puzzle, &mut solver, &self.limits, &mut report)?;
                    report(Listing::End(&verdict))?;
                }
                _ => report(Listing::Unsolved(&verdict))?,
            }
            counts[verdict.status()] += 1;
            Ok(())
        });
        totals.counts = counts;
        result
    }
}

fn list(
    puzzle: &AnyPuzzle,
    solver: &mut Guarded,
    limits: &Limits,
    report: &mut dyn FnMut(Listing) -> Result<()>,
) -> Result<Measurement> {
    // A failed report must end the search too, and only a cancel flag can do that.
    let stop = Arc::new(AtomicBool::new(false));
    let stoppable = limits.clone().cancel_on(Arc::clone(&stop));
    let mut reported = Ok(());
    let mut flaw = None;
    let mut visit = |solution: &AnyGrid| {
        if !solution.solves(puzzle) {
            flaw = solution.flaw(puzzle);
        } else if reported.is_ok() {
            reported = report(Listing::Solution(solution));
        }
        if reported.is_err() || limits.cancel.is_set() {
            stop.store(true, Ordering::Relaxed);
        }
    };
    let result = solver.enumerate(puzzle, &stoppable, &mut visit);
    reported?;
    Ok(match flaw {
        Some(flaw) if result.status != Status::Crashed => {
            Measurement::unanswered(Status::Wrong, flaw)
        }
        _ => result,
    })
}
