//! The settings of a search for new puzzles, as its users make them.

use super::settings::{Goal, SearchSettings, class_of};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::{Grid, Puzzle};
use crate::parallel::Threads;
use crate::progress::{Observer, Progress};
use crate::solver::worker::Worker;
use crate::solver::{Limits, Status};
use crate::system::cpu::SimdLevel;
use std::collections::HashSet;
use std::time::Duration;

/// Each further change multiplies the work by hundreds.
const MOST_CHANGES: usize = 2;
const MOST_RESULTS: usize = 1_000_000;

/// Finds new 9x9 puzzles by changing a clue or two of known ones, on all cores.
///
/// ```
/// use sudoku_bench::{Goal, PuzzleSearch};
///
/// let finds = PuzzleSearch::new(Goal::FewClues).count(3).steps(400).seed(1).run()?;
/// assert!(finds.iter().all(|find| find.puzzle().clues() <= 21));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleSearch {
    pub(crate) settings: SearchSettings,
    pub(super) is_rated: bool,
}

impl PuzzleSearch {
    /// A search from nothing, for a minute.
    pub fn new(goal: Goal) -> Self {
        let settings = SearchSettings {
            goal,
            seeds: Vec::new(),
            known: HashSet::new(),
            off: None,
            on: None,
            keeps_pattern: false,
            count: None,
            time: None,
            steps: None,
            seed: 0,
            level: SimdLevel::best(),
            threads: Threads::default(),
            cancel: Cancel::default(),
            observer: Observer::default(),
        };
        Self {
            settings,
            is_rated: true,
        }
    }

    /// Starts from these puzzles too. It fails unless each has exactly one solution;
    /// [`Collection::add_seeds`](crate::Collection::add_seeds) skips the others.
    pub fn seeds(mut self, seeds: impl IntoIterator<Item = Puzzle>) -> Result<Self> {
        let mut worker = Worker::simd();
        for seed in seeds {
            let status = worker.solve(&seed.into(), &Limits::default()).status;
            if status != Status::Unique {
                return Err(Error::invalid(format!("the seed {seed} is {status}")));
            }
            self.settings.seeds.push(seed.0);
        }
        Ok(self)
    }

    /// Leaves these puzzles, and all that are equivalent to them, out of the results.
    #[must_use]
    pub fn against(mut self, known: impl IntoIterator<Item = Grid>) -> Self {
        self.settings
            .known
            .extend(known.into_iter().map(|it| class_of(&it)));
        self
    }

    /// For neighbours: the clues that are removed, up to 2. The default is 1.
    #[must_use]
    pub fn off(mut self, clues: usize) -> Self {
        self.settings.off = Some(clues);
        self
    }

    /// For neighbours: the clues that are then added, up to 2. The default is 1.
    #[must_use]
    pub fn on(mut self, clues: usize) -> Self {
        self.settings.on = Some(clues);
        self
    }

    /// Whether to change only the digits of clues, and not their places.
    #[must_use]
    pub fn keep_pattern(mut self, keep: bool) -> Self {
        self.settings.keeps_pattern = keep;
        self
    }

    /// Gives at most so many puzzles. The default is the best 10, or all neighbours.
    #[must_use]
    pub fn count(mut self, count: usize) -> Self {
        self.settings.count = Some(count);
        self
    }

    /// Ends the search after this long. Rating its results comes on top.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.settings.time = Some(time);
        self
    }

    /// Ends a climb when it has tried the neighbours of so many puzzles. A seed then gives the same
    /// results at any thread count.
    #[must_use]
    pub fn steps(mut self, steps: u64) -> Self {
        self.settings.steps = Some(steps);
        self
    }

    /// Seeds the random choices. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Whether the results get their rating and depth, as they do by default. Hard puzzles are then
    /// in the order of those, and else in that of the search's own measure.
    #[must_use]
    pub fn rated(self, is_rated: bool) -> Self {
        Self { is_rated, ..self }
    }

    /// Uses this instruction set instead of the best. The results stay the same.
    #[must_use]
    pub fn simd_level(mut self, level: SimdLevel) -> Self {
        self.settings.level = level;
        self
    }

    /// Uses this many threads, instead of the caller's rayon pool.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = Threads::exactly(threads);
        self
    }

    /// Takes the cancel flag from these limits. It ends the search with what has been found.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.settings.cancel = limits.cancel;
        self
    }

    /// Tells `callback` of the steps and the best puzzle so far, and then of the results as they
    /// are rated. For neighbours it counts the seeds.
    #[must_use]
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.settings.observer = Observer::new(callback);
        self
    }

    /// Refuses settings that do not go together. `has_seeds` says whether there will be any.
    pub fn check(&self, has_seeds: bool) -> Result<()> {
        let it = &self.settings;
        let (off, on) = it.changes();
        let fault = match it.goal {
            Goal::Neighbours if !has_seeds => "neighbours need seeds to be the neighbours of",
            Goal::Neighbours if off.max(on) > MOST_CHANGES => {
                "at most 2 clues can be removed, and 2 added"
            }
            Goal::Neighbours if off + on == 0 => "a neighbour needs a clue removed or added",
            Goal::Neighbours if it.keeps_pattern && off != on => {
                "to keep the pattern, as many clues must be added as removed"
            }
            Goal::Neighbours if it.steps.is_some() => {
                "neighbours are listed, and take no steps; a count or a time ends the list"
            }
            Goal::Neighbours => return Ok(()),
            _ if it.off.or(it.on).is_some() => {
                "only neighbours take the numbers of clues to remove and to add"
            }
            Goal::FewClues if it.keeps_pattern => "a pattern that is kept cannot lose clues",
            _ if it.keeps_pattern && !has_seeds => "a pattern can only be kept if a seed gives one",
            _ if it.count > Some(MOST_RESULTS) => "a search keeps at most 1,000,000 puzzles",
            _ => return Ok(()),
        };
        Err(Error::invalid(fault))
    }
}
