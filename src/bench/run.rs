//! A run, at any point between its start and its end.

use super::benchmark::Benchmark;
use super::entrants::entrant::Entrant;
use super::plan::{LeftOut, Plan};
use super::race::batch::{Batch, Grouper};
use super::race::measure::{ChunkRows, Measure};
use super::race::pace::{InputSize, Pace};
use super::race::passes::{KnownInput, RunPasses};
use super::race::rounds;
use super::race::survey::{InputSurvey, describe};
use super::results::{ResultsFile, Tally, meta};
use super::summary::{Findings, InputSummary, RowFacts, Summary};
use crate::error::{Error, Result, Setting};
use crate::grid::PuzzleKind;
use crate::input::feed::{Feed, InputBlock, Opened};
use crate::input::{Contents, Copying, Reading, Skipped};
use crate::parallel::Threads;
use crate::progress::Progress;
use crate::solver::Limits;
use crate::system::clock::nanos;
use crate::system::pauses::{self, PauseMonitor};
use crate::text::{counted, listed, wrapped};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The meta file is written this often, so that its checksum covers most rows of a killed run.
const CHECKPOINT: Duration = Duration::from_secs(2);

type OnProgress<'a> = &'a mut (dyn FnMut(Progress) + Send);

/// A [`Benchmark`] whose inputs are counted and whose output is open.
///
/// ```
/// use sudoku_bench::{Benchmark, Strategy};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("rows.csv");
/// let benchmark = Benchmark::new().input("starter").strategy(Strategy::named("dlx")?);
/// let mut run = benchmark.sample(50).shuffle(true).seed(7).rounds(2).prepare(&path)?;
/// assert_eq!(run.records_left(), Some(100));
/// run.measure(|progress| println!("{} records so far", progress.done))?;
///
/// let tally = run.summary().tally("starter", "dlx").unwrap();
/// assert!(tally.mean_ns().is_some_and(|mean| mean.value() > 0.0));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub struct Run {
    pub(super) plan: Plan,
    store: ResultsFile,
    /// Taken when measuring starts.
    inputs: Option<Vec<KnownInput>>,
    started: Instant,
    pace: Pace,
    /// Since measuring started.
    records_measured: u64,
    summary: Summary,
    left_out: Vec<LeftOut>,
}

impl Benchmark {
    /// Writes the rows to `out`, and the meta file beside it. A run that is cancelled midway gives
    /// the summary of its rows so far.
    pub fn run(&self, out: impl AsRef<Path>) -> Result<Summary> {
        let mut run = self.prepare(out)?;
        match run.measure(|_| {}) {
            Ok(()) | Err(Error::Cancelled) => Ok(run.summary),
            Err(error) => Err(error),
        }
    }

    /// Makes every check that can be made before the work, and only then opens `out`.
    pub fn prepare(&self, out: impl AsRef<Path>) -> Result<Run> {
        Run::prepare(Plan::new(self, out.as_ref())?)
    }
}

