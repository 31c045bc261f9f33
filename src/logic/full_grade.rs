//! The difficulty of a whole puzzle, to the end of the scale.

use super::board::Board;
use super::budget::Budget;
use super::chains::Purpose;
use super::grade::Grade;
use super::ladder::Ladder;
use super::rating::Rating;
use std::fmt;

/// A puzzle's three ratings on the whole scale of Sudoku Explainer. It displays as `10.5/1.2/1.2`.
///
/// If the time ran out, or no technique applied, the ratings that were not yet settled are
/// [lower bounds](Rating::is_exact).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FullGrade {
    hardest: Grade,
    ep: Rating,
    ed: Rating,
}

impl FullGrade {
    /// The hardest step, with its technique. A bound has no technique.
    pub fn grade(&self) -> Grade {
        self.hardest
    }

    /// The rating of the hardest step.
    pub fn er(&self) -> Rating {
        self.hardest.rating()
    }

    /// The rating of the hardest step up to the first digit that is placed.
    pub fn ep(&self) -> Rating {
        self.ep
    }

    /// The rating of the first step.
    pub fn ed(&self) -> Rating {
        self.ed
    }
}

impl fmt::Display for FullGrade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}/{}", self.er(), self.ep, self.ed))
    }
}

/// The board, with just the candidates that it has, must have exactly one solution.
pub(crate) fn full_grade(mut board: Board, budget: Budget) -> FullGrade {
    let mut ladder = Ladder::new(true, budget);
    let mut hardest = Grade::NO_STEP;
    let mut ep = None;
    let mut ed = None;
    while !board.is_full() {
        let step = match ladder.easiest(&board, Purpose::Rating) {
            Ok(step) => step,
            Err(stuck) => {
                hardest = Grade::at_least(stuck.at_least.max(hardest.rating()));
                break;
            }
        };
        if step.rating() > hardest.rating() {
            hardest = Grade::of_step(step.rating(), step.name());
        }
        ed.get_or_insert(hardest.rating());
        if step.placement().is_some() {
            ep.get_or_insert(hardest.rating());
        }
        step.make(&mut board);
    }
    FullGrade {
        hardest,
        ep: ep.unwrap_or(hardest.rating()),
        ed: ed.unwrap_or(hardest.rating()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cancel::Cancel;

    #[test]
    fn a_bound_rises_with_the_work_done_and_keeps_what_was_settled() {
        let escargot =
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
        let within = |work| {
            let budget = Budget::new(None, Cancel::default()).most_work(work);
            full_grade(Board::new(&escargot.parse().unwrap()), budget)
        };
        assert_eq!(within(0).to_string(), ">=6.5/1.2/1.2");
        let later = within(20_000).er();
        assert!(!later.is_exact() && (75..=105).contains(&later.least_tenths()));
        assert_eq!(within(u64::MAX).to_string(), "10.5/1.2/1.2");
    }
}
