//! What kind of puzzle is wanted.

use super::carve::Symmetry;
use super::carver::{Carved, Carver};
use super::difficulty::Difficulty;
use super::options::{Kind, Method};
use super::order::{Order, max_attempts};
use super::pattern;
use crate::grid::Shape;
use crate::rng::Rng;
use crate::solver::Limits;
use crate::text::grouped;
use std::ops::RangeInclusive;

/// No 9x9 puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: usize = 17;
/// Taking clues from random grids reaches no fewer than this, which a search does.
const FEWEST_CARVED: usize = 19;
/// Fewer clues are slow to reach, so a range that allows more gets those.
const FEWEST_IN_A_RANGE: usize = 20;
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub kind: Kind,
    pub method: Method,
    pub symmetry: Symmetry,
    pub clues: Option<RangeInclusive<usize>>,
    pub difficulty: Option<Difficulty>,
    /// The puzzles take these in turn. Each has `true` for the cells with clues.
    pub patterns: Vec<Vec<bool>>,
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
        match (self.kind, &self.clues) {
            (Kind::Hard, _) if *self != plain => Err("the search for hard puzzles moves clues \
                 freely, so it takes no method, symmetry, pattern, number of clues or difficulty"
                .into()),
            (Kind::Multiple | Kind::Unsolvable, _) if self.difficulty.is_some() => {
                Err("only a puzzle with one solution has a difficulty".into())
            }
            _ if !self.patterns.is_empty() => self.check_patterns(shape),
            (_, Some(clues)) if clues.is_empty() => {
                Err("a range of clues must start with the smaller number".into())
            }
            (_, Some(clues))
                if *clues.end() > shape.cells() || self.clue_counts(shape).is_empty() =>
            {
                self.check_clues(shape, *clues.end())
            }
            _ => Ok(()),
        }?;
        let fewest_clues = self.clues.as_ref().map(|it| *it.start());
        let check = |difficulty: Difficulty| difficulty.check(self.method, fewest_clues);
        self.difficulty.map_or(Ok(()), check)
    }

    fn check_patterns(&self, shape: Shape) -> Result<(), String> {
        if self.clues.is_some() || self.symmetry != Symmetry::None || self.method != Method::Minimal
        {
            return Err("a pattern fixes the clues' places, so it takes no method, symmetry or number of clues".into());
        }
        for marks in &self.patterns {
            if marks.len() != shape.cells() {
                return Err(format!(
                    "a pattern has {} cells, but the board has {}",
                    marks.len(),
                    shape.cells()
                ));
            }
            self.check_clues(shape, marks.iter().filter(|&&it| it).count())?;
            if self.kind != Kind::Multiple && pattern::has_two_blank_lines(marks, shape) {
                return Err("a pattern has two blank rows in a band, or columns in a stack, which could change places in any solution".into());
            }
        }
        Ok(())
    }

    /// Those in the wanted range that a puzzle is given.
    fn clue_counts(&self, shape: Shape) -> Vec<usize> {
        let wanted = self
            .clues
            .clone()
            .into_iter()
            .flatten()
            .take(shape.cells() + 1);
        let mut possible: Vec<_> = wanted
            .filter(|&it| self.check_clues(shape, it).is_ok())
            .collect();
        if shape == Shape::NINE && self.kind == Kind::Unique {
            let fewest = possible
                .last()
                .map_or(0, |&most| most.min(FEWEST_IN_A_RANGE));
            possible.retain(|&it| it >= fewest);
        }
        possible
    }

    /// The number of clues, if they are so few that it takes a search to reach them.
    pub fn clues_to_search_for(&self, shape: Shape) -> Option<usize> {
        let plain = Self {
            clues: self.clues.clone(),
            ..Self::default()
        };
        let most = *self.clues.as_ref()?.end();
        (shape == Shape::NINE && *self == plain && most < FEWEST_CARVED).then_some(most)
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

    /// Completes "found no ...".
    pub fn description(&self, shape: Shape) -> String {
        let mut text = String::from(match self.kind {
            Kind::Unique => "puzzle",
            Kind::Unsolvable => "unsolvable puzzle",
            Kind::Multiple => "puzzle with several solutions",
            Kind::Hard => return "hard puzzle".into(),
        });
        if let Some(clues) = &self.clues {
            text += &format!(" of {} clues", clues.end());
        }
        if !self.patterns.is_empty() {
            return text + " with this pattern";
        }
        if self.clues_to_search_for(shape).is_some() {
            return text;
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

    /// The puzzle with this number, of any kind but [`Kind::Hard`]. `None` if the attempts ran out,
    /// or the job was cancelled.
    pub fn make<W: Carver>(
        &self,
        number: u64,
        carver: &mut W,
        rng: &mut Rng,
        limits: &Limits,
    ) -> Option<Carved<W::Digits>> {
        let clues = match &self.clue_counts(carver.shape())[..] {
            [] => None,
            [only] => Some(*only),
            several => Some(several[rng.index(several.len())]),
        };
        let turn = number.checked_rem(self.patterns.len() as u64);
        let order = Order {
            kind: self.kind,
            method: self.method,
            symmetry: self.symmetry,
            clues,
            difficulty: self.difficulty,
            pattern: turn.map(|turn| &*self.patterns[turn as usize]),
        };
        match order.pattern {
            Some(marks) => order.make_on(marks, carver, rng, limits),
            None => order.make(carver, rng, limits),
        }
    }
}