impl Run {
    fn prepare(mut plan: Plan) -> Result<Self> {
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
            ResultsFile::create(&plan.out, &plan.protection, &summary.meta)?
        };
        summary.sort();
        if summary.meta.finished {
            summary.fold_findings();
        }
        Ok(Self {
            pace: new_pace(&summary),
            records_measured: 0,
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

    /// What a user should know before it is measured, a sentence each: the members and solvers that
    /// are left out, a limit that nobody asked for, and the rows that are resumed.
    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> = self
            .summary
            .skipped
            .iter()
            .map(Skipped::to_string)
            .collect();
        let choice = self.plan.read.name_of(Setting::Solver);
        for LeftOut { solver, kind } in &self.left_out {
            notes.push(format!(
                "{solver} is left out, as it is too slow for {kind}; {choice} can name it."
            ));
        }
        for entrant in &self.plan.entrants {
            if let Entrant::Failed { name, cause } = entrant {
                notes.push(format!("{name} cannot take part: {cause}"));
            }
        }
        notes.extend(self.limit_note());
        let rows = self.summary.counts().total();
        if self.summary.is_finished() {
            notes.push("This run is already finished.".into());
        } else if rows > 0 {
            notes.push(format!("Resuming after {}.", counted(rows, "row")));
        }
        notes
    }

    fn limit_note(&self) -> Option<String> {
        let limit = self.summary.meta.options.limit;
        let solvers = &self.plan.limit_setters;
        if solvers.is_empty() || limit == Some(Limits::default().solution_limit()) {
            return None;
        }
        let work = match limit {
            Some(solutions) => format!("stop at {}", counted(solutions, "solution")),
            None => "count all solutions".into(),
        };
        let solvers = listed(solvers);
        let note =
            format!("For equal work, the solvers {work}: {solvers} cannot be told another limit.");
        Some(wrapped(&note, "").trim_end().into())
    }

    /// The records that one round takes of all inputs. Unknown while a pipe is being read.
    pub fn records_a_round(&self) -> Option<u64> {
        self.summary.meta.records_a_round()
    }

    fn records_done(&self) -> u64 {
        self.summary.meta.rows / self.plan.entrants.len() as u64
    }

    /// The rows so far, with those of any run that was resumed.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Measures until the end, and tells `progress` how far it is: at once, and after each step.
    ///
    /// After an error, or [`Error::Cancelled`], the rows so far stay in the file and in the
    /// summary. To go on, prepare the benchmark again with [`resume`](super::Benchmark::resume).
    pub fn measure(&mut self, mut progress: impl FnMut(Progress) + Send) -> Result<()> {
        self.measure_and_extend(&mut progress, &mut |_| 0)
    }

    /// After the automatic rounds, and any further ones, `more_rounds` says how many to add.
    pub(crate) fn measure_and_extend(
        &mut self,
        progress: OnProgress,
        more_rounds: &mut dyn FnMut(&Summary) -> u32,
    ) -> Result<()> {
        if self.summary.meta.finished {
            return Ok(());
        }
        let Some(mut inputs) = self.inputs.take() else {
            return Err(Error::invalid("this run has stopped; resume it"));
        };
        let _monitor = PauseMonitor::start();
        self.pace.start();
        progress(self.pace.progress(0));
        let mut result = self.measure_rounds(&mut inputs, progress);
        self.summary.sort();
        while result.is_ok()
            && self.summary.meta.options.auto_rounds
            && let more @ 1.. = more_rounds(&self.summary)
        {
            result = self.measure_up_to(
                self.summary.meta.options.rounds + more,
                &mut inputs,
                progress,
            );
            self.summary.sort();
        }
        let meta = &mut self.summary.meta;
        meta.finished = result.is_ok();
        self.plan.record_programs(meta);
        meta.wall_seconds += self.started.elapsed().as_millis() as f64 / 1e3;
        let saved = self.store.save(meta);
        self.summary.fold_findings();
        result.and(saved)
    }

    fn measure_rounds(&mut self, inputs: &mut [KnownInput], progress: OnProgress) -> Result<()> {
        let took = self.measure_known_rounds(inputs, progress)?;
        if !self.summary.meta.options.has_rounds_to_choose() {
            return Ok(());
        }
        // Some of the round may be from a run that was resumed, and then only its rows tell.
        let tallies = self.summary.inputs.iter().flat_map(|input| &input.tallies);
        let in_solvers: Duration = tallies.map(Tally::total_time).sum();
        let first_round = took.max(in_solvers / self.plan.threads as u32);
        self.measure_up_to(rounds::automatic(first_round), inputs, progress)
    }

    fn measure_up_to(
        &mut self,
        rounds: u32,
        inputs: &mut [KnownInput],
        progress: OnProgress,
    ) -> Result<()> {
        self.summary.meta.options.rounds = rounds;
        self.pace.set_rounds(rounds);
        self.store.save(&mut self.summary.meta)?;
        self.measure_known_rounds(inputs, progress).map(drop)
    }

    /// Returns the time that it took, less that of starting the solvers.
    fn measure_known_rounds(
        &mut self,
        inputs: &mut [KnownInput],
        progress: OnProgress,
    ) -> Result<Duration> {
        let start = Instant::now();
        let plan = &self.plan;
        let solvers = plan.entrants.len();
        let options = self.summary.meta.options.clone();
        let passes = RunPasses::new(&options, inputs, self.records_done());
        let mut feed = Feed::new(&plan.inputs, &plan.read, passes);
        let job = Measure::new(plan, &self.pace, self.summary.wants_traces());
        let mut hashes = vec![0u64; plan.inputs.len()];
        let mut saved = start;
        let mut grouper = Grouper::new(plan);
        let source = || {
            let batch = grouper.next(&mut feed)?;
            Ok(batch.map(|batch| {
                let len = batch.input().block.len();
                (batch, len)
            }))
        };
        let sink = |batch: &Batch, rows: ChunkRows| {
            let InputBlock {
                input, round, kind, ..
            } = *batch.input();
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
            self.records_measured += (rows.samples.len() / solvers) as u64;
            progress(self.pace.progress(self.records_measured));
            if saved.elapsed() > CHECKPOINT {
                plan.record_programs(&mut self.summary.meta);
                self.store.save(&mut self.summary.meta)?;
                saved = Instant::now();
            }
            Ok(())
        };
        let result = job.stream().run(
            source,
            || job.worker(),
            |worker, batch, task| job.work(worker, batch, task),
            sink,
        );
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
fn survey_inputs(plan: &Plan) -> Result<Vec<Option<InputSurvey>>> {
    let replaces_rows = !plan.resume && plan.out.is_file();
    let mut surveys = Vec::new();
    for input in &plan.inputs {
        if input.is_pipe() {
            surveys.push(None);
            continue;
        }
        let mut survey = InputSurvey::take(input, &plan.read, Threads::exactly(plan.threads))?;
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
fn what_is_known(plan: &Plan, surveys: &[Option<InputSurvey>]) -> Result<Vec<KnownInput>> {
    let first_pipe = surveys.iter().position(Option::is_none);
    let mut known = Vec::new();
    for (index, survey) in surveys.iter().enumerate() {
        known.push(match survey {
            Some(survey) => KnownInput::Surveyed {
                records: survey.reading.records,
                blocks: Arc::clone(&survey.blocks),
            },
            None if first_pipe == Some(index) => {
                let opened = Opened::new(&plan.inputs[index], &plan.read)?;
                KnownInput::Pipe(Some(Box::new(opened)))
            }
            None => KnownInput::Pipe(None),
        });
    }
    Ok(known)
}

fn kinds_of(inputs: &[KnownInput], surveys: &[Option<InputSurvey>]) -> Vec<Option<PuzzleKind>> {
    let kind = |(input, survey): (&KnownInput, &Option<InputSurvey>)| match input {
        KnownInput::Pipe(opened) => opened.as_ref().map(|opened| opened.kind()),
        KnownInput::Surveyed { .. } => survey.as_ref().map(|survey| survey.reading.kind()),
    };
    inputs.iter().zip(surveys).map(kind).collect()
}

fn empty_summary(plan: &Plan, surveys: &[Option<InputSurvey>], skipped: Vec<Skipped>) -> Summary {
    let surveys = surveys.iter().map(Option::as_ref);
    let described = plan.inputs.iter().zip(surveys.clone());
    let described = described.map(|(input, survey)| {
        describe(input, survey.map(|survey| (&survey.reading, survey.hash)))
    });
    let no_rows = |survey: Option<&InputSurvey>| InputSummary {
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
fn resume(plan: &Plan, summary: &mut Summary) -> Result<ResultsFile> {
    let wants_traces = summary.wants_traces();
    let meta = &mut summary.meta;
    ResultsFile::resume(&plan.out, &plan.protection, meta, |slot, row| {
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
