//! Jobs on puzzles that a program keeps in a layout of its own, such as an array of integers.

use super::count::Counter;
use crate::engine::admit;
use crate::engine::guarded::{Guarded, Outcomes};
use crate::engine::pipeline::{self, Job, Turn};
use crate::engine::verify::{measured, status_of, verify};
use crate::puzzle::{AnyGrid, AnyPuzzle, Puzzle};
use crate::results::{Count, Measurement, Status};
use crate::solver::{End, Limits, Outcome, Strategy};
use crate::support::error::Result;
use crate::support::machine;
use std::fmt;
use std::ops::Range;

const BLOCK: usize = 2048;

/// Puzzles that are fetched by their index, to be solved and verified on all cores.
///
/// The workers fetch the puzzles and pass on the answers, so no step of a job is serial.
///
/// ```
/// use std::sync::Mutex;
/// use sudoku_bench::{AnyGrid, Answer, InMemory, results::Status};
///
/// let texts = [".1..2..4...2....", ".1.12..4...2....", "soup"];
/// let fetch = |index: usize| texts[index].parse::<AnyGrid>().map_err(|error| error.to_string());
/// let statuses = Mutex::new([None; 3]);
/// InMemory::new(texts.len(), fetch).solve(|| {
///     |index, answer: Answer| statuses.lock().unwrap()[index] = Some(answer.status())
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
    /// [`Error::Cancelled`](crate::support::error::Error::Cancelled).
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
    pub fn solve<Visit: FnMut(usize, Answer<'_>)>(
        &self,
        new_visitor: impl Fn() -> Visit + Sync,
    ) -> Result<()> {
        if self.len == 1 && self.limits.solutions > 2 {
            let result = self.count_lone_puzzle()?;
            new_visitor()(0, Answer(Found::Other(&result)));
            return Ok(());
        }
        let job = Solving {
            puzzles: self,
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
        self.threads.unwrap_or_else(machine::cores)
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
        pipeline::run(job, threads.min(len), cancel, source, |_, output| {
            keep(output);
            Ok(())
        })
    }

    fn count_lone_puzzle(&self) -> Result<Measurement> {
        let grid = (self.fetch)(0);
        let mut solver = Guarded::new(&Strategy::named("simd")?);
        let mut result = decide(grid.clone(), &mut solver, &self.limits.clone().solutions(2));
        self.limits.cancel.check()?;
        if let (Status::Multiple, Ok(grid)) = (result.status, grid) {
            let counter = Counter::new().limits(self.limits.clone());
            let counted = (counter.threads(self.thread_count())).count(&AnyPuzzle(grid))?;
            result.count = Some(Count {
                solutions: counted.solutions().max(2),
                capped: counted.end() != End::Exhausted,
            });
            if counted.end() == End::GaveUp {
                result.status = Status::GaveUp;
                result.note = format!("stopped after {} solutions", counted.solutions());
            }
        }
        Ok(result)
    }
}

impl<Fetch> fmt::Debug for InMemory<Fetch> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} puzzles in memory", self.len)
    }
}

/// What became of one of the puzzles [`InMemory`].
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a>(Found<'a>);

#[derive(Clone, Copy, Debug)]
enum Found<'a> {
    /// A finished search of a 9x9 puzzle, whose solution is verified. It is too quick to copy.
    Usual(&'a Outcome),
    Other(&'a Measurement),
}

impl<'a> Answer<'a> {
    /// The verdict.
    #[inline]
    pub fn status(self) -> Status {
        match self.0 {
            Found::Usual(outcome) => status_of(outcome),
            Found::Other(result) => result.status,
        }
    }

    /// The solutions that were found within the limits, unless no solver saw the puzzle.
    #[inline]
    pub fn solutions(self) -> Option<u64> {
        match self.0 {
            Found::Usual(outcome) => Some(outcome.solutions),
            Found::Other(result) => result.count.map(|count| count.solutions),
        }
    }

    /// The first solution, which has been verified.
    #[inline]
    pub fn solution(self) -> Option<AnyGrid> {
        match self.0 {
            Found::Usual(outcome) => outcome.first.map(AnyGrid::from),
            Found::Other(result) => result.trusted_solution().cloned(),
        }
    }

    /// The digits of that solution in row order, without a copy.
    #[inline]
    pub fn digits(self) -> Option<&'a [u8]> {
        match self.0 {
            Found::Usual(outcome) => outcome.first.as_ref().map(|grid| &grid.digits()[..]),
            Found::Other(result) => result.trusted_solution().map(AnyGrid::digits),
        }
    }

    /// The reason for a bad status, or else nothing.
    #[inline]
    pub fn note(self) -> &'a str {
        match self.0 {
            Found::Usual(_) => "",
            Found::Other(result) => &result.note,
        }
    }
}

