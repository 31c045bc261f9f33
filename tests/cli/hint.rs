//! `hint` and `rate`.

use crate::support::*;
use serde_json::Value;

fn hint(folder: &Folder, flags: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("hint {flags} --format json")).out).unwrap()
}

#[test]
fn a_hint_says_where_and_why_on_a_marked_grid() {
    let ran = Folder::new()
        .run("hint wikipedia --candidates")
        .exits(0)
        .says("| [5]  [3]  4.. |")
        .says("Put 8 in r1c6");
    ran.says("r1c6 is the only place left for 8 in box 2.")
        .says("> the new digit")
        .says(">8");
}

#[test]
fn applying_hints_to_a_file_solves_the_puzzle() {
    let folder = Folder::with("board.txt", format!("{}{}", &SOLVED[..72], ".".repeat(9)));
    folder
        .run("hint board.txt --apply --out board.txt")
        .exits(2)
        .says("--force");
    for _ in 0..9 {
        folder
            .run("hint board.txt --apply --out board.txt --force")
            .exits(0);
    }
    assert_eq!(folder.read("board.txt").trim(), SOLVED);
    folder
        .run("hint board.txt")
        .exits(0)
        .says("complete and correct");
}

#[test]
fn the_whole_path_ends_at_the_solution_and_labels_what_it_did_not_reason() {
    let path = hint(&Folder::new(), "escargot --steps");
    let steps = path["steps"].as_array().unwrap();
    assert_eq!(path["board"], SOLVED);
    assert_eq!(
        steps
            .iter()
            .filter(|step| step["placement"].is_object())
            .count(),
        81 - 23
    );
    assert!(steps.iter().all(|step| step["rating"].is_number()));

    let path = hint(&Folder::new(), &format!("{TWO} --steps"));
    let steps = path["steps"].as_array().unwrap();
    assert!(
        steps
            .iter()
            .any(|step| step["technique"] == "from the solution" && step["rating"].is_null())
    );
}

#[test]
fn a_hint_shows_only_the_eliminations_that_its_digit_needs() {
    let folder = Folder::new();
    let (mut with_eliminations, mut pruned) = (0, 0);
    for puzzle in STARTER.lines().take(60) {
        let path = hint(&folder, &format!("{puzzle} --steps"));
        let steps = path["steps"].as_array().unwrap();
        let Some(first) = steps.iter().position(|step| step["placement"].is_null()) else {
            continue;
        };
        let mut board = puzzle.as_bytes().to_vec();
        for mark in steps[..first].iter().map(|step| &step["placement"]) {
            let number = |key: &str| mark[key].as_u64().unwrap() as usize;
            board[number("row") * 9 + number("column") - 10] = b'0' + number("digit") as u8;
        }
        let all = 1 + steps[first..]
            .iter()
            .position(|step| step["placement"].is_object())
            .unwrap();
        let next = hint(&folder, std::str::from_utf8(&board).unwrap());
        let shown = next["steps"].as_array().unwrap();
        assert_eq!(
            shown.last().unwrap()["placement"],
            steps[first + all - 1]["placement"]
        );
        with_eliminations += usize::from(shown.len() > 1);
        pruned += usize::from(shown.len() > 1 && shown.len() < all);
    }
    assert!(
        with_eliminations > 0 && pruned > 0,
        "{with_eliminations} {pruned}"
    );
}

#[test]
fn by_units_lists_their_completions() {
    let folder = Folder::new();
    let ran = folder
        .run("hint wikipedia --by rows")
        .exits(0)
        .says("Put 1 in r3c1");
    ran.says("There are 2 ways to complete row 3 alone")
        .says("198234567")
        .says("198342567");
    folder
        .run("hint easter-monster --by boxes")
        .exits(0)
        .says("The boxes give no clue");
}

#[test]
fn a_board_in_trouble_is_told_so_first() {
    for (board, words) in [
        (CLASH, "clashing digits: two 1s"),
        (NONE, "no solution"),
        (TWO, "more than one solution"),
    ] {
        let ran = Folder::new().run(&format!("hint {board}")).exits(1);
        assert!(
            ran.out.lines().next().unwrap().contains(words)
                && ran.out.contains("Put ") == (board == TWO),
            "{}",
            ran.out
        );
    }
    Folder::new()
        .run("hint starter")
        .exits(2)
        .says("more than one record");
}

#[test]
fn rate_gives_a_row_for_every_record() {
    let one_blank = SOLVED.replacen('1', ".", 1);
    let ran = Folder::new()
        .run(&format!(
            "rate {one_blank} wikipedia escargot {TWO} --out -"
        ))
        .exits(1);
    assert!(
        ran.out
            .starts_with("dataset,line,puzzle,status,rating,technique\n")
    );
    assert_eq!(column(&ran.out, "rating"), ["1.0", "1.2", "10.5", ""]);
    assert_eq!(
        column(&ran.out, "technique")[..2],
        ["last cell", "hidden single in a box"]
    );
    Folder::new()
        .run("rate starter")
        .exits(0)
        .says("direct hidden pair")
        .says("300 records: 300 unique");
}

#[test]
fn a_hint_that_runs_out_of_time_takes_its_digit_from_the_solution() {
    let ran = Folder::new()
        .run("hint golden-nugget --timeout 1ms --format json")
        .exits(0);
    assert!(
        !ran.out.contains("chains") && ran.out.contains("placement"),
        "{ran:#?}"
    );
}
