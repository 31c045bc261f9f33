//! Strategies by name.

use super::any::{AnySolver, OnNine, TunedForNine};
use super::bitmask::Bitmask;
use super::dlx::Dlx;
use super::naive::Naive;
use super::nine::Solver;
use super::{simd, sized};
use crate::error::Error;
use crate::grid::PuzzleKind;
use crate::system::cpu::SimdLevel;
use crate::text::{printable, suggestion};
use std::{fmt, sync::Arc};

type Make = dyn Fn(SimdLevel) -> Box<dyn Solver> + Send + Sync;
type MakeAny = dyn Fn(SimdLevel) -> Box<dyn AnySolver> + Send + Sync;

/// A named kind of solver, from which each thread makes its own.
#[derive(Clone)]
pub struct Strategy {
    name: String,
    make: Arc<Make>,
    /// Makes the solver for whatever is not the usual 9x9 puzzle.
    make_other: Option<Arc<MakeAny>>,
    takes_other: fn(PuzzleKind) -> bool,
    pub(crate) about: &'static str,
    pub(crate) level: SimdLevel,
    pub(crate) built_in: bool,
    /// A run compares it unless told otherwise.
    by_default: bool,
    largest_suited_side: usize,
    /// It solves many puzzles at once, so only a whole batch can be timed.
    pub(crate) batched: bool,
}

impl Strategy {
    /// The built-in strategies.
    pub fn all() -> Vec<Self> {
        let naive = Self::built_in(
            "naive",
            "first empty cell, digits 1 to 9, scan row, column and box",
            Naive::new,
        );
        let bitmask = Self::built_in(
            "bitmask",
            "row, column and box masks, fewest candidates first",
            Bitmask::new,
        );
        let dlx = Self::built_in("dlx", "Knuth's Algorithm X on dancing links", Dlx::new);
        let single = Self::built_in(
            "simd",
            "branch-free rules on all nine boxes at once",
            simd::SingleSolver::new,
        );
        let batch = Self::built_in(
            "simd-batch",
            "the same rules, with one puzzle in each lane",
            simd::BatchSolver::new,
        );
        let mut sat = Self::built_in(
            "sat",
            "a general SAT solver, batsat; only run when named",
            |_| OnNine(sized::Sat),
        );
        sat.by_default = false;
        vec![
            naive.with_others(sized::SizedNaive::new).suited_up_to(9),
            bitmask
                .with_others(sized::SizedBitmask::new)
                .suited_up_to(12),
            dlx.with_others(sized::SizedDlx::new).suited_up_to(16),
            single.with_others(|level| {
                simd::AnySingleSolver::new(level, sized::SizedSimd::new(level))
            }),
            batch
                .with_others(|level| simd::AnyBatchSolver::new(level, sized::SizedSimd::new(level)))
                .batched(),
            sat.with_others(|_| sized::Sat),
        ]
    }

    /// The built-in strategies that a run compares unless told otherwise.
    pub fn defaults() -> Vec<Self> {
        Self::all()
            .into_iter()
            .filter(|strategy| strategy.by_default)
            .collect()
    }

    /// The built-in strategy of this name.
    pub fn named(name: &str) -> Result<Self, Error> {
        let all = Self::all();
        if let Some(strategy) = all.iter().find(|strategy| strategy.name == name) {
            return Ok(strategy.clone());
        }
        let names: Vec<_> = all.iter().map(Self::name).collect();
        Err(Error::invalid(format!(
            "no solver is named '{name}'; {}",
            suggestion(name, &names)
        )))
    }

    /// The solver for jobs that need an answer about one puzzle of any kind.
    pub(crate) fn simd_for_any() -> Box<dyn AnySolver> {
        let simd = Self::named("simd").ok().and_then(|simd| simd.any_solver());
        simd.expect("it is built in, and takes every kind")
    }

