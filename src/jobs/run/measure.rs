//! A worker's part of a run: time each solver on a chunk, judge the answers, format the rows.

use super::Plan;
use super::entrant::Runner;
use super::feed::{Batch, Decoded};
use super::judge::Judge;
use super::survey;
use crate::engine::admit::{Admitted, Refusal};
use crate::engine::pipeline::Job;
use crate::puzzle::Puzzle;
use crate::puzzle::symmetry::shuffled;
use crate::results::{Findings, Measurement, RowStart, Sample, Status, push_row};
use crate::solver::Limits;
use crate::support::rng::{Purpose, Rng};
use crate::support::text::push_csv_field;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// Solvers warm up on shuffles of this, never on puzzles that they will be timed on.
const WARM_UP_PUZZLE: &str =
    "..53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..";
const WARM_UP_PUZZLES: u64 = 64;
const WARM_UP_GUESSES: u64 = 200;

pub struct Measure<'a> {
    plan: &'a Plan,
    limits: Limits,
    warm_up: Vec<Puzzle>,
    warm_up_limits: Limits,
    solver_fields: Vec<Vec<u8>>,
    /// Counts chunks, to rotate which solver goes first.
    turn: AtomicUsize,
}

pub struct Worker {
    solvers: Vec<Runner>,
    /// By solver, then by puzzle of the chunk.
    results: Vec<Vec<Measurement>>,
    judge: Judge,
}

#[derive(Default)]
pub struct Rows {
    pub text: Vec<u8>,
    /// In row order.
    pub samples: Vec<Sample>,
    pub findings: Findings,
    /// The batch's part of the input's hash, given with its first chunk.
    pub hash: u64,
}

/// Notes each fault of a solver, and each malformed record once. A turn is a round, and a solver's place and name.
#[inline]
pub fn note_problem(
    findings: &mut Findings,
    (dataset, line): (&str, u64),
    (round, solver, name): (u32, usize, &str),
    status: Status,
    note: &str,
) {
    if status.is_fault() {
        findings.note(dataset, line, || format!("{name}: {status}: {note}"));
    } else if (status, round, solver) == (Status::Malformed, 1, 0) {
        findings.note(dataset, line, || format!("{status}: {note}"));
    }
}

impl<'a> Measure<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let model: Puzzle = WARM_UP_PUZZLE.parse().expect("the warm-up puzzle is valid");
        let variant = |index| Puzzle(shuffled(&model, &mut Rng::new(0, Purpose::WarmUp, index)));
        let field = |name: &str| {
            let mut field = Vec::new();
            push_csv_field(&mut field, name);
            field
        };
        Self {
            plan,
            limits: plan.limits(),
            warm_up: (0..WARM_UP_PUZZLES).map(variant).collect(),
            warm_up_limits: plan.limits().solutions(2).max_guesses(WARM_UP_GUESSES),
            solver_fields: plan
                .entrants
                .iter()
                .map(|entrant| field(entrant.name()))
                .collect(),
            turn: AtomicUsize::new(0),
        }
    }

    fn decode(&self, batch: &Batch) -> Decoded {
        let (block, options) = (&batch.block, &self.plan.options);
        let mut records = Admitted::default();
        records.read(block, 0..block.len());
        if options.shuffle {
            // Clashing givens are not shuffled, so that the note names cells of the file.
            let indexes: Vec<_> = (0..)
                .zip(records.entries())
                .filter(|(_, entry)| entry.puzzle.is_ok())
                .map(|(index, _)| index)
                .collect();
            for (puzzle, index) in records.puzzles.iter_mut().zip(indexes) {
                puzzle.0 = shuffled(
                    puzzle,
                    &mut Rng::new(options.seed, Purpose::Shuffle, block.ordinal(index)),
                );
            }
        }
        let is_pipe = self.plan.inputs[batch.input].is_pipe();
        Decoded {
            records,
            hash: if is_pipe {
                survey::hash(block, 0..block.len())
            } else {
                0
            },
        }
    }

    /// Gives each solver its turn. A slow one shortens `range` for all.
    fn time_solvers(
        &self,
        worker: &mut Worker,
        batch: &Batch,
        puzzles: &[Puzzle],
        range: &mut Range<usize>,
    ) {
        let entrants = &self.plan.entrants;
        let turn = self.turn.fetch_add(1, Ordering::Relaxed);
        let mut order: Vec<_> = (0..entrants.len())
            .map(|place| (place + turn) % entrants.len())
            .collect();
        if range.start > 0 {
            // The first chunk runs the batch solvers. The others only fetch, and should not wait.
            order.sort_by_key(|&index| entrants[index].is_batched());
        }
        for index in order {
            let (solver, results) = (&mut worker.solvers[index], &mut worker.results[index]);
            results.clear();
            // This brings the solver's code and tables back into the cache after the others' turns.
            let refresher = &self.warm_up[turn % self.warm_up.len()..][..1];
            if entrants[index].is_batched() {
                let all = batch.results[index].get_or_init(|| {
                    solver.warm_up(refresher, &self.warm_up_limits);
                    solver.together(puzzles, &self.limits)
                });
                results.extend_from_slice(&all[range.clone()]);
                continue;
            }
            solver.warm_up(refresher, &self.warm_up_limits);
            solver.one_by_one(&puzzles[range.clone()], &self.limits, results);
            range.end = range.start + results.len();
        }
    }
}

