//! What `convert` writes is true of the puzzle that it writes, and reads back the same.

use crate::rng::Rng;
use crate::support::*;
use serde_json::{Value, json};
use sudoku_bench::{AnyGrid, results::Status, score};

fn objects(lines: &str) -> Vec<Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn in_rows(grid: &str, between_cells: &str) -> String {
    let row = |at: usize| Vec::from_iter(grid[at * 9..][..9].chars().map(String::from));
    (0..9)
        .map(|at| format!("Row {}: {}\n", at + 1, row(at).join(between_cells)))
        .collect()
}

#[test]
fn every_grid_of_the_puzzle_moves_with_it_in_prose_too() {
    let record = json!({
        "puzzle": ESCARGOT,
        "sentence": format!("The answer is {SOLVED}."),
        "drawn": format!("For\n{}I get\n{}Done.", in_rows(ESCARGOT, " "), in_rows(SOLVED, " & ")),
        "halfway": format!("So far: 16{}", &ESCARGOT[2..]),
        "unrelated": format!("Unlike {}", TWO.replace("...", "641")),
    });
    let folder = Folder::with("in.jsonl", record.to_string());
    for change in [
        "--copies 3",
        "--canonical",
        "--minimise --copies 2 --format jsonl",
    ] {
        let ran = folder.run(&format!("convert in.jsonl {change}")).exits(0);
        for moved in objects(&ran.out) {
            let text = |key: &str| moved[key].as_str().unwrap();
            let puzzle: AnyGrid = text("puzzle").parse().unwrap();
            assert_ne!(text("puzzle"), ESCARGOT);
            for key in ["sentence", "drawn"] {
                assert_eq!(
                    score(&puzzle, text(key)).status(),
                    Status::Solved,
                    "{moved}"
                );
            }
            assert!(text("drawn").contains(&in_rows(text("puzzle"), " ")));
            assert_eq!(score(&puzzle, text("halfway")).cells_right(), 1);
            assert_eq!(moved["unrelated"], record["unrelated"]);
        }
    }
    let chat = folder
        .pipe("convert - --copies 1", record_sample("chat.jsonl"))
        .exits(0)
        .out;
    folder
        .pipe("score - --answer-column messages.assistant.content", chat)
        .exits(0);
}

#[test]
fn minimising_leaves_no_field_stale() {
    let folder = Folder::new();
    let columns = "canonical,symmetries,clues,rating,technique,ep,ed,depth,backdoor";
    let puzzles = folder.run("generate --count 12 --seed 1 --clues 40").out;
    let minimal = folder.pipe("convert - --minimise", puzzles.clone()).out;
    for (format, columns) in [
        ("csv", columns),
        ("jsonl", columns),
        ("lines", "canonical,clues,rating"),
    ] {
        let with_columns = |puzzles: &str| {
            let ran = folder.pipe(
                &format!("convert - --add {columns} --format {format}"),
                puzzles,
            );
            ran.exits(0).out
        };
        let ran = folder
            .pipe("convert - --minimise", with_columns(&puzzles))
            .exits(0);
        assert_eq!(ran.out.replace(" # ", " "), with_columns(&minimal));
    }

    let foreign = format!("puzzle,rating,difficulty,missing,id\n{SOLVED},77,easy,0,81\n");
    let ran = folder
        .pipe("convert - --minimise", foreign)
        .says("is left empty");
    let row = &rows(&ran.out)[0];
    let blanks = row["puzzle"].matches('.').count().to_string();
    assert_eq!(
        ["rating", "difficulty", "missing", "id"].map(|it| &row[it]),
        ["", "", &blanks, "81"]
    );
}

#[test]
fn a_canonical_form_stays_when_its_own_puzzle_is_copied() {
    let folder = Folder::new();
    let table = folder
        .run("convert escargot --canonical --add canonical --format csv")
        .out;
    let copies = folder
        .pipe("convert - --copies 2", table.clone())
        .exits(0)
        .out;
    assert_eq!(column(&copies, "canonical")[1], column(&table, "puzzle")[0]);
}

#[test]
fn a_column_that_says_something_else_is_never_overwritten() {
    let folder = Folder::with("own.csv", format!("puzzle,rating\n{ESCARGOT},52\n"));
    let ran = folder
        .run("convert own.csv --add rating --out new.csv")
        .exits(2);
    ran.says("own.csv:2: its own 'rating' is '52'")
        .says("--add rating=NAME");
    assert!(!folder.path("new.csv").exists());
    let both = folder.run("convert own.csv --add rating=er").exits(0).out;
    assert_eq!(both, format!("puzzle,rating,er\n{ESCARGOT},52,10.5\n"));

    for (own, flags) in [("", ""), (">4.4", ""), ("10.50", ""), ("10.5", " --quick")] {
        let ran = folder.pipe(
            &format!("convert - --add rating{flags}"),
            format!("puzzle,rating\n{ESCARGOT},{own}\n"),
        );
        assert_eq!(column(&ran.exits(0).out, "rating"), ["10.5"]);
    }
}

