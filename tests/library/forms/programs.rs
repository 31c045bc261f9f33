//! What other programs' forms hold beside their givens.

use super::writers::{rows, solo};
use super::{Read, error, records, whole};
use crate::boards::{ESCARGOT, ESCARGOT_SOLVED};
use sudoku_bench::input::ReadOptions;

#[test]
fn a_players_digits_are_no_part_of_a_saved_game() {
    for notes in ["-", "1,2,", "0|12"] {
        let cell =
            |(given, played): (char, char)| format!("{played}|{notes}|{}|", u8::from(given == '.'));
        let cells: String = ESCARGOT
            .chars()
            .zip(ESCARGOT_SOLVED.chars())
            .map(cell)
            .collect();
        let game = |cells: &str| format!("<game data=\"version: 1&#10;{cells}\"/>");
        let games = game(&cells) + &game(&cells[2..]);
        let got = records(format!(
            "<opensudoku version=\"2\"><folder>{games}</folder></opensudoku>"
        ));
        assert!(got[..1] == whole(&[ESCARGOT]) && got[1].is_err(), "{got:?}");
    }
}

#[test]
fn a_game_id_with_other_rules_is_malformed() {
    let cells = solo(ESCARGOT);
    let got = records(format!(
        "3x3x:{cells}\n9j:{cells}\nhttps://a.example/solo.html#3x3:{cells}\n"
    ));
    assert!(got[0].as_ref().unwrap_err().contains("other rules"));
    assert!(got[1].is_err());
    assert_eq!(got[2..], whole(&[ESCARGOT]));
}

#[test]
fn a_label_never_makes_up_for_a_missing_cell() {
    for (wall, first) in [(" |", 1), (",", 0)] {
        let labelled = |rows: Vec<String>| -> String {
            (first..)
                .zip(rows)
                .map(|(label, row)| format!("{label}{wall}{row}\n"))
                .collect()
        };
        let mut short = rows(ESCARGOT, "0", ",");
        short[4].drain(..2);
        let got = records(format!(
            "{}\n{}",
            labelled(rows(ESCARGOT, "0", ",")),
            labelled(short)
        ));
        assert_eq!(
            got,
            [
                Ok(ESCARGOT.into()),
                Err("row 5 has 8 cells, expected 9".into())
            ]
        );
    }
}

#[test]
fn two_unlike_tables_of_puzzles_need_a_choice() {
    let other = ESCARGOT.replace('1', ".");
    let text = format!(
        "INSERT INTO a (x) VALUES ('{ESCARGOT}');\nINSERT INTO b (n, y) VALUES (1, '{other}');\n"
    );
    assert!(error(&text).contains("choose one, as table.column"));
    let read = Read::with(&text, &ReadOptions::default().column("b.y"));
    assert_eq!((read.records, read.error), (whole(&[other]), None));
}
