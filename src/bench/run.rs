//! A run, at any point between its start and its end.

use super::plan::{LeftOut, Plan};
use super::race::batch::{Lot, Lots};
use super::race::measure::{Measure, Rows};
use super::race::pace::{InputSize, Pace};
use super::race::passes::{Known, Passes};
use super::race::rounds;
use super::race::survey::{Survey, describe};
use super::results::{Store, Tally, meta};
use super::summary::{Findings, InputSummary, RowFacts, Summary};
use crate::error::{Error, Result};
use crate::grid::PuzzleKind;
use crate::input::feed::{Batch, Feed, Opened};
use crate::input::{Contents, Copying, Reading, Skipped};
use crate::parallel;
use crate::system::clock::nanos;
use crate::system::pauses::{self, Watch};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The meta file is written this often, so that its checksum covers most rows of a killed run.
const CHECKPOINT: Duration = Duration::from_secs(2);

type Progress<'a> = &'a mut (dyn FnMut(u64) + Send);

/// A [`Benchmark`](super::Benchmark) whose inputs are counted and whose output is open.
///
/// ```
/// use sudoku_bench::{Benchmark, Strategy};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("rows.csv");
/// let benchmark = Benchmark::new().input("starter").strategy(Strategy::named("dlx")?);
/// let mut run = benchmark.sample(50).shuffle(true).seed(7).rounds(2).prepare(&path)?;
/// assert_eq!(run.records_left(), Some(100));
/// run.measure(|records| println!("{records} more"))?;
///
/// let tally = run.summary().tally("starter", "dlx").unwrap();
/// assert!(tally.mean_ns().is_some_and(|mean| mean.value() > 0.0));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub struct Run {
    plan: Plan,
    store: Store,
    /// Taken when measuring starts.
    inputs: Option<Vec<Known>>,
    started: Instant,
    pace: Arc<Pace>,
    summary: Summary,
    pub(crate) left_out: Vec<LeftOut>,
}

impl Run {
    pub(super) fn prepare(mut plan: Plan) -> Result<Self> {
        let started = Instant::now();
        let skipped = list_inputs(&mut plan)?;
        let surveys = survey_inputs(&plan)?;
        let inputs = what_is_known(&plan, &surveys)?;
        plan.limits.cancel.check()?;
        let left_out = plan.fit_to(kinds_of(&inputs, &surveys))?;

        let mut summary = empty_summary(&plan, &surveys, skipped);
        let rows = summary.meta.records_a_round().unwrap_or(0) * plan.entrants.len() as u64;
        summary.expect_rows(rows);
        let store = if plan.resume {
            resume(&plan, &mut summary)?
        } else {
            Store::create(&plan.out, &plan.protection, &summary.meta)?
        };
        summary.sort();
        if summary.meta.finished {
            summary.fold_findings();
        }
        Ok(Self {
            pace: Arc::new(new_pace(&summary)),
            plan,
            store,
            inputs: Some(inputs),
            started,
            summary,
            left_out,
        })
    }

    /// The records still to be measured, in all rounds. Unknown while a pipe is being read. Until
    /// [automatic rounds](super::Benchmark::auto_rounds) are chosen, only the first counts.
    pub fn records_left(&self) -> Option<u64> {
        let meta = &self.summary.meta;
        let all = meta
            .records_a_round()?
            .saturating_mul(meta.options.rounds.into());
        Some(all - self.records_done())
    }

    /// The solvers that cannot be told a limit, if the run has taken theirs.
    pub(crate) fn limit_setters(&self) -> &[String] {
        &self.plan.limit_setters
    }

    pub(crate) fn pace(&self) -> Arc<Pace> {
        Arc::clone(&self.pace)
    }

    fn records_done(&self) -> u64 {
        self.summary.meta.rows / self.plan.entrants.len() as u64
    }

