//! `convert`, and the writer that `generate` shares with it.

use crate::support::*;
use std::collections::HashSet;
use sudoku_bench::AnyGrid;
use sudoku_bench::input::{Input, ReadOptions, Record};

fn records(folder: &Folder, name: &str) -> Vec<Record> {
    let records = Input::new(folder.path(name)).open(&ReadOptions::default());
    records.unwrap().map(Result::unwrap).collect()
}

fn grids(folder: &Folder, name: &str) -> Vec<AnyGrid> {
    let records = records(folder, name);
    records
        .iter()
        .map(|record| record.grid().unwrap().clone())
        .collect()
}

pub fn zeros(grid: &str) -> String {
    grid.replace('.', "0")
}

#[test]
fn every_format_and_compression_reads_back_as_the_same_puzzles() {
    let folder = Folder::with("in.txt", STARTER);
    let puzzles = grids(&folder, "in.txt");
    for name in [
        "a.txt",
        "a.csv",
        "a.tsv",
        "a.jsonl",
        "a.json",
        "a.sdk",
        "A.CSV.GZ",
        "a.json.zst",
        "a.txt.bz2",
        "a.jsonl.xz",
    ] {
        folder
            .run(&format!("convert in.txt --add solution,clues --out {name}"))
            .exits(0);
        assert_eq!(grids(&folder, name), puzzles, "{name}");
    }
    assert!(
        std::fs::read(folder.path("A.CSV.GZ"))
            .unwrap()
            .starts_with(&[0x1f, 0x8b])
    );
    assert_eq!(folder.json("a.json")[299]["clues"], puzzles[299].clues());
    folder
        .run("check a.jsonl.xz")
        .exits(0)
        .says("300 stored solutions checked");

    folder
        .run("convert in.txt --format grids --out grids")
        .exits(0);
    assert_eq!(grids(&folder, "grids"), puzzles);
    folder
        .run("convert in.txt --format pencilmarks --out marks")
        .exits(0);
    let marks = grids(&folder, "marks");
    assert!(
        marks
            .iter()
            .zip(&puzzles)
            .all(|(marks, puzzle)| marks.to_string().len() == 729
                && marks.digits() == puzzle.digits())
    );
}

#[test]
fn other_fields_are_kept_in_every_format() {
    let folder = Folder::with(
        "in.csv",
        format!(
            "id,quizzes,by,solutions\n007,{},\"Ann \"\"A\"\", B\nC\",{SOLVED}\n",
            zeros(ESCARGOT)
        ),
    );
    let json = format!(
        r#"{{"id":"007","quizzes":"{ESCARGOT}","by":"Ann \"A\", B\nC","solutions":"{SOLVED}"}}"#
    );
    assert_eq!(
        folder.run("convert in.csv --format jsonl").exits(0).out,
        json + "\n"
    );
    let line = format!("{ESCARGOT} {SOLVED} 007 Ann \"A\", B\\nC\n");
    assert_eq!(folder.run("convert in.csv --format lines").out, line);
    assert!(
        folder
            .run("convert in.csv --format grids")
            .out
            .starts_with("# id: 007\n# by: Ann")
    );
    assert_eq!(folder.run("convert in.csv").out, folder.read("in.csv"));

    let back = folder.pipe(
        "convert - --format csv",
        folder.run("convert in.csv --format json").out,
    );
    assert_eq!(
        back.out,
        folder.read("in.csv").replace(&zeros(ESCARGOT), ESCARGOT)
    );
}

#[test]
fn a_table_gets_a_column_for_a_field_that_only_a_late_record_has() {
    let plain = format!("{{\"puzzle\": \"{ESCARGOT}\"}}\n").repeat(5000);
    let late = format!(
        r#"{{"id": 12345678901234567891, "puzzle": "{TWO}", "tags": ["a", 1.50], "by": "=1+1", "gain": -0.5}}"#
    );
    let ran = Folder::new()
        .pipe("convert - --format csv", plain + &late)
        .exits(0);
    assert!(
        ran.out
            .starts_with(&format!("puzzle,id,tags,by,gain\n{ESCARGOT},,,,\n"))
    );
    assert!(ran.out.ends_with(&format!(
        "{TWO},12345678901234567891,\"[\"\"a\"\", 1.50]\",'=1+1,-0.5\n"
    )));
}

#[test]
fn text_survives_the_escapes_of_every_form() {
    let folder = Folder::new();
    for input in [
        format!("{{'by': 'Ren\\xe9 \\ud83d\\ude00 O\\'Hara', 'puzzle': '{ESCARGOT}'}}\n"),
        format!("INSERT INTO t (by, puzzle) VALUES ('René 😀 O''Hara', '{ESCARGOT}');\n"),
        format!("<all><game by=\"Ren&#233; 😀 O&apos;Hara\" data=\"{ESCARGOT}\"/></all>"),
    ] {
        let out = folder.pipe("convert - --format jsonl", input).exits(0).out;
        assert_eq!(
            out,
            format!("{{\"by\":\"René 😀 O'Hara\",\"puzzle\":\"{ESCARGOT}\"}}\n")
        );
    }
}

