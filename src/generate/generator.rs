//! The generator: puzzles on all cores, in order and without repeats.

use super::carve::Symmetry;
use super::carver::Carved;
use super::difficulty::Difficulty;
use super::generated::{AnyGenerated, Generated};
use super::nine::NineCarver;
use super::options::{Kind, Method};
use super::recipe::Recipe;
use super::search::{Goal, PuzzleSearch};
use super::sized::SizedCarver;
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, Shape};
use crate::parallel::{Stream, Task, Threads};
use crate::progress::{Observer, Progress};
use crate::rng::{Purpose, Rng};
use crate::solver::{Limits, Simd};
use crate::system::cpu::SimdLevel;
use std::collections::HashSet;
use std::ops::RangeInclusive;

const BLOCK: u64 = 512;
/// The steps that a search for hard puzzles takes at least: so many, and so many more for each.
const STEPS_TO_GET_HARD: u64 = 1000;
const STEPS_FOR_A_HARD_ONE: u64 = 4;
/// A search gives up after so many steps, and a hundredth of that for each puzzle.
const MOST_STEPS: u64 = 100_000;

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
    threads: Threads,
    observer: Observer,
}

impl Generator {
    /// A generator on all cores.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            recipe: Recipe::default(),
            level: SimdLevel::best(),
            limits: Limits::default(),
            threads: Threads::default(),
            observer: Observer::default(),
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
    pub fn clues(self, clues: usize) -> Self {
        self.clues_within(clues..=clues)
    }

    /// Leaves each puzzle a number of clues that is drawn from this range.
    #[must_use]
    pub fn clues_within(mut self, clues: RangeInclusive<usize>) -> Self {
        self.recipe.clues = Some(clues);
        self
    }

    /// Puts the clues in the cells where this grid has any, whatever their digits. Several patterns
    /// are taken in turn. [`Input::patterns`](crate::input::Input::patterns) reads them.
    #[must_use]
    pub fn pattern(mut self, pattern: &AnyGrid) -> Self {
        let marks = pattern.digits().iter().map(|&digit| digit != 0);
        self.recipe.patterns.push(marks.collect());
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

    /// Uses this many threads, instead of the caller's rayon pool.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = Threads::exactly(threads);
        Self { threads, ..self }
    }

