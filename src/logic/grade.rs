//! The difficulty of a whole puzzle.

use super::board::Board;
use super::rating::Rating;
use super::techniques::easiest;
use crate::grid::Puzzle;

/// How hard a puzzle is: the hardest step that it takes if the easiest is always taken.
///
/// Grades are ordered by rating, and then by the technique's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade {
    // The derived order compares the fields in this order.
    rating: Rating,
    technique: Option<&'static str>,
}

impl Grade {
    pub(super) const NO_STEP: Self = Self {
        rating: Rating(0),
        technique: None,
    };
    const BEYOND: Self = Self {
        rating: Rating::BEYOND,
        technique: None,
    };

    pub(super) fn of_step(rating: Rating, technique: &'static str) -> Self {
        Self {
            rating,
            technique: Some(technique),
        }
    }

    pub(super) fn at_least(rating: Rating) -> Self {
        Self {
            rating: rating.or_more(),
            technique: None,
        }
    }

    /// The rating of the hardest step. A full grid rates 0.0.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The technique of the hardest step. `None` for a full grid, and if the rating is not
    /// [exact](Rating::is_exact).
    pub fn technique(&self) -> Option<&'static str> {
        self.technique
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
            return Grade::BEYOND;
        };
        if found.technique.rating > hardest.rating {
            hardest = Grade::of_step(found.technique.rating, found.technique.name);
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
