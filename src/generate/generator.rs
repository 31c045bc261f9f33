//! The generator: puzzles on all cores, in order and without repeats.

use super::carve::Symmetry;
use super::difficulty::Difficulty;
use super::generated::{AnyGenerated, Generated};
use super::hard;
use super::nine::Nine;
use super::recipe::{Kind, Method, Recipe};
use super::sized::AnyShape;
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, Shape};
use crate::parallel::{self, Job, Turn};
use crate::rng::{Purpose, Rng};
use crate::solver::{Limits, Simd};
use crate::system::cpu::{self, SimdLevel};
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

const BLOCK: u64 = 512;

/// This many repeats in a row show that the recipe has run out of puzzles. Small boards are quick
/// to make, and so few that a user may want them all.
fn max_repeats(shape: Shape) -> u32 {
    if shape.side() < 9 { 20_000 } else { 1000 }
}

/// Makes puzzles: by default random, minimal, and with exactly one solution. A seed gives the same
/// puzzles at any thread count, and none repeats.
///
/// ```
/// let fresh = sudoku_bench::Generator::new(7).clues(24).take(10)?;
/// for made in &fresh {
///     assert_eq!(made.puzzle().clues(), 24);
///     assert!(made.solution().is_some_and(|solution| solution.solves(made.puzzle())));
/// }
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    seed: u64,
    recipe: Recipe,
    level: SimdLevel,
    /// Only its cancel flag matters.
    limits: Limits,
    threads: usize,
}

impl Generator {
    /// A generator on all cores.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            recipe: Recipe::default(),
            level: SimdLevel::best(),
            limits: Limits::default(),
            threads: cpu::cores(),
        }
    }

    /// Makes puzzles of this kind. [`Kind::Hard`] takes no other wishes.
    #[must_use]
    pub fn kind(mut self, kind: Kind) -> Self {
        self.recipe.kind = kind;
        self
    }

    /// Takes clues away by this method.
    #[must_use]
    pub fn method(mut self, method: Method) -> Self {
        self.recipe.method = method;
        self
    }

    /// Keeps the clues' places symmetric.
    #[must_use]
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.recipe.symmetry = symmetry;
        self
    }

    /// Leaves exactly this many clues.
    #[must_use]
    pub fn clues(mut self, clues: usize) -> Self {
        self.recipe.clues = Some(clues);
        self
    }

    /// Keeps only puzzles that are rated in this range. They must be 9x9.
    #[must_use]
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.recipe.difficulty = Some(difficulty);
        self
    }

    /// Uses this instruction set instead of the best. The puzzles stay the same.
    #[must_use]
    pub fn simd_level(self, level: SimdLevel) -> Self {
        Self { level, ..self }
    }

    /// Uses this many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = threads.max(1);
        Self { threads, ..self }
    }

    /// Ends with [`Error::Cancelled`] soon after another thread sets `flag`.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        let limits = Limits::default().cancel_on(flag);
        Self { limits, ..self }
    }

    /// The first `count` puzzles, or [`Error::OutOfReach`] if they cannot be found.
    pub fn take(&self, count: usize) -> Result<Vec<Generated>> {
        let mut all = Vec::new();
        self.for_each(count as u64, |made| all.push(made))?;
        Ok(all)
    }

    /// Passes the first `count` puzzles to `visit` as they are made.
    pub fn for_each(&self, count: u64, mut visit: impl FnMut(Generated) + Send) -> Result<()> {
        self.for_each_of(Shape::NINE, count, |made| visit(Generated::of_nine(&made)))
    }

    /// Like [`take`](Self::take), for a board of any shape. Beyond 16x16 the puzzles are unique but
    /// [not minimal](AnyGenerated::ran_out_of_guesses).
    ///
    /// ```
    /// use sudoku_bench::{Generator, Shape};
    ///
    /// let fresh = Generator::new(7).take_of(Shape::new(2, 3)?, 10)?;
    /// assert!(fresh.iter().all(|made| made.puzzle().side() == 6));
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    pub fn take_of(&self, shape: Shape, count: usize) -> Result<Vec<AnyGenerated>> {
        let mut all = Vec::new();
        self.for_each_of(shape, count as u64, |made| all.push(made))?;
        Ok(all)
    }

    /// Like [`for_each`](Self::for_each), for a board of any shape.
    pub fn for_each_of(
        &self,
        shape: Shape,
        count: u64,
        mut visit: impl FnMut(AnyGenerated) + Send,
    ) -> Result<()> {
        self.in_batches(shape, count, &mut |batch| {
            batch.into_iter().for_each(&mut visit);
            Ok(())
        })
    }

    /// Refuses what can be seen to be impossible without trying.
    pub(crate) fn check(&self, shape: Shape) -> Result<()> {
        let impossible = |message| Error::OutOfReach { made: 0, message };
        self.recipe.check(shape).map_err(impossible)
    }

    pub(crate) fn in_batches(
        &self,
        shape: Shape,
        count: u64,
        sink: &mut (dyn FnMut(Vec<AnyGenerated>) -> Result<()> + Send),
    ) -> Result<()> {
        self.check(shape)?;
        let mut distinct = Distinct::default();
        let mut next = 0u64;
        // Repeats are dropped in order, and made up for by the numbers that follow.
        while distinct.count() < count {
            let end = next.saturating_add(count - distinct.count());
            let starts = (next..end).step_by(BLOCK as usize);
            let mut blocks = starts.map(|first| first..end.min(first.saturating_add(BLOCK)));
            let source = || Ok(blocks.next());
            let cancel = &self.limits.cancel;
            parallel::run(
                &Making {
                    generator: self,
                    shape,
                },
                self.threads,
                cancel,
                source,
                |_, attempts| {
                    let mut batch = Vec::new();
                    let sifted = self.sift(shape, attempts, &mut distinct, &mut batch);
                    sink(batch)?;
                    sifted
                },
            )?;
            next = end;
        }
        Ok(())
    }

    /// Moves the new puzzles into `batch`, as far as the first sign that there are no more.
    fn sift(
        &self,
        shape: Shape,
        attempts: Vec<Option<AnyGenerated>>,
        distinct: &mut Distinct,
        batch: &mut Vec<AnyGenerated>,
    ) -> Result<()> {
        for attempt in attempts {
            let Some(made) = attempt else {
                return Err(self.out_of_reach(shape, distinct.count()));
            };
            if distinct.admit(made.puzzle()) {
                batch.push(made);
            } else if distinct.repeats_in_a_row >= max_repeats(shape) {
                return Err(self.out_of_reach(shape, distinct.count()));
            }
        }
        Ok(())
    }

    fn out_of_reach(&self, shape: Shape, made: u64) -> Error {
        let wanted = self.recipe.description(shape);
        let message = match made {
            0 => format!("found no {wanted}; ask for less"),
            _ => format!("after {made} puzzles, found no further {wanted}; ask for less"),
        };
        Error::OutOfReach { made, message }
    }
}

