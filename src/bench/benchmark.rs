//! Everything that a benchmark can be told.

use super::entrants::function::Function;
use super::external::Program;
use super::results::meta::Shard;
use crate::input::{Input, ReadOptions};
use crate::solver::{Limits, Strategy};
use crate::system::cpu::SimdLevel;
use std::path::PathBuf;
use std::time::Duration;

/// What `sudoku-bench run` does, for programs: it can enter a [`Strategy`] of your own.
///
/// ```
/// use sudoku_bench::{Benchmark, Strategy};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("rows.csv");
/// let summary = Benchmark::new()
///     .input("famous")
///     .strategy(Strategy::named("dlx")?)
///     .strategy(Strategy::named("simd")?)
///     .run(&path)?;
/// assert_eq!(summary.faults(), 0);
/// println!("{summary}");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Benchmark {
    pub(super) inputs: Vec<Input>,
    pub(super) read: ReadOptions,
    pub(super) contenders: Vec<Contender>,
    pub(super) limits: Limits,
    /// `None` leaves it to the first round's length.
    pub(super) rounds: Option<u32>,
    pub(super) sample: Option<u64>,
    pub(super) shuffle: bool,
    pub(super) seed: u64,
    pub(super) shard: Option<Shard>,
    pub(super) level: Option<SimdLevel>,
    pub(super) threads: Option<usize>,
    pub(super) replace: bool,
    pub(super) resume: bool,
    pub(super) command: Vec<String>,
    /// Files that were read to set the benchmark up, and that its output must not replace.
    other_inputs: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub(super) enum Contender {
    Strategy(Strategy),
    /// It is left out if an input does not suit it.
    Default(Strategy),
    Function(Function),
    Program(Program),
}

impl Default for Benchmark {
    fn default() -> Self {
        Self::new()
    }
}

impl Benchmark {
    /// The time for each puzzle, unless the limits set another.
    const TIMEOUT: Duration = Duration::from_secs(1);

    /// One round on all cores, with a second for each puzzle. It counts to two solutions, unless a
    /// solver cannot be told where to stop: then all count as far as that one.
    pub fn new() -> Self {
        Self {
            inputs: Vec::new(),
            read: ReadOptions::default(),
            contenders: Vec::new(),
            limits: Limits::default().timeout(Self::TIMEOUT),
            rounds: Some(1),
            sample: None,
            shuffle: false,
            seed: 0,
            shard: None,
            level: None,
            threads: None,
            replace: false,
            resume: false,
            command: Vec::new(),
            other_inputs: Vec::new(),
        }
    }

    /// Adds a file, a puzzle, a built-in name or an [`Input`].
    #[must_use]
    pub fn input(mut self, input: impl Into<Input>) -> Self {
        self.inputs.push(input.into());
        self
    }

    /// Says how to read the inputs.
    #[must_use]
    pub fn read_options(self, read: ReadOptions) -> Self {
        Self { read, ..self }
    }

    /// Adds a strategy.
    #[must_use]
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.contenders.push(Contender::Strategy(strategy));
        self
    }

    /// Adds the [default strategies](Strategy::defaults), but for those that would time out on most
    /// puzzles of some input: `naive` above 9x9, `bitmask` above 12x12, both on pencilmarks, and `dlx`
    /// above 16x16.
    #[must_use]
    pub fn default_strategies(mut self) -> Self {
        let defaults = Strategy::defaults().into_iter();
        self.contenders.extend(defaults.map(Contender::Default));
        self
    }

    /// Adds a function.
    #[must_use]
    pub fn function(mut self, function: Function) -> Self {
        self.contenders.push(Contender::Function(function));
        self
    }

    /// Adds an outside program.
    #[must_use]
    pub fn program(mut self, program: Program) -> Self {
        self.contenders.push(Contender::Program(program));
        self
    }

    /// Sets the limits for each puzzle. Unless they set a timeout, it stays a second.
    #[must_use]
    pub fn limits(self, mut limits: Limits) -> Self {
        if !limits.has_timeout {
            limits = limits.timeout(Self::TIMEOUT);
        }
        Self { limits, ..self }
    }

    /// Repeats the whole pass.
    #[must_use]
    pub fn rounds(self, rounds: u32) -> Self {
        let rounds = Some(rounds.max(1));
        Self { rounds, ..self }
    }

    /// Chooses the number of rounds from the length of the first: five if they take under a
    /// minute, more for a short run, and never fewer than three. Shards cannot use this.
    #[must_use]
    pub fn auto_rounds(self) -> Self {
        let rounds = None;
        Self { rounds, ..self }
    }

    /// Takes this many records from each input, at random.
    #[must_use]
    pub fn sample(self, records: u64) -> Self {
        let sample = Some(records.max(1));
        Self { sample, ..self }
    }

    /// Replaces each puzzle with a random equivalent one.
    #[must_use]
    pub fn shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }

    /// Seeds the sample, the shuffles and the order of turns. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Takes every `count`th record, from the `index`th, which counts from 1. A
    /// [`Merge`](crate::bench::merge::Merge) joins the shards.
    #[must_use]
    pub fn shard(self, index: u32, count: u32) -> Self {
        let shard = Some(Shard { index, count });
        Self { shard, ..self }
    }

    /// Makes every built-in strategy use this instruction set.
    #[must_use]
    pub fn simd_level(self, level: SimdLevel) -> Self {
        let level = Some(level);
        Self { level, ..self }
    }

    /// Uses this many threads, instead of as many as the caller's rayon pool has. A run always makes
    /// a pool of its own, so that no other work lands in a solver's time.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = Some(threads.max(1));
        Self { threads, ..self }
    }

    /// Allows the rows to replace a file that exists.
    #[must_use]
    pub fn replace(self, replace: bool) -> Self {
        Self { replace, ..self }
    }

    /// Carries on with the rows that the output already has, or starts it if there are none.
    #[must_use]
    pub fn resume(self, resume: bool) -> Self {
        Self { resume, ..self }
    }

    /// Records in the meta file the command line that repeats this benchmark.
    #[must_use]
    pub fn command(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let command = words.into_iter().map(Into::into).collect();
        Self { command, ..self }
    }

    /// Names files that were read to set it up, and that its output must not replace.
    #[must_use]
    pub fn protect(mut self, files: impl IntoIterator<Item = PathBuf>) -> Self {
        self.other_inputs.extend(files);
        self
    }

    /// The files that it reads, with `-` for standard input.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let puzzle_files = self.inputs.iter().filter_map(Input::path);
        puzzle_files.chain(self.other_inputs.clone())
    }
}
