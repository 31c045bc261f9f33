//! Solvers that are one call.

use std::sync::{Arc, Mutex};
use std::time::Duration;
use sudoku_bench::input::Input;
use sudoku_bench::results::{Row, Rows, Status, Timing};
use sudoku_bench::*;

const MILLISECOND: Duration = Duration::from_millis(1);

fn rows_of(input: impl Into<Input>, function: Function) -> Result<Vec<Row>, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows.csv");
    let benchmark = Benchmark::new().input(input).function(function);
    benchmark.run(&path)?;
    Rows::open(&path)?.collect()
}

fn solved(puzzle: &AnyPuzzle) -> Attempt {
    let mut dlx = Strategy::named("dlx").unwrap().any_solver().unwrap();
    Attempt::Grid(dlx.solve(puzzle, &Limits::default()).first.unwrap())
}

#[test]
fn each_attempt_is_verified_and_becomes_its_row() {
    let puzzle = input::open("wikipedia").unwrap().puzzles().next();
    let puzzle = AnyPuzzle::from(puzzle.unwrap().unwrap());
    for (attempt, status) in [
        (solved(&puzzle), Status::Solved),
        (Attempt::Grid((*puzzle).clone()), Status::Wrong),
        (Attempt::NoSolution, Status::Wrong),
        (Attempt::Nonsense("soup".into()), Status::Wrong),
        (Attempt::Crashed("boom".into()), Status::Crashed),
        (Attempt::OutOfTime, Status::GaveUp),
    ] {
        let function = Function::new("f", move |_, _| (vec![attempt.clone()], MILLISECOND));
        let rows = rows_of("wikipedia", function).unwrap();
        assert_eq!((rows[0].status(), rows[0].guesses()), (status, None));
        assert_eq!(rows[0].note().is_empty(), status == Status::Solved);
    }
}

#[test]
fn a_batch_shares_the_time_that_it_reports() {
    let sizes = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&sizes);
    let function = Function::new("f", move |puzzles, _| {
        seen.lock().unwrap().push(puzzles.len());
        let time = MILLISECOND * puzzles.len() as u32;
        (puzzles.iter().map(solved).collect(), time)
    });
    let rows = rows_of("starter", function.batched(128)).unwrap();
    assert_eq!(rows.len(), 300);
    for row in rows {
        let expected = (Status::Solved, Some(MILLISECOND), Some(Timing::Shared));
        assert_eq!((row.status(), row.time(), row.timing()), expected);
    }
    // A batch is done again if the process was paused meanwhile.
    let mut sizes = sizes.lock().unwrap();
    sizes.dedup();
    assert_eq!(*sizes, [128, 44]);
}

#[test]
fn too_few_answers_are_all_wrong() {
    let function = Function::new("f", |puzzles, _| (vec![solved(&puzzles[0])], MILLISECOND));
    let rows = rows_of("starter", function.batched(100)).unwrap();
    assert_eq!(rows[0].note(), "1 answer for 100 puzzles");
    assert!(rows.iter().all(|row| row.status() == Status::Wrong));
}

#[test]
fn pencilmarks_are_refused_before_any_call() {
    let marks = Input::from_bytes("marks", "123456789".repeat(81));
    let refusal = rows_of(marks, Function::new("f", |_, _| unreachable!())).unwrap_err();
    assert!(refusal.to_string().contains("'f' does not take"));
}