    /// Takes the flag that cancels the job from these limits. No budget applies, as it would make a
    /// seed's puzzles depend on the machine.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits.cancel = limits.cancel;
        self
    }

    /// Tells `callback` how many puzzles have been made.
    #[must_use]
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        let observer = Observer::new(callback);
        Self { observer, ..self }
    }

    /// The first `count` puzzles, or [`Error::OutOfReach`] if they cannot be found.
    pub fn take(&self, count: usize) -> Result<Vec<Generated>> {
        let mut all = Vec::new();
        self.for_each_of(Shape::NINE, count as u64, |made| all.push(made.to_nine()))?;
        Ok(all)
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

    /// Passes the first `count` puzzles of a shape to `visit` as they are made.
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
    pub fn check(&self, shape: Shape) -> Result<()> {
        let impossible = |message| Error::OutOfReach { made: 0, message };
        self.recipe.check(shape).map_err(impossible)
    }

    pub(super) fn in_batches(
        &self,
        shape: Shape,
        count: u64,
        sink: &mut (dyn FnMut(Vec<AnyGenerated>) -> Result<()> + Send),
    ) -> Result<()> {
        self.check(shape)?;
        let few_clues = self.recipe.clues_to_search_for(shape);
        if self.recipe.kind == Kind::Hard || few_clues.is_some() {
            let made = self.search(count, few_clues)?;
            let found = made.len() as u64;
            sink(made)?;
            return if found < count {
                Err(self.out_of_reach(shape, found))
            } else {
                Ok(())
            };
        }
        let mut distinct = Distinct::default();
        let mut next = 0u64;
        // Repeats are dropped in order, and made up for by the numbers that follow.
        while distinct.count() < count {
            let end = next.saturating_add(count - distinct.count());
            let starts = (next..end).step_by(BLOCK as usize);
            let mut blocks = starts.map(|first| (first, (end - first).min(BLOCK) as usize));
            let work = |carver: &mut AnyCarver, first: &u64, task: &mut Task| {
                let mut attempts = Vec::new();
                for item in task.items() {
                    attempts.push(self.make(carver, shape, first + item as u64));
                    if task.stops_after(item) {
                        break;
                    }
                }
                attempts
            };
            let keep_new = |_: &_, attempts| {
                let mut batch = Vec::new();
                let sifted = self.sift(shape, attempts, &mut distinct, &mut batch);
                sink(batch)?;
                self.observer
                    .tell(Progress::new(distinct.count(), Some(count)));
                sifted
            };
            let threads = if count == 1 {
                Threads::ONE
            } else {
                self.threads
            };
            let stream = Stream::new(threads, &self.limits.cancel);
            stream.run(|| Ok(blocks.next()), || self.carver(shape), work, keep_new)?;
            next = end;
        }
        Ok(())
    }

    /// Hard puzzles, or else those with so few clues.
    fn search(&self, count: u64, few_clues: Option<usize>) -> Result<Vec<AnyGenerated>> {
        let (goal, fewest_steps) = match few_clues {
            Some(_) => (Goal::FewClues, 0),
            None => (
                Goal::Hard,
                STEPS_FOR_A_HARD_ONE
                    .saturating_mul(count)
                    .saturating_add(STEPS_TO_GET_HARD),
            ),
        };
        let mut search = PuzzleSearch::new(goal)
            .count(count as usize)
            .seed(self.seed)
            .simd_level(self.level)
            .limits(self.limits.clone());
        (search.settings.threads, search.settings.observer) = (self.threads, self.observer.clone());
        search.check(false)?;
        let finds = search.run_until_good(
            few_clues.unwrap_or(81),
            fewest_steps,
            MOST_STEPS + MOST_STEPS / 100 * count,
        )?;
        let generated = finds.iter().filter_map(|find| {
            let mut made = Carved {
                puzzle: *find.puzzle().digits(),
                ..Carved::full(find.solution().0)
            };
            // A search may overshoot, and a clue from the solution does no harm.
            let missing = few_clues.unwrap_or(0).saturating_sub(find.puzzle().clues());
            for cell in (0..81)
                .filter(|&cell| find.puzzle().digits()[cell] == 0)
                .take(missing)
            {
                made.puzzle[cell] = made.solution[cell];
            }
            AnyGenerated::new(Shape::NINE, &made, true)
        });
        Ok(generated.collect())
    }

    fn carver(&self, shape: Shape) -> AnyCarver {
        match shape {
            Shape::NINE => AnyCarver::Nine(NineCarver(Simd::new(self.level))),
            _ => AnyCarver::Sized(Box::new(SizedCarver::new(shape, self.level, &self.limits))),
        }
    }

    /// The puzzle with this number. `None` if none was found.
    fn make(&self, carver: &mut AnyCarver, shape: Shape, number: u64) -> Option<AnyGenerated> {
        let (recipe, limits) = (&self.recipe, &self.limits);
        let rng = &mut Rng::new(self.seed, Purpose::Generate, number);
        let is_solvable = recipe.kind != Kind::Unsolvable;
        match carver {
            AnyCarver::Nine(carver) => AnyGenerated::new(
                shape,
                &recipe.make(number, carver, rng, limits)?,
                is_solvable,
            ),
            AnyCarver::Sized(carver) => AnyGenerated::new(
                shape,
                &recipe.make(number, &mut **carver, rng, limits)?,
                is_solvable,
            ),
        }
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

enum AnyCarver {
    Nine(NineCarver),
    Sized(Box<SizedCarver>),
}
