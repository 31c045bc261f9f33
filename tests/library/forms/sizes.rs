//! Every size, with every kind of symbol, in every form.

use super::writers::solo;
use super::{Read, error, records, whole};
use crate::boards::{ESCARGOT, rng};
use crate::rng::Rng;
use serde_json::json;
use sudoku_bench::input::{self, Input, ReadOptions};
use sudoku_bench::{Error, PuzzleKind, Setting, Shape};

const USUAL: &str = ".123456789ABCDEFGHIJKLMNOP";

/// The digits of a grid, with 0 for a blank.
struct Board {
    side: usize,
    digits: Vec<usize>,
}

impl Board {
    /// Each row is the one above, shifted.
    fn solved(shape: Shape, rng: &mut Rng) -> Self {
        let (side, rows, columns) = (shape.side(), shape.box_rows(), shape.box_columns());
        let mut labels = rng.permutation::<25>().to_vec();
        labels.retain(|&label| label < side);
        let digit = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            labels[(row % rows * columns + row / rows + column) % side] + 1
        };
        Self {
            side,
            digits: (0..side * side).map(digit).collect(),
        }
    }

    /// The first row stays, so that it has every symbol, and so does one cell of each other row.
    fn with_blanks(&self, rng: &mut Rng) -> Self {
        let mut digits = self.digits.clone();
        for (cell, digit) in digits.iter_mut().enumerate().skip(self.side) {
            if cell % self.side > 0 && (rng.index(2) == 0 || cell == self.side + 1) {
                *digit = 0;
            }
        }
        Self { digits, ..*self }
    }

    /// `signs` has the blank, and then each digit.
    fn cells(&self, signs: &[String]) -> Vec<String> {
        self.digits
            .iter()
            .map(|&digit| signs[digit].clone())
            .collect()
    }

    fn rows(&self, signs: &[String], separator: &str) -> Vec<String> {
        self.cells(signs)
            .chunks(self.side)
            .map(|row| row.join(separator))
            .collect()
    }

    fn word(&self) -> String {
        self.cells(&signs(USUAL)).concat()
    }
}

fn signs(text: &str) -> Vec<String> {
    text.chars().map(String::from).collect()
}

fn numbers(blank: &str, first: usize) -> Vec<String> {
    let numbers = (first..first + 25).map(|number| number.to_string());
    [blank.to_owned()].into_iter().chain(numbers).collect()
}

/// Files of these puzzles whose cells stand apart.
fn apart(puzzles: &[Board], signs: &[String]) -> Vec<String> {
    let each = |record: &dyn Fn(&Board) -> String| {
        puzzles
            .iter()
            .map(|board| record(board) + "\n")
            .collect::<String>()
    };
    let names: Vec<_> = (0..puzzles[0].digits.len())
        .map(|cell| format!("c{cell}"))
        .collect();
    let members = |board: &Board| -> Vec<_> {
        let cells = names.iter().zip(board.cells(signs));
        cells
            .map(|(name, cell)| format!("{name:?}: {cell:?}"))
            .collect()
    };
    let rows = |board: &Board| json!(board.cells(signs).chunks(board.side).collect::<Vec<_>>());
    vec![
        each(&|board| board.cells(signs).join(" ")),
        each(&|board| board.cells(signs).join(",")),
        format!(
            "id,{}\n{}",
            names.join(","),
            each(&|board| format!("1,{}", board.cells(signs).join(",")))
        ),
        each(&|board| format!("Next one\n{}\n", board.rows(signs, " ").join("\n"))),
        each(&|board| {
            format!(
                "+--+--+\n| {} |\n+--+--+\n",
                board.rows(signs, "  ").join(" |\n| ")
            )
        }),
        each(&|board| board.rows(signs, ";").join("\n") + "\n"),
        each(&|board| {
            format!(
                "char b[][] = {{{{'{}'}}}};",
                board.rows(signs, "', '").join("'},\n{'")
            )
        }),
        each(&|board| json!({"grid": board.cells(signs)}).to_string()),
        each(&|board| {
            json!({"q": format!("Solve:\n{}", board.rows(signs, " ").join("\n"))}).to_string()
        }),
        each(&|board| format!("{{{}}}", members(board).join(", "))),
        format!(
            "{:#}",
            json!({"all": Vec::from_iter(puzzles.iter().map(rows))})
        ),
    ]
}

