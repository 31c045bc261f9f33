//! `dedupe` and `split`, and the report's warning about equivalent puzzles.

use crate::support::*;
use std::collections::HashMap;
use sudoku_bench::Grid;

fn shuffled(grid: &str, seed: u64) -> String {
    grid.parse::<Grid>().unwrap().shuffled(seed).to_string()
}

fn starter() -> Vec<&'static str> {
    STARTER
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| &line[..81])
        .collect()
}

#[test]
fn the_first_of_each_class_is_kept_as_it_is_and_the_others_are_listed() {
    let (disguised, fuller) = (
        shuffled(ESCARGOT, 1),
        shuffled(&format!("16{}", &ESCARGOT[2..]), 2),
    );
    let kept = format!("id,puzzle\na,{}\nb,{TWO}\n", ESCARGOT.replace('.', "0"));
    let folder = Folder::with(
        "in.csv",
        format!("{kept}c,{disguised}\nd,{ESCARGOT}\ne,123\nf,{fuller}\n"),
    );
    let ids = |by: &str| {
        column(
            &folder.run(&format!("dedupe in.csv --by {by}")).exits(1).out,
            "id",
        )
        .concat()
    };
    assert_eq!(
        [ids("exact"), ids("equivalent"), ids("solution")],
        ["abcf", "abf", "ab"]
    );

    let ran = folder.run("dedupe in.csv --by solution --dropped dropped.csv");
    assert_eq!(ran.out, kept);
    ran.says("in.csv:6: malformed")
        .says("6 records: 2 kept, 3 dropped as repeats, 1 malformed");
    let dropped = folder.read("dropped.csv");
    assert_eq!(column(&dropped, "line"), ["4", "5", "6", "7"]);
    assert_eq!(
        column(&dropped, "reason"),
        ["repeat", "repeat", "malformed", "repeat"]
    );
    assert_eq!(column(&dropped, "repeats_line"), ["2", "2", "", "2"]);
}

#[test]
fn what_another_collection_holds_is_dropped_and_traced_to_it() {
    let puzzles = starter();
    let folder = Folder::with("train.txt", puzzles[..200].join("\n"));
    let test: Vec<_> = puzzles[198..]
        .iter()
        .map(|puzzle| shuffled(puzzle, 3))
        .collect();
    folder.write(
        "test.csv",
        format!(
            "a,b\n{}\n",
            test.iter()
                .map(|puzzle| format!("{TWO},{puzzle}"))
                .collect::<Vec<_>>()
                .join("\n")
        ),
    );
    let ran = folder.run("dedupe test.csv --column b --against famous --against train.txt --dropped - --out new.csv").exits(0);
    let held: Vec<_> = rows(&ran.out)
        .into_iter()
        .filter(|row| row["repeats_dataset"] == "train.txt")
        .collect();
    assert_eq!(
        [
            &held[0]["repeats_line"],
            &held[1]["repeats_line"],
            &held[1]["reason"]
        ],
        ["199", "200", "held"]
    );
    assert_eq!(
        column(&folder.read("new.csv"), "b").len() + rows(&ran.out).len(),
        102
    );

    assert_eq!(
        folder
            .run(&format!(
                "dedupe {} --against famous",
                shuffled(ESCARGOT, 5)
            ))
            .exits(0)
            .out,
        ""
    );
    folder
        .run("dedupe escargot --against train.txt --out train.txt --force")
        .exits(2)
        .says("also an input");
    folder
        .run("dedupe - --against -")
        .exits(2)
        .says("only once");
}

#[test]
fn unlike_inputs_are_merged_with_all_their_fields() {
    let folder = Folder::with("a.txt", format!("{ESCARGOT} snail\n"));
    folder.write(
        "b.csv",
        format!("quizzes,solutions\n{ESCARGOT},{SOLVED}\n{EMPTY},{SOLVED}\n"),
    );
    let ran = folder.pipe(
        "dedupe a.txt b.csv - --format csv",
        format!(r#"{{"question": "{TWO}", "id": 7}}"#),
    );
    assert_eq!(
        ran.exits(0).out,
        format!("puzzle,note,solution,id\n{ESCARGOT},snail,,\n{EMPTY},,{SOLVED},\n{TWO},,,7\n")
    );
    assert_eq!(
        folder.run("dedupe a.txt b.csv").out,
        format!("{ESCARGOT} snail\n{EMPTY} {SOLVED}\n")
    );
}

#[test]
fn many_blocks_give_the_same_records_at_any_thread_count() {
    let folder = Folder::new();
    folder
        .run("generate --count 3000 --seed 1 --out new.txt")
        .exits(0);
    folder
        .run("convert new.txt --copies 4 --out copies.txt")
        .exits(0);
    let firsts: String = folder
        .read("copies.txt")
        .lines()
        .step_by(4)
        .map(|line| format!("{line}\n"))
        .collect();
    for threads in [1, 7] {
        assert!(
            folder
                .run(&format!("dedupe copies.txt new.txt --threads {threads}"))
                .exits(0)
                .out
                == firsts
        );
    }
}

#[test]
fn other_sizes_are_told_to_go_by_exact() {
    let folder = Folder::new();
    for command in [
        "dedupe sixteen",
        "dedupe sixteen --by solution",
        "dedupe starter --against sixteen",
        "split sixteen --out parts",
    ] {
        folder
            .run(command)
            .exits(2)
            .says("16x16")
            .says("--by exact");
    }
    assert!(!folder.path("parts").exists());
    folder
        .run("dedupe sixteen sixteen --by exact")
        .exits(0)
        .says("100 kept, 100 dropped");
    folder.run("split sixteen --by exact --out parts").exits(0);
}

/// The part of each id.
fn parts(folder: &Folder, flags: &str) -> HashMap<String, &'static str> {
    folder
        .run(&format!(
            "split {flags} --parts train=70%,dev=10%,test=20% --out parts --force"
        ))
        .exits(0);
    let ids = |part| {
        column(&folder.read(&format!("parts/{part}.csv")), "id")
            .into_iter()
            .map(move |id| (id, part))
    };
    ["train", "dev", "test"].into_iter().flat_map(ids).collect()
}

