//! Tests whether an outside program answers rightly in the cases that solvers get wrong.

use super::entrants::entrant::Entrant;
use super::entrants::runner::Runner;
use super::external::{Exchange, Feeding, Mode, Probed};
use super::results::usage::Clocks;
use crate::cancel::Cancel;
use crate::grid::{AnyPuzzle, PuzzleKind, samples};
use crate::solver::{Limits, Measurement};

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const HARD: &str =
    "..53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..";
const FULL: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const TWO: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const EMPTY: &str =
    ".................................................................................";
const NO_CANDIDATE: &str =
    ".876543212........3........4........5........6........7........8........9........";
/// The hard puzzle with a wrong digit in r1c1, which takes a search to refute.
const DEAD_END: &str =
    "2.53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..";

const USUAL_LIMIT: u64 = 2;

pub struct Case {
    pub name: String,
    pub puzzle: AnyPuzzle,
    limit: u64,
    /// The right count at that limit.
    solutions: u64,
}

impl Case {
    fn new(name: String, puzzle: AnyPuzzle, solutions: u64) -> Self {
        Self {
            name,
            puzzle,
            limit: USUAL_LIMIT,
            solutions,
        }
    }

    fn with_limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    fn applies_to(&self, program: &Probed) -> bool {
        if !program.kinds.contains(self.puzzle.kind()) {
            return false;
        }
        if !program.counts() {
            return self.limit == USUAL_LIMIT;
        }
        // Counting the solutions of the empty grid never ends.
        program.is_told_limit() || self.puzzle.clues() > 0
    }
}

fn usual_cases() -> [Case; 11] {
    let case = |name: &str, puzzle: &str, solutions| {
        let puzzle = puzzle.parse().expect("the cases are valid");
        Case::new(name.into(), puzzle, solutions)
    };
    [
        case("an easy puzzle", EASY, 1),
        case("a hard puzzle", HARD, 1),
        case("a complete grid", FULL, 1),
        case("no solution: a cell has no candidate", NO_CANDIDATE, 0),
        case("no solution: it takes a search to see", DEAD_END, 0),
        case("two solutions", TWO, 2),
        case("two solutions, with limit 1", TWO, 1).with_limit(1),
        case("two solutions, with no limit", TWO, 2).with_limit(u64::MAX),
        case("the empty grid", EMPTY, 2),
        case("the empty grid, with limit 100", EMPTY, 100).with_limit(100),
        case("the easy puzzle again, after all the others", EASY, 1),
    ]
}

fn cases_of(kind: PuzzleKind) -> Vec<Case> {
    let case = |name, puzzle, solutions| Case::new(format!("{kind}: {name}"), puzzle, solutions);
    let mut cases = vec![
        case("one solution", samples::with_one_solution(kind), 1),
        case("two solutions", samples::with_two_solutions(kind), 2),
        case("no solution", samples::with_no_solution(kind), 0),
    ];
    if kind == PuzzleKind::Pencilmarks {
        let puzzle = samples::decided_by_candidates();
        cases.push(case("the candidates decide", puzzle, 1));
    }
    cases
}

pub enum Failure {
    NoAnswer,
    WrongCount { found: u64, expected: u64 },
}

/// A case that has been run.
pub struct Trial {
    pub case: Case,
    pub exchange: Exchange,
    /// How the exchange was read.
    pub answer: Measurement,
    pub failure: Option<Failure>,
}

/// A change to a filter's description that has been tried, and works.
pub enum Advice {
    Feeding(Feeding),
    Count(String),
}

/// Each case that the program can be asked, as it is run. The first is the easiest.
pub fn test(program: &Probed, limits: &Limits) -> impl Iterator<Item = Trial> {
    let mut runner = Runner::new(&Entrant::Program(Box::new(program.clone())));
    let others = program.kinds.others().into_iter().flat_map(cases_of);
    let cases = usual_cases().into_iter().chain(others);
    cases
        .filter(|case| case.applies_to(program))
        .map(move |case| {
            let limits = limits.clone().solutions(case.limit);
            let puzzles = std::slice::from_ref(&case.puzzle);
            let answer = runner.together(puzzles, &limits).remove(0);
            let most = program.own_limits(&limits).solution_limit();
            Trial {
                exchange: runner.last_exchange(&case.puzzle, &limits),
                failure: failure(&answer, case.solutions.min(most)),
                answer,
                case,
            }
        })
}

/// What shows a program's own timer to be wrong, if anything does.
pub fn timer_fault(program: &Probed, limits: &Limits) -> Option<Clocks> {
    let mut program = program.clone();
    program.prepare(&[program.kinds.first()], limits);
    program.timer.fault
}

/// For a program that fails the easiest case.
pub fn advice_on_feeding(program: &Probed, limits: &Limits) -> Option<Advice> {
    if program.mode != Mode::Filter {
        return None;
    }
    program.better_feeding(limits).map(Advice::Feeding)
}

/// For a program that prints counts which are not read, or not rightly.
pub fn advice_on_counting(program: &Probed, has_failed: bool, cancel: &Cancel) -> Option<Advice> {
    if program.mode != Mode::Filter || (program.counts() && !has_failed) {
        return None;
    }
    program.better_count_pattern(cancel).map(Advice::Count)
}

fn failure(answer: &Measurement, expected: u64) -> Option<Failure> {
    let found = answer.count.map_or(0, |count| count.solutions);
    if !answer.status.is_answer() {
        Some(Failure::NoAnswer)
    } else if found != expected {
        Some(Failure::WrongCount { found, expected })
    } else {
        None
    }
}
