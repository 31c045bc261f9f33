//! Finding the answer in a model's reply.

use sudoku_bench::results::Status;
use sudoku_bench::{AnyGrid, score};

const PUZZLE: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
const SOLVED: &str =
    "162857493534129678789643521475312986913586742628794135356478219241935867897261354";

fn drawn(grid: &str, row: impl Fn(usize, Vec<String>) -> String) -> String {
    let cells: Vec<_> = grid.chars().map(String::from).collect();
    (1..)
        .zip(cells.chunks(9))
        .map(|(number, cells)| row(number, cells.into()))
        .collect()
}

const DRAWINGS: [fn(&str) -> String; 13] = [
    |grid| format!("**{grid}**"),
    |grid| drawn(grid, |_, row| row.concat() + "\n"),
    |grid| drawn(grid, |_, row| row.join(" ") + " "),
    |grid| drawn(grid, |_, row| row.join(" ") + "\\n"),
    |grid| {
        format!(
            "[{}]",
            drawn(grid, |_, row| format!("[{}], ", row.join(", ")))
        )
    },
    |grid| {
        format!(
            "```python\n[\n{}]\n```",
            drawn(grid, |_, row| format!("  [\"{}\"],\n", row.join("\", \"")))
        )
    },
    |grid| {
        drawn(grid, |number, row| {
            format!("Row {number}: {} (all 9 differ)\n", row.join(" "))
        })
    },
    |grid| drawn(grid, |number, row| format!("{number}. {}\n", row.join(","))),
    |grid| {
        format!(
            "| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n{}",
            drawn(grid, |number, row| format!(
                "| **{number}** | {} |\n",
                row.join(" | ")
            ))
        )
    },
    |grid| {
        format!(
            "| C1 | C2 | C3 |\n|:-:|:-:|\n{}",
            drawn(grid, |_, row| format!("| {} |\n", row.join(" | ")))
        )
    },
    |grid| {
        format!(
            "\\begin{{array}}{{|c|c|}}\n\\hline\n{}\\end{{array}}",
            drawn(grid, |_, row| format!(
                "{} \\\\\n\\hline\n",
                row.join(" & ")
            ))
        )
    },
    |grid| {
        drawn(grid, |number, row| {
            let rule = if number % 3 == 0 {
                "------+-------+------\n"
            } else {
                ""
            };
            format!(
                "{} │ {} │ {}\n{rule}",
                row[..3].join(" "),
                row[3..6].join(" "),
                row[6..].join(" ")
            )
        })
    },
    |grid| {
        drawn(grid, |number, row| {
            let gap = if number % 3 == 0 { "\n" } else { "" };
            format!(
                "{} {} {}\r\n{gap}",
                row[..3].concat(),
                row[3..6].concat(),
                row[6..].concat()
            )
        })
    },
];

fn status(text: &str) -> Status {
    score(&PUZZLE.parse().unwrap(), text).status()
}

#[test]
fn the_last_full_grid_counts_however_each_is_drawn() {
    let wrong = format!("126{}", &SOLVED[3..]);
    for first in DRAWINGS {
        for last in DRAWINGS {
            let reply = |one: &str, other: &str| {
                let (echo, one, other) =
                    (first(&PUZZLE.replace('.', "0")), first(one), last(other));
                format!(
                    "The 9x9 puzzle:\n{echo}\nAttempt 1:\n{one}\nWait, r1c2 is off. Take 2:\n{other}\nAll 81 cells fit\n{echo}"
                )
            };
            assert_eq!(
                status(&reply(&wrong, SOLVED)),
                Status::Solved,
                "{}",
                reply(&wrong, SOLVED)
            );
            assert_eq!(
                status(&reply(SOLVED, &wrong)),
                Status::Wrong,
                "{}",
                reply(SOLVED, &wrong)
            );
        }
    }
}

#[test]
fn a_check_of_the_columns_is_no_further_grid() {
    let columns: String = (0..81)
        .map(|cell| &SOLVED[cell % 9 * 9 + cell / 9..][..1])
        .collect();
    let check = drawn(&columns, |number, cells| {
        format!("- Column {number}: {} ✓\n", cells.join(", "))
    });
    assert_eq!(
        status(&format!("{}\n{check}", DRAWINGS[1](SOLVED))),
        Status::Solved
    );
}

#[test]
fn nothing_is_padded_or_cut_to_make_a_grid() {
    for draw in DRAWINGS {
        assert_eq!(
            status(&draw(&SOLVED[..72])),
            Status::Malformed,
            "{}",
            draw(&SOLVED[..72])
        );
    }
    for text in [
        &SOLVED[1..],
        &format!("{SOLVED}1"),
        "",
        PUZZLE,
        &format!("I cannot solve {PUZZLE}."),
    ] {
        assert_eq!(status(text), Status::Malformed, "{text}");
    }
}