#[test]
fn a_part_depends_only_on_the_class_and_the_seed() {
    let folder = Folder::new();
    let puzzles = folder.run("generate --count 2000 --seed 2").out;
    let row = |(id, puzzle): (usize, &str)| format!("{id},{puzzle}\n");
    let disguised =
        |(id, puzzle): (usize, &str)| format!("copy of {id},{}\n", shuffled(puzzle, id as u64));
    let originals: String = puzzles.lines().enumerate().map(row).collect();
    let copies: String = puzzles
        .lines()
        .enumerate()
        .step_by(2)
        .map(disguised)
        .collect();
    folder.write("few.csv", format!("id,puzzle\n{originals}"));
    folder.write("more.csv", format!("id,puzzle\n{copies}{originals}"));

    let (few, more) = (
        parts(&folder, "few.csv --threads 1"),
        parts(&folder, "more.csv --threads 3"),
    );
    assert_eq!((few.len(), more.len()), (2000, 3000));
    assert!(
        more.iter()
            .all(|(id, part)| few[id.trim_start_matches("copy of ")] == *part)
    );
    for (part, expected) in [("train", 1400), ("dev", 200), ("test", 400)] {
        assert!(
            few.values()
                .filter(|&&other| other == part)
                .count()
                .abs_diff(expected)
                < 70
        );
    }
    assert_ne!(parts(&folder, "few.csv --seed 1"), few);
}

#[test]
fn a_seed_keeps_its_split() {
    let folder = Folder::with("in.txt", starter()[..12].join("\n"));
    let sizes = |by: &str| {
        folder
            .run(&format!(
                "split in.txt --by {by} --parts a=0.5,b=0.5 --seed 9 --out {by}"
            ))
            .exits(0);
        let first = folder.read(&format!("{by}/a.txt"));
        starter()[..12]
            .iter()
            .map(|puzzle| if first.contains(puzzle) { 'a' } else { 'b' })
            .collect::<String>()
    };
    assert_eq!(
        ["equivalent", "exact", "solution"].map(sizes),
        ["aaabbbbaabaa", "aabababaaaab", "baaaabbaaaab"]
    );
}

#[test]
fn bad_parts_are_refused_and_nothing_is_replaced() {
    let folder = Folder::new();
    for (parts, cause) in [
        ("a=80%,b=30%", "110%"),
        ("../a=100%", "cannot name"),
        ("a=50%,A=50%", "two parts"),
        ("a", "such as"),
    ] {
        folder
            .run(&format!("split starter --parts {parts} --out parts"))
            .exits(2)
            .says(cause);
    }
    folder
        .run("split escargot --parts a=0%,test=100% --format csv --out parts")
        .exits(0);
    assert_eq!(folder.read("parts/a.csv"), "puzzle\n");
    folder
        .run("split starter --format csv --out parts")
        .exits(2)
        .says("--force");
    assert!(
        !folder.path("parts/train.csv").exists()
            && folder.read("parts/test.csv").contains(ESCARGOT)
    );
}

#[test]
fn a_report_warns_of_a_data_set_with_many_equivalent_puzzles() {
    let folder = Folder::new();
    folder
        .run("convert starter --copies 2 --out twice.txt")
        .exits(0);
    folder
        .run("run twice.txt starter --solver simd,dlx --rounds 2 --out rows.csv")
        .exits(0);
    let warning = |dataset: &str| {
        let report = folder
            .run(&format!("report rows.csv --dataset {dataset}"))
            .out;
        report.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(warning("twice.txt").contains("twice.txt (300 of 600)"));
    assert!(!warning("starter").contains("equivalent"));
}
