//! Reports as they go into a paper or another program: tables, chart files and selections.

use crate::support::*;
use serde_json::Value;

const HOSTILE: &str = r"=\input{/no/file} $^_&#% ~<b>|`[é数]*--'";

/// Three rounds of the starter set's puzzles, each taking `ns` times its line.
fn series(dataset: &str, solver: &str, ns: u64) -> String {
    starter_rows(dataset, solver, 3, |line, _| ns * line)
}

fn with_rows(rows: &[String]) -> Folder {
    Folder::with("r.csv", format!("{HEADER}{}", rows.concat()))
}

/// The mean line is 150.5.
fn two_by_two() -> Folder {
    with_rows(&[
        series("easy", "slow", 600),
        series("easy", "fast", 200),
        series("hard", "slow", 20_000),
        series("hard", "fast", 2000),
    ])
}

fn hostile() -> Folder {
    let mut rows = Vec::new();
    for dataset in [HOSTILE, "[b", "*c", "../d", "../D"] {
        rows.extend([HOSTILE, "[x", "*y"].map(|solver| series(dataset, solver, 100)));
    }
    with_rows(&rows)
}

#[test]
fn the_ranking_is_followed_by_solvers_by_data_sets() {
    let page = two_by_two().run("report r.csv --format markdown").exits(0);
    let table: Vec<_> = page
        .out
        .lines()
        .filter(|line| line.starts_with('|'))
        .collect();
    assert_eq!(
        table[4..8],
        [
            "| solver | easy | hard |",
            "|---|---:|---:|",
            "| fast | 30.1 µs (1.00) | 301 µs (1.00) |",
            "| slow | 90.3 µs (3.00) | 3.01 ms (10.0) |",
        ]
    );
}

#[test]
fn a_solver_with_a_wrong_answer_has_no_time_to_publish() {
    let wrong = series("easy", "hasty", 1).replacen("unique", "wrong", 1);
    let folder = with_rows(&[series("easy", "fast", 200), wrong]);
    let table = folder.run("report r.csv --format latex").exits(1);
    table.says("hasty & wrong & - & - \\\\");
}

#[test]
fn csv_has_a_row_for_each_solver_and_data_set() {
    let folder = two_by_two();
    let ran = folder.run("report r.csv --out table.csv").exits(0);
    assert!(ran.err.contains("no meta file"), "{ran:?}");
    let table = folder.read("table.csv");
    assert_eq!(column(&table, "dataset"), ["easy", "easy", "hard", "hard"]);
    assert_eq!(column(&table, "ratio"), ["3", "1", "10", "1"]);
    let slow = &rows(&table)[0];
    let figures = ["solver", "baseline", "puzzles", "best_ns", "max_ns"];
    assert_eq!(
        figures.map(|name| &slow[name]),
        ["slow", "fast", "300", "90300", "180000"]
    );
    let end = |name: &str| slow[name].parse::<f64>().unwrap();
    assert!(end("ratio_low") < 3.0 && end("ratio_high") > 3.0);

    let changes = folder.run("diff r.csv r.csv --format csv").exits(0).out;
    assert_eq!(column(&changes, "verdict"), ["within_noise"; 4]);
    let table = hostile().run("report r.csv --format csv").exits(0).out;
    assert_eq!(rows(&table)[0]["solver"], format!("'{HOSTILE}"));
}

#[test]
fn latex_has_a_time_a_ratio_and_an_interval_for_each_data_set() {
    let folder = two_by_two();
    folder.run("report r.csv --out table.tex").exits(0);
    let table = folder.read("table.tex");
    let row = table
        .lines()
        .find(|line| line.starts_with("slow &"))
        .unwrap();
    let cells: Vec<_> = row.split(" & ").collect();
    assert_eq!(
        [cells[1], cells[2], cells[4], cells[5]],
        [r"90.3 $\mu$s", "3.00", "3.01 ms", "10.0"]
    );
    let (low, high) = cells[3].split_once(" to ").unwrap();
    assert!((low.parse().unwrap()..high.parse().unwrap()).contains(&3.0));
    assert!(table.contains(r"\cmidrule(lr){5-7}"));
}

