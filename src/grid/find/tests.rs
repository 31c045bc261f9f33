use super::grids_in;
use crate::grid::notation::{Alphabet, Notation};
use crate::grid::{AnyGrid, PuzzleKind, Shape, draw, samples};

const PUZZLE: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
const SOLVED: &str =
    "162857493534129678789643521475312986913586742628794135356478219241935867897261354";

/// A line for each row, from its number and its signs.
fn drawn(grid: &str, row: impl Fn(usize, Vec<String>) -> String) -> String {
    let signs = |index: usize| grid[index * 9..][..9].chars().map(String::from).collect();
    (0..9).map(|at| row(at + 1, signs(at)) + "\n").collect()
}

fn found_in(text: &str, shape: Shape) -> Vec<AnyGrid> {
    let grids = grids_in(text.as_bytes(), &Notation::new(shape, Alphabet::FromOne));
    grids.into_iter().map(|found| found.grid).collect()
}

fn found(text: &str) -> Vec<String> {
    let grids = found_in(text, Shape::NINE);
    grids.iter().map(AnyGrid::to_string).collect()
}

fn drawings(grid: &str) -> Vec<String> {
    let zeros = &grid.replace('.', "0");
    let spaced = drawn(grid, |_, row| row.join(" "));
    let cells: Vec<_> = zeros.chars().map(String::from).collect();
    let letter = |number: usize| char::from(b'@' + number as u8);
    let with_gaps = |row: Vec<String>, wall: &str| row.join(wall).replace('.', " ");
    vec![
        format!("v1.2\nSolution 1: {zeros}.\ntook 0.0001234 s"),
        format!("17.{zeros},1,0.25"),
        format!("**{grid}**"),
        format!("Take 2: {}", cells.join(" ")),
        format!("[{}\n {}]", cells[..37].join(" "), cells[37..].join(" ")),
        format!("[\n  {}\n]", cells.join(",\n  ")),
        format!("{}\n{}\n{}", &grid[..27], &grid[27..54], &grid[54..]),
        format!("1 2 3 4 5 6 7 8 9\n{spaced}"),
        format!("Enter a puzzle: {spaced}0.0001234\n"),
        spaced.replace('\n', "\\n"),
        drawn(grid, |_, row| row.concat()).replace('\n', "\r\n"),
        drawn(grid, |_, row| row.concat().replace('.', "-")),
        drawn(grid, |_, row| format!("│ {} │\n├───┼───┤", row.join(" │ "))),
        drawn(grid, |_, row| format!("|{}|\nX-----x-----X", row.join("|"))),
        drawn(grid, |_, row| {
            format!("| {} |\n|---|---|---|", with_gaps(row, " | "))
        }),
        drawn(grid, |n, row| {
            format!("| {n} | {} |", with_gaps(row, " | "))
        }),
        drawn(grid, |_, row| row.join(",").replace('.', "")),
        drawn(grid, |_, row| format!("- {}", row.join(" "))),
        drawn(grid, |n, row| format!("r{n} | {}", row.join(" "))),
        drawn(grid, |n, row| format!("{n} | {} | {n}", row.join(" "))),
        drawn(grid, |n, row| format!("{} {}", row.join(" "), n - 1)),
        drawn(grid, |n, row| format!("{}{}", letter(n), row.concat())),
        drawn(grid, |n, row| format!("Row {n}: {};", row.join(","))).replace('\n', " "),
        drawn(zeros, |_, row| format!("[{}], ", row.join(", "))).replace('\n', ""),
        drawn(zeros, |_, row| format!(" [{}.]", row.join(". "))),
        drawn(zeros, |_, row| format!("[{}.0]", row.join(".0, "))),
        drawn(zeros, |_, row| row.join(".000e+00 ") + ".000e+00"),
        drawn(zeros, |_, row| {
            format!("[np.int64({})],", row.join("), np.int64("))
        }),
        drawn(grid, |_, row| {
            format!("[{}],", row.join(", ").replace('.', "None"))
        }),
        drawn(zeros, |_, row| {
            format!("\\textcolor{{red}}{{{}}} \\\\", row.join("} & \\mathbf{"))
        }),
    ]
}

