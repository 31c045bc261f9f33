//! A general SAT solver, batsat, on the usual encoding: exactly one of each cell's digits, and of each
//! digit's places in a unit. Candidates that a given rules out get no variable.
//!
//! Each puzzle gets a new solver: learnt clauses would make a time depend on the puzzles before it.

use super::{Search, Solver, Stop};
use crate::puzzle::units::constraints;
use crate::puzzle::{Grid, Puzzle};
use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};
use std::cell::{Cell, RefCell};

pub struct Sat;

/// batsat asks this whether to stop before each decision, and a few more times.
struct Watch<'a, 'b> {
    search: RefCell<&'a mut Search<'b>>,
    calls_left: Cell<u64>,
}

impl Callbacks for Watch<'_, '_> {
    fn stop(&self) -> bool {
        let Some(left) = self.calls_left.get().checked_sub(1) else {
            return true;
        };
        let is_late = left.is_multiple_of(64) && self.search.borrow_mut().check_time().is_err();
        self.calls_left.set(if is_late { 0 } else { left });
        is_late
    }
}

impl Solver for Sat {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        let watch = Watch {
            search: RefCell::new(search),
            calls_left: Cell::new(0),
        };
        let mut solver = batsat::Solver::new(SolverOpts::default(), watch);
        let candidates = encode(puzzle, &mut solver);
        loop {
            let watch = solver.cb_mut();
            watch.calls_left.set(
                watch
                    .search
                    .get_mut()
                    .guesses_left()
                    .saturating_mul(2)
                    .saturating_add(16),
            );
            let before = solver.num_decisions();
            let result = solver.solve_limited(&[]);
            let decisions = solver.num_decisions() - before;
            let chosen = candidates.iter().filter(|(.., literal)| {
                result == lbool::TRUE && solver.value_lit(*literal) == lbool::TRUE
            });
            let (mut grid, mut other_than_this): (Grid, _) = (**puzzle, Vec::new());
            for &(cell, digit, literal) in chosen {
                grid.0[cell] = digit;
                other_than_this.push(!literal);
            }
            let search = solver.cb_mut().search.get_mut();
            (0..decisions).try_for_each(|_| search.guess())?;
            if result == lbool::UNDEF {
                search.check_time()?;
            } else if result == lbool::FALSE {
                return Ok(());
            } else {
                search.solution(|| grid)?;
                solver.add_clause_reuse(&mut other_than_this);
            }
        }
    }
}

/// Adds the clauses, and returns each candidate's cell, digit and literal.
fn encode(puzzle: &Puzzle, solver: &mut impl SolverInterface) -> Vec<(usize, u8, Lit)> {
    let mut is_met = [false; 324];
    for (cell, &digit) in puzzle
        .digits()
        .iter()
        .enumerate()
        .filter(|(_, digit)| **digit != 0)
    {
        constraints(cell, usize::from(digit - 1))
            .into_iter()
            .for_each(|constraint| is_met[constraint] = true);
    }
    let (mut candidates, mut options) = (Vec::with_capacity(729), [([Lit::UNDEF; 9], 0); 324]);
    for (cell, digit) in (0..81).flat_map(|cell| (0..9).map(move |digit| (cell, digit))) {
        if constraints(cell, digit)
            .iter()
            .all(|&constraint| !is_met[constraint])
        {
            // Placing a digit settles far more than ruling one out, so that is tried first.
            let literal = Lit::new(solver.new_var(lbool::TRUE, true), true);
            candidates.push((cell, digit as u8 + 1, literal));
            for constraint in constraints(cell, digit) {
                let (literals, count) = &mut options[constraint];
                literals[*count] = literal;
                *count += 1;
            }
        }
    }
    let mut clause = Vec::with_capacity(9);
    let mut add = |literals: &[Lit]| {
        literals.clone_into(&mut clause);
        solver.add_clause_reuse(&mut clause);
    };
    for ((literals, count), _) in options.iter().zip(is_met).filter(|(_, is_met)| !is_met) {
        add(&literals[..*count]);
        for (index, &one) in literals[..*count].iter().enumerate() {
            literals[..index]
                .iter()
                .for_each(|&other| add(&[!one, !other]));
        }
    }
    candidates
}
