//! Tests that no technique is ever wrong.

use super::board::Board;
use super::budget::Budget;
use super::candidate::Candidate;
use super::chains::{ChainKind, ChainUse, Chains};
use super::deduction::Deduction;
use super::grade::grade;
use super::step_finder::{Move, StepFinder, kinds};
use super::techniques::Technique;
use super::techniques::{TECHNIQUES, easiest};
use crate::cancel::Cancel;
use crate::grid::{Grid, Puzzle};
use crate::solver::{Limits, Strategy};
use std::cell::RefCell;
use std::collections::BTreeSet;

const MAX_SOLUTIONS: usize = 20;

fn puzzles(text: &str) -> impl Iterator<Item = Puzzle> {
    text.lines().map(|line| line.parse().unwrap())
}

fn some_solutions(puzzle: &Puzzle) -> Vec<Grid> {
    let mut solver = Strategy::named("dlx").unwrap().solver();
    let limits = Limits::default().solutions(MAX_SOLUTIONS as u64);
    let mut solutions = Vec::new();
    solver.enumerate(puzzle, &limits, &mut |grid| solutions.push(*grid));
    solutions
}

/// Refusing each deduction makes the technique go on to the next.
fn all_deductions(technique: &Technique, board: &Board) -> Vec<Deduction> {
    let all = RefCell::new(Vec::new());
    (technique.find)(board, &|deduction| {
        all.borrow_mut().push(deduction.clone());
        false
    });
    all.into_inner()
}

fn agrees_with(deduction: &Deduction, solution: &Grid) -> bool {
    let digits = solution.digits();
    let is_kept = |cell: usize| {
        let eliminated = deduction.eliminations[usize::from(digits[cell] - 1)];
        eliminated & (1 << cell) == 0
    };
    let places_rightly = deduction
        .placement
        .is_none_or(|placed| digits[placed.cell()] == placed.digit());
    places_rightly && (0..81).all(is_kept)
}

/// Every deduction that any technique offers along the way, not only the easiest, on boards with
/// one solution and with several.
#[test]
fn no_step_ever_removes_a_digit_of_a_solution() {
    let minimal = puzzles(include_str!("../../datasets/minimal.txt")).take(150);
    let several = puzzles(include_str!("../../datasets/multiple.txt")).take(100);
    let mut used = BTreeSet::new();
    for puzzle in minimal.chain(several) {
        let solutions = some_solutions(&puzzle);
        assert!(!solutions.is_empty(), "{puzzle}");
        let mut board = Board::new(&puzzle);
        while let Some(next) = easiest(&board) {
            for technique in &TECHNIQUES {
                for deduction in all_deductions(technique, &board) {
                    used.insert(technique.name);
                    assert!(
                        solutions.iter().all(|grid| agrees_with(&deduction, grid)),
                        "{} on {puzzle}: {}",
                        technique.name,
                        (technique.explain)(&deduction)
                    );
                }
            }
            board.apply(&next.deduction);
        }
    }
    assert_eq!(used.len(), TECHNIQUES.len(), "{used:?}");
}

fn budget() -> Budget {
    Budget::new(None, Cancel::default())
}

/// Follows the whole path, and gives the names of its moves.
fn check_whole_path(mut board: Board, solutions: &[Grid]) -> Vec<&'static str> {
    let mut finder = StepFinder::new(solutions.len() == 1, budget());
    let mut used = Vec::new();
    while !board.is_full() {
        let Ok(next) = finder.easiest(&board, ChainUse::Rating) else {
            break;
        };
        next.make(&mut board);
        let is_sound = solutions.iter().all(|grid| allows(&board, grid));
        assert!(is_sound, "{} on the way to {}", next.name(), solutions[0]);
        used.push(next.name());
    }
    assert_eq!(board.is_full(), solutions.len() == 1);
    used
}

fn allows(board: &Board, solution: &Grid) -> bool {
    solution.digits().iter().enumerate().all(|(cell, &digit)| {
        board.grid.0[cell] == digit || board.has(Candidate::new(cell, usize::from(digit - 1)))
    })
}

#[test]
fn no_move_of_a_whole_path_removes_a_digit_of_a_solution() {
    let minimal = puzzles(include_str!("../../datasets/minimal.txt")).take(600);
    let hard = puzzles(include_str!("../../datasets/hard.txt")).skip(997);
    let several = puzzles(include_str!("../../datasets/multiple.txt")).take(60);
    let mut used = BTreeSet::new();
    for puzzle in minimal.chain(hard).chain(several) {
        used.extend(check_whole_path(
            Board::new(&puzzle),
            &some_solutions(&puzzle),
        ));
    }
    for name in [
        "unique rectangle",
        "BUG",
        "Y-cycle",
        "Nishio",
        "dynamic chain",
    ] {
        assert!(used.contains(name), "{name} is not in {used:?}");
    }
}

/// Striking out candidates can leave one solution of several, whose twins in a deadly pattern are
/// then no longer there to be ruled out.
#[test]
fn pencilmarks_that_leave_one_solution_of_several_are_solved_rightly() {
    let mut tried = 0;
    for puzzle in puzzles(include_str!("../../datasets/multiple.txt")).take(300) {
        let solutions = some_solutions(&puzzle);
        if solutions.len() == MAX_SOLUTIONS {
            continue;
        }
        let kept = solutions[0];
        let mut board = Board::new(&puzzle);
        for other in &solutions[1..] {
            let cell = (0..81).find(|&cell| other.0[cell] != kept.0[cell]).unwrap();
            board.places[usize::from(other.0[cell] - 1)] &= !(1 << cell);
        }
        check_whole_path(board, &[kept]);
        tried += 1;
    }
    assert!(tried > 50, "{tried}");
}

/// No known puzzle needs the last stages, so each kind is also asked out of its turn.
#[test]
fn every_kind_of_chain_is_sound_and_can_be_explained() {
    let mut used = BTreeSet::new();
    let minimal = puzzles(include_str!("../../datasets/minimal.txt"));
    let hard = minimal.filter(|puzzle| !grade(puzzle).rating().is_exact());
    for (number, puzzle) in hard.take(20).enumerate() {
        let solution = some_solutions(&puzzle)[0];
        let mut board = Board::new(&puzzle);
        while let Some(next) = easiest(&board) {
            board.apply(&next.deduction);
        }
        // The nested ones are slow, and find something on any such board.
        let is_asked = |kind: &ChainKind| number < 2 || !kind.is_nested();
        for kind in kinds().filter(is_asked) {
            let found = Chains::default().find(&board, kind, ChainUse::Hint, &mut budget());
            if let Ok(Some(inference)) = found {
                assert!(!inference.chains.is_empty() && inference.holds_on(&board));
                let mut after = board.clone();
                Move::from(inference).make(&mut after);
                assert!(allows(&after, &solution), "{kind:?} on {puzzle}");
                used.insert(kind.name());
            }
        }
    }
    assert_eq!(used.len(), kinds().count(), "{used:?}");
}