/// Files of these puzzles whose cells run together.
fn together(puzzles: &[Board], signs: &[String]) -> Vec<String> {
    let words: Vec<_> = puzzles
        .iter()
        .map(|board| board.cells(signs).concat())
        .collect();
    let each = |pattern: &str| {
        words
            .iter()
            .map(|word| pattern.replace('@', word) + "\n")
            .collect::<String>()
    };
    let drawn = puzzles
        .iter()
        .map(|board| board.rows(signs, "").join("\n") + "\n\n");
    vec![
        each("@"),
        format!("My puzzles\n{}", each("@:1")),
        format!("id,board,date\n{}", each("1,@,2024-01-01")),
        drawn.collect(),
        json!(words).to_string(),
        json!({"puzzle": {"0": words[0], "1": words[1]}, "n": {"0": 1, "1": 2}}).to_string(),
        format!("<opensudoku>{}</opensudoku>", each("<game data='@'/>")),
        format!("<all>{}</all>", each("<one><grid>@</grid></one>")),
        each("- id: 1\n  grid: '@'"),
        each("INSERT INTO t VALUES (1, '@');"),
    ]
}

#[test]
fn every_size_is_read_in_every_form() {
    for side in [4, 6, 8, 9, 10, 12, 16, 25] {
        let shape = Shape::of_side(side).unwrap();
        let mut rng = rng(side as u64);
        let puzzles = [(); 2].map(|()| Board::solved(shape, &mut rng).with_blanks(&mut rng));
        let mut alphabets = vec![signs(USUAL), signs(&USUAL.to_lowercase().replace('.', "0"))];
        let mut files = apart(&puzzles, &numbers("0", 1));
        if side > 9 {
            alphabets
                .extend([".0123456789ABCDEFGHIJKLMNO", ".abcdefghijklmnopqrstuvwxy"].map(signs));
        }
        files.extend(apart(&puzzles, &numbers("-1", 0)));
        for signs in &alphabets {
            files.extend(together(&puzzles, signs));
            files.extend(apart(&puzzles, signs));
        }
        let ids = puzzles
            .iter()
            .map(|board| format!("{shape}:{}\n", solo(&board.word())));
        files.push(ids.collect());
        for text in files {
            assert_eq!(
                records(&text),
                whole(&puzzles.each_ref().map(Board::word)),
                "{text}"
            );
            let opened = Input::from_bytes("in", &text).open(&ReadOptions::default());
            assert_eq!(opened.unwrap().reading().kind(), PuzzleKind::Givens(shape));
        }
    }
}

#[test]
fn solutions_are_stored_at_every_size_and_puzzles_can_be_typed() {
    for side in [4, 6, 16, 25] {
        let mut rng = rng(1);
        let solved = Board::solved(Shape::of_side(side).unwrap(), &mut rng);
        let (puzzle, solution) = (solved.with_blanks(&mut rng).word(), solved.word());
        for text in [
            format!("{puzzle} {solution}"),
            format!("a,b\n{solution},{puzzle}\n"),
            json!([{"a": solution, "b": puzzle}]).to_string(),
        ] {
            let read = Read::of(&text);
            assert_eq!(read.records, whole(&[&puzzle]), "{text}");
            assert_eq!(read.solutions, [Some(Ok(solution.clone()))]);
        }
        let typed = input::open(&puzzle).unwrap().any_puzzles().next().unwrap();
        assert_eq!(typed.unwrap().to_string(), puzzle);
        assert!(
            input::open(&puzzle)
                .unwrap()
                .puzzles()
                .all(|nine| nine.is_err())
        );
    }
}

#[test]
fn an_input_has_one_size() {
    for length in [16, 36, 64] {
        let cut = &ESCARGOT[..length];
        let cause = Err(format!("{length} cells, expected 81"));
        assert_eq!(records(cut), std::slice::from_ref(&cause));
        assert_eq!(
            records(format!("{cut}\n{cut}\n{ESCARGOT}\n"))[..2],
            [cause.clone(), cause]
        );
    }
    // No digit is too high for 8x8, but there the two 1s share a column.
    let low = format!("12{0}1.{0}", ".".repeat(30));
    assert!(records(low)[0].is_err());

    let small = ".1..2..4...2....";
    let got = records(format!(
        "{small}\n{}\n{}\n{small}\n",
        &small[1..],
        small.replace('4', "7")
    ));
    assert_eq!(got[1], Err("15 cells, expected 16".into()));
    assert_eq!(
        got[2],
        Err("cell 8 is '7', not a digit of a 4x4 puzzle or a blank".into())
    );
}

