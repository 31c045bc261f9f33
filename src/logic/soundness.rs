//! Tests that no technique is ever wrong.

use super::deduction::Deduction;
use super::techniques::{Technique, easiest};
use super::{Board, TECHNIQUES};
use crate::puzzle::{Grid, Puzzle};
use crate::solver::{Limits, Strategy};
use std::cell::RefCell;
use std::collections::BTreeSet;

fn puzzles(text: &str) -> impl Iterator<Item = Puzzle> {
    text.lines().map(|line| line.parse().unwrap())
}

fn some_solutions(puzzle: &Puzzle) -> Vec<Grid> {
    let mut solver = Strategy::named("dlx").unwrap().solver();
    let limits = Limits::default().solutions(20);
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
