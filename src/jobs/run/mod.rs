//! `run`: times solvers on the same puzzles and stores a row for each.

mod entrant;
mod feed;
mod judge;
mod measure;
mod survey;

pub use entrant::Entrant;
pub(crate) use entrant::Runner;

use crate::engine::pipeline;
use crate::input::{Input, ReadOptions, Reading};
use crate::results::meta::{self, Machine, Options};
use crate::results::{Counts, Findings, Meta, Store, Tally};
use crate::solver::Limits;
use crate::support::clock;
use crate::support::error::{Error, Result};
use crate::support::machine::SimdLevel;
use crate::support::output::Protection;
use feed::Feed;
use measure::Measure;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use survey::Survey;

/// Everything that a run is told.
#[derive(Clone)]
pub struct Plan {
    pub inputs: Vec<Input>,
    pub read: ReadOptions,
    pub entrants: Vec<Entrant>,
    pub options: Options,
    pub level: SimdLevel,
    pub threads: usize,
    pub out: PathBuf,
    pub force: bool,
    /// Carry on with the rows that `out` already has.
    pub resume: bool,
    /// The command line, for the meta file.
    pub command: Vec<String>,
}

/// A run, at any point between its start and its end.
pub struct Run {
    plan: Plan,
    store: Store,
    /// Absent for a pipe, which is measured as it arrives.
    surveys: Vec<Option<Survey>>,
    started: Instant,
    pub meta: Meta,
    pub readings: Vec<Option<Reading>>,
    /// By input, then by solver.
    pub tallies: Vec<Vec<Tally>>,
    pub findings: Findings,
}

impl Plan {
    fn limits(&self) -> Limits {
        Limits {
            solutions: self.options.limit.unwrap_or(u64::MAX),
            guesses: self.options.max_guesses.unwrap_or(u64::MAX),
            timeout: self.options.timeout_ns.map(Duration::from_nanos),
            cancel: self.read.cancel.clone(),
        }
    }

    fn protection(&self) -> Protection {
        Protection {
            inputs: self.inputs.iter().filter_map(Input::path).collect(),
            force: self.force || self.resume,
        }
    }

    fn meta(&self, surveys: &[Option<Survey>]) -> Meta {
        Meta {
            format: meta::FORMAT,
            finished: false,
            rows: 0,
            started: clock::timestamp(),
            wall_seconds: 0.0,
            version: env!("CARGO_PKG_VERSION").into(),
            command: self.command.clone(),
            options: self.options.clone(),
            inputs: self
                .inputs
                .iter()
                .zip(surveys)
                .map(|(input, survey)| describe(input, survey.as_ref()))
                .collect(),
            solvers: self.entrants.iter().map(Entrant::describe).collect(),
            machines: vec![Machine::here(self.level, self.threads, self.options.shard)],
        }
    }
}

fn describe(input: &Input, survey: Option<&Survey>) -> meta::Input {
    meta::Input {
        name: input.name.clone(),
        argument: input.argument.clone(),
        form: survey.map_or_else(String::new, |survey| survey.reading.form.clone()),
        records: survey.map(|survey| survey.reading.records),
        hash: survey.map(|survey| format!("{:016x}", survey.hash)),
    }
}

