//! Puzzles that solvers get before they are timed. They are never those that they are timed on.

use crate::puzzle::{AnyPuzzle, PuzzleKind, samples};
use crate::solver::Limits;
use crate::support::rng::{Purpose, Rng};

const NINE_MODEL: &str =
    "..53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..";
const NINE_PUZZLES: u64 = 64;
/// Each takes longer, and so fewer will do.
const OTHER_PUZZLES: u64 = 8;
const GUESSES: u64 = 200;

/// Shuffles of one puzzle. A solver has other code and other tables for each kind.
pub struct WarmUp {
    pub kind: PuzzleKind,
    pub puzzles: Vec<AnyPuzzle>,
    pub limits: Limits,
}

impl WarmUp {
    pub fn new(kind: PuzzleKind, limits: &Limits) -> Self {
        let (model, count) = if kind == PuzzleKind::NINE {
            let model = NINE_MODEL.parse().expect("the model is valid");
            (model, NINE_PUZZLES)
        } else {
            (samples::half_filled(kind), OTHER_PUZZLES)
        };
        let variant = |index| model.shuffled_by(&mut Rng::new(0, Purpose::WarmUp, index));
        Self {
            kind,
            puzzles: (0..count).map(variant).collect(),
            limits: limits.clone().solutions(2).max_guesses(GUESSES),
        }
    }

    /// One of the puzzles, as a batch.
    pub fn any_one(&self, rng: &mut Rng) -> &[AnyPuzzle] {
        std::slice::from_ref(&self.puzzles[rng.index(self.puzzles.len())])
    }
}