    /// The rows so far, with those of any run that was resumed.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    pub(super) fn into_summary(self) -> Summary {
        self.summary
    }

    /// Measures until the end, and tells `progress` the number of records in each step.
    ///
    /// After an error, or [`Error::Cancelled`], the rows so far stay in the file and in the
    /// summary. To go on, prepare the benchmark again with [`resume`](super::Benchmark::resume).
    pub fn measure(&mut self, mut progress: impl FnMut(u64) + Send) -> Result<()> {
        if self.summary.meta.finished {
            return Ok(());
        }
        let Some(mut inputs) = self.inputs.take() else {
            return Err(Error::invalid("this run has stopped; resume it"));
        };
        let _watch = Watch::start();
        self.pace.start();
        let result = self.measure_rounds(&mut inputs, &mut progress);
        self.summary.sort();
        let meta = &mut self.summary.meta;
        meta.finished = result.is_ok();
        self.plan.record_programs(meta);
        meta.wall_seconds += self.started.elapsed().as_millis() as f64 / 1e3;
        let saved = self.store.save(meta);
        self.summary.fold_findings();
        result.and(saved)
    }

    fn measure_rounds(&mut self, inputs: &mut [Known], progress: Progress) -> Result<()> {
        let took = self.measure_known_rounds(inputs, progress)?;
        if !self.summary.meta.options.has_rounds_to_choose() {
            return Ok(());
        }
        // Some of the round may be from a run that was resumed, and then only its rows tell.
        let tallies = self.summary.inputs.iter().flat_map(|input| &input.tallies);
        let in_solvers: Duration = tallies.map(Tally::total_time).sum();
        let first_round = took.max(in_solvers / self.plan.threads as u32);
        let rounds = rounds::automatic(first_round);
        self.summary.meta.options.rounds = rounds;
        self.pace.set_rounds(rounds);
        self.store.save(&mut self.summary.meta)?;
        self.measure_known_rounds(inputs, progress).map(drop)
    }

    /// Returns the time that it took, less that of starting the solvers.
    fn measure_known_rounds(
        &mut self,
        inputs: &mut [Known],
        progress: Progress,
    ) -> Result<Duration> {
        let start = Instant::now();
        let plan = &self.plan;
        let solvers = plan.entrants.len();
        let options = self.summary.meta.options.clone();
        let passes = Passes::new(&options, inputs, self.records_done());
        let mut feed = Feed::new(&plan.inputs, &plan.read, passes);
        let job = Measure::new(plan, &self.pace, self.summary.wants_traces());
        let mut hashes = vec![0u64; plan.inputs.len()];
        let mut saved = start;
        let mut lots = Lots::new(plan);
        let source = || lots.next(&mut feed);
        let sink = |lot: &Lot, rows: Rows| {
            let Batch {
                input, round, kind, ..
            } = *lot.batch();
            plan.check_resources()?;
            let format = rows.format(kind);
            if self.summary.meta.format < format {
                // An older release must not take these rows for its own.
                self.summary.meta.format = format;
                self.store.save(&mut self.summary.meta)?;
            }
            self.store.write(&rows.text)?;
            self.summary.add(input, round, &rows.samples, &rows.traces);
            self.summary.findings.append(rows.findings);
            if let Some(load) = &mut self.summary.meta.load {
                let times = rows.samples.iter().filter_map(|sample| sample.time);
                *load += meta::Load {
                    solving_ns: times.fold(0, |sum, time| sum.saturating_add(time.ns)),
                    waiting_ns: nanos(rows.waited),
                };
            }
            hashes[input] = hashes[input].wrapping_add(rows.hash);
            progress((rows.samples.len() / solvers) as u64);
            if saved.elapsed() > CHECKPOINT {
                plan.record_programs(&mut self.summary.meta);
                self.store.save(&mut self.summary.meta)?;
                saved = Instant::now();
            }
            Ok(())
        };
        let result = parallel::run(&job, plan.threads, &plan.limits.cancel, source, sink);
        let took = pauses::running_time(start).saturating_sub(job.set_up_time());
        for (input, reading) in feed.into_readings().into_iter().enumerate() {
            if let Some(reading) = reading {
                self.note_pipe(input, reading, result.is_ok().then_some(hashes[input]));
            }
        }
        result.map(|()| took)
    }

    /// Records what no survey could: a pipe's reading, and its hash if it was read to its end.
    fn note_pipe(&mut self, input: usize, reading: Reading, hash: Option<u64>) {
        if self.summary.inputs[input].reading.is_some() {
            return;
        }
        let found = hash.map(|hash| (&reading, hash));
        self.summary.meta.inputs[input] = describe(&self.plan.inputs[input], found);
        self.summary.inputs[input].reading = Some(reading);
    }
}