    /// A strategy of your own, for the usual 9x9 puzzle. It is never handed another kind.
    pub fn new<S: Solver + 'static>(
        name: &str,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            built_in: false,
            ..Self::built_in(name, "", move |_| make())
        }
    }

    /// A strategy of your own for the usual 9x9 puzzle, and for the other kinds that `takes` agrees
    /// to.
    pub fn for_kinds<S: AnySolver + 'static>(
        name: &str,
        takes: fn(PuzzleKind) -> bool,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(make);
        let make_other = Arc::clone(&make);
        Self {
            takes_other: takes,
            ..Self::new(name, move || OnNine(make())).with_others(move |_| make_other())
        }
    }

    fn with_others<S: AnySolver + 'static>(
        self,
        make: impl Fn(SimdLevel) -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            make_other: Some(Arc::new(move |level| Box::new(make(level)))),
            takes_other: |_| true,
            ..self
        }
    }

    fn built_in<S: Solver + 'static>(
        name: &str,
        about: &'static str,
        make: impl Fn(SimdLevel) -> S + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: printable(name),
            make: Arc::new(move |level| Box::new(make(level))),
            make_other: None,
            takes_other: |_| false,
            about,
            level: SimdLevel::best(),
            built_in: true,
            by_default: true,
            largest_suited_side: usize::MAX,
            batched: false,
        }
    }

    /// Makes a built-in strategy use this instruction set instead of the best.
    #[must_use]
    pub fn at_level(self, level: SimdLevel) -> Self {
        Self { level, ..self }
    }

    /// Has the solver given many puzzles at once, through [`Solver::solve_batch`]. Only the whole
    /// batch is timed, and each puzzle gets a share of that time: an equal one, unless
    /// [`Outcome::with_work`](super::Outcome::with_work) says otherwise.
    ///
    /// ```
    /// use sudoku_bench::{Limits, Outcome, Puzzle, Search, Solver, Stop, Strategy};
    ///
    /// struct Mine(Box<dyn Solver>);
    ///
    /// impl Solver for Mine {
    ///     fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
    ///         self.0.search(puzzle, search)
    ///     }
    ///
    ///     fn solve_batch(&mut self, puzzles: &[Puzzle], limits: &Limits, out: &mut Vec<Outcome>) {
    ///         out.clear();
    ///         for puzzle in puzzles {
    ///             let outcome = self.solve(puzzle, limits);
    ///             out.push(outcome.with_work(1 + outcome.guesses));
    ///         }
    ///     }
    /// }
    ///
    /// let dlx = Strategy::named("dlx")?;
    /// let mine = Strategy::new("mine", move || Mine(dlx.solver())).batched();
    /// assert!(mine.is_batched());
    /// # Ok::<(), sudoku_bench::Error>(())
    /// ```
    #[must_use]
    pub fn batched(self) -> Self {
        Self {
            batched: true,
            ..self
        }
    }

    /// Whether it is timed by batch, and not puzzle by puzzle.
    pub fn is_batched(&self) -> bool {
        self.batched
    }

    /// The name, as results show it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on how a built-in strategy works.
    pub fn description(&self) -> &str {
        self.about
    }

    /// A new solver. Making one is the costly part: use it for many puzzles.
    pub fn solver(&self) -> Box<dyn Solver> {
        (self.make)(self.level)
    }

    /// Whether its solvers understand this kind of puzzle. The built-in ones take every kind.
    pub fn takes(&self, kind: PuzzleKind) -> bool {
        kind == PuzzleKind::NINE || (self.takes_other)(kind)
    }

    /// Why it cannot be handed puzzles of this kind, if it cannot.
    pub(crate) fn refusal(&self, kind: PuzzleKind) -> Option<String> {
        let taken = match self.make_other {
            _ if self.takes(kind) => return None,
            Some(_) => format!("does not take {kind}"),
            None => format!("takes only {}", PuzzleKind::NINE),
        };
        Some(format!("the solver '{}' {taken}", self.name))
    }

    /// Whether it has a fair chance to solve puzzles of this kind within a run's usual timeout.
    pub(crate) fn suits(&self, kind: PuzzleKind) -> bool {
        match kind {
            PuzzleKind::Givens(shape) => shape.side() <= self.largest_suited_side,
            // The hard ones take far more search than any 16x16 puzzle.
            PuzzleKind::Pencilmarks => self.largest_suited_side >= 16,
        }
    }

    fn suited_up_to(self, largest_suited_side: usize) -> Self {
        Self {
            largest_suited_side,
            ..self
        }
    }

    /// A new solver for every kind of puzzle that it [`takes`](Self::takes). `None` if it was made
    /// by [`Strategy::new`].
    pub fn any_solver(&self) -> Option<Box<dyn AnySolver>> {
        let make_other = self.make_other.as_ref()?;
        Some(Box::new(TunedForNine {
            nine: self.solver(),
            others: make_other(self.level),
        }))
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.level)
    }
}
