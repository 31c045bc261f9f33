//! Puzzles that a program keeps in a layout of its own, such as an array of integers.

use super::batches::{BatchState, Batches};
use super::verdict_ref::VerdictRef;
use crate::dataset::verdict::Verdict;
use crate::error::Result;
use crate::grid::{AnyGrid, AnyPuzzle, Puzzle, validity};
use crate::parallel::Threads;
use crate::solver::count::Counter;
use crate::solver::worker::Worker;
use crate::solver::{Limits, Measurement, Status, Strategy};
use fearless_simd::{Level, dispatch};
use std::fmt;
use std::ops::Range;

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
    pub(super) len: usize,
    pub(super) fetch: Fetch,
    pub(super) limits: Limits,
    pub(super) threads: Threads,
}

impl<Fetch: Fn(usize) -> Result<AnyGrid, String> + Sync> InMemory<Fetch> {
    /// `fetch` gives the grid at each index below `len`, or why that is malformed.
    pub fn new(len: usize, fetch: Fetch) -> Self {
        Self {
            len,
            fetch,
            limits: Limits::default(),
            threads: Threads::default(),
        }
    }

    /// Sets the limits for each puzzle, and with them any flag that cancels the job.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Uses this many threads, instead of the caller's rayon pool.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = Threads::exactly(threads);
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
        let counter = (self.limits.solutions > 2).then(|| {
            let counter = Counter::new().limits(self.limits.clone());
            counter.on_threads(if self.len == 1 {
                self.threads
            } else {
                Threads::ONE
            })
        });
        let batches = Batches {
            len: self.len,
            are_usual: self.len > 0 && matches!((self.fetch)(0), Ok(AnyGrid::Nine(_)) | Err(_)),
            strategy: &Strategy::named("simd-batch")?,
            limits: &self.limits,
            threads: self.threads,
        };
        batches.map(|state, indexes| {
            self.limits.cancel.check()?;
            self.solve_batch(state, indexes, counter.as_ref(), &new_visitor);
            Ok(())
        })?;
        self.limits.cancel.check()
    }

    /// What `work` makes of each index and its grid, in order. It runs on all threads, and no
    /// solver sees the grids.
    pub fn map<T: Send>(
        &self,
        work: impl Fn(usize, Result<AnyGrid, String>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let results = self.threads.map(
            self.len,
            || (),
            |(), index| {
                self.limits.cancel.check()?;
                Ok(work(index, (self.fetch)(index)))
            },
        )?;
        self.limits.cancel.check().map(|()| results)
    }

    /// The same for each index and its verdict. A verdict has no input and no text, and its line is
    /// the index.
    ///
    /// ```
    /// use sudoku_bench::{Grid, InMemory};
    ///
    /// let grids = InMemory::new(2, |_| Ok(Grid::EMPTY.into()));
    /// assert_eq!(grids.map_solved(|_, verdict| verdict.solutions())?, [Some(2), Some(2)]);
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn map_solved<T: Send>(&self, work: impl Fn(usize, Verdict) -> T + Sync) -> Result<Vec<T>> {
        let results = self.threads.map(self.len, Worker::simd, |worker, index| {
            self.limits.cancel.check()?;
            let grid = (self.fetch)(index);
            let verdict = Verdict {
                input: String::new(),
                line: index as u64,
                text: Vec::new(),
                result: solve_alone(worker, &grid, &self.limits),
                grid: grid.ok(),
            };
            Ok(work(index, verdict))
        })?;
        self.limits.cancel.check().map(|()| results)
    }

    /// Solves the usual 9x9 puzzles as one batch, and the others one by one. A `counter` takes over
    /// where there are many solutions.
    fn solve_batch<Visit: FnMut(usize, VerdictRef<'_>)>(
        &self,
        state: &mut BatchState,
        indexes: Range<usize>,
        counter: Option<&Counter>,
        new_visitor: impl Fn() -> Visit,
    ) {
        let limits = &counter.map_or_else(|| self.limits.clone(), Counter::short_limits);
        let finished = |worker: &mut Worker, grid: &AnyGrid, mut result| {
            if let Some(counter) = counter {
                counter.finish(worker, &AnyPuzzle(grid.clone()), &mut result);
            }
            result
        };
        let BatchState {
            worker,
            results,
            nines,
        } = state;
        nines.clear();
        let mut others = Vec::new();
        for index in indexes.clone() {
            match (self.fetch)(index) {
                Ok(AnyGrid::Nine(grid)) => nines.push(Puzzle(grid)),
                Ok(grid) => {
                    let result = worker.solve_grid(&grid, limits);
                    others.push((index, finished(worker, &grid, result)));
                }
                other => others.push((index, solve_alone(worker, &other, limits))),
            }
        }
        if has_any_clash(nines) {
            set_clashes_aside(indexes.clone(), nines, &mut others);
        }
        worker.solve_nines(nines, limits, results);

        let mut visit = new_visitor();
        let mut others = others.iter().peekable();
        let mut place = 0;
        for index in indexes {
            if let Some((_, result)) = others.next_if(|other| other.0 == index) {
                visit(index, VerdictRef::of_result(result));
                continue;
            }
            match results.verified(place) {
                Some(outcome) => visit(index, VerdictRef::of_verified(outcome)),
                None => {
                    let result = worker.result(results, place, &nines[place].into(), limits);
                    let result = finished(worker, &nines[place].0.into(), result);
                    visit(index, VerdictRef::of_result(&result));
                }
            }
            place += 1;
        }
    }
}

pub(super) fn solve_alone(
    worker: &mut Worker,
    grid: &Result<AnyGrid, String>,
    limits: &Limits,
) -> Measurement {
    match grid {
        Ok(grid) => worker.solve_grid(grid, limits),
        Err(cause) => Measurement::unanswered(Status::Malformed, cause.clone()),
    }
}

/// In a pass of its own, since a load across two recent stores must wait for both.
fn has_any_clash(nines: &[Puzzle]) -> bool {
    dispatch!(Level::new(), simd => {
        for nine in nines {
            if validity::has_clash_with(simd, nine.digits()) {
                return true;
            }
        }
        false
    })
}

/// Moves the grids whose givens clash to `others`, which stay in the order of their indexes.
#[cold]
fn set_clashes_aside(
    indexes: Range<usize>,
    nines: &mut Vec<Puzzle>,
    others: &mut Vec<(usize, Measurement)>,
) {
    let is_nine = |index: &usize| others.binary_search_by_key(index, |other| other.0).is_err();
    let indexes: Vec<_> = indexes.filter(is_nine).collect();
    for (nine, index) in std::mem::take(nines).into_iter().zip(indexes) {
        if nine.has_clash() {
            others.push((index, Measurement::conflict(&nine.0.into())));
        } else {
            nines.push(nine);
        }
    }
    others.sort_by_key(|other| other.0);
}

impl<Fetch> fmt::Debug for InMemory<Fetch> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} puzzles in memory", self.len)
    }
}