/// The verified result for any record, by itself.
fn decide(grid: Result<AnyGrid, String>, solver: &mut Guarded, limits: &Limits) -> Measurement {
    match grid {
        Err(cause) => Measurement::unanswered(Status::Malformed, cause),
        Ok(grid) if grid.has_clash() => admit::conflict(&grid),
        Ok(grid) => {
            let puzzle = AnyPuzzle(grid);
            let mut result = solver.alone(&puzzle, limits);
            verify(&mut result, &puzzle);
            result
        }
    }
}

struct Solving<'a, Fetch, NewVisitor> {
    puzzles: &'a InMemory<Fetch>,
    strategy: Strategy,
    new_visitor: NewVisitor,
}

struct Worker {
    solver: Guarded,
    /// The chunk's 9x9 puzzles, side by side, and their outcomes.
    nines: Vec<Puzzle>,
    outcomes: Outcomes,
    /// The results for its other records, by index.
    others: Vec<(usize, Measurement)>,
}

impl Worker {
    /// Gathers the 9x9 puzzles of a turn, and decides its other records at once.
    fn admit(
        &mut self,
        fetch: impl Fn(usize) -> Result<AnyGrid, String>,
        block: &Range<usize>,
        turn: &mut Turn,
        limits: &Limits,
    ) {
        self.nines.clear();
        self.others.clear();
        for item in turn.items() {
            let index = block.start + item;
            match fetch(index) {
                Ok(AnyGrid::Nine(grid)) => self.nines.push(Puzzle(grid)),
                other => {
                    let result = decide(other, &mut self.solver, limits);
                    self.others.push((index, result));
                    if turn.is_overdue() {
                        turn.hand_back_from(item + 1);
                        break;
                    }
                    continue;
                }
            }
            if let Some(clashing) = self.nines.pop_if(|last| last.has_clash()) {
                self.others
                    .push((index, admit::conflict(&clashing.0.into())));
            }
        }
    }

    /// The result for a 9x9 puzzle with no verified solution, or whose batch failed.
    #[cold]
    fn unusual_nine(&mut self, place: usize, limits: &Limits) -> Measurement {
        let puzzle = AnyPuzzle::from(self.nines[place]);
        let mut result = match self.outcomes.nine.get(place) {
            Some(outcome) => measured(outcome, None, limits),
            None => self.solver.alone(&puzzle, limits),
        };
        verify(&mut result, &puzzle);
        result
    }

    #[inline]
    fn verified(&self, place: usize) -> Option<&Outcome> {
        let outcome = self.outcomes.nine.get(place)?;
        let solution = outcome.first.as_ref()?;
        (outcome.end != End::GaveUp && solution.solves(&self.nines[place])).then_some(outcome)
    }
}

impl<Fetch, NewVisitor, Visit> Job for Solving<'_, Fetch, NewVisitor>
where
    Fetch: Fn(usize) -> Result<AnyGrid, String> + Sync,
    NewVisitor: Fn() -> Visit + Sync,
    Visit: FnMut(usize, Answer<'_>),
{
    type Block = Range<usize>;
    type Worker = Worker;
    type Output = ();

    fn len(block: &Range<usize>) -> usize {
        block.len()
    }

    fn worker(&self) -> Worker {
        Worker {
            solver: Guarded::new(&self.strategy),
            nines: Vec::new(),
            outcomes: Outcomes::default(),
            others: Vec::new(),
        }
    }

    fn work(&self, worker: &mut Worker, block: &Range<usize>, turn: &mut Turn) {
        let limits = &self.puzzles.limits;
        worker.admit(&self.puzzles.fetch, block, turn, limits);
        (worker.solver).batch_of_nines(&worker.nines, limits, &mut worker.outcomes);

        let mut visit = (self.new_visitor)();
        let mut others = std::mem::take(&mut worker.others).into_iter().peekable();
        let mut place = 0;
        for index in turn.items().map(|item| block.start + item) {
            if others.peek().is_some_and(|other| other.0 == index)
                && let Some((_, result)) = others.next()
            {
                visit(index, Answer(Found::Other(&result)));
                continue;
            }
            match worker.verified(place) {
                Some(outcome) => visit(index, Answer(Found::Usual(outcome))),
                None => {
                    let result = worker.unusual_nine(place, limits);
                    visit(index, Answer(Found::Other(&result)));
                }
            }
            place += 1;
        }
    }
}

struct Mapping<Work>(Work);

impl<T: Send, Work: Fn(usize) -> T + Sync> Job for Mapping<Work> {
    type Block = Range<usize>;
    type Worker = ();
    type Output = Vec<T>;

    fn len(block: &Range<usize>) -> usize {
        block.len()
    }

    fn worker(&self) {}

    fn work(&self, (): &mut (), block: &Range<usize>, turn: &mut Turn) -> Vec<T> {
        let mut results = Vec::with_capacity(turn.items().len());
        for item in turn.items() {
            results.push(self.0(block.start + item));
            if turn.is_overdue() {
                turn.hand_back_from(item + 1);
                break;
            }
        }
        results
    }
}
