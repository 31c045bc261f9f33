//! A worker's part of a run: time each solver on a chunk, judge the answers, format the rows.

use super::judge::{Answers, Judge};
use super::plan::Plan;
use super::summary::{Findings, RowFacts};
use super::{Entrant, Runner, survey};
use crate::engine::admit::Admitted;
use crate::engine::feed::Batch;
use crate::engine::pipeline::{Job, Turn};
use crate::puzzle::symmetry::shuffled;
use crate::puzzle::{AnyGrid, Puzzle};
use crate::results::{Measurement, RowKey, Sample};
use crate::solver::Limits;
use crate::support::csv::Field;
use crate::support::rng::{Purpose, Rng};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// Solvers warm up on shuffles of this, never on puzzles that they will be timed on.
const WARM_UP_PUZZLE: &str =
    "..53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..";
const WARM_UP_PUZZLES: u64 = 64;
const WARM_UP_GUESSES: u64 = 200;
/// More records than any batch has.
const WHOLE_BATCH: usize = 4096;
/// Room for a row, besides its data set's name.
const ROW_BYTES: usize = 224;

/// A batch, with what is worked out for all of it by the first worker that needs it.
///
/// Workers take it in chunks, which may be single puzzles beside a slow solver. A batch solver
/// gets it whole, so that its lanes are full whatever else is in the run.
pub struct Lot {
    pub batch: Batch,
    records: OnceLock<Admitted>,
    /// By solver, for those that take it whole.
    results: Vec<OnceLock<Vec<Measurement>>>,
}

impl Lot {
    pub fn new(batch: Batch, solvers: usize) -> Self {
        Self {
            batch,
            records: OnceLock::new(),
            results: vec![OnceLock::new(); solvers],
        }
    }
}

pub struct Measure<'a> {
    plan: &'a Plan,
    warm_up: Vec<Puzzle>,
    warm_up_limits: Limits,
    dataset_fields: Vec<Field>,
    solver_fields: Vec<Field>,
    /// By input: whether no survey has hashed it.
    needs_hash: Vec<bool>,
    /// Rotates which solver goes first.
    chunks_begun: AtomicUsize,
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
    /// These records' part of the hash of an input that was not surveyed.
    pub hash: u64,
}

impl<'a> Measure<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let model: Puzzle = WARM_UP_PUZZLE.parse().expect("the warm-up puzzle is valid");
        let variant = |index| Puzzle(shuffled(&model, &mut Rng::new(0, Purpose::WarmUp, index)));
        let inputs = plan.inputs.iter();
        let solver_names = plan.entrants.iter().map(Entrant::name);
        Self {
            plan,
            warm_up: (0..WARM_UP_PUZZLES).map(variant).collect(),
            warm_up_limits: plan
                .limits
                .clone()
                .solutions(2)
                .max_guesses(WARM_UP_GUESSES),
            dataset_fields: inputs
                .clone()
                .map(|input| Field::new(&input.name))
                .collect(),
            solver_fields: solver_names.map(Field::new).collect(),
            needs_hash: inputs.map(|input| input.is_pipe()).collect(),
            chunks_begun: AtomicUsize::new(0),
        }
    }

    fn admit(&self, batch: &Batch) -> Admitted {
        let all = 0..batch.block.len();
        let mut records = Admitted::default();
        records.read(&batch.block, all.clone());
        if self.plan.options.shuffle {
            // Clashing givens are not shuffled, so that the note names cells of the file.
            let admitted = records.entries(all).filter(|entry| entry.puzzle.is_ok());
            let indexes: Vec<_> = admitted.map(|entry| entry.index).collect();
            for (puzzle, index) in records.puzzles.iter_mut().zip(indexes) {
                let ordinal = batch.block.ordinal(index);
                let mut rng = Rng::new(self.plan.options.seed, Purpose::Shuffle, ordinal);
                *puzzle = Puzzle(shuffled(puzzle, &mut rng));
            }
        }
        records
    }

    /// Times each solver on these places of `puzzles`, and returns the places that all of them
    /// did: a slow one cuts the chunk short for all.
    fn time_solvers(
        &self,
        worker: &mut Worker,
        lot: &Lot,
        puzzles: &[Puzzle],
        mut places: Range<usize>,
        turn: &mut Turn,
    ) -> Range<usize> {
        let Plan {
            entrants, limits, ..
        } = self.plan;
        let chunk = self.chunks_begun.fetch_add(1, Ordering::Relaxed);
        let mut order: Vec<_> = (0..entrants.len()).collect();
        order.rotate_left(chunk % entrants.len());
        if places.start > 0 {
            // The first chunk runs the batch solvers. The others only fetch, and should not wait.
            order.sort_by_key(|&index| entrants[index].is_batched());
        }
        // This brings a solver's code and tables back into the cache after the others' turns.
        let refresher = [self.warm_up[chunk % self.warm_up.len()]];
        for index in order {
            let solver = &mut worker.solvers[index];
            let results = &mut worker.results[index];
            results.clear();
            if entrants[index].is_batched() {
                let all = lot.results[index].get_or_init(|| {
                    solver.warm_up(&refresher, &self.warm_up_limits);
                    solver.together(puzzles, limits)
                });
                results.extend_from_slice(&all[places.clone()]);
            } else {
                solver.warm_up(&refresher, &self.warm_up_limits);
                turn.renew(Duration::ZERO);
                let is_overdue = || turn.is_overdue();
                solver.one_by_one(&puzzles[places.clone()], limits, results, is_overdue);
                places.end = places.start + results.len();
            }
        }
        places
    }

    /// Appends every solver's row for one record.
    #[inline]
    fn push_record<'r>(
        &self,
        rows: &mut Rows,
        batch: &Batch,
        key: RowKey,
        results: impl Iterator<Item = &'r Measurement>,
    ) {
        for (solver, result) in results.enumerate() {
            key.push_row(
                &mut rows.text,
                &self.solver_fields[solver],
                batch.round,
                result,
            );
            rows.samples.push(result.sample());
            let facts = RowFacts {
                dataset: &self.plan.inputs[batch.input].name,
                line: key.line,
                solver: self.plan.entrants[solver].name(),
                is_first: batch.round == 1 && solver == 0,
                status: result.status,
                note: &result.note,
            };
            facts.note_in(&mut rows.findings);
        }
    }
}

