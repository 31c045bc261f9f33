//! A general SAT solver, batsat, on the usual encoding: exactly one of each cell's digits, and of
//! each digit's places in a unit. Candidates that a given rules out get no variable.
//!
//! Each puzzle gets a new solver: learnt clauses would make a time depend on the puzzles before it.

use super::{Search, Solver, Stop};
use crate::puzzle::units::{CONSTRAINTS, constraints};
use crate::puzzle::{Grid, Puzzle};
use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};
use std::cell::{Cell, RefCell};

/// The clock is read once in this many of batsat's questions whether to stop.
const CALLS_BETWEEN_CHECKS: u64 = 64;

pub struct Sat;

impl Solver for Sat {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        let mut solver = batsat::Solver::new(SolverOpts::default(), Watch::new(search));
        let variables = encode(puzzle, &mut solver);
        loop {
            solver.cb_mut().renew_allowance();
            let decisions_before = solver.num_decisions();
            let result = solver.solve_limited(&[]);
            // batsat cannot report a decision as it makes it, so they are counted afterwards.
            for _ in decisions_before..solver.num_decisions() {
                solver.cb_mut().search().guess()?;
            }
            if result == lbool::UNDEF {
                // The watch stopped it. If guesses and time are left, it carries on.
                solver.cb_mut().search().check_time()?;
            } else if result == lbool::FALSE {
                return Ok(());
            } else {
                let mut model = Model::read(puzzle, &variables, &solver);
                solver.cb_mut().search().solution(|| model.grid)?;
                solver.add_clause_reuse(&mut model.exclusion);
            }
        }
    }
}

/// Holds batsat to the limits. It asks whether to stop before each decision, and a few more times.
/// It asks through a shared reference, hence the cells.
struct Watch<'a, 'b> {
    search: RefCell<&'a mut Search<'b>>,
    calls_left: Cell<u64>,
}

impl<'a, 'b> Watch<'a, 'b> {
    fn new(search: &'a mut Search<'b>) -> Self {
        Self {
            search: RefCell::new(search),
            calls_left: Cell::new(0),
        }
    }

    fn search(&mut self) -> &mut Search<'b> {
        self.search.get_mut()
    }

    /// Allows more calls than there are guesses left, since not every call leads to a decision.
    fn renew_allowance(&mut self) {
        let guesses = self.search().guesses_left();
        let calls = guesses.saturating_mul(2).saturating_add(16);
        self.calls_left.set(calls);
    }
}

impl Callbacks for Watch<'_, '_> {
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
    grid: Grid,
    /// The clause that only other solutions satisfy.
    exclusion: Vec<Lit>,
}

impl Model {
    fn read(puzzle: &Puzzle, variables: &[Variable], solver: &impl SolverInterface) -> Self {
        let mut grid = **puzzle;
        let mut exclusion = Vec::new();
        for variable in variables {
            if solver.value_lit(variable.literal) == lbool::TRUE {
                grid.0[variable.cell] = variable.digit;
                exclusion.push(!variable.literal);
            }
        }
        Self { grid, exclusion }
    }
}

/// The literals that would meet one constraint.
#[derive(Clone, Copy)]
struct Options {
    literals: [Lit; 9],
    count: usize,
}

impl Options {
    const NONE: Self = Self {
        literals: [Lit::UNDEF; 9],
        count: 0,
    };

    fn push(&mut self, literal: Lit) {
        self.literals[self.count] = literal;
        self.count += 1;
    }

    fn as_slice(&self) -> &[Lit] {
        &self.literals[..self.count]
    }
}

/// Adds the variables and the clauses.
fn encode(puzzle: &Puzzle, solver: &mut impl SolverInterface) -> Vec<Variable> {
    let is_met = met_by_givens(puzzle);
    let mut variables = Vec::with_capacity(81 * 9);
    let mut options = [Options::NONE; CONSTRAINTS];
    for cell in 0..81 {
        for digit in 0..9 {
            let provided = constraints(cell, digit);
            if provided.iter().any(|&constraint| is_met[constraint]) {
                continue;
            }
            // Placing a digit settles far more than ruling one out, so that is tried first.
            let literal = Lit::new(solver.new_var(lbool::TRUE, true), true);
            variables.push(Variable {
                cell,
                digit: digit as u8 + 1,
                literal,
            });
            for constraint in provided {
                options[constraint].push(literal);
            }
        }
    }
    let mut buffer = Vec::with_capacity(9);
    for constraint in 0..CONSTRAINTS {
        if !is_met[constraint] {
            add_exactly_one(solver, options[constraint].as_slice(), &mut buffer);
        }
    }
    variables
}

fn met_by_givens(puzzle: &Puzzle) -> [bool; CONSTRAINTS] {
    let mut is_met = [false; CONSTRAINTS];
    for (cell, &given) in puzzle.digits().iter().enumerate() {
        if given != 0 {
            for constraint in constraints(cell, usize::from(given - 1)) {
                is_met[constraint] = true;
            }
        }
    }
    is_met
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
