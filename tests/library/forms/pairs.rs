//! A solution that follows its puzzle is that puzzle's stored solution, and no record.

use super::writers::rows;
use super::{Read, records, whole};
use crate::boards::{ESCARGOT, ESCARGOT_SOLVED};

fn drawn(cells: &str) -> String {
    rows(cells, ".", " ").join("\n")
}

fn nested(cells: &str) -> String {
    format!("[[{}]]", rows(cells, "0", ",").join("],["))
}

/// Each takes a record's number, its puzzle and its solution.
const PAIRS: [fn(usize, &str, &str) -> String; 10] = [
    |_, puzzle, solution| format!("{puzzle}\n{solution}\n"),
    |n, puzzle, solution| format!("% set {n}\nPuzzle: {puzzle}\nSolution: {solution}\n\n"),
    |n, puzzle, solution| format!("Puzzle {n}\n{puzzle}\nSolution {n}\n{solution}\n"),
    |n, puzzle, solution| format!("[p{n}]\nname=a {n}\npuzzle={puzzle}\nsolution={solution}\n"),
    |_, puzzle, solution| format!("{}\n\n{}\n\n", drawn(puzzle), drawn(solution)),
    |n, puzzle, solution| format!("Grid {n}\n{}\nSolved\n{}\n", drawn(puzzle), drawn(solution)),
    |n, puzzle, solution| {
        format!(
            "p{n} = {}\nsolution{n} = {}\n",
            nested(puzzle),
            nested(solution)
        )
    },
    |_, puzzle, solution| format!("{}\n{}\n", nested(puzzle), nested(solution)),
    |_, puzzle, solution| format!("{} {solution}\n", nested(puzzle)),
    |_, puzzle, solution| format!("{},{solution}\n", rows(puzzle, "0", ", ").join("],[")),
];

#[test]
fn a_solution_is_stored_wherever_it_follows_its_puzzle() {
    let wrong = ESCARGOT_SOLVED.replacen('1', "2", 1);
    for count in [1, 3, 3000] {
        let solution = |n: usize| if n == 2 { &wrong } else { ESCARGOT_SOLVED };
        for pair in PAIRS {
            let text: String = (1..=count)
                .map(|n| pair(n, ESCARGOT, solution(n)))
                .collect();
            let read = Read::of(&text);
            assert!(read.records == whole(&vec![ESCARGOT; count]), "{text:.600}");
            let stored = (1..=count).map(|n| Some(Ok(solution(n).into())));
            assert!(read.solutions == Vec::from_iter(stored), "{text:.600}");
        }
    }
}

#[test]
fn a_solution_goes_with_a_damaged_puzzle_and_never_takes_its_place() {
    let pair = format!("{ESCARGOT}\n{ESCARGOT_SOLVED}\n");
    let read = Read::of(format!(
        "{pair}{}{ESCARGOT_SOLVED}\n{ESCARGOT}\n{pair}",
        &pair[1..]
    ));
    let damaged = ["80 cells, expected 81", "a solution without its puzzle"];
    assert_eq!(read.records[1..3], damaged.map(|cause| Err(cause.into())));
    assert_eq!(read.lines, [1, 3, 5, 6, 7]);
    assert_eq!(read.solutions[3], None);
}

#[test]
fn a_full_grid_that_solves_another_puzzle_is_a_record() {
    let other: String = ESCARGOT_SOLVED.chars().rev().collect();
    assert_eq!(
        records(format!("{ESCARGOT}\n{other}\n")),
        whole(&[ESCARGOT, &other])
    );
}