#[test]
#[ignore = "needs pdflatex"]
fn latex_compiles_whatever_the_names() {
    let folder = hostile();
    folder.run("report r.csv --out report.tex").exits(0);
    folder.run("diff r.csv r.csv --out diff.tex").exits(0);
    folder.write(
        "paper.tex",
        r"\documentclass{article}\usepackage{booktabs}\begin{document}
          \begin{table}\input{report}\end{table} \input{diff} \end{document}",
    );
    let compiled = folder.shell("pdflatex -halt-on-error -interaction=nonstopmode paper.tex");
    compiled.exits(0).says("Output written on paper.pdf");
}

#[test]
fn charts_stand_alone_and_replace_nothing_unasked() {
    let folder = two_by_two();
    folder
        .run("report r.csv --charts a/b")
        .exits(0)
        .says("11 charts in a/b");
    let curves = folder.read("a/b/hard-puzzles-solved-within-a-time.svg");
    assert!(curves.contains("xmlns=") && curves.contains(">slow</text>"));
    assert!(curves.contains(".c1 {") && !curves.contains("var("));

    std::fs::remove_file(folder.path("a/b/ranking.svg")).unwrap();
    folder
        .run("report r.csv --charts a/b")
        .exits(2)
        .says("--force");
    assert!(!folder.path("a/b/ranking.svg").exists());
    folder.run("report r.csv --charts a/b --force").exits(0);
}

#[test]
fn every_chart_is_well_formed_and_stays_in_its_folder() {
    let folder = hostile();
    folder.run("report r.csv --charts figures").exits(0);
    let parse =
        "import sys, xml.dom.minidom as dom; print(len([dom.parse(f) for f in sys.argv[1:]]))";
    let parsed = folder.shell(&format!("python3 -c '{parse}' figures/*.svg"));
    // The ranking, and three curves and three scatters for each data set.
    assert_eq!(parsed.exits(0).out, "31\n");
}

#[test]
fn data_sets_can_be_selected() {
    let folder = two_by_two();
    let table = folder.run("report r.csv --dataset hard --solver slow --format csv");
    assert_eq!(column(&table.exits(0).out, "mean_ns"), ["3010000"]);
    let unknown = folder.run("report r.csv --dataset hard,esay").exits(2);
    unknown.says("no data set is named 'esay'; these results have hard, easy");

    let apart = with_rows(&[series("easy", "a", 1), series("hard", "b", 1)]);
    let nothing = apart.run("report r.csv --dataset hard --solver a").exits(2);
    nothing.says("no solver is named 'a'; these results have b");
}

#[test]
fn the_slowest_puzzles_are_an_input_for_the_next_run() {
    // The first puzzle was interrupted in one round, which does not make it slow.
    let interrupted = series("d", "a", 100).replacen(",100,alone", ",999999999,alone", 1);
    let folder = with_rows(&[interrupted, series("d", "b", 90)]);
    folder
        .run("report r.csv --slowest 200 --out slow.sdm")
        .exits(0);
    let expected: Vec<_> = STARTER.lines().rev().take(200).collect();
    assert_eq!(
        folder.read("slow.sdm").lines().collect::<Vec<_>>(),
        expected
    );

    folder
        .run("run slow.sdm --solver simd-batch --out batch.csv")
        .exits(0);
    let shared = folder.run("report batch.csv --slowest 1").exits(2);
    shared.says("no puzzle has a time of its own");
}

