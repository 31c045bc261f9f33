//! Data for training models. `python/tests/test_binary_files.py` has the real libraries' files.

use crate::support::*;
use serde_json::Value;
use std::collections::BTreeSet;

#[test]
fn binary_files_read_back_from_a_file_a_pipe_and_an_archive() {
    for format in ["parquet", "npy", "npz"] {
        let folder = Folder::new();
        folder
            .run(&format!("convert starter --out a.{format}"))
            .exits(0);
        let bytes = std::fs::read(folder.path(&format!("a.{format}"))).unwrap();
        let puzzles = |ran: Ran| column(&ran.exits(0).out, "puzzle");
        let expected: Vec<_> = STARTER.lines().collect();
        assert_eq!(
            puzzles(folder.run(&format!("check a.{format} --out -"))),
            expected
        );
        assert_eq!(
            puzzles(folder.pipe("check - --out -", bytes.clone())),
            expected
        );
        folder
            .pipe("check -", &bytes[..bytes.len() - 9])
            .exits(2)
            .says("stdin")
            .says("cut off");
        folder
            .run(&format!("split a.{format} --parts x=50%,y=50% --out parts"))
            .exits(0);
        folder
            .run(&format!("check parts/x.{format} parts/y.{format}"))
            .exits(0)
            .says("300");
        if format != "npz" {
            folder
                .shell(&format!("tar czf all.tgz a.{format}"))
                .exits(0);
            assert_eq!(puzzles(folder.run("check all.tgz --out -")), expected);
        }
    }
}

#[test]
fn an_npy_is_refused_where_it_would_lose_what_was_asked_for() {
    for command in [
        "convert starter --add solution",
        "generate --with-solutions",
    ] {
        Folder::new()
            .run(&format!("{command} --out a.npy"))
            .exits(2)
            .says(".npz");
    }
}

#[test]
fn steps_are_those_of_hint_and_follow_a_moved_puzzle() {
    let folder = Folder::with("in.csv", format!("id,puzzle\n7,{}\n", &STARTER[..81]));
    folder
        .run("convert in.csv --add steps --out a.jsonl")
        .exits(0);
    folder
        .run("convert a.jsonl --copies 1 --out b.jsonl")
        .exits(0);
    for record in ["a.jsonl", "b.jsonl"].map(|name| folder.json(name)) {
        let line = format!(
            "hint {} --steps --format json",
            record["puzzle"].as_str().unwrap()
        );
        let hint: Value = serde_json::from_str(&folder.run(&line).out).unwrap();
        assert_eq!(
            (&record["steps"], record["id"].as_str()),
            (&hint["steps"], Some("7"))
        );
    }
    folder
        .run("convert starter --add steps")
        .exits(2)
        .says("--format");
}

#[test]
fn a_sample_is_that_of_run() {
    let folder = Folder::new();
    folder
        .run("generate --count 9000 --seed 1 --out many.txt")
        .exits(0);
    for inputs in ["many.txt", "starter famous"] {
        let sampled = |command| {
            column(
                &folder
                    .run(&format!("{command} {inputs} --sample 3 --seed 5"))
                    .out,
                "puzzle",
            )
        };
        let sample = sampled("convert --format csv");
        assert!(sample.len() >= 3 && sample == sampled("run --solver simd --out -"));
    }
    let piped = folder.pipe("convert - --sample 7", STARTER).exits(0).out;
    assert_eq!(piped, folder.run("convert starter --sample 7").out);
}

#[test]
fn accuracy_is_given_for_each_value_of_a_column() {
    let record = |(rating, source, answer)| {
        format!(
            r#"{{"puzzle":"{ESCARGOT}","rating":{rating},"about":{{"source":"{source}"}},"reply":"{answer}"}}"#
        )
    };
    let records = [
        (10, "b", SOLVED),
        (9, "a", "no idea"),
        (10, "a", "no idea"),
        (10, "a", SOLVED),
        (10, "b", SOLVED),
    ];
    let folder = Folder::with("in.jsonl", records.map(record).join("\n"));
    let groups = |column: &str| {
        let ran = folder
            .run(&format!(
                "score in.jsonl --answer-column reply --group-by {column}"
            ))
            .exits(1);
        let text = ran.out + &ran.err;
        let table = text
            .lines()
            .skip_while(|line| !line.contains("95% interval"))
            .skip(1)
            .take(2);
        Vec::from_iter(table.map(|line| Vec::from_iter(line.split_whitespace().take(3)).join(" ")))
    };
    assert_eq!(groups("rating"), ["9 1 0%", "10 4 75%"]);
    assert_eq!(groups("about.source"), ["a 3 33.3%", "b 2 100%"]);
    folder
        .run("score in.jsonl --answer-column reply --group-by level")
        .exits(2)
        .says("rating");
}

#[test]
fn the_full_4x4_grids_make_2_classes_and_the_6x6_ones_49() {
    let folder = Folder::new();
    // Every 6x6 grid is equivalent to one with this first row.
    for (start, cells, grids, classes) in [("", 16, 288, 2), ("123456", 36, 28_200_960 / 720, 49)] {
        let all = folder
            .run(&format!("solve {start:.<cells$} --all"))
            .exits(0)
            .out;
        let all: Vec<_> = all.lines().map(|grid| format!("{grid},x\n")).collect();
        assert!(all.len() == grids);
        let kept = folder.pipe("dedupe -", all.concat()).exits(0).out;
        assert_eq!(kept.lines().count(), classes);
    }
}

#[test]
fn small_boards_are_split_by_default_and_keep_their_solutions_in_minlex() {
    for size in [4, 6] {
        let folder = Folder::new();
        folder
            .run(&format!(
                "generate --size {size} --count 200 --seed 1 --with-solutions --out a.csv"
            ))
            .exits(0);
        folder.run("convert a.csv --copies 3 --out b.csv").exits(0);
        folder
            .run("split b.csv --parts x=50%,y=50% --out parts")
            .exits(0);
        let forms = |input: &str| {
            let table = folder
                .run(&format!("convert {input} --canonical"))
                .exits(0)
                .out;
            folder.pipe("check -", table.as_str()).exits(0);
            BTreeSet::from_iter(column(&table, "puzzle"))
        };
        assert_eq!(forms("a.csv"), forms("b.csv"));
        assert!(forms("parts/x.csv").is_disjoint(&forms("parts/y.csv")));
    }
}

#[test]
fn a_long_hint_opens_with_its_conclusion_and_folds_nested_chains() {
    let folder = Folder::new();
    let short = folder
        .run("hint escargot --steps")
        .exits(0)
        .says("--nested")
        .out;
    let long = folder.run("hint escargot --steps --nested").exits(0).out;
    assert!(short.starts_with("It takes ") && short.contains("(10.5)"));
    assert!(long.contains(".1) S") && !short.contains(".1) S") && !long.contains("--nested"));
}
