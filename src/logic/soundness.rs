//! Tests that no technique is ever wrong.

use super::{Board, TECHNIQUES, easiest_step};
use crate::puzzle::Puzzle;
use crate::solver::{Limits, Strategy};
use std::collections::BTreeSet;

/// Every step that any technique offers along the way, not only the easiest, on boards with one solution and
/// with several.
#[test]
fn no_step_ever_removes_a_digit_of_a_solution() {
    let minimal = include_str!("../../datasets/minimal.txt")
        .lines()
        .take(150)
        .map(|line| line.parse::<Puzzle>().unwrap());
    let several = include_str!("../../datasets/multiple.txt")
        .lines()
        .take(100)
        .map(|line| line.parse::<Puzzle>().unwrap());
    let (mut solver, mut used) = (Strategy::named("dlx").unwrap().solver(), BTreeSet::new());
    for puzzle in minimal.chain(several) {
        let mut solutions = Vec::new();
        solver.enumerate(&puzzle, &Limits::default().solutions(20), &mut |grid| {
            solutions.push(*grid.digits())
        });
        let mut board = Board::new(&puzzle);
        while let Some((_, easiest)) = easiest_step(&board).filter(|_| !solutions.is_empty()) {
            for technique in &TECHNIQUES {
                let offered = std::cell::Cell::new(false);
                (technique.find)(&board, &|step| {
                    offered.set(true);
                    for solution in &solutions {
                        let is_kept = |cell: usize| {
                            step.eliminations[usize::from(solution[cell] - 1)] >> cell & 1 == 0
                        };
                        let is_right = step
                            .placement
                            .is_none_or(|(cell, digit)| usize::from(solution[cell]) == digit + 1);
                        assert!(
                            (0..81).all(is_kept) && is_right,
                            "{} on {puzzle}: {}",
                            technique.name,
                            (technique.explain)(step)
                        );
                    }
                    false
                });
                used.extend(offered.get().then_some(technique.name));
            }
            board.apply(&easiest);
        }
    }
    assert_eq!(used.len(), TECHNIQUES.len(), "{used:?}");
}