impl Run {
    /// Counts the inputs and opens the results file. Whatever can go wrong before the work does so here.
    /// `None` if it was cancelled, in which case nothing was written.
    pub fn prepare(mut plan: Plan) -> Result<Option<Self>> {
        let started = Instant::now();
        for (index, entrant) in plan.entrants.iter().enumerate() {
            if plan.entrants[..index]
                .iter()
                .any(|other| other.name() == entrant.name())
            {
                return Err(Error::invalid(format!(
                    "the solver '{}' is named twice",
                    entrant.name()
                )));
            }
        }
        let protection = plan.protection();
        Store::check(&plan.out, &protection)?;
        let needs_count = plan.options.rounds > 1
            || plan.options.sample.is_some()
            || plan.options.shard.is_some()
            || plan.resume;
        let mut surveys = Vec::new();
        for input in &mut plan.inputs {
            if input.is_pipe() && needs_count {
                *input = input.spooled(&plan.read)?;
            }
            let survey = (!input.is_pipe()).then(|| survey::take(input, &plan.read, plan.threads));
            if plan.read.cancelled() {
                return Ok(None);
            }
            surveys.push(survey.transpose()?);
        }
        let mut meta = plan.meta(&surveys);
        let mut tallies = vec![vec![Tally::default(); plan.entrants.len()]; plan.inputs.len()];
        let mut findings = Findings::default();
        let store = if plan.resume {
            let (expected, solvers) = (meta.clone(), plan.entrants.len() as u64);
            let mut passes = expected
                .passes()
                .flat_map(|pass| (0..pass.records * solvers).map(move |_| pass));
            Store::resume(&plan.out, &protection, &mut meta, |number, row| {
                let (pass, solver) = (
                    passes.next().ok_or("it has more rows than this run")?,
                    (number % solvers) as usize,
                );
                expected.check_row(row, pass, solver)?;
                tallies[pass.input][solver].add(row.sample);
                measure::note_problem(
                    &mut findings,
                    (row.dataset, row.line),
                    (pass.round, solver, row.solver),
                    row.sample.status,
                    row.note,
                );
                Ok(())
            })?
        } else {
            Store::create(&plan.out, &protection, &meta)?
        };
        let readings = surveys
            .iter()
            .map(|survey| Some(survey.as_ref()?.reading.clone()))
            .collect();
        Ok(Some(Self {
            plan,
            store,
            surveys,
            started,
            meta,
            readings,
            tallies,
            findings,
        }))
    }

    /// The records still to be measured, in all rounds. Unknown for a pipe.
    pub fn records_left(&self) -> Option<u64> {
        let options = &self.plan.options;
        let round: Option<u64> = self
            .meta
            .inputs
            .iter()
            .map(|input| Some(options.chosen(input.records?)))
            .sum();
        Some(
            round?.saturating_mul(options.rounds.into())
                - self.meta.rows / self.plan.entrants.len() as u64,
        )
    }

    /// The statuses of all rows so far.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        self.tallies
            .iter()
            .flatten()
            .for_each(|tally| counts += tally.counts);
        counts
    }

    /// Measures until the end, an error or cancellation. The rows so far stay, in the file and in `self`.
    pub fn measure(&mut self, progress: &(dyn Fn(u64) + Sync)) -> Result<()> {
        if self.meta.finished {
            return Ok(());
        }
        let Self {
            plan,
            store,
            surveys,
            meta,
            tallies,
            findings,
            ..
        } = self;
        let mut feed = Feed::new(plan, surveys, meta.rows / plan.entrants.len() as u64);
        let mut pipe_hashes = vec![0u64; plan.inputs.len()];
        let result = pipeline::run(
            &Measure::new(plan),
            plan.threads,
            || feed.next_batch(),
            |batch, rows| {
                store.write(&rows.text)?;
                meta.rows += rows.samples.len() as u64;
                for record in rows.samples.chunks(plan.entrants.len()) {
                    tallies[batch.input]
                        .iter_mut()
                        .zip(record)
                        .for_each(|(tally, &sample)| tally.add(sample));
                }
                pipe_hashes[batch.input] = pipe_hashes[batch.input].wrapping_add(rows.hash);
                findings.append(rows.findings);
                progress((rows.samples.len() / plan.entrants.len()) as u64);
                Ok(())
            },
        );
        meta.finished = result.is_ok() && !plan.read.cancelled();
        for (index, reading) in feed.into_readings() {
            if surveys[index].is_none() {
                let survey = Survey {
                    reading: reading.clone(),
                    hash: pipe_hashes[index],
                };
                meta.inputs[index] =
                    describe(&plan.inputs[index], Some(&survey).filter(|_| meta.finished));
                self.readings[index] = Some(reading);
            }
        }
        for (solver, entrant) in meta.solvers.iter_mut().zip(&plan.entrants) {
            if let Some(clocks) = entrant.clocks() {
                *solver.clocks.get_or_insert_default() += clocks;
            }
        }
        meta.wall_seconds += self.started.elapsed().as_millis() as f64 / 1e3;
        result.and(store.save(meta))
    }
}