#[test]
fn a_grid_is_found_however_it_is_drawn() {
    for grid in [SOLVED, PUZZLE] {
        for text in drawings(grid) {
            assert_eq!(found(&text), [grid], "{text}");
        }
    }
}

#[test]
fn any_two_drawings_are_told_apart_by_a_blank_line() {
    for first in drawings(PUZZLE) {
        for second in drawings(SOLVED) {
            let text = format!("{first}\n\n{second}");
            assert_eq!(found(&text), [PUZZLE, SOLVED], "{text}");
        }
    }
}

#[test]
fn a_solution_is_found_beside_its_puzzle() {
    let solved_row = |number: usize| SOLVED[number * 9 - 9..][..9].chars().map(String::from);
    for (between_cells, between_grids) in [(" ", "    "), ("", " -> "), (" ", " | | ")] {
        for label in [|_| String::new(), |number| format!("{number} | ")] {
            let text = drawn(PUZZLE, |number, row| {
                let solved = Vec::from_iter(solved_row(number)).join(between_cells);
                label(number) + &row.join(between_cells) + between_grids + &solved
            });
            assert_eq!(found(&text), [PUZZLE, SOLVED], "{text}");
        }
    }
}

#[test]
fn grids_that_touch_are_told_apart_and_a_wrong_one_is_kept() {
    let wrong = SOLVED.replacen('1', "2", 1);
    let right = drawn(SOLVED, |_, row| row.join(" "));
    let text = right.replacen('1', "2", 1) + &right.replace('5', "0") + &right;
    assert_eq!(found(&text), [&wrong, &SOLVED.replace('5', "."), SOLVED]);
    assert_eq!(found(&format!("{wrong}{SOLVED}")), [&wrong, SOLVED]);
    assert_eq!(
        found(&format!("1 2 3 4 5 6 7 8 9\n{right}").repeat(9)),
        [SOLVED; 9]
    );
}

#[test]
fn a_grid_among_stray_rows_is_marked() {
    let text = drawn(SOLVED, |_, row| row.concat()) + "0.0001234";
    let grids = grids_in(text.as_bytes(), &Notation::nine());
    let [only] = &grids[..] else {
        panic!("{grids:?}")
    };
    assert!(only.is_among_stray_rows && only.grid.to_string() == SOLVED);
    assert_eq!(only.bytes, 0..89);
}

#[test]
fn what_is_nearly_a_grid_is_none() {
    let with_fourth = |change: fn(&str) -> String| {
        drawn(SOLVED, |n, row| {
            if n == 4 {
                change(&row.join(" "))
            } else {
                row.join(" ")
            }
        })
    };
    for text in [
        SOLVED[1..].into(),
        format!("{SOLVED}1"),
        format!("{PUZZLE}."),
        with_fourth(|_| "oops".into()),
        with_fourth(|row| format!("4 {row}")),
        with_fourth(|row| row[2..].into()),
        "é1é".into(),
    ] {
        assert!(found(&text).is_empty(), "{text}");
    }
}

#[test]
fn a_grid_of_any_size_is_found_as_signs_or_as_numbers() {
    for shape in Shape::usual() {
        let solved = samples::solved(PuzzleKind::Givens(shape));
        let word = solved.to_string();
        let rows = solved.digits().chunks(shape.side());
        let numbers: String = rows.map(|digits| format!("{digits:?}\n")).collect();
        let columns = "c".repeat(shape.side());
        for text in [
            format!("v1.2\nSolution 1: {word}.\ntook 0.0001234 s"),
            format!("17:1:{}", word.to_lowercase()),
            draw::lines(&solved, &[]).join("\n"),
            format!("Result: {}", numbers.replace('\n', "")),
            format!("{:?}\n{numbers}", Vec::from_iter(1..=shape.side())),
            format!(
                "\\begin{{array}}{{{columns}}}\n{}",
                numbers.replace(',', " &")
            ),
        ] {
            assert_eq!(found_in(&text, shape), [(*solved).clone()], "{text}");
        }
        assert!(found_in(&word[1..], shape).is_empty());
    }
}
