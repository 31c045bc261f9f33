//! What kind of puzzle is wanted, and how one is made.

use super::carve::{Made, Rule, Symmetry, carve};
use super::{hard, solved};
use crate::logic::{Rating, TECHNIQUES, grade};
use crate::puzzle::{Grid, Puzzle};
use crate::solver::Simd;
use crate::solver::{Limits, Solver};
use crate::support::rng::Rng;
use crate::support::text::grouped;
use std::fmt;
use std::ops::RangeInclusive;

/// The candidates that are tried for one puzzle: several seconds' worth, and the same on every machine.
const MAX_ATTEMPTS: u64 = 200_000;
/// No puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: usize = 17;
/// Attempts that rework a puzzle with too many clues, before another grid is tried.
const REWORKS: u64 = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Minimal,
    StrikeOut,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Unique,
    Unsolvable,
    Multiple,
    Hard,
}

#[derive(Clone)]
pub struct Difficulty(RangeInclusive<Rating>);

impl std::str::FromStr for Difficulty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tenths = |text: &str| {
            Some(
                text.trim()
                    .parse::<f64>()
                    .ok()
                    .filter(|n| (0.0..20.0).contains(n))?,
            )
            .map(|n| (n * 10.0).round() as u8)
        };
        let range = match text {
            "easy" => Some((10, 15)),
            "medium" => Some((17, 25)),
            "hard" => Some((26, 44)),
            "expert" => Some((45, u8::MAX)),
            _ => match (
                text.strip_prefix('>'),
                text.split_once('-').or(text.split_once("..")),
            ) {
                (Some(above), _) => tenths(above)
                    .filter(|&low| low <= 44)
                    .map(|low| (low + 1, u8::MAX)),
                (_, Some((low, high))) => tenths(low).zip(tenths(high)),
                _ => tenths(text).zip(tenths(text)),
            },
        };
        let (low, high) = range.ok_or(
            "expected easy, medium, hard, expert, a rating such as 2.6, a range such as 3.0-4.4, or >4.4",
        )?;
        let range = Rating(low)..=Rating(high);
        let ratings: Vec<_> = TECHNIQUES
            .iter()
            .map(|technique| technique.rating)
            .chain([Rating::BEYOND])
            .collect();
        if ratings.iter().any(|rating| range.contains(rating)) {
            return Ok(Self(range));
        }
        Err(format!(
            "no puzzle is rated so; the ratings are {}",
            crate::support::text::listed(ratings)
        ))
    }
}

pub struct Recipe {
    pub kind: Kind,
    pub method: Method,
    pub symmetry: Symmetry,
    pub clues: Option<usize>,
    pub difficulty: Option<Difficulty>,
}

impl Recipe {
    pub(super) fn check(&self) -> Result<(), String> {
        let is_plain = self.method == Method::Minimal
            && self.symmetry == Symmetry::None
            && self.clues.is_none()
            && self.difficulty.is_none();
        match self.kind {
            Kind::Hard if !is_plain => Err("--kind hard moves clues freely, so it takes no --method, --symmetry, --clues or --difficulty".into()),
            Kind::Multiple | Kind::Unsolvable if self.difficulty.is_some() => Err("only a puzzle with one solution has a difficulty".into()),
            Kind::Unique if self.clues.is_some_and(|clues| clues < FEWEST_CLUES) => {
                Err(format!("no puzzle with fewer than {FEWEST_CLUES} clues has exactly one solution"))
            }
            _ => Ok(()),
        }
    }

