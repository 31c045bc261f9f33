//! Puzzles in a program's own layout.

use crate::boards::*;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use sudoku_bench::results::Status;
use sudoku_bench::*;

#[derive(Clone, Debug, PartialEq)]
struct Seen {
    index: usize,
    status: Status,
    solutions: Option<u64>,
    solution: Option<AnyGrid>,
    note: String,
}

fn answers(texts: &[String], limits: Limits, threads: usize) -> Result<Vec<Seen>, Error> {
    let fetch = |index: usize| texts[index].parse().map_err(|_| "soup".to_owned());
    let puzzles = InMemory::new(texts.len(), fetch).limits(limits);
    let seen = Mutex::new(Vec::new());
    puzzles.threads(threads).solve(|| {
        |index, answer: VerdictRef| {
            let solution = answer.solution();
            assert_eq!(answer.digits(), solution.as_ref().map(AnyGrid::digits));
            seen.lock().unwrap().push(Seen {
                index,
                status: answer.status(),
                solutions: answer.solutions(),
                solution,
                note: answer.note().into(),
            });
        }
    })?;
    let mut seen = seen.into_inner().unwrap();
    seen.sort_by_key(|answer| answer.index);
    Ok(seen)
}

#[test]
fn every_record_gets_its_own_answer_among_others_of_any_kind() {
    let mut rng = rng(11);
    let text = |index| match index % 7 {
        1 => "no grid".to_owned(),
        2 => format!("11{}", ".".repeat(79)),
        5 => ".1..2..4...2....".to_owned(),
        _ => random_board(&mut rng).to_string(),
    };
    let texts: Vec<_> = (0..5000).map(text).collect();
    let limits = Limits::default().solutions(3);
    let mut dlx = Strategy::named("dlx").unwrap().any_solver().unwrap();
    for threads in [1, 3] {
        let seen = answers(&texts, limits.clone(), threads).unwrap();
        assert!(seen.iter().map(|it| it.index).eq(0..texts.len()));
        for (text, answer) in texts.iter().zip(seen) {
            let Ok(puzzle) = text.parse::<AnyPuzzle>() else {
                let (status, solutions, note) = match answer.index % 7 {
                    1 => (Status::Malformed, None, "soup"),
                    _ => (Status::Conflict, Some(0), "r1c2"),
                };
                assert_eq!((answer.status, answer.solutions), (status, solutions));
                assert!(answer.note.contains(note) && answer.solution.is_none());
                continue;
            };
            let expected = dlx.solve(&puzzle, &limits).solutions;
            assert_eq!(answer.solutions, Some(expected));
            let is_solved = answer.solution.map(|grid| grid.solves(&puzzle));
            assert_eq!(is_solved, (expected > 0).then_some(true));
        }
    }
}

#[test]
fn a_lone_count_is_exact_or_says_that_it_is_not() {
    let all = Limits::default().solutions(u64::MAX);
    let small = &answers(&[".".repeat(16)], all.clone(), 2).unwrap()[0];
    assert_eq!(
        (small.status, small.solutions),
        (Status::Multiple, Some(288))
    );

    let hurried = all.timeout(Duration::from_millis(50));
    let endless = &answers(&[".".repeat(256)], hurried, 2).unwrap()[0];
    assert_eq!(
        (endless.status, &*endless.note),
        (Status::GaveUp, "out of time")
    );
}

#[test]
fn a_cancelled_count_is_an_error() {
    for puzzles in [1, 4] {
        let flag = Arc::new(AtomicBool::new(false));
        let limits = Limits::default().solutions(u64::MAX);
        let limits = limits.cancel_on(Arc::clone(&flag));
        let counting =
            std::thread::spawn(move || answers(&vec![".".repeat(256); puzzles], limits, 2));
        std::thread::sleep(Duration::from_millis(50));
        flag.store(true, Ordering::Relaxed);
        assert!(matches!(counting.join().unwrap(), Err(Error::Cancelled)));
    }
}

#[test]
fn mapping_keeps_the_order() {
    for len in [0, 1, 5000] {
        let grids = InMemory::new(len, |index| Err(index.to_string())).threads(3);
        let causes = grids.map(|index, grid| (index, grid.unwrap_err())).unwrap();
        let expected = (0..len).map(|index| (index, index.to_string()));
        assert!(causes.into_iter().eq(expected));
    }
}
