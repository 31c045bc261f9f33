//! The puzzles that solvers get wrong, and their right counts.

use crate::bench::entrants::circuit_breaker::EASY_PUZZLE;
use crate::bench::external::Probed;
use crate::grid::{AnyPuzzle, PuzzleKind, samples};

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
    pub limit: u64,
    /// The right count at that limit.
    pub solutions: u64,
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

/// The cases that the program can be asked. The first is the easiest.
pub fn cases_for(program: &Probed) -> impl Iterator<Item = Case> {
    let others = program.kinds.others().into_iter().flat_map(cases_of);
    let all = usual_cases().into_iter().chain(others);
    all.filter(|case| case.applies_to(program))
}

fn usual_cases() -> [Case; 11] {
    let case = |name: &str, puzzle: &str, solutions| {
        let puzzle = puzzle.parse().expect("the cases are valid");
        Case::new(name.into(), puzzle, solutions)
    };
    [
        case("an easy puzzle", EASY_PUZZLE, 1),
        case("a hard puzzle", HARD, 1),
        case("a complete grid", FULL, 1),
        case("no solution: a cell has no candidate", NO_CANDIDATE, 0),
        case("no solution: it takes a search to see", DEAD_END, 0),
        case("two solutions", TWO, 2),
        case("two solutions, with limit 1", TWO, 1).with_limit(1),
        case("two solutions, with no limit", TWO, 2).with_limit(u64::MAX),
        case("the empty grid", EMPTY, 2),
        case("the empty grid, with limit 100", EMPTY, 100).with_limit(100),
        case(
            "the easy puzzle again, after all the others",
            EASY_PUZZLE,
            1,
        ),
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
