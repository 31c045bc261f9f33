//! A worker's part of a run: time each solver on a chunk, judge the answers, format the rows.

use super::batch::Batch;
use super::judge::{Judge, PuzzleAnswers};
use super::pace::Pace;
use super::survey;
use super::turns::{Assignment, Runners};
use crate::bench::entrants::entrant::Entrant;
use crate::bench::plan::Plan;
use crate::bench::results::history::{SolutionDigest, Trace};
use crate::bench::results::row_writer::EscapedField;
use crate::bench::results::{RowKey, RowSample, meta};
use crate::bench::summary::{Findings, RowFacts};
use crate::grid::PuzzleKind;
use crate::input::feed::InputBlock;
use crate::parallel::{Stream, Task, Threads};
use crate::rng::{Purpose, Rng};
use crate::solver::{Measurement, Status};
use crate::system::clock::nanos;
use crate::system::pauses;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// More records than any batch has.
const WHOLE_BATCH: usize = 4096;
/// Room for a row, besides its data set's name.
const ROW_BYTES: usize = 224;

pub struct Measure<'a> {
    plan: &'a Plan,
    pace: &'a Pace,
    wants_traces: bool,
    dataset_fields: Vec<EscapedField>,
    solver_fields: Vec<EscapedField>,
    /// By input: whether no survey has hashed it.
    needs_hash: Vec<bool>,
    /// The longest that a worker took to start and warm its solvers.
    set_up_ns: AtomicU64,
}

pub struct RaceWorker<'a> {
    runners: Runners<'a>,
    judge: Judge,
}

#[derive(Default)]
pub struct ChunkRows {
    pub text: Vec<u8>,
    /// In row order.
    pub samples: Vec<RowSample>,
    /// The same, if they are wanted.
    pub traces: Vec<Option<Trace>>,
    pub findings: Findings,
    /// For a core, while these rows were timed.
    pub waited: Duration,
    /// These records' part of the hash of an input that was not surveyed.
    pub hash: u64,
}

impl ChunkRows {
    /// The lowest format that holds them.
    pub fn format(&self, kind: PuzzleKind) -> u32 {
        let is_unmeasured = |sample: &RowSample| sample.time.is_none() && sample.status.is_answer();
        if self.samples.iter().any(is_unmeasured) {
            meta::FORMAT
        } else {
            meta::format_for(kind)
        }
    }
}

impl<'a> Measure<'a> {
    pub fn new(plan: &'a Plan, pace: &'a Pace, wants_traces: bool) -> Self {
        let inputs = plan.inputs.iter();
        let solver_names = plan.entrants.iter().map(Entrant::name);
        Self {
            plan,
            pace,
            wants_traces,
            dataset_fields: inputs
                .clone()
                .map(|input| EscapedField::new(&input.name))
                .collect(),
            solver_fields: solver_names.map(EscapedField::new).collect(),
            needs_hash: inputs.map(|input| input.is_pipe()).collect(),
            set_up_ns: AtomicU64::new(0),
        }
    }

    pub fn set_up_time(&self) -> Duration {
        Duration::from_nanos(self.set_up_ns.load(Ordering::Relaxed))
    }

    /// Draws the order of turns for the chunk that starts at this record.
    fn turn_order(&self, source: &InputBlock, first: usize) -> Rng {
        let pass = u64::from(source.round) * self.plan.inputs.len() as u64 + source.input as u64;
        let place = pass.rotate_left(40) ^ source.block.ordinal(first);
        Rng::new(self.plan.options.seed, Purpose::TurnOrder, place)
    }