#[test]
fn runs_that_differ_only_in_threads_get_a_speed_up() {
    let folder = Folder::new();
    for (name, flags, seconds) in [
        ("four", "--threads 4", 1.0),
        ("one", "--threads 1", 3.0),
        ("shuffled", "--threads 2 --shuffle", 2.0),
    ] {
        let line = format!("run starter --solver dlx,simd {flags} --out {name}.csv");
        folder.run(&line).exits(0);
        let mut meta = folder.json(&format!("{name}.meta.json"));
        meta["wall_seconds"] = seconds.into();
        folder.write(&format!("{name}.meta.json"), meta.to_string());
    }
    let scaling = |files: &str| {
        let ran = folder
            .run(&format!("report {files} --format json"))
            .exits(0);
        serde_json::from_str::<Value>(&ran.out).unwrap()["scaling"].clone()
    };
    let expected = serde_json::json!([{
        "solvers": ["dlx", "simd"],
        "runs": [
            {"file": "one.csv", "threads": 1, "puzzles_per_second": 100.0, "speed_up": 1.0},
            {"file": "four.csv", "threads": 4, "puzzles_per_second": 300.0, "speed_up": 3.0},
        ],
    }]);
    assert_eq!(scaling("four.csv shuffled.csv one.csv"), expected);
    assert_eq!(scaling("one.csv shuffled.csv"), serde_json::json!([]));
    let page = folder.run("report one.csv four.csv --format html").exits(0);
    page.says("Speed-up of dlx and simd");
}

#[test]
fn terminal_views_fit_eighty_columns() {
    let folder = Folder::new();
    let run = "run famous starter --solver naive,bitmask,dlx,sat,simd,simd-batch \
               --max-guesses 300 --sample 20 --rounds 2 --out a-file-with-a-long-name.csv";
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.csv");
    std::fs::copy(stored, folder.path("stored.csv")).unwrap();
    for command in [
        run,
        "report a-file-with-a-long-name.csv",
        "diff a-file-with-a-long-name.csv a-file-with-a-long-name.csv",
        "report stored.csv",
    ] {
        let out = folder.run(command).out;
        assert!(out.contains("simd-batch"), "{command}: {out}");
        // A puzzle stays whole, so that it can be copied.
        let is_puzzle = |line: &str| line.parse::<sudoku_bench::Puzzle>().is_ok();
        for line in out.lines().filter(|line| !is_puzzle(line)) {
            assert!(line.chars().count() <= 80, "{command}: {line}");
        }
    }
}

/// `dlx` takes 1, 2, 3 and 4 ms with 2 guesses each. `simd` takes 2.5 ms, and gives up on the last puzzle.
fn competition() -> Folder {
    let folder = Folder::with(
        "in.txt",
        STARTER.lines().take(4).collect::<Vec<_>>().join("\n"),
    );
    folder.run("run in.txt --solver dlx,simd --timeout 10ms --out r.csv");
    let mut rows = String::from(HEADER);
    for (line, puzzle) in (1..=4).zip(STARTER.lines()) {
        let a = StoredRow {
            puzzle,
            guesses: 2,
            ..StoredRow::new("in.txt", line, "dlx", 1, line * 1_000_000)
        };
        let b = StoredRow {
            solver: "simd",
            ns: 2_500_000,
            ..a.clone()
        };
        let gave_up = StoredRow {
            status: "gave_up",
            solutions: 0,
            ns: 10_000_000,
            ..b.clone()
        };
        rows += &format!("{a}{}", if line == 4 { gave_up } else { b });
    }
    folder.write("r.csv", rows);
    folder
}

#[test]
fn the_figures_of_solver_competitions_follow_their_definitions() {
    let folder = competition();
    let table = folder.run("report r.csv --virtual-best --format csv").out;
    assert_eq!(column(&table, "solver"), ["dlx", "simd", "virtual-best"]);
    assert_eq!(column(&table, "solved"), ["1", "0.75", "1"]);
    assert_eq!(column(&table, "par2_ns"), ["2500000", "6875000", "2375000"]);
    assert_eq!(column(&table, "ns_per_guess")[0], "1250000");
    for format in ["terminal", "markdown", "html", "latex"] {
        folder
            .run(&format!("report r.csv --format {format}"))
            .says("PAR-2")
            .says("6.88")
            .says("1.25");
    }
    folder
        .run("report r.csv --format json")
        .says("\"par2_ns\": 6875000");
}

#[test]
fn the_page_has_both_charts_and_names_a_point_s_puzzle() {
    let page = two_by_two().run("report r.csv --format html").exits(0);
    let page = page
        .says("Performance profile")
        .says("Time against guesses")
        .says("<details");
    assert!(
        page.out.contains("<title>")
            && page.out.contains("line 300")
            && !page.out.contains("<script")
    );
}