    /// `None` if the attempts ran out, or the job was cancelled.
    pub(super) fn make(&self, solver: &mut Simd, rng: &mut Rng, limits: &Limits) -> Option<Made> {
        if self.kind == Kind::Hard {
            return hard::search(solver, rng, limits);
        }
        let mut too_many_clues = None;
        (0..MAX_ATTEMPTS)
            .take_while(|_| !limits.cancelled())
            .find_map(|attempt| {
                let made = match too_many_clues.take().filter(|_| attempt % REWORKS != 0) {
                    Some(made) => self.reworked(made, solver, rng),
                    None => self.carved(solver, rng),
                };
                if self.clues.is_some_and(|clues| made.puzzle.clues() != clues) {
                    too_many_clues = Some(made)
                        .filter(|_| self.method == Method::Minimal && self.kind != Kind::Multiple);
                    return None;
                }
                let puzzle = match self.kind {
                    Kind::Unsolvable => spoiled(made.puzzle, solver, rng)?,
                    Kind::Multiple => self.loosened(made.puzzle, solver, rng)?,
                    _ => made.puzzle,
                };
                let fits = self
                    .difficulty
                    .as_ref()
                    .is_none_or(|wanted| wanted.0.contains(&grade(&Puzzle(puzzle)).rating()));
                fits.then_some(Made { puzzle, ..made })
            })
    }

    fn carved(&self, solver: &mut Simd, rng: &mut Rng) -> Made {
        let (solution, rule) = match self.method {
            Method::Minimal => (solved::random(rng), Rule::StaysUnique),
            Method::StrikeOut => (solved::from_pattern(rng), Rule::NakedSingle),
        };
        let rule = if self.kind == Kind::Multiple && self.clues.is_some() {
            Rule::Always
        } else {
            rule
        };
        Made {
            puzzle: carve(
                solution,
                rule,
                self.symmetry,
                self.clues.unwrap_or(0),
                solver,
                rng,
            ),
            solution,
        }
    }

    /// Puts a few clues back and carves again. Keeping the result unless it has more clues leads downhill.
    fn reworked(&self, made: Made, solver: &mut Simd, rng: &mut Rng) -> Made {
        let mut richer = made.puzzle;
        for cell in [(); 4]
            .map(|()| rng.index(81))
            .into_iter()
            .flat_map(|cell| [cell, self.symmetry.twin(cell)])
        {
            richer.0[cell] = made.solution.0[cell];
        }
        let puzzle = carve(
            richer,
            Rule::StaysUnique,
            self.symmetry,
            self.clues.unwrap_or(0),
            solver,
            rng,
        );
        if puzzle.clues() <= made.puzzle.clues() {
            Made { puzzle, ..made }
        } else {
            made
        }
    }

    /// Without a wanted number of clues, takes more away until there are several solutions.
    fn loosened(&self, mut puzzle: Grid, solver: &mut Simd, rng: &mut Rng) -> Option<Grid> {
        while count(puzzle, solver) == Some(1) && self.clues.is_none() {
            let cell = rng.index(81);
            (puzzle.0[cell], puzzle.0[self.symmetry.twin(cell)]) = (0, 0);
        }
        (count(puzzle, solver) == Some(2)).then_some(puzzle)
    }
}

/// Up to two; `None` if givens clash.
fn count(grid: Grid, solver: &mut Simd) -> Option<u64> {
    Puzzle::new(grid)
        .ok()
        .map(|puzzle| solver.solve(&puzzle, &Limits::default()).solutions)
}

/// Changes one clue, so that nothing clashes and nothing solves it.
fn spoiled(puzzle: Grid, solver: &mut Simd, rng: &mut Rng) -> Option<Grid> {
    (0..100).find_map(|_| {
        let (mut changed, cell) = (puzzle, rng.index(81));
        changed.0[cell] = 1 + rng.below(9) as u8;
        (puzzle.0[cell] != 0 && count(changed, solver) == Some(0)).then_some(changed)
    })
}

impl fmt::Display for Recipe {
    /// Completes "found no ...".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            [
                "puzzle",
                "unsolvable puzzle",
                "puzzle with several solutions",
                "hard puzzle",
            ][self.kind as usize],
        )?;
        if let Some(clues) = self.clues {
            write!(f, " of {clues} clues")?;
        }
        if let Some(Difficulty(range)) = &self.difficulty {
            write!(f, " rated {} to {}", range.start(), range.end())?;
        }
        if self.symmetry != Symmetry::None {
            f.write_str(" with this symmetry")?;
        }
        if self.method == Method::StrikeOut {
            f.write_str(" by striking out")?;
        }
        if self.kind == Kind::Hard {
            Ok(())
        } else {
            write!(f, " in {} attempts", grouped(MAX_ATTEMPTS))
        }
    }
}
