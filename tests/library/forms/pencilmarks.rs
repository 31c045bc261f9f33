//! Puzzles that list the candidates of each cell.

use super::{Read, records, whole};
use crate::boards::{ESCARGOT, ESCARGOT_SOLVED, rng};
use sudoku_bench::PuzzleKind;
use sudoku_bench::input::{Input, ReadOptions};

/// The candidates of each cell. The last row has only one in each.
fn random_lists(seed: u64) -> Vec<String> {
    let mut rng = rng(seed);
    let list = |(cell, solved): (usize, char)| {
        let is_candidate = |&digit: &char| digit == solved || (cell < 72 && rng.index(3) == 0);
        ('1'..='9').filter(is_candidate).collect()
    };
    ESCARGOT_SOLVED.chars().enumerate().map(list).collect()
}

fn word_of(lists: &[String]) -> String {
    let signs = |list: &String| -> String {
        ('1'..='9')
            .map(|digit| if list.contains(digit) { digit } else { '.' })
            .collect()
    };
    lists.iter().map(signs).collect()
}

fn sdx(lists: &[String]) -> String {
    let rows: Vec<_> = lists.chunks(9).map(|row| row.join(" ")).collect();
    rows.join("\n").replace(" 5 ", " u5 ")
}

/// `rules` are those above, between and below the bands.
fn forum(lists: &[String], rules: [&str; 3], mark: &str) -> String {
    let row = |row: &[String]| {
        let boxes: Vec<_> = row
            .chunks(3)
            .map(|three| format!("{:9} {:9} {mark}{:9}", three[0], three[1], three[2]))
            .collect();
        format!("| {} |\n", boxes.join(" | "))
    };
    let bands: Vec<String> = lists
        .chunks(27)
        .map(|band| band.chunks(9).map(row).collect())
        .collect();
    format!(
        "{}\n{}{}",
        rules[0],
        bands.join(&format!("{}\n", rules[1])),
        rules[2]
    )
}

#[test]
fn every_form_of_pencilmarks_is_read() {
    let writers: [fn(&[String]) -> String; 7] = [
        word_of,
        |lists| format!("{}:{ESCARGOT_SOLVED}", word_of(lists).replace('.', "0")),
        |lists| format!("{{\"id\": 1, \"puzzle\": {:?}}}", word_of(lists)),
        |lists| format!("{{\"grid\": {:?}}}", sdx(lists)),
        |lists| sdx(lists) + "\n",
        |lists| {
            forum(
                lists,
                [
                    ".------.------.------.",
                    ":------+------+------:",
                    "'------'------'------'",
                ],
                "",
            )
        },
        |lists| {
            format!(
                "After basics:\n{}",
                forum(
                    lists,
                    [
                        "*--------------------*",
                        "|------+------+------|",
                        "*--------------------*"
                    ],
                    "*a"
                )
            )
        },
    ];
    let puzzles = [1, 2, 3].map(random_lists);
    for write in writers {
        let text: String = puzzles.iter().map(|lists| write(lists) + "\n").collect();
        assert_eq!(
            records(&text),
            whole(&puzzles.each_ref().map(|lists| word_of(lists))),
            "{text}"
        );
        let opened = Input::from_bytes("in", text).open(&ReadOptions::default());
        assert_eq!(opened.unwrap().reading().kind(), PuzzleKind::Pencilmarks);
    }
}

#[test]
fn damaged_pencilmarks_are_malformed() {
    let lists = random_lists(4);
    let word = word_of(&lists);
    let got = records(format!("{}\n2{}\n{word}\n", &word[1..], &word[1..]));
    assert_eq!(got[0], Err("728 pencilmarks, expected 729".into()));
    assert_eq!(got[1], Err("pencilmark 1 is '2', not 1 or a blank".into()));

    let drawn = sdx(&lists);
    let (_, short) = drawn.split_once(' ').unwrap();
    let got = records(format!("{short}\n\n11{drawn}\n\n{drawn}\n"));
    assert_eq!(got[0], Err("row 1 has 8 cells, expected 9".into()));
    assert!(got[1].is_err() && got[2].is_ok(), "{got:?}");
}

#[test]
fn deleted_candidates_make_a_library_one_of_pencilmarks_wherever_they_stand() {
    let plain = format!(":0000:x:{ESCARGOT}:::\n").repeat(3000);
    let text = format!("{plain}:0100:3:{ESCARGOT}:212 913:315 317:\n:0100:3:{ESCARGOT}:21::\n");
    let list = |sign: char| {
        if sign == '.' {
            "123456789".into()
        } else {
            sign.to_string()
        }
    };
    let mut lists: Vec<String> = ESCARGOT.chars().map(list).collect();
    lists[1] = "13456789".into();
    lists[2] = "12345678".into();
    let got = records(&text);
    assert_eq!(got[2999..3001], whole(&[ESCARGOT, &word_of(&lists)]));
    assert!(got[3001].is_err());

    let kind = |text: &str| {
        Input::from_bytes("in", text)
            .survey(&ReadOptions::default())
            .unwrap()
            .kind()
    };
    assert_eq!(
        (kind(&plain), kind(&text)),
        (PuzzleKind::NINE, PuzzleKind::Pencilmarks)
    );
}

#[test]
fn an_input_of_plain_puzzles_stays_one() {
    let text = format!("{ESCARGOT}\n").repeat(1000) + &word_of(&random_lists(5));
    let last = Read::of(text).records.pop().unwrap();
    assert!(last.unwrap_err().contains("a pencilmark puzzle"));
}
