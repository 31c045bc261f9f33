//! Jobs on puzzles that a program keeps in a layout of its own, such as an array of integers.

mod mapping;
mod solving;
mod verdict_ref;

pub use verdict_ref::VerdictRef;

use crate::error::Result;
use crate::grid::{AnyGrid, AnyPuzzle};
use crate::parallel::{self, Job};
use crate::solver::count::Counter;
use crate::solver::guarded::Guarded;
use crate::solver::{Limits, Measurement, Status, Strategy};
use crate::system::cpu;
use mapping::Mapping;
use solving::{Solving, decide};
use std::fmt;
use std::ops::Range;

const BLOCK: usize = 2048;

/// Puzzles that are fetched by their index, to be solved and verified on all cores.
///
/// The workers fetch the puzzles and pass on the answers, so no step of a job is serial.
///
/// ```
/// use std::sync::Mutex;
/// use sudoku_bench::{AnyGrid, InMemory, VerdictRef, results::Status};
///
/// let texts = [".1..2..4...2....", ".1.12..4...2....", "soup"];
/// let fetch = |index: usize| texts[index].parse::<AnyGrid>().map_err(|error| error.to_string());
/// let statuses = Mutex::new([None; 3]);
/// InMemory::new(texts.len(), fetch).solve(|| {
///     |index, answer: VerdictRef| statuses.lock().unwrap()[index] = Some(answer.status())
/// })?;
/// let expected = [Status::Unique, Status::Conflict, Status::Malformed];
/// assert_eq!(*statuses.lock().unwrap(), expected.map(Some));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub struct InMemory<Fetch> {
    len: usize,
    fetch: Fetch,
    limits: Limits,
    threads: Option<usize>,
}

impl<Fetch: Fn(usize) -> Result<AnyGrid, String> + Sync> InMemory<Fetch> {
    /// `fetch` gives the grid at each index below `len`, or why that is malformed.
    pub fn new(len: usize, fetch: Fetch) -> Self {
        Self {
            len,
            fetch,
            limits: Limits::default(),
            threads: None,
        }
    }

    /// Replaces the limits for each puzzle. If their cancel flag is set, a job ends with
    /// [`Error::Cancelled`](crate::error::Error::Cancelled).
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Uses this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = Some(threads.max(1));
        Self { threads, ..self }
    }

    /// Passes each puzzle's index and verified answer to a visitor. The solutions of a lone puzzle
    /// are counted on all threads.
    ///
    /// A worker makes a visitor for each run of neighbours once it has solved them, and gives it
    /// those in order. So a visitor can hold a lock on its part of the results.
    pub fn solve<Visit: FnMut(usize, VerdictRef<'_>)>(
        &self,
        new_visitor: impl Fn() -> Visit + Sync,
    ) -> Result<()> {
        if self.len == 1 && self.limits.solutions > 2 {
            let result = self.count_lone_puzzle()?;
            new_visitor()(0, VerdictRef::of_result(&result));
            return Ok(());
        }
        let job = Solving {
            fetch: &self.fetch,
            limits: &self.limits,
            strategy: Strategy::named("simd-batch")?,
            new_visitor,
        };
        self.run(&job, |_| {})
    }

    /// What `work` makes of each index and its grid, in order. It runs on all threads, and no
    /// solver sees the grids.
    ///
    /// ```
    /// use sudoku_bench::{Grid, InMemory};
    ///
    /// let grids = InMemory::new(3, |_| Ok(Grid::EMPTY.into()));
    /// assert_eq!(grids.map(|index, grid| index + grid.unwrap().side())?, [9, 10, 11]);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn map<T: Send>(
        &self,
        work: impl Fn(usize, Result<AnyGrid, String>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut results = Vec::with_capacity(self.len);
        let job = Mapping(|index| work(index, (self.fetch)(index)));
        self.run(&job, |part| results.extend(part))?;
        Ok(results)
    }

    fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(cpu::cores)
    }

    fn run<J: Job<Block = Range<usize>>>(
        &self,
        job: &J,
        mut keep: impl FnMut(J::Output) + Send,
    ) -> Result<()> {
        let len = self.len;
        let threads = if len > 1 { self.thread_count() } else { 1 };
        let mut starts = (0..len).step_by(BLOCK);
        let source = || Ok(starts.next().map(|start| start..len.min(start + BLOCK)));
        let cancel = &self.limits.cancel;
        parallel::run(job, threads.min(len), cancel, source, |_, output| {
            keep(output);
            Ok(())
        })
    }

    fn count_lone_puzzle(&self) -> Result<Measurement> {
        let grid = (self.fetch)(0);
        let mut solver = Guarded::new(&Strategy::named("simd")?);
        let mut result = decide(grid.clone(), &mut solver, &self.limits.clone().solutions(2));
        if let (Status::Multiple, Ok(grid)) = (result.status, grid) {
            let counter = Counter::new().limits(self.limits.clone());
            let counter = counter.threads(self.thread_count());
            counter.count_on(&AnyPuzzle(grid), &mut result, &|_| {});
        }
        self.limits.cancel.check()?;
        Ok(result)
    }
}

impl<Fetch> fmt::Debug for InMemory<Fetch> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} puzzles in memory", self.len)
    }
}
