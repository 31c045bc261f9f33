//! What kind of puzzle is wanted, and how one is made.

use super::carve::{Carving, Rule, Symmetry, count_clues};
use super::difficulty::Difficulty;
use super::sized::LARGEST_MINIMAL_SIDE;
use super::workshop::{Made, Workshop};
use crate::grid::Shape;
use crate::rng::Rng;
use crate::solver::Limits;
use crate::text::grouped;

/// No 9x9 puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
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
    /// Unique puzzles that take a solver many guesses. They are 9x9.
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

/// The candidates tried for one puzzle: some seconds' worth, and the same on every machine.
fn max_attempts(shape: Shape) -> u64 {
    match shape.side() {
        _ if shape == Shape::NINE => 200_000,
        ..=8 => 50_000,
        9..=12 => 10_000,
        13..=LARGEST_MINIMAL_SIDE => 1000,
        _ => 40,
    }
}

impl Recipe {
    /// Refuses what can be seen to be impossible without trying.
    pub fn check(&self, shape: Shape) -> Result<(), String> {
        if shape != Shape::NINE && self.difficulty.is_some() {
            return Err("only 9x9 puzzles with 3x3 boxes have a difficulty".into());
        }
        if shape != Shape::NINE && self.kind == Kind::Hard {
            return Err("hard puzzles are only made at 9x9, with 3x3 boxes".into());
        }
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
            (_, Some(clues)) => self.check_clues(shape, clues),
            (_, None) => Ok(()),
        }?;
        let check = |difficulty: Difficulty| difficulty.check(self.method, self.clues);
        self.difficulty.map_or(Ok(()), check)
    }

    fn check_clues(&self, shape: Shape, clues: usize) -> Result<(), String> {
        let cells = shape.cells();
        // Two digits that are both missing could change places.
        let fewest = if shape == Shape::NINE {
            FEWEST_CLUES
        } else {
            shape.side() - 1
        };
        let all_are_paired = (0..cells).all(|cell| self.symmetry.twin(shape, cell) != cell);
        if self.kind == Kind::Unique && clues < fewest {
            Err(format!(
                "no puzzle with fewer than {fewest} clues has exactly one solution"
            ))
        } else if clues > cells {
            Err(format!("a grid has only {cells} cells"))
        } else if all_are_paired && clues % 2 == 1 {
            Err("on a board with an even side, this symmetry needs an even number of clues".into())
        } else {
            Ok(())
        }
    }

    /// Any kind but [`Kind::Hard`]. `None` if the attempts ran out, or the job was cancelled.
    pub fn make<W: Workshop>(
        &self,
        workshop: &mut W,
        rng: &mut Rng,
        limits: &Limits,
    ) -> Option<Made<W::Digits>> {
        let can_rework = self.method == Method::Minimal && self.kind != Kind::Multiple;
        let mut too_many_clues = None;
        for attempt in 0..max_attempts(workshop.shape()) {
            if limits.is_cancelled() {
                break;
            }
            let made = match too_many_clues.take() {
                Some(made) if can_rework && attempt % REWORKS != 0 => {
                    self.reworked(made, workshop, rng)
                }
                _ => self.carved(workshop, rng),
            };
            if self
                .clues
                .is_some_and(|clues| count_clues(made.puzzle.as_ref()) != clues)
            {
                too_many_clues = Some(made);
            } else if let Some(puzzle) = self.finished(made.puzzle, workshop, rng) {
                return Some(Made { puzzle, ..made });
            }
        }
        None
    }

    fn carved<W: Workshop>(&self, workshop: &mut W, rng: &mut Rng) -> Made<W::Digits> {
        let mut made = Made::full(match self.method {
            Method::Minimal => workshop.random_grid(rng),
            Method::StrikeOut => workshop.pattern_grid(rng),
        });
        let rule = match self.method {
            _ if self.kind == Kind::Multiple && self.clues.is_some() => Rule::Always,
            Method::Minimal => Rule::StaysUnique,
            Method::StrikeOut => Rule::NakedSingle,
        };
        workshop.carve(&mut made, self.carving(rule), rng);
        made
    }

    fn carving(&self, rule: Rule) -> Carving {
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
    fn reworked<W: Workshop>(
        &self,
        made: Made<W::Digits>,
        workshop: &mut W,
        rng: &mut Rng,
    ) -> Made<W::Digits> {
        let mut other = made.clone();
        for _ in 0..CELLS_PUT_BACK {
            for cell in self.random_pair(workshop.shape(), rng) {
                other.puzzle.as_mut()[cell] = made.solution.as_ref()[cell];
            }
        }
        workshop.carve(&mut other, self.carving(Rule::StaysUnique), rng);
        if count_clues(other.puzzle.as_ref()) > count_clues(made.puzzle.as_ref()) {
            return made;
        }
        other
    }

    /// Makes a carved puzzle the wanted kind, if it can be that and has the wanted difficulty.
    fn finished<W: Workshop>(
        &self,
        carved: W::Digits,
        workshop: &mut W,
        rng: &mut Rng,
    ) -> Option<W::Digits> {
        let puzzle = match self.kind {
            Kind::Unsolvable => spoiled(&carved, workshop, rng)?,
            Kind::Multiple => self.loosened(carved, workshop, rng)?,
            Kind::Unique | Kind::Hard => carved,
        };
        match self.difficulty {
            Some(wanted) if !workshop.is_rated(&puzzle, wanted) => None,
            _ => Some(puzzle),
        }
    }

    /// Without a wanted number of clues, takes more away until there are several solutions.
    fn loosened<W: Workshop>(
        &self,
        mut puzzle: W::Digits,
        workshop: &mut W,
        rng: &mut Rng,
    ) -> Option<W::Digits> {
        let mut count = workshop.count(&puzzle);
        while self.clues.is_none() && count == Some(1) {
            for cell in self.random_pair(workshop.shape(), rng) {
                puzzle.as_mut()[cell] = 0;
            }
            count = workshop.count(&puzzle);
        }
        (count == Some(2)).then_some(puzzle)
    }

    /// Completes "found no ...".
    pub fn description(&self, shape: Shape) -> String {
        let mut text = String::from(match self.kind {
            Kind::Unique => "puzzle",
            Kind::Unsolvable => "unsolvable puzzle",
            Kind::Multiple => "puzzle with several solutions",
            Kind::Hard => return "hard puzzle".into(),
        });
        if let Some(clues) = self.clues {
            text += &format!(" of {clues} clues");
        }
        if let Some(difficulty) = self.difficulty {
            text += &format!(" rated {difficulty}");
        }
        if self.symmetry != Symmetry::None {
            text += " with this symmetry";
        }
        if self.method == Method::StrikeOut {
            text += " by striking out";
        }
        text + &format!(" in {} attempts", grouped(max_attempts(shape)))
    }
}

/// Changes one clue, so that nothing clashes and nothing solves it.
fn spoiled<W: Workshop>(puzzle: &W::Digits, workshop: &mut W, rng: &mut Rng) -> Option<W::Digits> {
    let shape = workshop.shape();
    for _ in 0..SPOILING_ATTEMPTS {
        let cell = rng.index(shape.cells());
        let mut changed = puzzle.clone();
        changed.as_mut()[cell] = 1 + rng.index(shape.side()) as u8;
        if puzzle.as_ref()[cell] != 0 && workshop.count(&changed) == Some(0) {
            return Some(changed);
        }
    }
    None
}