    /// Appends every solver's row for one record.
    #[inline]
    fn push_record<'r>(
        &self,
        rows: &mut ChunkRows,
        source: &InputBlock,
        key: RowKey,
        results: impl Iterator<Item = &'r Measurement>,
    ) {
        for (solver, result) in results.enumerate() {
            key.push_row(
                &mut rows.text,
                &self.plan.options,
                &self.solver_fields[solver],
                source.round,
                result,
            );
            rows.samples.push(RowSample::of(result));
            if self.wants_traces {
                rows.traces.push(trace(key, source.round, result));
            }
            if result.status.is_answer() {
                continue;
            }
            let facts = RowFacts {
                dataset: &self.plan.inputs[source.input].name,
                line: key.line,
                solver: self.plan.entrants[solver].name(),
                is_first: source.round == 1 && solver == 0,
                status: result.status,
                note: &result.note,
            };
            facts.note_in(&mut rows.findings);
        }
    }
}

/// Solutions were checked as they came, so a trace needs only their number.
fn trace(key: RowKey, round: u32, result: &Measurement) -> Option<Trace> {
    if result.status == Status::Conflict {
        return None;
    }
    let answered = SolutionDigest::new(result.count.map_or(0, |count| count.solutions), None);
    Some(Trace::new(
        key.puzzle?,
        key.line,
        round,
        RowSample::of(result),
        answered,
    ))
}

impl<'a> Measure<'a> {
    pub fn stream(&self) -> Stream<'a> {
        let all_take_batches = self.plan.entrants.iter().all(Entrant::is_batched);
        Stream {
            task_time: Duration::from_millis(80),
            fewest_items: if all_take_batches { WHOLE_BATCH } else { 1 },
            is_isolated: true,
            ..Stream::new(
                Threads::exactly(self.plan.threads),
                &self.plan.limits.cancel,
            )
        }
    }

    pub fn worker(&self) -> RaceWorker<'a> {
        let start = Instant::now();
        let worker = RaceWorker {
            runners: Runners::new(self.plan, self.pace),
            judge: Judge::new(&self.plan.entrants, &self.plan.limits),
        };
        let took = nanos(pauses::running_time(start));
        self.set_up_ns.fetch_max(took, Ordering::Relaxed);
        worker
    }

    pub fn work(&self, worker: &mut RaceWorker<'a>, batch: &Batch, task: &mut Task) -> ChunkRows {
        let source = batch.input();
        let records = batch.records(&self.plan.options);
        let items = task.items();
        let assignment = Assignment {
            input: source.input,
            round: source.round,
            kind: self.plan.kinds[source.input].unwrap_or(source.kind),
            puzzles: &records.puzzles,
            places: records.puzzles_before(items.start)..records.puzzles_before(items.end),
            batch,
        };
        let mut order = self.turn_order(source, items.start);
        let timed = worker.runners.race(&assignment, &mut order, task);

        let solvers = self.solver_fields.len();
        let row_bytes = ROW_BYTES + self.plan.inputs[source.input].name.len();
        let mut rows = ChunkRows {
            waited: worker.runners.take_waited(),
            ..ChunkRows::default()
        };
        rows.text.reserve(items.len() * solvers * row_bytes);
        rows.samples.reserve(items.len() * solvers);
        for entry in records.entries(items) {
            let key = |puzzle| RowKey {
                dataset: &self.dataset_fields[source.input],
                line: source.block.line(entry.index),
                puzzle,
            };
            match entry.puzzle {
                Err(refusal) => {
                    let results = std::iter::repeat_n(&refusal.result, solvers);
                    self.push_record(&mut rows, source, key(refusal.grid.as_ref()), results);
                }
                Ok(place) if place >= timed.end => {
                    task.hand_back_from(entry.index);
                    break;
                }
                Ok(place) => {
                    let puzzle = &records.puzzles[place];
                    let place = place - timed.start;
                    let results = &mut worker.runners.results;
                    worker.judge.judge(puzzle, PuzzleAnswers { results, place });
                    let results = worker.runners.results.iter().map(|all| &all[place]);
                    self.push_record(&mut rows, source, key(Some(puzzle)), results);
                }
            }
        }
        if self.needs_hash[source.input] {
            rows.hash = survey::hash(&source.block, task.items());
        }
        rows
    }
}