#[test]
fn what_cannot_be_done_for_a_record_is_reported() {
    let folder = Folder::with(
        "in.txt",
        format!("{ESCARGOT}\n{}\n{TWO}\n{NONE}\n{CLASH}\n", &ESCARGOT[1..]),
    );
    let ran = folder
        .run("convert in.txt --add solution,rating --format csv")
        .exits(1);
    assert_eq!(column(&ran.out, "puzzle"), [ESCARGOT, TWO, NONE, CLASH]);
    assert_eq!(column(&ran.out, "rating"), ["10.5", "", "", ""]);
    assert_eq!(column(&ran.out, "solution")[2..], ["", ""]);
    ran.says("in.txt:2: malformed: 80 cells")
        .says("in.txt:3: multiple")
        .says("in.txt:4: unsolvable")
        .says("4 written, 1 malformed");
    assert_eq!(
        folder
            .run(&format!("convert {TWO} --minimise"))
            .exits(1)
            .out,
        format!("{TWO}\n")
    );
    folder
        .pipe(
            "convert - --copies 2",
            format!("puzzle,solution\n{ESCARGOT},lost\n"),
        )
        .exits(1)
        .says("not moved");
}

#[test]
fn copies_are_seeded_equivalent_and_the_same_at_any_thread_count() {
    let folder = Folder::with(
        "in.csv",
        format!("id,puzzle,solution\na,{ESCARGOT},{SOLVED}\nb,{ESCARGOT},{SOLVED}\n"),
    );
    folder
        .run("convert in.csv --copies 5000 --threads 1 --out one.csv.gz")
        .exits(0)
        .says("2 records: 10,000 written");
    folder
        .run("convert in.csv --copies 5000 --threads 5 --out five.csv.gz")
        .exits(0);
    assert!(
        std::fs::read(folder.path("one.csv.gz")).unwrap()
            == std::fs::read(folder.path("five.csv.gz")).unwrap()
    );
    folder
        .run("check one.csv.gz")
        .exits(0)
        .says("10,000 stored solutions checked");
    let copies: HashSet<_> = grids(&folder, "one.csv.gz").into_iter().collect();
    let forms: HashSet<_> = copies
        .iter()
        .map(|copy| *copy.as_nine().unwrap().canonical().grid())
        .collect();
    assert_eq!((copies.len(), forms.len()), (10_000, 1));
    assert_ne!(
        folder.run("convert in.csv --copies 1").out,
        folder.run("convert in.csv --copies 1 --seed 1").out
    );
}

#[test]
fn a_minimised_puzzle_has_the_same_solution_and_no_clue_to_spare() {
    let folder = Folder::new();
    folder
        .run("generate --count 30 --clues 40 --seed 1 --with-solutions --out in.csv")
        .exits(0);
    folder
        .run("convert in.csv --minimise --add clues --out out.csv")
        .exits(0);
    folder
        .run("check out.csv --minimal")
        .exits(0)
        .says("30 stored solutions checked; 0 not minimal");
    for (row, old) in rows(&folder.read("out.csv"))
        .iter()
        .zip(grids(&folder, "in.csv"))
    {
        let new: AnyGrid = row["puzzle"].parse().unwrap();
        assert_eq!(row["clues"], new.clues().to_string());
        assert!(
            new.digits()
                .iter()
                .zip(old.digits())
                .all(|(new, old)| *new == 0 || new == old)
        );
    }
}

#[test]
fn other_sizes_and_pencilmarks_need_only_do_without_a_canonical_form() {
    let folder = Folder::new();
    folder
        .run("generate --size 6 --count 5 --clues 20 --seed 1 --with-solutions --out six.jsonl")
        .exits(0);
    folder
        .run("convert escargot --add solution --format pencilmarks --out marks.txt")
        .exits(0);
    for input in ["six.jsonl", "marks.txt"] {
        let copies = folder
            .run(&format!("convert {input} --minimise --copies 3"))
            .exits(0)
            .out;
        folder
            .pipe("check -", copies)
            .exits(0)
            .says("stored solutions checked");
    }
    for input in ["sixteen", "marks.txt"] {
        folder
            .run(&format!("convert {input} --canonical"))
            .exits(2)
            .says("--by exact");
    }
    folder
        .run("convert six.jsonl --add rating")
        .exits(2)
        .says("9x9");
    folder
        .run("convert six.jsonl --format pencilmarks")
        .exits(2)
        .says("9x9");
    folder
        .run("convert six.jsonl escargot")
        .exits(2)
        .says("one file cannot have both");
}

#[test]
fn an_extension_that_cannot_be_written_is_refused_and_leaves_no_file() {
    let folder = Folder::new();
    for command in ["convert starter", "dedupe starter", "generate"] {
        for name in ["x.pdf", "x.feather", "x.xml", "x.tar.gz"] {
            folder
                .run(&format!("{command} --out {name}"))
                .exits(2)
                .says("cannot write");
            assert!(!folder.path(name).exists());
        }
    }
    folder
        .run("generate --count 2 --seed 1 --with-solutions --out x.json")
        .exits(0);
    assert!(folder.json("x.json")[1]["solution"].is_string());
    folder
        .run("convert x.json --out x.json --force")
        .exits(2)
        .says("also an input");
}

#[test]
fn the_records_before_a_break_make_a_whole_file() {
    let folder = Folder::with("in.json", format!("[\"{ESCARGOT}\",\n\"{TWO}\",\n\"123"));
    folder
        .run("convert in.json --out out.csv.gz")
        .exits(2)
        .says("the finished rows are in out.csv.gz.partial");
    assert_eq!(grids(&folder, "out.csv.gz.partial").len(), 2);
}
