//! The ratings that generated puzzles may have.

use super::options::Method;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::grid::Puzzle;
use crate::logic::{Board, Budget, Rating, full_grade, grade};
use crate::text::listed;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The hardest quick rating, in tenths.
const HARDEST: u8 = 44;
/// The rating of a naked single, than which no step of a struck-out puzzle is harder.
const HARDEST_STRUCK_OUT: Rating = Rating(23);
/// The rating of a unit's last cell. Each such step uses up a unit, and only 21 of the 27 units are
/// independent, so a puzzle that needs no other step has at least 60 clues.
const LAST_CELL: Rating = Rating(10);
const FEWEST_CLUES_FOR_LAST_CELLS: usize = 60;

/// The ratings up to 4.4 that a puzzle can have. 1.9 is missing: wherever direct claiming applies,
/// so does an easier step.
const QUICK_RATINGS: [u8; 17] = [
    10, 12, 15, 17, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44,
];
/// The higher ones that random minimal puzzles have, if only one in 100,000.
const FULL_RATINGS: [RangeInclusive<u8>; 8] = [
    45..=48,
    50..=50,
    52..=52,
    54..=54,
    56..=59,
    62..=62,
    65..=80,
    82..=93,
];

/// A range of ratings. Parse it from `easy`, `medium`, `hard`, `expert`, one rating such as `2.6`,
/// a range such as `7.0-8.5`, or a bound such as `>4.4` or `<7.0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    lowest: Rating,
    highest: Rating,
}

impl Difficulty {
    /// Whether a rating is in the range. One that is not exact is, if all that it may be are.
    pub fn contains(self, rating: Rating) -> bool {
        self.lowest <= Rating(rating.least_tenths().into()) && rating <= self.highest
    }

    /// Whether a puzzle that has one solution is of this difficulty.
    pub(super) fn admits(self, puzzle: &Puzzle) -> bool {
        let quick = grade(puzzle).rating();
        if quick.is_exact() || self.contains(quick) || self.highest <= Rating(HARDEST.into()) {
            return self.contains(quick);
        }
        let budget = Budget::new(None, Cancel::default());
        self.contains(full_grade(Board::new(puzzle), budget).rating())
    }

    /// Refuses a difficulty that no puzzle made in this way has.
    pub(super) fn check(self, method: Method, clues: Option<usize>) -> Result<(), String> {
        if method == Method::StrikeOut && self.lowest > HARDEST_STRUCK_OUT {
            return Err(format!(
                "singles solve a puzzle made by striking out, so none is rated above {HARDEST_STRUCK_OUT}"
            ));
        }
        let only_last_cells = self.reached().all(|rating| rating == LAST_CELL);
        if only_last_cells && clues.is_none_or(|clues| clues < FEWEST_CLUES_FOR_LAST_CELLS) {
            return Err(format!(
                "a puzzle rated {LAST_CELL} has at least {FEWEST_CLUES_FOR_LAST_CELLS} clues, so ask for a number of them"
            ));
        }
        Ok(())
    }

    /// The ratings in the range that generated puzzles have.
    fn reached(self) -> impl Iterator<Item = Rating> {
        let all = QUICK_RATINGS
            .into_iter()
            .chain(FULL_RATINGS.into_iter().flatten());
        let ratings = all.map(|tenths| Rating(tenths.into()));
        ratings.filter(move |&rating| self.contains(rating))
    }

    fn between(lowest: u8, highest: u8) -> Self {
        Self {
            lowest: Rating(lowest.into()),
            highest: Rating(highest.into()),
        }
    }

    fn above(tenths: u8) -> Self {
        Self {
            lowest: Rating(u16::from(tenths) + 1),
            highest: Rating::BEYOND,
        }
    }

    fn named(name: &str) -> Option<Self> {
        match name {
            "easy" => Some(Self::between(10, 15)),
            "medium" => Some(Self::between(17, 25)),
            "hard" => Some(Self::between(26, HARDEST)),
            "expert" => Some(Self::above(HARDEST)),
            _ => None,
        }
    }

    fn from_numbers(text: &str) -> Option<Self> {
        let bound = text.trim_start_matches(['<', '>', '=']);
        match &text[..text.len() - bound.len()] {
            ">" => return Some(Self::above(tenths(bound)?)),
            ">=" => return Some(Self::above(tenths(bound)?.saturating_sub(1))),
            "<" => return Some(Self::between(0, tenths(bound)?.saturating_sub(1))),
            "<=" => return Some(Self::between(0, tenths(bound)?)),
            _ => {}
        }
        let range = text.split_once('-').or(text.split_once(".."));
        let (lowest, highest) = range.unwrap_or((text, text));
        Some(Self::between(tenths(lowest)?, tenths(highest)?))
    }
}

fn tenths(text: &str) -> Option<u8> {
    let rating: f64 = text.trim().parse().ok()?;
    let is_on_scale = (0.0..20.0).contains(&rating);
    is_on_scale.then(|| (rating * 10.0).round() as u8)
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Some(wanted) = Self::named(text).or_else(|| Self::from_numbers(text)) else {
            return Err(Error::invalid(
                "expected easy, medium, hard, expert, a rating such as 2.6, a range such as \
                 7.0-8.5, or a bound such as >4.4 or <7.0",
            ));
        };
        if wanted.reached().next().is_some() {
            return Ok(wanted);
        }
        let ranges = QUICK_RATINGS
            .into_iter()
            .map(|tenths| tenths..=tenths)
            .chain(FULL_RATINGS);
        let ranges = ranges.map(|range| Self::between(*range.start(), *range.end()));
        Err(Error::invalid(format!(
            "random puzzles are never or hardly ever rated so; the ratings are {}; `search` finds harder puzzles",
            listed(ranges)
        )))
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.highest {
            Rating::BEYOND => write!(f, "{} or more", self.lowest),
            only if only == self.lowest => write!(f, "{only}"),
            highest => write!(f, "{} to {highest}", self.lowest),
        }
    }
}
