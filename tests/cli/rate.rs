//! `rate --full`, and the list of a few puzzles.

use crate::support::*;

#[test]
fn full_ratings_add_two_columns() {
    let line = format!("rate wikipedia escargot {TWO} --full --out -");
    let csv = Folder::new().run(&line).exits(1).out;
    assert!(csv.starts_with("dataset,line,puzzle,status,rating,technique,ep,ed\n"));
    assert_eq!(column(&csv, "rating"), ["1.2", "10.5", ""]);
    assert_eq!(column(&csv, "technique")[1], "nested chain");
    assert_eq!(column(&csv, "ep"), ["1.2", "1.2", ""]);
    assert_eq!(column(&csv, "ed"), ["1.2", "1.2", ""]);
}

#[test]
fn a_few_puzzles_are_listed_by_name_in_full_and_their_rows_stay_quick() {
    let folder = Folder::with("named.txt", format!("{ESCARGOT} The Snail (2006)\n"));
    let ran = folder.run("rate named.txt wikipedia --out r.csv").exits(0);
    ran.says("named.txt:1: The Snail 10.5/1.2/1.2 nested chain")
        .says("wikipedia:1: 1.2/1.2/1.2 hidden single in a box");
    assert_eq!(column(&folder.read("r.csv"), "rating"), [">4.4", "1.2"]);
}

#[test]
fn more_than_twenty_are_summed_up_and_told_of_the_flag() {
    let folder = Folder::new();
    let first = |count| STARTER.lines().take(count).collect::<Vec<_>>().join("\n");
    let listed = folder.pipe("rate -", first(20)).exits(0).says(":20: ");
    assert!(!listed.out.contains("--full"));
    folder.pipe("rate -", first(21)).exits(0).says("--full");
    let full = folder
        .run("rate starter --full")
        .exits(0)
        .says("forcing chain");
    assert!(!full.out.contains("--full") && !full.out.contains(">4.4"));
}

#[test]
fn rows_are_the_same_at_any_thread_count() {
    let rows = |threads| {
        let line = format!("rate starter --full --threads {threads} --out -");
        Folder::new().run(&line).exits(0).out
    };
    assert_eq!(rows(1), rows(3));
}

#[test]
fn a_puzzle_that_runs_out_of_time_gets_a_bound() {
    let ran = Folder::new().run("rate golden-nugget --full --timeout 100ms --out -");
    let csv = ran.exits(0).says("golden-nugget:1: >=").out;
    assert_eq!(column(&csv, "status"), ["unique"]);
    assert!(column(&csv, "rating")[0].starts_with(">="), "{csv}");
    assert_eq!(column(&csv, "technique"), [""]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_tells_the_bound_that_was_reached() {
    let folder = Folder::new();
    let line = "rate wikipedia golden-nugget --full --threads 1 --out r.csv";
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sudoku-bench"));
    command.args(line.split(' ')).current_dir(folder.path(""));
    let child = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    folder.wait_for_bytes("r.csv", 100);
    std::thread::sleep(std::time::Duration::from_millis(200));
    signal(&child, "INT");
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    let summary = String::from_utf8(ended.stdout).unwrap();
    assert!(summary.contains("golden-nugget:1: >="), "{summary}");
    assert_eq!(column(&folder.read("r.csv"), "rating"), ["1.2"]);
}
