//! How one puzzle is made.

use super::carve::{Carving, RemovalRule, Symmetry, count_clues};
use super::carver::{Carved, Carver};
use super::difficulty::Difficulty;
use super::options::{Kind, Method};
use super::pattern;
use super::sized::LARGEST_MINIMAL_SIDE;
use crate::grid::Shape;
use crate::rng::Rng;
use crate::solver::Limits;

/// An attempt at a pattern changes so many digits, and costs as much as many others.
const CHANGES_ON_A_PATTERN: u64 = 2000;
const ATTEMPTS_FOR_ONE_ON_A_PATTERN: u64 = 5000;
/// Attempts that rework a puzzle with too many clues, before another grid is tried.
const REWORKS: u64 = 2000;
/// The cells that reworking fills again, each with its twin.
const CELLS_PUT_BACK: usize = 4;
/// Changes to one puzzle that are tried, to leave it without a solution.
const CHANGES_TRIED: usize = 100;

/// A recipe with its choices made, for one puzzle.
pub struct Order<'a> {
    pub kind: Kind,
    pub method: Method,
    pub symmetry: Symmetry,
    pub clues: Option<usize>,
    pub difficulty: Option<Difficulty>,
    pub pattern: Option<&'a [bool]>,
}

/// The candidates tried for one puzzle: some seconds' worth, and the same on every machine.
pub fn max_attempts(shape: Shape) -> u64 {
    match shape.side() {
        _ if shape == Shape::NINE => 200_000,
        ..=8 => 50_000,
        9..=12 => 10_000,
        13..=LARGEST_MINIMAL_SIDE => 1000,
        _ => 40,
    }
}

impl Order<'_> {
    pub fn make_on<W: Carver>(
        &self,
        marks: &[bool],
        carver: &mut W,
        rng: &mut Rng,
        limits: &Limits,
    ) -> Option<Carved<W::Digits>> {
        let mut attempts_left = max_attempts(carver.shape());
        while attempts_left > 0 && !limits.is_cancelled() {
            let made = if self.kind == Kind::Multiple {
                let full = carver.random_grid(rng);
                Some(Carved {
                    puzzle: pattern::restricted(full.clone(), marks),
                    ..Carved::full(full)
                })
            } else {
                pattern::puzzle_on(marks, CHANGES_ON_A_PATTERN, carver, rng, &limits.cancel)
            };
            let Some(made) = made else {
                attempts_left = attempts_left.saturating_sub(ATTEMPTS_FOR_ONE_ON_A_PATTERN);
                continue;
            };
            if let Some(puzzle) = self.finished(made.puzzle, carver, rng) {
                return Some(Carved { puzzle, ..made });
            }
            attempts_left = attempts_left.saturating_sub(ATTEMPTS_FOR_ONE_ON_A_PATTERN / 100);
        }
        None
    }

    pub fn make<W: Carver>(
        &self,
        carver: &mut W,
        rng: &mut Rng,
        limits: &Limits,
    ) -> Option<Carved<W::Digits>> {
        let can_rework = self.method == Method::Minimal && self.kind != Kind::Multiple;
        let mut too_many_clues = None;
        for attempt in 0..max_attempts(carver.shape()) {
            if limits.is_cancelled() {
                break;
            }
            let made = match too_many_clues.take() {
                Some(made) if can_rework && attempt % REWORKS != 0 => {
                    self.reworked(made, carver, rng)
                }
                _ => self.carved(carver, rng),
            };
            if self
                .clues
                .is_some_and(|clues| count_clues(made.puzzle.as_ref()) != clues)
            {
                too_many_clues = Some(made);
            } else if let Some(puzzle) = self.finished(made.puzzle, carver, rng) {
                return Some(Carved { puzzle, ..made });
            }
        }
        None
    }

    fn carved<W: Carver>(&self, carver: &mut W, rng: &mut Rng) -> Carved<W::Digits> {
        let mut made = Carved::full(match self.method {
            Method::Minimal => carver.random_grid(rng),
            Method::StrikeOut => carver.pattern_grid(rng),
        });
        let rule = match self.method {
            _ if self.kind == Kind::Multiple && self.clues.is_some() => RemovalRule::Always,
            Method::Minimal => RemovalRule::StaysUnique,
            Method::StrikeOut => RemovalRule::NakedSingle,
        };
        carver.carve(&mut made, self.carving(rule), rng);
        made
    }

    fn carving(&self, rule: RemovalRule) -> Carving {
        Carving {
            rule,
            symmetry: self.symmetry,
            fewest: self.clues.unwrap_or(0),
        }
    }

    /// A random cell and its twin.
    fn random_pair(&self, shape: Shape, rng: &mut Rng) -> [usize; 2] {
        let cell = rng.index(shape.cells());
        [cell, self.symmetry.twin(shape, cell)]
    }

    /// Puts a few clues back and carves again. Keeping the result unless it has more clues leads
    /// downhill.
    fn reworked<W: Carver>(
        &self,
        made: Carved<W::Digits>,
        carver: &mut W,
        rng: &mut Rng,
    ) -> Carved<W::Digits> {
        let mut other = made.clone();
        for _ in 0..CELLS_PUT_BACK {
            for cell in self.random_pair(carver.shape(), rng) {
                other.puzzle.as_mut()[cell] = made.solution.as_ref()[cell];
            }
        }
        carver.carve(&mut other, self.carving(RemovalRule::StaysUnique), rng);
        if count_clues(other.puzzle.as_ref()) > count_clues(made.puzzle.as_ref()) {
            return made;
        }
        other
    }

    /// Makes a carved puzzle the wanted kind, if it can be that and has the wanted difficulty.
    fn finished<W: Carver>(
        &self,
        carved: W::Digits,
        carver: &mut W,
        rng: &mut Rng,
    ) -> Option<W::Digits> {
        let puzzle = match self.kind {
            Kind::Unsolvable => made_unsolvable(&carved, carver, rng)?,
            Kind::Multiple => self.loosened(carved, carver, rng)?,
            Kind::Unique | Kind::Hard => carved,
        };
        match self.difficulty {
            Some(wanted) if !carver.is_rated(&puzzle, wanted) => None,
            _ => Some(puzzle),
        }
    }

    /// Without a wanted number of clues, takes more away until there are several solutions.
    fn loosened<W: Carver>(
        &self,
        mut puzzle: W::Digits,
        carver: &mut W,
        rng: &mut Rng,
    ) -> Option<W::Digits> {
        let mut count = carver.count(&puzzle);
        while self.clues.is_none() && self.pattern.is_none() && count == Some(1) {
            for cell in self.random_pair(carver.shape(), rng) {
                puzzle.as_mut()[cell] = 0;
            }
            count = carver.count(&puzzle);
        }
        (count == Some(2)).then_some(puzzle)
    }
}

/// Changes one clue, so that nothing clashes and nothing solves it.
fn made_unsolvable<W: Carver>(
    puzzle: &W::Digits,
    carver: &mut W,
    rng: &mut Rng,
) -> Option<W::Digits> {
    let shape = carver.shape();
    for _ in 0..CHANGES_TRIED {
        let cell = rng.index(shape.cells());
        let mut changed = puzzle.clone();
        changed.as_mut()[cell] = 1 + rng.index(shape.side()) as u8;
        if puzzle.as_ref()[cell] != 0 && carver.count(&changed) == Some(0) {
            return Some(changed);
        }
    }
    None
}
