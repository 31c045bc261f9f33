//! A worker's part of a job on a collection: solve a chunk, verify it, and pass each record on.

use super::admit::{Admitted, Entry};
use super::collection::{Collection, Collector, Examiner};
use super::verdict::Decided;
use crate::error::{Error, Result};
use crate::grid::{AnyPuzzle, Grid, Puzzle, validity};
use crate::input::feed::Batch;
use crate::parallel::{Job, Turn};
use crate::solver::guarded::{Guarded, Outcomes};
use crate::solver::verify::verify;
use crate::solver::{Counts, End, Limits, Measurement, Outcome, Status};
use fearless_simd::{Level, Simd, dispatch};

pub(super) struct Work<'a, E, C> {
    pub collection: &'a Collection,
    pub limits: &'a Limits,
    pub examiner: &'a E,
    pub collector: &'a C,
}

pub(super) struct Worker {
    solver: Guarded,
    records: Admitted,
    /// The records of a chunk of bare lines.
    bare: Vec<Puzzle>,
    /// One for each puzzle if they were solved as a batch, and else none.
    outcomes: Outcomes,
}

pub(super) struct Done<Part> {
    pub part: Part,
    pub counts: Counts,
}

impl<E: Examiner, C: Collector<E::Extra>> Job for Work<'_, E, C> {
    type Block = Batch;
    type Worker = Worker;
    type Output = Done<C::Part>;

    fn len(batch: &Batch) -> usize {
        batch.block.len()
    }

    fn worker(&self) -> Worker {
        Worker {
            solver: Guarded::new(&self.collection.strategy),
            records: Admitted::default(),
            bare: Vec::new(),
            outcomes: Outcomes::default(),
        }
    }

    fn work(&self, worker: &mut Worker, batch: &Batch, turn: &mut Turn) -> Self::Output {
        let mut done = Done {
            part: self.collector.new_part(turn.items().len()),
            counts: Counts::default(),
        };
        if self.solve_bare_lines(worker, batch, turn) {
            self.pass_on_bare_lines(worker, batch, turn, &mut done);
        } else {
            self.solve_and_pass_on(worker, batch, turn, &mut done);
        }
        done
    }
}

