//! The difficulty of a whole puzzle, to the end of the scale.

use super::board::Board;
use super::budget::Budget;
use super::chains::ChainUse;
use super::grade::Grade;
use super::step_finder::StepFinder;

/// The board, with just the candidates that it has, must have exactly one solution.
pub(crate) fn full_grade(mut board: Board, budget: Budget) -> Grade {
    let mut finder = StepFinder::new(true, budget);
    let mut hardest = Grade::NO_STEP;
    let mut ep = None;
    let mut ed = None;
    while !board.is_full() {
        let step = match finder.easiest(&board, ChainUse::Rating) {
            Ok(step) => step,
            Err(stuck) => {
                hardest = Grade::new(stuck.at_least.max(hardest.rating()).or_more(), None);
                break;
            }
        };
        if step.rating() > hardest.rating() {
            hardest = Grade::new(step.rating(), Some(step.name()));
        }
        ed.get_or_insert(hardest.rating());
        if step.placement().is_some() {
            ep.get_or_insert(hardest.rating());
        }
        step.make(&mut board);
    }
    hardest.ep = ep.or(Some(hardest.rating()));
    hardest.ed = ed.or(Some(hardest.rating()));
    hardest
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
        let later = within(20_000).rating();
        assert!(!later.is_exact() && (75..=105).contains(&later.least_tenths()));
        assert_eq!(within(u64::MAX).to_string(), "10.5/1.2/1.2");
    }
}
