//! What a search found.

use crate::grid::{AnyGrid, Grid};

/// Over 18 minutes if work is counted in nanoseconds. A sum of 2^24 - 1 of these fits 64 bits, and
/// no batch has nearly that many puzzles.
const MAX_WORK: u64 = 1 << 40;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// Nothing was left to try: the count is exact.
    Exhausted,
    /// The limit of solutions was reached: there may be more.
    Limit,
    /// The time or the guesses ran out: there may be more.
    GaveUp,
}

/// What a search found. Two outcomes are equal if their public fields are.
///
/// `G` is the type of a solution: an [`AnySolver`](super::AnySolver) gives an [`AnyGrid`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Outcome<G = Grid> {
    /// The number of solutions found: exact only if `end` is [`End::Exhausted`].
    pub solutions: u64,
    /// The first solution found.
    pub first: Option<G>,
    /// The times that a choice was tried while another was still open.
    pub guesses: u64,
    /// Why the search ended.
    pub end: End,
    /// This puzzle's weight when a batch's time is shared out.
    pub(crate) work: u64,
}

impl Outcome {
    /// An outcome for [`Solver::solve_batch`](super::Solver::solve_batch) to return. `first` is a
    /// grid exactly when `solutions` is not 0.
    ///
    /// ```
    /// use sudoku_bench::{End, Outcome};
    ///
    /// let unsolvable = Outcome::new(0, None, 12, End::Exhausted);
    /// assert_eq!(unsolvable.guesses, 12);
    /// assert_eq!(unsolvable.with_work(40), unsolvable);
    /// ```
    pub fn new(solutions: u64, first: Option<Grid>, guesses: u64, end: End) -> Self {
        Self::with_unit_work(solutions, first, guesses, end)
    }
}

impl Outcome<AnyGrid> {
    /// The same as [`Outcome::new`], for [`AnySolver::solve_batch`](super::AnySolver::solve_batch).
    pub fn of_any(solutions: u64, first: Option<AnyGrid>, guesses: u64, end: End) -> Self {
        Self::with_unit_work(solutions, first, guesses, end)
    }
}

impl<G> Outcome<G> {
    pub(crate) const NONE: Self = Self::with_unit_work(0, None, 0, End::Exhausted);

    const fn with_unit_work(solutions: u64, first: Option<G>, guesses: u64, end: End) -> Self {
        Self {
            solutions,
            first,
            guesses,
            end,
            work: 1,
        }
    }

    /// The same outcome, with its solution as another type.
    #[inline]
    pub(crate) fn map<H>(self, convert: impl FnOnce(G) -> H) -> Outcome<H> {
        Outcome {
            solutions: self.solutions,
            first: self.first.map(convert),
            guesses: self.guesses,
            end: self.end,
            work: self.work,
        }
    }

    /// Sets this puzzle's weight when the time of its batch is shared out: twice the weight gets
    /// twice the time. Any unit will do. The default is 1, and a weight is held between 1 and 2^40.
    #[must_use]
    pub fn with_work(self, weight: u64) -> Self {
        Self {
            work: weight.clamp(1, MAX_WORK),
            ..self
        }
    }
}

impl<G: PartialEq> PartialEq for Outcome<G> {
    /// Leaves out the work, which depends on the rest of the batch and on the clock.
    fn eq(&self, other: &Self) -> bool {
        self.solutions == other.solutions
            && self.first == other.first
            && self.guesses == other.guesses
            && self.end == other.end
    }
}

impl<G: Eq> Eq for Outcome<G> {}