fn new_pace(summary: &Summary) -> Pace {
    let options = &summary.meta.options;
    let inputs = summary.meta.inputs.iter().zip(&summary.inputs);
    let sizes = inputs.map(|(input, so_far)| InputSize {
        records: input.records.map(|records| options.chosen(records)),
        records_done: so_far.tallies[0].counts().total(),
    });
    let rounds = (!options.has_rounds_to_choose()).then_some(options.rounds);
    Pace::new(sizes.collect(), summary.meta.solvers.len(), rounds)
}

/// Puts the members of archives in their place, and returns those that hold no puzzles.
fn list_inputs(plan: &mut Plan) -> Result<Vec<Skipped>> {
    let copying = if plan.needs_counts() {
        Copying::Everything
    } else {
        Copying::OnlyArchives
    };
    let contents = Contents::of(&plan.inputs, &plan.read, copying)?;
    plan.inputs = contents.inputs;
    Ok(contents.skipped)
}

/// A survey of each input but the pipes that are measured as they arrive.
fn survey_inputs(plan: &Plan) -> Result<Vec<Option<Survey>>> {
    let replaces_rows = !plan.resume && plan.out.is_file();
    let mut surveys = Vec::new();
    for input in &plan.inputs {
        if input.is_pipe() {
            surveys.push(None);
            continue;
        }
        let mut survey = Survey::take(input, &plan.read, plan.threads)?;
        // An input that breaks off fails again after its whole records have their rows. Those are
        // worth having, but not at the price of older ones.
        if replaces_rows && let Some(failure) = survey.failure.take() {
            return Err(failure);
        }
        surveys.push(Some(survey));
    }
    Ok(surveys)
}

/// Opens the first pipe, to see that it has puzzles. Others may not be fed until it has ended.
fn what_is_known(plan: &Plan, surveys: &[Option<Survey>]) -> Result<Vec<Known>> {
    let first_pipe = surveys.iter().position(Option::is_none);
    let mut known = Vec::new();
    for (index, survey) in surveys.iter().enumerate() {
        known.push(match survey {
            Some(survey) => Known::Surveyed {
                records: survey.reading.records,
                blocks: Arc::clone(&survey.blocks),
            },
            None if first_pipe == Some(index) => {
                let opened = Opened::new(&plan.inputs[index], &plan.read)?;
                Known::Pipe(Some(Box::new(opened)))
            }
            None => Known::Pipe(None),
        });
    }
    Ok(known)
}

fn kinds_of(inputs: &[Known], surveys: &[Option<Survey>]) -> Vec<Option<PuzzleKind>> {
    let kind = |(input, survey): (&Known, &Option<Survey>)| match input {
        Known::Pipe(opened) => opened.as_ref().map(|opened| opened.kind()),
        Known::Surveyed { .. } => survey.as_ref().map(|survey| survey.reading.kind()),
    };
    inputs.iter().zip(surveys).map(kind).collect()
}

fn empty_summary(plan: &Plan, surveys: &[Option<Survey>], skipped: Vec<Skipped>) -> Summary {
    let surveys = surveys.iter().map(Option::as_ref);
    let described = plan.inputs.iter().zip(surveys.clone());
    let described = described.map(|(input, survey)| {
        describe(input, survey.map(|survey| (&survey.reading, survey.hash)))
    });
    let no_rows = |survey: Option<&Survey>| InputSummary {
        reading: survey.map(|survey| survey.reading.clone()),
        tallies: vec![Tally::new(); plan.entrants.len()],
    };
    Summary {
        meta: plan.meta(described.collect()),
        inputs: surveys.map(no_rows).collect(),
        skipped,
        findings: Findings::default(),
        has_every_row: true,
    }
}

/// Opens the output of an earlier run, and counts its rows into `summary`.
fn resume(plan: &Plan, summary: &mut Summary) -> Result<Store> {
    let wants_traces = summary.wants_traces();
    let meta = &mut summary.meta;
    Store::resume(&plan.out, &plan.protection, meta, |slot, row| {
        let trace = if wants_traces { row.trace() } else { None };
        let tally = &mut summary.inputs[slot.input].tallies[slot.solver];
        tally.add(row.round, std::iter::once((row.sample, trace)));
        let facts = RowFacts {
            dataset: row.dataset,
            line: row.line,
            solver: row.solver,
            is_first: slot.round == 1 && slot.solver == 0,
            status: row.sample.status,
            note: row.note,
        };
        facts.note_in(&mut summary.findings);
    })
}