#[test]
fn an_unfinished_grid_is_wrong_and_gets_its_right_cells() {
    let mark = score(&PUZZLE.parse().unwrap(), &format!("1..{}", &SOLVED[3..]));
    assert_eq!(
        (mark.status(), mark.cells_right(), mark.note()),
        (Status::Wrong, 56, "r1c2 is blank")
    );
}

#[test]
fn a_large_grid_is_found_in_letters_or_in_numbers() {
    let puzzle = sudoku_bench::input::open("sixteen")
        .unwrap()
        .any_puzzles()
        .next()
        .unwrap()
        .unwrap();
    let mut solver = sudoku_bench::Strategy::named("simd")
        .unwrap()
        .any_solver()
        .unwrap();
    let solution: AnyGrid = solver.solve(&puzzle, &Default::default()).first.unwrap();
    let in_numbers: String = solution
        .digits()
        .chunks(16)
        .map(|row| format!("{row:?}\n"))
        .collect();
    for grid in [solution.to_string(), in_numbers] {
        let reply = format!("A bad face, I fear. Here:\n{grid}\nThat is all.");
        assert_eq!(score(&puzzle, &reply).status(), Status::Solved);
    }
}

/// The numbers of each column or each box, as a check lists them.
fn listed(grid: &str, side: usize, cell_of: impl Fn(usize, usize) -> usize) -> String {
    let unit = |unit| Vec::from_iter((0..side).map(|at| &grid[cell_of(unit, at)..][..1]));
    (0..side)
        .map(|at| format!("- Next: {}\n", unit(at).join(", ")))
        .collect()
}

#[test]
fn a_check_never_counts_as_an_attempt_whether_or_not_the_answer_is_right() {
    for (side, wide) in [(4, 2), (9, 3)] {
        let shape = sudoku_bench::Shape::of_side(side).unwrap();
        for made in sudoku_bench::Generator::new(1).take_of(shape, 40).unwrap() {
            let right = made.solution().unwrap().to_string();
            let wrong = format!("{}{}", &right[1..2], &right[1..]);
            for (grid, expected) in [(right, Status::Solved), (wrong, Status::Wrong)] {
                for check in [
                    listed(&grid, side, |column, row| row * side + column),
                    listed(&grid, side, |unit, at| {
                        (unit / wide * wide + at / wide) * side + unit % wide * wide + at % wide
                    }),
                    listed("123456789", side, |_, at| at),
                ] {
                    let reply = format!(
                        "{}Let me check:\n{check}",
                        listed(&grid, side, |row, at| row * side + at)
                    );
                    assert_eq!(score(made.puzzle(), &reply).status(), expected, "{reply}");
                }
            }
        }
    }
}

#[test]
fn an_explicit_final_answer_decides_whether_or_not_it_is_right() {
    let wrong = format!("126{}", &SOLVED[3..]);
    for reply in [
        "<think>OTHER No. <answer>OTHER</answer></think><answer>FINAL</answer>",
        "<answer>FINAL</answer><think>Or <answer>OTHER</answer>?</think>",
        "Final answer: OTHER</think>So FINAL",
        "<ANSWER>\nFINAL\n</ANSWER>\nEarlier I had OTHER.",
        "**Final answer:** FINAL\nEarlier I had OTHER.",
        "$\\boxed{FINAL}$, and not OTHER",
        "I will use <answer></answer> tags. OTHER or rather FINAL",
    ] {
        let with = |last, other| reply.replace("FINAL", last).replace("OTHER", other);
        assert_eq!(status(&with(SOLVED, &wrong)), Status::Solved, "{reply}");
        assert_eq!(status(&with(&wrong, SOLVED)), Status::Wrong, "{reply}");
    }
    let withdrawn = format!("<think>{SOLVED}</think><answer>There is none.</answer>");
    assert_eq!(status(&withdrawn), Status::Malformed);
}

#[test]
fn an_unfinished_attempt_counts_after_an_echo_and_after_a_full_grid() {
    let unfinished = format!("1.{}", &SOLVED[2..]);
    let transposed: String = (0..81)
        .map(|at| &SOLVED[at % 9 * 9 + at / 9..][..1])
        .collect();
    for reply in [
        format!("From {PUZZLE} I get {unfinished}"),
        format!("{SOLVED}, no: {unfinished} for {PUZZLE}"),
        format!("{unfinished}\nAny valid grid, such as {transposed} would do."),
        format!("1#{}", &SOLVED[2..]),
        format!(
            "[1, -100, {}]",
            Vec::from_iter(SOLVED[2..].chars().map(String::from)).join(", ")
        ),
    ] {
        let mark = score(&PUZZLE.parse().unwrap(), &reply);
        assert_eq!(
            (mark.status(), mark.cells_right()),
            (Status::Wrong, 57),
            "{reply}"
        );
    }
}
