//! `rate`, and the list of a few puzzles.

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
fn a_few_puzzles_are_listed_by_name() {
    let folder = Folder::with("named.txt", format!("{ESCARGOT} The Snail (2006)\n"));
    let ran = folder.run("rate named.txt wikipedia --out r.csv").exits(0);
    ran.says("named.txt:1: The Snail 10.5/1.2/1.2 nested chain")
        .says("wikipedia:1: 1.2/1.2/1.2 hidden single in a box");
    assert_eq!(column(&folder.read("r.csv"), "rating"), ["10.5", "1.2"]);
}

#[test]
fn more_than_twenty_are_summed_up() {
    let folder = Folder::new();
    let first = |count| STARTER.lines().take(count).collect::<Vec<_>>().join("\n");
    let listed = folder.pipe("rate -", first(20)).exits(0).says(":20: ");
    assert!(!listed.out.contains('%'));
    folder.pipe("rate -", first(21)).exits(0).says("4.8%");
    let quick = folder.run("rate starter --quick").exits(0).says(">4.4");
    assert!(!quick.out.contains("chain") && !quick.out.contains("hardest"));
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

#[cfg(target_os = "linux")]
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
    folder.wait_for_bytes("r.csv.partial", 100);
    // After the first row, only the hard puzzle's rating can use a tenth of a second of CPU time.
    let process = procfs::process::Process::new(child.id().cast_signed()).unwrap();
    let cpu_ticks = || process.stat().unwrap().utime;
    let at_work = cpu_ticks() + procfs::ticks_per_second() / 10;
    wait_until(|| cpu_ticks() >= at_work);
    signal(&child, "INT");
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    let summary = String::from_utf8(ended.stdout).unwrap();
    assert!(summary.contains("golden-nugget:1: >="), "{summary}");
    assert_eq!(column(&folder.read("r.csv.partial"), "rating"), ["1.2"]);
}

/// Two easy puzzles, a hard one on which `slow` gave up, and one with no rating.
fn rows_to_report_on() -> Folder {
    let easy = SOLVED.replacen('1', ".", 1);
    let also_easy = SOLVED.replacen('2', ".", 1);
    let mut csv = String::from(HEADER);
    for (line, puzzle) in (1..).zip([easy.as_str(), &also_easy, ESCARGOT, TWO]) {
        for (solver, ns) in [("quick", 1000 * line), ("slow", 50_000 * line)] {
            let mut row = StoredRow::new("set", line, solver, 1, ns);
            row.puzzle = puzzle;
            (row.status, row.solutions, row.is_capped) = match (solver, line) {
                ("slow", 3) => ("gave_up", 0, true),
                (_, 4) => ("multiple", 2, true),
                _ => ("unique", 1, false),
            };
            csv += &row.to_string();
        }
    }
    Folder::with("r.csv", csv)
}

#[test]
fn a_report_gives_times_by_rating_in_every_view() {
    let folder = rows_to_report_on();
    let view = |format: &str| {
        folder
            .run(&format!("report r.csv --by rating --format {format}"))
            .exits(0)
    };
    assert_eq!(
        view("csv").out,
        "dataset,solver,rating,puzzles,best_ns,best_bound\n\
         set,quick,1.0,2,1500,exact\nset,quick,10.5,1,3000,exact\n\
         set,slow,1.0,2,75000,exact\nset,slow,10.5,1,150000,at_least\n"
    );
    let json: serde_json::Value = serde_json::from_str(&view("json").out).unwrap();
    let hard = &json["datasets"][0]["solvers"][0]["by_rating"][1];
    assert_eq!(hard["rating"], 10.5);
    assert_eq!(hard["best_ns"]["value"], 3000.0);
    view("terminal").says("Best time by rating").says("≥150 µs");
    view("markdown").says("It leaves out 1 puzzle");
    view("html").says("Time against rating");
    view("latex").says("rating & puzzles & quick & slow");

    folder
        .run("report r.csv --by rating --charts figures")
        .exits(0);
    assert!(
        folder
            .read("figures/set-time-against-rating.svg")
            .contains("<circle")
    );
    assert!(!folder.run("report r.csv").exits(0).out.contains("rating"));
}

#[test]
fn a_report_says_why_it_has_no_times_by_rating() {
    let folder = Folder::new();
    folder
        .run("run starter --solver simd-batch --out r.csv")
        .exits(0);
    folder
        .run("report r.csv --by rating --format csv")
        .exits(0)
        .says("not timed by batch");
}

#[test]
fn the_whole_scale_is_the_default_and_the_hardest_are_named() {
    let folder = Folder::with("in.txt", format!("{STARTER}{ESCARGOT} snail\n"));
    let ran = folder.run("rate in.txt --out -").exits(0);
    assert!(
        ran.out
            .starts_with("dataset,line,puzzle,status,rating,technique\n")
    );
    assert!(
        column(&ran.out, "rating")
            .iter()
            .all(|it| it.parse::<f64>().is_ok())
    );
    ran.says(&format!(
        "The hardest:\n  in.txt:301: snail 10.5/1.2/1.2 nested chain\n    {ESCARGOT}"
    ));
    folder.run("rate escargot --quick").says("escargot:1: >4.4");
    folder
        .run("convert escargot --add rating --format jsonl")
        .says(r#""rating":10.5}"#);
}

#[test]
fn quick_ratings_are_suggested_as_soon_as_the_wait_is_known_to_be_long() {
    use std::io::{BufRead, BufReader};
    let folder = Folder::with("in.txt", format!("{ESCARGOT}\n").repeat(100_000));
    for command in ["rate in.txt", "convert in.txt --add rating --out /dev/null"] {
        let mut job = folder.start(command);
        let first = BufReader::new(job.stderr.take().unwrap()).lines().next();
        job.kill().unwrap();
        job.wait().unwrap();
        let first = first.unwrap().unwrap();
        assert!(
            first.starts_with("This will take about") && first.contains("--quick"),
            "{first}"
        );
    }
}
