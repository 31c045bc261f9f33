//! How wall throughput grows with threads, among runs that differ in nothing else.

use crate::bench::results::Meta;
use crate::bench::results::meta::{Machine, RunOptions};
use crate::report::load::loaded::SourceFile;
use crate::text::printable;
use serde::Serialize;

/// Whole runs of one job on one kind of machine, with different numbers of threads.
#[derive(Clone, Debug, Serialize)]
pub struct Scaling {
    /// The job's solvers. The wall time is that of all of them together.
    pub solvers: Vec<String>,
    /// At least two runs, fewest threads first. Of runs with as many, only the fastest is here.
    pub runs: Vec<Throughput>,
}

/// One run of a [`Scaling`].
#[derive(Clone, Debug, Serialize)]
pub struct Throughput {
    pub file: String,
    pub threads: usize,
    /// Records over the wall time, which includes reading, checking and writing.
    pub puzzles_per_second: f64,
    /// Its throughput over that of the run with the fewest threads.
    pub speed_up: f64,
}

impl Scaling {
    fn new(mut runs: Vec<FinishedRun>) -> Option<Self> {
        runs.sort_by(|a, b| {
            let faster_first = b.puzzles_per_second().total_cmp(&a.puzzles_per_second());
            a.machine.threads.cmp(&b.machine.threads).then(faster_first)
        });
        runs.dedup_by_key(|run| run.machine.threads);
        let [first, _, ..] = &runs[..] else {
            return None;
        };
        let throughput = |run: &FinishedRun| Throughput {
            file: run.file.into(),
            threads: run.machine.threads,
            puzzles_per_second: run.puzzles_per_second(),
            speed_up: run.puzzles_per_second() / first.puzzles_per_second(),
        };
        let solvers = first.meta.solvers.iter();
        Some(Self {
            solvers: solvers.map(|solver| printable(&solver.name)).collect(),
            runs: runs.iter().map(throughput).collect(),
        })
    }
}

/// A scaling for each job that was run with several numbers of threads.
pub fn find(sources: &[SourceFile]) -> Vec<Scaling> {
    let mut jobs: Vec<Vec<FinishedRun>> = Vec::new();
    for run in sources.iter().filter_map(FinishedRun::new) {
        match jobs.iter_mut().find(|runs| runs[0].is_same_job(&run)) {
            Some(runs) => runs.push(run),
            None => jobs.push(vec![run]),
        }
    }
    jobs.into_iter().filter_map(Scaling::new).collect()
}

struct FinishedRun<'a> {
    file: &'a str,
    meta: &'a Meta,
    machine: &'a Machine,
}

impl<'a> FinishedRun<'a> {
    /// `None` unless the wall time is that of all the rows, on one machine.
    fn new(source: &'a SourceFile) -> Option<Self> {
        let meta = source.meta.as_ref()?;
        let [machine] = &meta.machines[..] else {
            return None;
        };
        let is_timed = source.complete && meta.wall_seconds > 0.0 && !meta.solvers.is_empty();
        is_timed.then_some(Self {
            file: &source.file,
            meta,
            machine,
        })
    }

    fn puzzles_per_second(&self) -> f64 {
        self.meta.rows as f64 / self.meta.solvers.len() as f64 / self.meta.wall_seconds
    }

    fn is_same_job(&self, other: &Self) -> bool {
        self.options() == other.options()
            && self.hashes().eq(other.hashes())
            && self.solvers().eq(other.solvers())
            && self.machine.cpu == other.machine.cpu
            && self.machine.simd == other.machine.simd
    }

    /// The options that must match. With more threads, a run that chooses its rounds chooses more.
    fn options(&self) -> RunOptions {
        let mut options = self.meta.options.clone();
        if options.auto_rounds {
            options.rounds = 0;
        }
        options
    }

    fn hashes(&self) -> impl Iterator<Item = &Option<String>> {
        self.meta.inputs.iter().map(|input| &input.hash)
    }

    fn solvers(&self) -> impl Iterator<Item = (&String, &Option<String>, &Vec<String>)> {
        let solvers = self.meta.solvers.iter();
        solvers.map(|solver| (&solver.name, &solver.version, &solver.command))
    }
}
