//! Hints as data.

use crate::boards::{ESCARGOT, ESCARGOT_SOLVED};
use std::sync::Arc;
use std::time::Duration;
use sudoku_bench::results::Status;
use sudoku_bench::{
    Error, Grid, Hint, HintOptions, Limits, Puzzle, Step, Strategy, UnitKind, hint,
};

const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const NO_SOLUTION: &str =
    ".876543212........3........4........5........6........7........8........9........";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn hint_with(grid: &Grid, options: &HintOptions) -> Hint {
    options.hint(&(*grid).into(), &Limits::default()).unwrap()
}

fn whole_path() -> HintOptions {
    HintOptions::default().whole_path(true)
}

#[test]
fn a_hint_places_one_digit() {
    let puzzle: Puzzle = EASY.parse().unwrap();
    let hint = hint(&puzzle);
    assert_eq!(hint.status(), Status::Unique);
    assert_eq!((hint.warning(), hint.note()), (None, None));
    assert_eq!(hint.puzzle(), &*puzzle);

    let placed = hint.placement().unwrap();
    assert_eq!(placed.cell(), (placed.row() - 1) * 9 + placed.column() - 1);
    let mut expected = *puzzle.digits();
    expected[placed.cell()] = placed.digit();
    assert_eq!(hint.board().digits(), &expected);
}

#[test]
fn candidates_are_those_before_the_steps() {
    let hint = hint_with(&grid(EASY), &whole_path());
    assert!(hint.candidates(0).is_empty());
    assert_eq!(hint.candidates(2), [1, 2, 4]);
}

#[test]
fn every_step_of_a_whole_path_agrees_with_the_solution() {
    let mut solver = Strategy::named("dlx").unwrap().solver();
    let mut eliminations = 0;
    for line in include_str!("../../datasets/minimal.txt").lines().take(50) {
        let puzzle: Puzzle = line.parse().unwrap();
        let solution = solver.solve(&puzzle, &Limits::default()).first.unwrap();
        let path = hint_with(&puzzle, &whole_path());
        assert_eq!(path.board(), &solution);
        assert_eq!(path.placement(), hint(&puzzle).placement());
        for candidate in path.steps().iter().flat_map(Step::eliminations) {
            assert_ne!(solution.digits()[candidate.cell()], candidate.digit());
            eliminations += 1;
        }
    }
    assert!(eliminations > 0);
}

#[test]
fn escargot_is_reasoned_to_its_end() {
    let path = hint_with(&grid(ESCARGOT), &whole_path());
    assert_eq!(path.board(), &grid(ESCARGOT_SOLVED));
    let ratings = path.steps().iter().map(|step| step.rating().unwrap());
    assert_eq!(ratings.max().unwrap().to_string(), "10.5");
}

#[test]
fn a_digit_that_logic_cannot_give_comes_from_a_solution_unrated() {
    let path = hint_with(&grid(TWO_SOLUTIONS), &whole_path());
    assert!(path.board().solves(&TWO_SOLUTIONS.parse().unwrap()));
    let is_taken = |step: &Step| step.technique() == "from the solution";
    assert!(path.steps().iter().any(is_taken));
    for step in path.steps() {
        assert_eq!(step.rating().is_none(), is_taken(step));
    }
}

#[test]
fn one_kind_of_unit_gives_a_digit_or_no_clue() {
    for (kind, units) in [
        (UnitKind::Row, "rows"),
        (UnitKind::Column, "columns"),
        (UnitKind::Box, "boxes"),
    ] {
        let options = HintOptions::default().by(kind);
        let found = hint_with(&grid(EASY), &options);
        let [step] = found.steps() else {
            panic!("{found:?}");
        };
        assert_eq!(step.technique(), "completions of a unit");
        assert_eq!(step.cells().len(), 9);

        let stuck = hint_with(&grid(TWO_SOLUTIONS), &options);
        let note = stuck.note().unwrap();
        assert!(note.starts_with(&format!("The {units} give no clue")));
        assert_eq!(stuck.placement(), None);
    }
}

#[test]
fn a_board_without_exactly_one_solution_gets_a_warning() {
    let several = hint(&grid(TWO_SOLUTIONS));
    assert_eq!(several.status(), Status::Multiple);
    assert!(
        several
            .warning()
            .unwrap()
            .contains("more than one solution")
    );
    assert!(several.placement().is_some());

    let none = hint(&grid(NO_SOLUTION));
    assert_eq!(none.status(), Status::Unsolvable);
    assert!(none.warning().unwrap().contains("no solution"));
    assert!(none.steps().is_empty());

    let clashing = hint(&grid(&format!("11{}", ".".repeat(79))));
    assert_eq!(clashing.status(), Status::Conflict);
    assert_eq!(
        clashing.warning().unwrap(),
        "This board has clashing digits: two 1s in row 1: r1c1 and r1c2."
    );
    assert!(clashing.steps().is_empty() && clashing.candidates(2).is_empty());
}

#[test]
fn a_full_board_needs_no_step() {
    let hint = hint(&grid(ESCARGOT_SOLVED));
    assert_eq!(hint.note().unwrap(), "This board is complete and correct.");
    assert!(hint.warning().is_none() && hint.steps().is_empty());
}

#[test]
fn another_size_is_refused() {
    let small = ".1..2..4...2....".parse().unwrap();
    let error = whole_path().hint(&small, &Limits::default()).unwrap_err();
    assert_eq!(error.to_string(), "hints are for 9x9 puzzles only");
}

#[test]
fn a_cancelled_hint_is_an_error() {
    let limits = Limits::default().cancel_on(Arc::new(true.into()));
    let hint = whole_path().hint(&grid(ESCARGOT).into(), &limits);
    assert!(matches!(hint, Err(Error::Cancelled)), "{hint:?}");
}

#[test]
fn after_the_timeout_digits_come_from_the_solution_instead_of_chains() {
    let limits = Limits::default().timeout(Duration::ZERO);
    let path = whole_path().hint(&grid(ESCARGOT).into(), &limits).unwrap();
    assert_eq!(path.board(), &grid(ESCARGOT_SOLVED));
    assert!(path.steps().iter().all(|step| step.chains().is_empty()));
}

#[test]
fn text_and_json_have_the_candidates_only_if_asked() {
    for show in [false, true] {
        let hint = hint_with(&grid(EASY), &HintOptions::default().show_candidates(show));
        assert_eq!(hint.to_string().starts_with("Candidates"), show);
        let json = serde_json::to_value(&hint).unwrap();
        assert_eq!(json.get("candidates").is_some(), show);
        assert_eq!(json["steps"][0]["rating"], 1.2);
    }
}