#[test]
fn solutions_that_are_added_to_any_form_read_back() {
    let folder = Folder::new();
    let spaced = Vec::from_iter(ESCARGOT.replace('.', "0").chars().map(String::from));
    for input in [
        record_sample("row-lists.txt"),
        format!("{}\n", spaced.join(" ")).repeat(3),
        format!("{}\n", spaced.join(",")).repeat(3),
        format!("[{}]\n", spaced.join(", ")).repeat(3),
        format!("{ESCARGOT} # note\n").repeat(3),
    ] {
        let added = folder
            .pipe("convert - --add solution,clues", input)
            .exits(0)
            .out;
        let ran = folder.pipe("check -", added.clone());
        assert!(
            ran.out.contains("3 unique; 3 stored solutions checked"),
            "{added}{ran:#?}"
        );
    }
}

#[test]
fn whatever_is_written_reads_back_the_same_with_any_text_in_other_fields() {
    const PIECES: [&str; 28] = [
        "a", " ", ",", ";", "\t", "\"", "'", "\n", "\r\n", "\\", "#", "//", "=", "-1", "é", "数",
        "[", "}", "1 2 3", "null", "\u{7}", "@", "<b>", ":", "%", "\r", "Time: ", "---",
    ];
    let folder = Folder::new();
    let mut rng = Rng::new(1);
    let pairs = folder
        .run("generate --count 1500 --seed 1 --with-solutions --format jsonl")
        .out;
    let mut records = objects(&pairs);
    for record in &mut records {
        for key in ["before", "text"] {
            let text: String = (0..rng.below(8))
                .map(|_| PIECES[rng.index(PIECES.len())])
                .collect();
            record[key] = text.into();
        }
    }
    folder.write(
        "in.jsonl",
        records
            .iter()
            .map(|it| format!("{it}\n"))
            .collect::<String>(),
    );
    for format in [
        "csv",
        "tsv",
        "json",
        "jsonl",
        "lines",
        "grids",
        "pencilmarks",
    ] {
        let written = folder
            .run(&format!("convert in.jsonl --format {format}"))
            .exits(0)
            .out;
        let read = objects(
            &folder
                .pipe("convert - --format jsonl", written)
                .exits(0)
                .out,
        );
        let keys = match format {
            "pencilmarks" => &["solution"][..],
            "grids" => &["puzzle"],
            "lines" => &["puzzle", "solution"],
            _ => &["puzzle", "solution", "before", "text"],
        };
        assert_eq!(read.len(), records.len(), "{format}");
        for (read, record) in read.iter().zip(&records) {
            keys.iter()
                .for_each(|&key| assert_eq!(read[key], record[key], "{format}: {record}"));
        }
    }
}

#[test]
fn text_stays_text_in_every_row_that_is_composed() {
    let folder = Folder::with("in.csv", record_sample("formulas.csv"));
    for command in [
        "score in.csv --answer-column answer --out -",
        "convert in.csv --add clues",
        "convert in.csv --copies 1",
        "convert in.csv --format csv",
    ] {
        let out = folder.run(command).out;
        assert!(out.contains("'=h") && out.contains("'@SUM(1)"), "{out}");
        assert!(
            out.split([',', '\n'])
                .all(|it| !it.starts_with(['=', '+', '-', '@'])),
            "{out}"
        );
    }
    let controls = record_sample("control-characters.jsonl");
    for command in [
        "dedupe - --out /dev/null --dropped -",
        "check - --out -",
        "score - --answer-column puzzle --column 1 --out -",
    ] {
        let ran = folder.pipe(command, controls.clone());
        assert!(!(ran.out + &ran.err).contains(['\u{1b}', '\u{7}']));
    }
}

#[test]
fn the_timeout_is_for_the_whole_of_minimising() {
    let folder = Folder::new();
    let full = folder
        .run("generate --size 25 --seed 1 --method strike-out")
        .out;
    for command in ["convert - --minimise", "check - --minimal"] {
        let ran = folder.pipe(&format!("{command} --timeout 1ms"), full.clone());
        ran.says("gave up on whether");
    }
}
