//! A general SAT solver, batsat, on the usual encoding: exactly one of each cell's digits, and of
//! each digit's places in a unit. Candidates that a given rules out get no variable.
//!
//! Each puzzle gets a new solver: learnt clauses would make a time depend on the puzzles before it.

use super::cover::Cover;
use super::solution::solution;
use crate::grid::{AnyGrid, AnyPuzzle};
use crate::solver::any::AnySolver;
use crate::solver::search::{Search, Stop};
use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};
use std::cell::{Cell, RefCell};

/// The clock is read once in this many of batsat's questions whether to stop.
const CALLS_BETWEEN_CHECKS: u64 = 64;
/// And once in this many constraints while encoding, which takes long on a large, sparse board.
const CONSTRAINTS_BETWEEN_CHECKS: usize = 400;

pub struct Sat;

impl AnySolver for Sat {
    fn search(&mut self, puzzle: &AnyPuzzle, search: &mut Search<'_, AnyGrid>) -> Result<(), Stop> {
        let mut solver = batsat::Solver::new(SolverOpts::default(), LimitCallbacks::new(search));
        let variables = encode(puzzle, &mut solver)?;
        loop {
            solver.cb_mut().renew_allowance();
            let decisions_before = solver.num_decisions();
            let result = solver.solve_limited(&[]);
            // batsat cannot report a decision as it makes it, so they are counted afterwards.
            for _ in decisions_before..solver.num_decisions() {
                solver.cb_mut().search().guess()?;
            }
            if result == lbool::UNDEF {
                // The callbacks stopped batsat. If guesses and time are left, it carries on.
                solver.cb_mut().search().check_time()?;
            } else if result == lbool::FALSE {
                return Ok(());
            } else {
                let mut model = Model::read(puzzle, &variables, &solver);
                solver
                    .cb_mut()
                    .search()
                    .solution(|| solution(puzzle.shape(), &model.digits))?;
                solver.add_clause_reuse(&mut model.exclusion);
            }
        }
    }
}

/// Holds batsat to the limits. It asks whether to stop before each decision, and a few more times.
/// It asks through a shared reference, hence the cells.
struct LimitCallbacks<'a, 'b> {
    search: RefCell<&'a mut Search<'b, AnyGrid>>,
    calls_left: Cell<u64>,
}

impl<'a, 'b> LimitCallbacks<'a, 'b> {
    fn new(search: &'a mut Search<'b, AnyGrid>) -> Self {
        Self {
            search: RefCell::new(search),
            calls_left: Cell::new(0),
        }
    }

    fn search(&mut self) -> &mut Search<'b, AnyGrid> {
        self.search.get_mut()
    }

    /// Allows more calls than there are guesses left, since not every call leads to a decision.
    fn renew_allowance(&mut self) {
        let guesses = self.search().guesses_left();
        let calls = guesses.saturating_mul(2).saturating_add(16);
        self.calls_left.set(calls);
    }
}

impl Callbacks for LimitCallbacks<'_, '_> {
    fn stop(&self) -> bool {
        let Some(left) = self.calls_left.get().checked_sub(1) else {
            return true;
        };
        self.calls_left.set(left);
        if !left.is_multiple_of(CALLS_BETWEEN_CHECKS) {
            return false;
        }
        let is_late = self.search.borrow_mut().check_time().is_err();
        if is_late {
            self.calls_left.set(0);
        }
        is_late
    }
}

/// A candidate, and the literal that is true if the cell takes it.
struct Variable {
    cell: usize,
    digit: u8,
    literal: Lit,
}

/// A solution that batsat has found.
struct Model {
    digits: Vec<u8>,
    /// The clause that only other solutions satisfy.
    exclusion: Vec<Lit>,
}

impl Model {
    fn read(puzzle: &AnyPuzzle, variables: &[Variable], solver: &impl SolverInterface) -> Self {
        let mut digits = puzzle.digits().to_vec();
        let mut exclusion = Vec::new();
        for variable in variables {
            if solver.value_lit(variable.literal) == lbool::TRUE {
                digits[variable.cell] = variable.digit;
                exclusion.push(!variable.literal);
            }
        }
        Self { digits, exclusion }
    }
}

/// The literals that would meet each constraint. None has more than the board has digits.
struct ConstraintLiterals {
    side: usize,
    literals: Vec<Lit>,
    counts: Vec<usize>,
}

impl ConstraintLiterals {
    fn new(side: usize) -> Self {
        let constraints = 4 * side * side;
        Self {
            side,
            literals: vec![Lit::UNDEF; constraints * side],
            counts: vec![0; constraints],
        }
    }

    fn push(&mut self, constraint: usize, literal: Lit) {
        self.literals[constraint * self.side + self.counts[constraint]] = literal;
        self.counts[constraint] += 1;
    }

    fn of(&self, constraint: usize) -> &[Lit] {
        &self.literals[constraint * self.side..][..self.counts[constraint]]
    }
}

/// Adds the variables and the clauses.
fn encode(
    puzzle: &AnyPuzzle,
    solver: &mut batsat::Solver<LimitCallbacks<'_, '_>>,
) -> Result<Vec<Variable>, Stop> {
    let side = puzzle.side();
    let cover = Cover::new(puzzle);
    let mut variables = Vec::with_capacity(side * side * side);
    let mut literals = ConstraintLiterals::new(side);
    cover.for_each_choice(|choice| {
        // Placing a digit settles far more than ruling one out, so that is tried first.
        let literal = Lit::new(solver.new_var(lbool::TRUE, true), true);
        variables.push(Variable {
            cell: choice.cell,
            digit: choice.digit as u8 + 1,
            literal,
        });
        for constraint in choice.constraints {
            literals.push(constraint, literal);
        }
    });
    let mut buffer = Vec::with_capacity(side);
    for (count, constraint) in (1_usize..).zip(cover.open_constraints()) {
        add_exactly_one(solver, literals.of(constraint), &mut buffer);
        if count.is_multiple_of(CONSTRAINTS_BETWEEN_CHECKS) {
            solver.cb_mut().search().check_time()?;
        }
    }
    Ok(variables)
}

/// At least one of `literals`, and no two. One `buffer` saves an allocation for each clause.
fn add_exactly_one(solver: &mut impl SolverInterface, literals: &[Lit], buffer: &mut Vec<Lit>) {
    let mut add = |clause: &[Lit]| {
        clause.clone_into(buffer);
        solver.add_clause_reuse(buffer);
    };
    add(literals);
    for (index, &one) in literals.iter().enumerate() {
        for &other in &literals[..index] {
            add(&[!one, !other]);
        }
    }
}
