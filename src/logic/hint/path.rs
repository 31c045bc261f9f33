//! The steps from a board to its next digit, or to its end.

use super::completions;
use super::prune::only_needed;
use super::reveal::{self, Solution};
use super::step::Step;
use crate::grid::Grid;
use crate::grid::units::UnitKind;
use crate::logic::board::Board;
use crate::logic::budget::Budget;
use crate::logic::chains::ChainUse;
use crate::logic::step_finder::{Move, StepFinder};

/// How each digit is found.
#[derive(Clone, Copy, Debug, Default)]
pub enum HintMethod {
    /// By the easiest techniques, or failing those from the solution.
    #[default]
    Easiest,
    /// By listing the completions of each unit of one kind. This can get stuck.
    ByUnit(UnitKind),
}

/// How far a path goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PathLength {
    /// To one digit, with only the eliminations that it needs.
    #[default]
    NextDigit,
    /// To the full board. Every elimination is shown and stays made, as in a rating.
    Whole,
}

pub struct Path {
    pub steps: Vec<Step>,
    /// The board after the steps.
    pub end: Grid,
    /// The kind of unit that gave no clue, if that ended the path.
    pub stuck_on: Option<UnitKind>,
}

pub fn follow(
    mut board: Board,
    solution: &Solution,
    method: HintMethod,
    length: PathLength,
    budget: Budget,
) -> Path {
    let mut finder = StepFinder::new(solution.is_unique, budget);
    let mut steps = Vec::new();
    let mut stuck_on = None;
    while !board.is_full() {
        match method {
            HintMethod::Easiest => {
                steps.extend(easiest_steps(&mut board, &mut finder, solution, length))
            }
            HintMethod::ByUnit(kind) => {
                let Some(step) = completions::find(&board, kind) else {
                    stuck_on = Some(kind);
                    break;
                };
                steps.push(step);
            }
        }
        // Either method ends with the step that finds a digit, and leaves it to be placed here.
        if let Some(candidate) = steps.last().and_then(Step::placement) {
            board.place(candidate);
        }
        if length == PathLength::NextDigit {
            break;
        }
    }
    Path {
        steps,
        end: board.grid,
        stuck_on,
    }
}

/// The steps up to and including the next digit. Their eliminations are made on `board`.
fn easiest_steps(
    board: &mut Board,
    finder: &mut StepFinder,
    solution: &Solution,
    length: PathLength,
) -> Vec<Step> {
    let start = board.clone();
    let mut moves = Vec::new();
    while let Ok(next) = finder.easiest(board, ChainUse::Hint) {
        if next.placement().is_some() {
            moves.push(next);
            return match length {
                PathLength::NextDigit => explained(&only_needed(&start, moves)),
                PathLength::Whole => explained(&moves),
            };
        }
        next.make(board);
        moves.push(next);
    }

    // The eliminations led to no digit, so only a later one can need them.
    let mut steps = match length {
        PathLength::NextDigit => Vec::new(),
        PathLength::Whole => explained(&moves),
    };
    steps.push(reveal::digit(board, solution));
    steps
}

fn explained(moves: &[Move]) -> Vec<Step> {
    moves.iter().map(Step::explaining).collect()
}