impl<E: Examiner, C: Collector<E::Extra>> Work<'_, E, C> {
    /// Refuses puzzles that the job or its solver does not take.
    pub fn check_kind(&self, batch: &Batch) -> Result<()> {
        let by_job = self.examiner.refusal(batch.kind).map(String::from);
        match by_job.or_else(|| self.collection.strategy.refusal(batch.kind)) {
            Some(reason) => Err(Error::unsupported(&batch.name, batch.kind, &reason)),
            None => Ok(()),
        }
    }

    /// The way for any records and any solver.
    fn solve_and_pass_on(
        &self,
        worker: &mut Worker,
        batch: &Batch,
        turn: &mut Turn,
        done: &mut Done<C::Part>,
    ) {
        let Worker {
            solver,
            records,
            outcomes,
            ..
        } = worker;
        records.read(&batch.block, turn.items());
        if self.collection.strategy.batched
            && let Some(elapsed) = solver.batch(&records.puzzles, self.limits, outcomes)
        {
            turn.renew(elapsed);
        }
        let has_shortcut = self.collector.takes_uniques() && !batch.block.expects_solutions;
        for entry in records.entries(turn.items()) {
            if let Ok(place) = entry.puzzle
                && has_shortcut
                && entry.stored_solution.is_none()
                && let Some(solution) = outcomes.nine.get(place).and_then(only_solution)
                && let Some(puzzle) = records.puzzles[place].as_nine()
                && solution.solves(puzzle)
            {
                self.collector
                    .add_uniques(&mut done.part, std::iter::once(solution));
                done.counts[Status::Unique] += 1;
                continue;
            }
            let result = entry
                .puzzle
                .ok()
                .and_then(|place| outcomes.measured(place, self.limits));
            let solve = |puzzle: &_| result.unwrap_or_else(|| solver.alone(puzzle, self.limits));
            let record = decided(batch, records, &entry, solve);
            self.pass_on(record, solver, done);
            if turn.is_overdue() {
                turn.hand_back_from(entry.index + 1);
                break;
            }
        }
    }

    /// Solves a chunk whose every record is a puzzle in 81 digits and dots, if it is one. Easy
    /// puzzles take so little time that each copy of them counts, and this way makes none.
    fn solve_bare_lines(&self, worker: &mut Worker, batch: &Batch, turn: &mut Turn) -> bool {
        let is_suited = self.collection.strategy.batched && self.collector.takes_uniques();
        if !is_suited || !batch.block.decode_bare(turn.items(), &mut worker.bare) {
            return false;
        }
        let elapsed = worker
            .solver
            .batch_of_nines(&worker.bare, self.limits, &mut worker.outcomes);
        elapsed.inspect(|&elapsed| turn.renew(elapsed)).is_some()
    }

    fn pass_on_bare_lines(
        &self,
        worker: &mut Worker,
        batch: &Batch,
        turn: &mut Turn,
        done: &mut Done<C::Part>,
    ) {
        let Worker {
            solver,
            records,
            bare,
            outcomes,
        } = worker;
        let first = turn.items().start;
        let mut place = 0;
        loop {
            let (puzzles, rest) = (&bare[place..], &outcomes.nine[place..]);
            place +=
                dispatch!(Level::new(), simd => self.pass_on_uniques(simd, puzzles, rest, done));
            if place == bare.len() {
                return;
            }
            // The next record is no usual one, and is admitted as any other would be.
            let alone = first + place..first + place + 1;
            records.read(&batch.block, alone.clone());
            for entry in records.entries(alone) {
                let result = |_: &_| {
                    outcomes
                        .measured(place, self.limits)
                        .expect("it has an outcome")
                };
                self.pass_on(decided(batch, records, &entry, result), solver, done);
            }
            place += 1;
            if turn.is_overdue() {
                return turn.hand_back_from(first + place);
            }
        }
    }

    /// Passes on the first puzzles, as long as each has one verified solution, and counts them.
    #[inline(always)]
    fn pass_on_uniques<S: Simd>(
        &self,
        simd: S,
        puzzles: &[Puzzle],
        outcomes: &[Outcome],
        done: &mut Done<C::Part>,
    ) -> usize {
        let mut uniques = 0;
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            match only_solution(outcome) {
                Some(solution)
                    if validity::solves_with(simd, solution.digits(), puzzle.digits()) =>
                {
                    uniques += 1
                }
                _ => break,
            }
        }
        let solutions = outcomes[..uniques]
            .iter()
            .filter_map(|outcome| outcome.first.as_ref());
        self.collector.add_uniques(&mut done.part, solutions);
        done.counts[Status::Unique] += uniques as u64;
        uniques
    }

    fn pass_on(&self, mut record: Decided, solver: &mut Guarded, done: &mut Done<C::Part>) {
        let in_detail = self.collector.wants_detail(&done.part);
        let extra = self.examiner.examine(&mut record, solver, in_detail);
        self.collector.add(&mut done.part, &record, extra);
        done.counts[record.result.status] += 1;
    }
}

/// The record with its verified result. `solve` is called only if it is a puzzle.
#[inline]
fn decided<'a>(
    batch: &'a Batch,
    records: &'a Admitted,
    entry: &Entry<'a>,
    solve: impl FnOnce(&AnyPuzzle) -> Measurement,
) -> Decided<'a> {
    let puzzle = entry.puzzle.map(|place| &records.puzzles[place]);
    let (grid, result) = match puzzle {
        Ok(puzzle) => {
            let mut result = solve(puzzle);
            verify(&mut result, puzzle);
            (Some(&**puzzle), result)
        }
        Err(refusal) => (refusal.grid.as_ref(), refusal.result.clone()),
    };
    Decided {
        input: &batch.name,
        block: &batch.block,
        index: entry.index,
        grid,
        puzzle: puzzle.ok(),
        stored_solution: entry.stored_solution,
        result,
    }
}

/// The solution, if the outcome says that there is no other.
#[inline(always)]
fn only_solution(outcome: &Outcome) -> Option<&Grid> {
    let is_unique = outcome.solutions == 1 && outcome.end == End::Exhausted;
    outcome.first.as_ref().filter(|_| is_unique)
}