#[test]
fn a_record_of_another_size_says_so() {
    let nine = Board::solved(Shape::NINE, &mut rng(1)).with_blanks(&mut rng(2));
    let writers: [fn(&Board) -> String; 4] = [
        |board| board.word(),
        |board| board.rows(&signs(USUAL), "").join("\n") + "\n",
        |board| board.rows(&numbers("0", 1), " ").join("\n") + "\n",
        |board| json!({"puzzle": board.digits}).to_string(),
    ];
    for side in [4, 6, 16] {
        let shape = Shape::of_side(side).unwrap();
        let other = Board::solved(shape, &mut rng(3)).with_blanks(&mut rng(4));
        for write in writers {
            let text = (write(&nine) + "\n").repeat(5) + &write(&other);
            let cause = format!("a {side}x{side} puzzle, in an input of 9x9 ones");
            assert_eq!(records(&text)[5..], [Err(cause)], "{text}");
        }
    }
}

#[test]
fn boxes_that_lie_the_other_way_are_found() {
    for boxes in ["3x2", "4x2", "5x2", "4x3"] {
        let shape: Shape = boxes.parse().unwrap();
        let puzzle = Board::solved(shape, &mut rng(4))
            .with_blanks(&mut rng(5))
            .word();
        for text in [
            format!("{puzzle}\n").repeat(3),
            format!("{shape}:{}", solo(&puzzle)),
        ] {
            let reading = Input::from_bytes("in", &text).survey(&ReadOptions::default());
            assert_eq!(reading.unwrap().kind(), PuzzleKind::Givens(shape), "{text}");
        }
    }
}

#[test]
fn a_zero_that_could_be_a_blank_or_a_digit_needs_the_symbols() {
    let solved = Board::solved(Shape::of_side(16).unwrap(), &mut rng(2));
    let text = solved.word().replace('G', "0");
    let refusal = Input::from_bytes("in", &text)
        .open(&ReadOptions::default())
        .unwrap_err();
    assert!(matches!(
        refusal,
        Error::UnreadableInput {
            remedy: Some(Setting::Symbols),
            ..
        }
    ));

    let read = |symbols: &str| Read::with(&text, &ReadOptions::default().symbols(symbols)).records;
    assert_eq!(read("1-9A-G"), whole(&[text.replace('0', ".")]));
    assert_eq!(read("123456789abcdef0"), whole(&[solved.word()]));

    let puzzle = solved.with_blanks(&mut rng(3));
    let both_ways =
        [".0123456789ABCDEF", "0123456789ABCDEFG"].map(|text| puzzle.cells(&signs(text)).concat());
    assert!(error(both_ways.join("\n")).contains("0 could be a blank or a digit"));
}

#[test]
fn other_boxes_and_symbols_are_read_when_they_are_given() {
    for boxes in ["3x2", "2x7", "1x5"] {
        let shape: Shape = boxes.parse().unwrap();
        let puzzle = Board::solved(shape, &mut rng(4)).with_blanks(&mut rng(5));
        for text in [puzzle.word(), puzzle.rows(&numbers("0", 1), " ").join("\n")] {
            let opened = Input::from_bytes("in", text).open(&ReadOptions::default().shape(shape));
            let read = opened.unwrap().any_puzzles().next().unwrap().unwrap();
            assert_eq!((read.shape(), read.to_string()), (shape, puzzle.word()));
        }
    }
    let words = ReadOptions::default().symbols("WXYZ");
    assert_eq!(
        Read::with(".w..X..Z...x....", &words).records,
        whole(&[".1..2..4...2...."])
    );
    assert!(
        records(format!("1A{}", ".".repeat(194)))[0]
            .as_ref()
            .unwrap_err()
            .contains("give their box")
    );
}

#[test]
fn the_size_is_found_beyond_a_long_start() {
    let mut rng = rng(6);
    let puzzle = Board::solved(Shape::of_side(16).unwrap(), &mut rng).with_blanks(&mut rng);
    let many = vec![puzzle.word(); 300];
    for text in [
        "# a comment\n".repeat(5000) + &many.join("\n"),
        json!({"puzzles": many}).to_string(),
        (puzzle.rows(&numbers("0", 1), " ").join("\n") + "\n").repeat(many.len()),
    ] {
        assert!(records(&text) == whole(&many), "{text:.100}");
    }
}
