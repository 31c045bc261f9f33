//! What kind of puzzle is wanted, and how one is made.

use super::carve::{Made, Rule, Symmetry, carve};
use super::{Difficulty, hard, solved};
use crate::logic::grade;
use crate::puzzle::{Grid, Puzzle};
use crate::solver::{Limits, Simd, Solver};
use crate::support::rng::Rng;
use crate::support::text::grouped;
use std::fmt;

/// The candidates tried for one puzzle: several seconds' worth, and the same on every machine.
const MAX_ATTEMPTS: u64 = 200_000;
/// No puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: usize = 17;
/// Attempts that rework a puzzle with too many clues, before another grid is tried.
const REWORKS: u64 = 2000;
/// The cells that reworking fills again, each with its twin.
const CELLS_PUT_BACK: usize = 4;
/// Changes to one puzzle that are tried, to leave it without a solution.
const SPOILING_ATTEMPTS: usize = 100;

/// How a [`Generator`](super::Generator) takes clues away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Every clue that can go, from a random grid.
    #[default]
    Minimal,
    /// Only clues that their row, column and box imply, from a shuffled pattern grid.
    StrikeOut,
}

/// What a [`Generator`](super::Generator) makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Puzzles with exactly one solution.
    #[default]
    Unique,
    /// Puzzles with no solution, though no givens clash.
    Unsolvable,
    /// Puzzles with several solutions.
    Multiple,
    /// Unique puzzles that take a solver many guesses.
    Hard,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub kind: Kind,
    pub method: Method,
    pub symmetry: Symmetry,
    pub clues: Option<usize>,
    pub difficulty: Option<Difficulty>,
}

impl Recipe {
    /// Refuses what can be seen to be impossible without trying.
    pub fn check(&self) -> Result<(), String> {
        let plain = Self {
            kind: self.kind,
            ..Self::default()
        };
        match (self.kind, self.clues) {
            (Kind::Hard, _) if *self != plain => Err("the search for hard puzzles moves clues \
                 freely, so it takes no method, symmetry, number of clues or difficulty"
                .into()),
            (Kind::Multiple | Kind::Unsolvable, _) if self.difficulty.is_some() => {
                Err("only a puzzle with one solution has a difficulty".into())
            }
            (Kind::Unique, Some(..FEWEST_CLUES)) => Err(format!(
                "no puzzle with fewer than {FEWEST_CLUES} clues has exactly one solution"
            )),
            (_, Some(82..)) => Err("a grid has only 81 cells".into()),
            _ => Ok(()),
        }
    }

    /// `None` if the attempts ran out, or the job was cancelled.
    pub fn make(&self, solver: &mut Simd, rng: &mut Rng, limits: &Limits) -> Option<Made> {
        if self.kind == Kind::Hard {
            return hard::search(solver, rng, limits);
        }
        let can_rework = self.method == Method::Minimal && self.kind != Kind::Multiple;
        let mut too_many_clues = None;
        for attempt in 0..MAX_ATTEMPTS {
            if limits.cancel.is_set() {
                break;
            }
            let made = match too_many_clues.take() {
                Some(made) if can_rework && attempt % REWORKS != 0 => {
                    self.reworked(made, solver, rng)
                }
                _ => self.carved(solver, rng),
            };
            if self.clues.is_some_and(|clues| made.puzzle.clues() != clues) {
                too_many_clues = Some(made);
            } else if let Some(puzzle) = self.finished(made.puzzle, solver, rng) {
                return Some(Made { puzzle, ..made });
            }
        }
        None
    }

    fn carved(&self, solver: &mut Simd, rng: &mut Rng) -> Made {
        let solution = match self.method {
            Method::Minimal => solved::random(rng),
            Method::StrikeOut => solved::from_pattern(rng),
        };
        let rule = match self.method {
            _ if self.kind == Kind::Multiple && self.clues.is_some() => Rule::Always,
            Method::Minimal => Rule::StaysUnique,
            Method::StrikeOut => Rule::NakedSingle,
        };
        let puzzle = self.carve(solution, rule, solver, rng);
        Made { puzzle, solution }
    }

    fn carve(&self, start: Grid, rule: Rule, solver: &mut Simd, rng: &mut Rng) -> Grid {
        let fewest = self.clues.unwrap_or(0);
        carve(start, rule, self.symmetry, fewest, solver, rng)
    }

    /// Puts a few clues back and carves again. Keeping the result unless it has more clues leads
    /// downhill.
    fn reworked(&self, made: Made, solver: &mut Simd, rng: &mut Rng) -> Made {
        let mut richer = made.puzzle;
        for _ in 0..CELLS_PUT_BACK {
            let cell = rng.index(81);
            for cell in [cell, self.symmetry.twin(cell)] {
                richer.0[cell] = made.solution.0[cell];
            }
        }
        let puzzle = self.carve(richer, Rule::StaysUnique, solver, rng);
        if puzzle.clues() > made.puzzle.clues() {
            return made;
        }
        Made { puzzle, ..made }
    }

    /// Makes a carved puzzle the wanted kind, if it can be that and has the wanted difficulty.
    fn finished(&self, carved: Grid, solver: &mut Simd, rng: &mut Rng) -> Option<Grid> {
        let puzzle = match self.kind {
            Kind::Unsolvable => spoiled(carved, solver, rng)?,
            Kind::Multiple => self.loosened(carved, solver, rng)?,
            Kind::Unique | Kind::Hard => carved,
        };
        match self.difficulty {
            Some(wanted) if !wanted.contains(grade(&Puzzle(puzzle)).rating()) => None,
            _ => Some(puzzle),
        }
    }

    /// Without a wanted number of clues, takes more away until there are several solutions.
    fn loosened(&self, mut puzzle: Grid, solver: &mut Simd, rng: &mut Rng) -> Option<Grid> {
        while self.clues.is_none() && count(puzzle, solver) == Some(1) {
            let cell = rng.index(81);
            puzzle.0[cell] = 0;
            puzzle.0[self.symmetry.twin(cell)] = 0;
        }
        (count(puzzle, solver) == Some(2)).then_some(puzzle)
    }
}

/// Up to two; `None` if givens clash.
fn count(grid: Grid, solver: &mut Simd) -> Option<u64> {
    let puzzle = Puzzle::new(grid).ok()?;
    Some(solver.solve(&puzzle, &Limits::default()).solutions)
}

/// Changes one clue, so that nothing clashes and nothing solves it.
fn spoiled(puzzle: Grid, solver: &mut Simd, rng: &mut Rng) -> Option<Grid> {
    for _ in 0..SPOILING_ATTEMPTS {
        let cell = rng.index(81);
        let mut changed = puzzle;
        changed.0[cell] = 1 + rng.below(9) as u8;
        if puzzle.0[cell] != 0 && count(changed, solver) == Some(0) {
            return Some(changed);
        }
    }
    None
}

impl fmt::Display for Recipe {
    /// Completes "found no ...".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            Kind::Unique => "puzzle",
            Kind::Unsolvable => "unsolvable puzzle",
            Kind::Multiple => "puzzle with several solutions",
            Kind::Hard => return f.write_str("hard puzzle"),
        })?;
        if let Some(clues) = self.clues {
            write!(f, " of {clues} clues")?;
        }
        if let Some(difficulty) = self.difficulty {
            write!(f, " rated {difficulty}")?;
        }
        if self.symmetry != Symmetry::None {
            f.write_str(" with this symmetry")?;
        }
        if self.method == Method::StrikeOut {
            f.write_str(" by striking out")?;
        }
        write!(f, " in {} attempts", grouped(MAX_ATTEMPTS))
    }
}
