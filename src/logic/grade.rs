//! The difficulty of a whole puzzle.

use super::board::Board;
use super::rating::Rating;
use super::techniques::easiest;
use super::trial::Degree;
use crate::grid::Puzzle;
use std::fmt;

/// How hard a puzzle is: the hardest step that it takes if the easiest is always taken, and whatever
/// else [`RateOptions`](crate::RateOptions) asked for. A full rating displays as `10.5/1.2/1.2`.
///
/// If the time ran out, the ratings that were not yet settled are [lower bounds](Rating::is_exact).
/// Grades are ordered by rating, and then by the technique's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade {
    // The derived order compares the fields in this order.
    rating: Rating,
    technique: Option<&'static str>,
    pub(super) ep: Option<Rating>,
    pub(super) ed: Option<Rating>,
    pub(super) depth: Option<Degree>,
    pub(super) backdoor: Option<Degree>,
}

impl Grade {
    pub(super) const NO_STEP: Self = Self::new(Rating(0), None);

    pub(super) const fn new(rating: Rating, technique: Option<&'static str>) -> Self {
        Self {
            rating,
            technique,
            ep: None,
            ed: None,
            depth: None,
            backdoor: None,
        }
    }

    /// The rating of the hardest step, Sudoku Explainer's ER. A full grid rates 0.0.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The technique of the hardest step. `None` for a full grid, and if the rating is not
    /// [exact](Rating::is_exact).
    pub fn technique(&self) -> Option<&'static str> {
        self.technique
    }

    /// Of a full rating: the hardest step up to the first digit that is placed.
    pub fn ep(&self) -> Option<Rating> {
        self.ep
    }

    /// Of a full rating: the first step.
    pub fn ed(&self) -> Option<Rating> {
        self.ed
    }

    /// Denis Berthier's trial-and-error depth. Singles solve depth 0. Depth n also removes each
    /// candidate whose assumption leads to a contradiction at depth n - 1.
    pub fn depth(&self) -> Option<Degree> {
        self.depth
    }

    /// The fewest right digits after which singles finish the puzzle.
    pub fn backdoor(&self) -> Option<Degree> {
        self.backdoor
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ep.zip(self.ed) {
            Some((ep, ed)) => f.pad(&format!("{}/{ep}/{ed}", self.rating)),
            None => self.rating.fmt(f),
        }
    }
}

/// The grade means something only if the puzzle has exactly one solution.
pub(crate) fn grade(puzzle: &Puzzle) -> Grade {
    grade_from(Board::new(puzzle))
}

/// The same, from the candidates that a board has.
pub(crate) fn grade_from(mut board: Board) -> Grade {
    let mut hardest = Grade::NO_STEP;
    while !board.is_full() {
        let Some(found) = easiest(&board) else {
            return Grade::new(Rating::BEYOND, None);
        };
        if found.technique.rating > hardest.rating {
            hardest = Grade::new(found.technique.rating, Some(found.technique.name));
        }
        board.apply(&found.deduction);
    }
    hardest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grade_of(text: &str) -> Grade {
        grade(&text.parse().unwrap())
    }

    #[test]
    fn grades_run_from_a_full_grid_to_beyond_the_scale() {
        let full = grade_of(
            "162857493534129678789643521475312986913586742628794135356478219241935867897261354",
        );
        let easy = grade_of(
            "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        );
        let beyond = grade_of(
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
        );
        assert!(full < easy && easy < beyond);
        let grades = [full, easy, beyond];
        assert_eq!(
            grades.map(|grade| grade.rating().tenths()),
            [Some(0), Some(12), None]
        );
        assert_eq!(
            grades.map(|grade| grade.technique()),
            [None, Some("hidden single in a box"), None]
        );
    }
}