/// The puzzles so far, by their hashes.
#[derive(Default)]
struct Distinct {
    seen: HashSet<u64>,
    repeats_in_a_row: u32,
}

impl Distinct {
    fn count(&self) -> u64 {
        self.seen.len() as u64
    }

    /// Remembers a puzzle, and says whether it is new.
    fn admit(&mut self, puzzle: &AnyGrid) -> bool {
        let hash = xxhash_rust::xxh3::xxh3_64(puzzle.digits());
        let is_new = self.seen.insert(hash);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        is_new
    }
}

/// Keeps the pipeline's trait, which is no promise, off the public [`Generator`].
struct Making<'a> {
    generator: &'a Generator,
    shape: Shape,
}

enum Worker {
    Nine(Nine),
    AnyShape(Box<AnyShape>),
}

impl Making<'_> {
    fn make(&self, worker: &mut Worker, number: u64) -> Option<AnyGenerated> {
        let Generator {
            seed,
            recipe,
            limits,
            ..
        } = self.generator;
        let rng = &mut Rng::new(*seed, Purpose::Generate, number);
        let is_solvable = recipe.kind != Kind::Unsolvable;
        match worker {
            Worker::Nine(workshop) => {
                let made = match recipe.kind {
                    Kind::Hard => hard::search(&mut workshop.0, rng, limits)?,
                    _ => recipe.make(workshop, rng, limits)?,
                };
                AnyGenerated::new(Shape::NINE, &made, is_solvable)
            }
            Worker::AnyShape(workshop) => {
                let made = recipe.make(&mut **workshop, rng, limits)?;
                AnyGenerated::new(self.shape, &made, is_solvable)
            }
        }
    }
}

impl Job for Making<'_> {
    /// The numbers of the puzzles to make.
    type Block = Range<u64>;
    type Worker = Worker;
    type Output = Vec<Option<AnyGenerated>>;

    fn len(numbers: &Range<u64>) -> usize {
        (numbers.end - numbers.start) as usize
    }

    fn worker(&self) -> Worker {
        let Generator { level, limits, .. } = self.generator;
        match self.shape {
            Shape::NINE => Worker::Nine(Nine(Simd::new(*level))),
            shape => Worker::AnyShape(Box::new(AnyShape::new(shape, *level, limits))),
        }
    }

    fn work(&self, worker: &mut Worker, numbers: &Range<u64>, turn: &mut Turn) -> Self::Output {
        let mut attempts = Vec::new();
        for index in turn.items() {
            attempts.push(self.make(worker, numbers.start + index as u64));
            if turn.is_overdue() {
                turn.hand_back_from(index + 1);
                break;
            }
        }
        attempts
    }
}
