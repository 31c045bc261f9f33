//! `solvers test`: whether an outside program answers rightly in the cases that solvers get wrong.

use crate::jobs::run::{Entrant, Runner};
use crate::puzzle::Puzzle;
use crate::solver::Limits;
use crate::solver::external::{Mode, Probed};
use crate::support::text::printable;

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

/// The case, its puzzle, the limit, and the right count.
const CASES: [(&str, &str, u64, u64); 11] = [
    ("an easy puzzle", EASY, 2, 1),
    ("a hard puzzle", HARD, 2, 1),
    ("a complete grid", FULL, 2, 1),
    ("no solution: a cell has no candidate", NO_CANDIDATE, 2, 0),
    ("no solution: it takes a search to see", DEAD_END, 2, 0),
    ("two solutions", TWO, 2, 2),
    ("two solutions, with limit 1", TWO, 1, 1),
    ("two solutions, with no limit", TWO, u64::MAX, 2),
    ("the empty grid", EMPTY, 2, 2),
    ("the empty grid, with limit 100", EMPTY, 100, 100),
    ("the easy puzzle again, after all the others", EASY, 2, 1),
];

/// Each case as it is run, with what went wrong. A filter has no limit, and gets the cases that need none.
pub fn test(
    program: Probed,
    limits: &Limits,
) -> impl Iterator<Item = (&'static str, Option<String>)> {
    let is_filter = program.mode == Mode::Filter;
    let entrant = Entrant::program(program);
    let mut runner = Runner::new(&entrant);
    CASES
        .into_iter()
        .filter(move |&(_, _, limit, _)| !is_filter || limit == 2)
        .map(move |(case, text, limit, count)| {
            let puzzle: Puzzle = text.parse().expect("the cases are valid");
            let row = runner
                .together(&[puzzle], &limits.clone().solutions(limit))
                .remove(0);
            let expected = if is_filter { count.min(1) } else { count };
            let problem = match row.solutions {
                _ if !row.status.is_answer() => Some(format!("{}: {}", row.status, row.note)),
                Some((found, _)) if found != expected => {
                    Some(format!("found {found} solutions, expected {expected}"))
                }
                _ => None,
            };
            (
                case,
                problem.map(|problem| printable(&format!("{problem} (puzzle {text})"))),
            )
        })
}
