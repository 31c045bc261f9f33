//! How wall throughput grows with threads, among runs that differ in nothing else.

use super::load::Source;
use crate::bench::results::Meta;
use crate::bench::results::meta::{Machine, Options};
use crate::text::printable;

/// Whole runs of one job on one kind of machine, with different numbers of threads.
#[derive(Clone, Debug)]
pub struct Scaling {
    solvers: Vec<String>,
    runs: Vec<Throughput>,
}

/// One run of a [`Scaling`].
#[derive(Clone, Debug)]
pub struct Throughput {
    file: String,
    threads: usize,
    puzzles_per_second: f64,
    speed_up: f64,
}

impl Scaling {
    /// The job's solvers. The wall time is that of all of them together.
    pub fn solvers(&self) -> &[String] {
        &self.solvers
    }

    /// At least two, fewest threads first. Of runs with as many threads, only the fastest is here.
    pub fn runs(&self) -> &[Throughput] {
        &self.runs
    }

    fn new(mut runs: Vec<Run>) -> Option<Self> {
        runs.sort_by(|a, b| {
            let faster_first = b.puzzles_per_second().total_cmp(&a.puzzles_per_second());
            a.machine.threads.cmp(&b.machine.threads).then(faster_first)
        });
        runs.dedup_by_key(|run| run.machine.threads);
        let [first, _, ..] = &runs[..] else {
            return None;
        };
        let throughput = |run: &Run| Throughput {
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

impl Throughput {
    /// The results file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The run's threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Records over the wall time, which includes reading, checking and writing.
    pub fn puzzles_per_second(&self) -> f64 {
        self.puzzles_per_second
    }

    /// Its throughput over that of the run with the fewest threads.
    pub fn speed_up(&self) -> f64 {
        self.speed_up
    }
}

/// One for each job that was run with several numbers of threads.
pub fn find(sources: &[Source]) -> Vec<Scaling> {
    let mut jobs: Vec<Vec<Run>> = Vec::new();
    for run in sources.iter().filter_map(Run::new) {
        match jobs.iter_mut().find(|runs| runs[0].is_same_job(&run)) {
            Some(runs) => runs.push(run),
            None => jobs.push(vec![run]),
        }
    }
    jobs.into_iter().filter_map(Scaling::new).collect()
}

struct Run<'a> {
    file: &'a str,
    meta: &'a Meta,
    machine: &'a Machine,
}

impl<'a> Run<'a> {
    /// `None` unless the wall time is that of all the rows, on one machine.
    fn new(source: &'a Source) -> Option<Self> {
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

    /// With more threads, a run that chooses its rounds chooses more.
    fn options(&self) -> Options {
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