impl Job for Measure<'_> {
    type Block = Batch;
    type Worker = Worker;
    type Output = Rows;

    const CHUNK_TIME: Duration = Duration::from_millis(80);

    fn worker(&self) -> Worker {
        let mut solvers: Vec<_> = self.plan.entrants.iter().map(Runner::new).collect();
        for solver in &mut solvers {
            solver.warm_up(&self.warm_up, &self.warm_up_limits);
        }
        Worker {
            results: vec![Vec::new(); solvers.len()],
            solvers,
            judge: Judge::new(&self.plan.entrants, &self.limits),
        }
    }

    fn smallest_chunk(&self) -> usize {
        if self
            .plan
            .entrants
            .iter()
            .all(|entrant| entrant.is_batched())
        {
            4096
        } else {
            1
        }
    }

    fn work(&self, worker: &mut Worker, batch: &Batch, items: Range<usize>) -> (Rows, usize) {
        let Decoded { records, hash } = batch.decoded.get_or_init(|| self.decode(batch));
        let puzzles = &records.puzzles;
        let mut range = records.puzzles_before(items.start)..records.puzzles_before(items.end);
        self.time_solvers(worker, batch, puzzles, &mut range);

        let (dataset, solvers) = (
            &self.plan.inputs[batch.input].name,
            self.solver_fields.len(),
        );
        let start = RowStart::new(dataset);
        let mut rows = Rows {
            text: Vec::with_capacity(items.len() * solvers * (224 + dataset.len())),
            samples: Vec::with_capacity(items.len() * solvers),
            hash: if items.start == 0 { *hash } else { 0 },
            ..Rows::default()
        };
        for (index, entry) in items.clone().zip(records.entries_from(items.start)) {
            let line = batch.block.line(index);
            let (grid, place) = match entry.puzzle {
                Err(Refusal { grid, verdict, .. }) => (grid.as_ref(), Err(verdict)),
                Ok(puzzle) if puzzle >= range.end => break,
                Ok(puzzle) => {
                    worker
                        .judge
                        .judge(&puzzles[puzzle], &mut worker.results, puzzle - range.start);
                    (Some(&*puzzles[puzzle]), Ok(puzzle - range.start))
                }
            };
            for (solver, field) in self.solver_fields.iter().enumerate() {
                let result =
                    place.map_or_else(|refusal| refusal, |place| &worker.results[solver][place]);
                start.push(&mut rows.text, line, grid);
                push_row(&mut rows.text, grid, field, batch.round, result);
                rows.samples.push(result.into());
                let turn = (batch.round, solver, self.plan.entrants[solver].name());
                note_problem(
                    &mut rows.findings,
                    (dataset, line),
                    turn,
                    result.status,
                    &result.note,
                );
            }
        }
        let done = rows.samples.len() / solvers;
        (rows, done)
    }

    fn cancelled(&self) -> bool {
        self.limits.cancelled()
    }
}