impl Job for Measure<'_> {
    type Block = Lot;
    type Worker = Worker;
    type Output = Rows;

    const CHUNK_TIME: Duration = Duration::from_millis(80);

    fn len(lot: &Lot) -> usize {
        lot.batch.block.len()
    }

    fn worker(&self) -> Worker {
        let mut solvers: Vec<_> = self.plan.entrants.iter().map(Runner::new).collect();
        for solver in &mut solvers {
            solver.warm_up(&self.warm_up, &self.warm_up_limits);
        }
        Worker {
            results: vec![Vec::new(); solvers.len()],
            solvers,
            judge: Judge::new(&self.plan.entrants, &self.plan.limits),
        }
    }

    fn smallest_chunk(&self) -> usize {
        let all_take_batches = self.plan.entrants.iter().all(Entrant::is_batched);
        if all_take_batches { WHOLE_BATCH } else { 1 }
    }

    fn work(&self, worker: &mut Worker, lot: &Lot, turn: &mut Turn) -> Rows {
        let batch = &lot.batch;
        let records = lot.records.get_or_init(|| self.admit(batch));
        let items = turn.items();
        let places = records.puzzles_before(items.start)..records.puzzles_before(items.end);
        let timed = self.time_solvers(worker, lot, &records.puzzles, places, turn);

        let solvers = self.solver_fields.len();
        let row_bytes = ROW_BYTES + self.plan.inputs[batch.input].name.len();
        let mut rows = Rows::default();
        rows.text.reserve(items.len() * solvers * row_bytes);
        rows.samples.reserve(items.len() * solvers);
        for entry in records.entries(items) {
            let key = |puzzle| RowKey {
                dataset: &self.dataset_fields[batch.input],
                line: batch.block.line(entry.index),
                puzzle,
            };
            match entry.puzzle {
                Err(refusal) => {
                    let results = std::iter::repeat_n(&refusal.result, solvers);
                    self.push_record(&mut rows, batch, key(refusal.grid.as_ref()), results);
                }
                Ok(place) if place >= timed.end => {
                    turn.hand_back_from(entry.index);
                    break;
                }
                Ok(place) => {
                    let puzzle = &records.puzzles[place];
                    let place = place - timed.start;
                    let results = &mut worker.results;
                    worker.judge.judge(puzzle, Answers { results, place });
                    let results = worker.results.iter().map(|all| &all[place]);
                    let grid = AnyGrid::from(**puzzle);
                    self.push_record(&mut rows, batch, key(Some(&grid)), results);
                }
            }
        }
        if self.needs_hash[batch.input] {
            rows.hash = survey::hash(&batch.block, turn.items());
        }
        rows
    }
}
