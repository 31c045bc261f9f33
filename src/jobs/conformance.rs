//! Tests whether an outside program answers rightly in the cases that solvers get wrong.

use super::benchmark::{Entrant, Runner};
use crate::puzzle::Puzzle;
use crate::results::{Measurement, Status};
use crate::solver::Limits;
use crate::solver::external::{Mode, Probed};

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
    pub name: &'static str,
    pub puzzle: &'static str,
    limit: u64,
    /// The right count at that limit.
    solutions: u64,
}

const fn case(name: &'static str, puzzle: &'static str, solutions: u64) -> Case {
    Case {
        name,
        puzzle,
        limit: USUAL_LIMIT,
        solutions,
    }
}

impl Case {
    const fn with_limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }
}

static CASES: [Case; 11] = [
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
];

pub enum Failure {
    NoAnswer { status: Status, note: String },
    WrongCount { found: u64, expected: u64 },
}

/// Each case as it is run. A filter has no limit, and gets the cases that need none.
pub fn test(
    program: Probed,
    limits: &Limits,
) -> impl Iterator<Item = (&'static Case, Result<(), Failure>)> {
    let is_filter = program.mode == Mode::Filter;
    let mut runner = Runner::new(&Entrant::program(program));
    let applies = move |case: &&Case| !is_filter || case.limit == USUAL_LIMIT;
    CASES.iter().filter(applies).map(move |case| {
        let puzzle: Puzzle = case.puzzle.parse().expect("the cases are valid");
        let limits = limits.clone().solutions(case.limit);
        let answer = runner.together(&[puzzle], &limits).remove(0);
        let most = if is_filter { 1 } else { u64::MAX };
        (case, judge(answer, case.solutions.min(most)))
    })
}

fn judge(answer: Measurement, expected: u64) -> Result<(), Failure> {
    let Measurement { status, note, .. } = answer;
    if !status.is_answer() {
        return Err(Failure::NoAnswer { status, note });
    }
    match answer.count.map(|count| count.solutions) {
        Some(found) if found != expected => Err(Failure::WrongCount { found, expected }),
        _ => Ok(()),
    }
}
