//! Rounds, pauses, gates and stored rows, as they bear on a verdict.

use crate::support::*;
use serde_json::Value;

/// Five steady rounds of the starter set's puzzles, at this percentage of a usual time.
fn steady(solver: &str, percent: u64) -> String {
    let ns = |line, round| (line + 100) * percent * 10 + u64::from(round);
    starter_rows("d", solver, 5, ns)
}

fn with_files(files: &[(&str, &[String])]) -> Folder {
    let folder = Folder::new();
    for (name, rows) in files {
        folder.write(name, format!("{HEADER}{}", rows.concat()));
    }
    folder
}

fn json(ran: Ran) -> Value {
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn a_report_gates_within_one_run() {
    let rows = [
        steady("old", 100),
        steady("new", 110),
        steady("same", 100),
        steady("other", 900),
    ];
    let folder = with_files(&[("r.csv", &rows)]);
    let gate = |flags: &str| folder.run(&format!("report r.csv --baseline old {flags}"));
    let failed = gate("--solver old,new --fail-above 5%").exits(1);
    assert!(!failed.out.contains("other on") && !failed.out.contains("  other"));
    failed.says("new on d is more than 5% slower");
    gate("--solver old,new --fail-above 15%").exits(0);
    gate("--solver same --fail-above 0%").exits(0);
    gate("--solver old,nwe --fail-above 5%")
        .exits(2)
        .says("no solver is named 'nwe'");
    gate("--solver old --fail-above 5%")
        .exits(2)
        .says("no solver but the baseline");
    folder
        .run("report r.csv --fail-above 5%")
        .exits(2)
        .says("--baseline");
}

#[test]
fn a_gate_that_cannot_decide_says_why() {
    let one_gave_up = steady("s", 100).replacen("unique,1,false", "gave_up,0,true", 1);
    let one_row = format!("{}\n", steady("s", 100).lines().next().unwrap());
    let folder = with_files(&[
        ("old.csv", &[steady("s", 100)]),
        ("two.csv", &[steady("s", 100), steady("t", 100)]),
        ("gave-up.csv", &[one_gave_up]),
        ("once.csv", &[one_row]),
        ("slightly.csv", &[steady("s", 102)]),
    ]);
    let gate = |files: &str| folder.run(&format!("diff {files} --fail-above 5%"));
    gate("old.csv two.csv")
        .exits(0)
        .says("t on d is only in two.csv");
    gate("two.csv old.csv")
        .exits(2)
        .says("t on d is missing from the new rows");
    gate("old.csv gave-up.csv")
        .exits(2)
        .says("gave up on some puzzles");
    gate("gave-up.csv old.csv").exits(0);
    gate("once.csv once.csv").exits(2).says("use --rounds auto");
    folder
        .run("diff old.csv slightly.csv --fail-above 1%")
        .exits(2)
        .says("too noisy");
    folder.run("diff two.csv old.csv").exits(0);

    folder
        .run("run starter --solver dlx --rounds 5 --out r.csv")
        .exits(0);
    let rows = folder.read("r.csv");
    folder.write("r.csv", &rows[..=rows.trim_end().rfind('\n').unwrap()]);
    gate("r.csv r.csv")
        .exits(2)
        .says("does not have all the rows");
}

#[test]
fn a_reference_divides_out_the_machine() {
    let folder = with_files(&[
        ("old.csv", &[steady("s", 100), steady("fixed", 200)]),
        (
            "slow-machine.csv",
            &[steady("s", 130), steady("fixed", 260)],
        ),
        ("hidden.csv", &[steady("s", 92), steady("fixed", 160)]),
    ]);
    let diff = |flags: &str| folder.run(&format!("diff old.csv {flags} --fail-above 5%"));
    diff("slow-machine.csv")
        .exits(1)
        .says("All solvers moved together");
    let divided = diff("slow-machine.csv --reference fixed").exits(0);
    assert!(!divided.out.contains("moved together"));
    diff("hidden.csv").exits(0);
    diff("hidden.csv --reference fixed")
        .exits(1)
        .says("slower: 15% more time");
    diff("hidden.csv --reference absent")
        .exits(2)
        .says("no solver is named 'absent'");
}

#[test]
fn a_diff_pairs_by_the_puzzle_and_reports_guesses() {
    let folder = Folder::with("in.txt", STARTER);
    let reversed: Vec<_> = STARTER.lines().rev().collect();
    folder.write(
        "renamed.txt",
        format!("A new title\n\n{}\n", reversed.join("\n")),
    );
    for (input, out) in [("in.txt", "old.csv"), ("renamed.txt", "new.csv")] {
        folder
            .run(&format!("run {input} --solver dlx --rounds 2 --out {out}"))
            .exits(0);
    }
    let diff = json(folder.run("diff old.csv new.csv --format json").exits(0));
    assert_eq!(diff["changes"][0]["comparison"]["puzzles"], 300);
    assert_eq!(diff["changes"][0]["changed_guesses"], 0);

    let more_guesses = steady("s", 100).replace(",false,7,101", ",false,307,101");
    let folder = with_files(&[
        ("old.csv", &[steady("s", 100)]),
        ("new.csv", &[more_guesses]),
    ]);
    folder
        .run("diff old.csv new.csv")
        .exits(0)
        .says("Changed guess counts");
    let change = &json(folder.run("diff old.csv new.csv --format json"))["changes"][0];
    assert_eq!(change["changed_guesses"], 1);
    assert_eq!([&change["old_guesses"], &change["new_guesses"]], [7.0, 8.0]);
}

#[test]
fn rows_that_a_spreadsheet_saved_again_agree_or_name_their_damage() {
    let folder = with_files(&[
        ("old.csv", &[steady("s", 100)]),
        ("new.csv", &[steady("s", 120)]),
    ]);
    let changes = |ran: Ran| json(ran.exits(0))["changes"].clone();
    let expected = changes(folder.run("diff old.csv new.csv --format json"));
    let saved = folder
        .read("new.csv")
        .replace("false,7,", "FALSE,7.0,")
        .replace('\n', "\r\n");
    let saved = format!("\u{feff}{saved},,,,,,,,,,,,,\r\n");
    for text in [
        saved.replace(SOLVED, "1.62857E+80"),
        saved.replace(',', ";").replace(SOLVED, "1,62857E+80"),
        saved
            .replace(',', "\t")
            .replace(SOLVED, &format!("{:0<81}", &SOLVED[..15])),
    ] {
        folder.write("saved.csv", text);
        let ran = folder.run("diff old.csv saved.csv --format json");
        assert_eq!(
            changes(ran.says("1,500 rows whose solution is no longer a grid")),
            expected
        );
        folder.run("report old.csv saved.csv").exits(0);
    }
    folder.write("saved.csv", saved.replace(",121201,", ",1.21E+05,"));
    let ran = folder.run("diff old.csv saved.csv");
    ran.exits(2)
        .says("saved.csv:2: time_ns cannot be '1.21E+05'; a spreadsheet rounded it");
}

#[test]
fn a_solver_with_pauses_of_its_own_is_warned_of() {
    let mut pausing = String::new();
    for (index, row) in steady("pausing", 100).lines().enumerate() {
        let ending = if index % 7 == 0 {
            "0,alone,"
        } else {
            ",alone,"
        };
        pausing += &(row.replace(",alone,", ending) + "\n");
    }
    let folder = with_files(&[("r.csv", &[steady("even", 100), pausing])]);
    let report = folder.run("report r.csv").exits(0);
    let text = report.out.replace("\n  ", " ");
    assert!(
        text.contains("above its best time: pausing on d (2.2"),
        "{text}"
    );
    report.says("too close to call");
}

#[test]
fn the_run_and_its_report_agree() {
    let folder = Folder::with("in.txt", format!("{STARTER}bad\n{CLASH}\n"));
    for rounds in ["1", "3"] {
        let line = format!(
            "run in.txt famous --solver dlx,simd,simd-batch --rounds {rounds} --out {rounds}.csv"
        );
        let run = folder.run(&line).exits(1).out;
        let report = folder.run(&format!("report {rounds}.csv")).out;
        let cells = |text: &str, solver: &str| -> Vec<Vec<String>> {
            let start = format!("  {solver} ");
            let rows = text.lines().filter(|line| line.starts_with(&start));
            let cells = |row: &str| row.split("  ").map(|cell| cell.trim().into()).collect();
            rows.map(cells).collect()
        };
        let section = report.split_once("in.txt\n===").unwrap().1;
        let section = section.split_once("by clue count").unwrap().0;
        for solver in ["dlx", "simd", "simd-batch"] {
            let theirs = cells(&section.replace("baseline", "1.00"), solver).concat();
            let mut ours = cells(&run, solver).remove(0);
            ours.retain(|cell| cell != "100%");
            assert!(
                ours.iter().all(|cell| theirs.contains(cell)),
                "{run}{report}"
            );
        }
        assert!(run.contains(report.split("\n\n").next().unwrap()));
    }
}

#[test]
fn automatic_rounds_give_one_puzzle_a_verdict_and_resume() {
    let folder = Folder::new();
    let job = "run escargot --solver dlx,simd";
    folder
        .run(&format!("{job} --out -"))
        .exits(0)
        .says("too few times")
        .says("--rounds auto");
    let ran = folder
        .run(&format!("{job} --rounds auto --out r.csv"))
        .exits(0);
    ran.says("simd is the fastest on escargot");
    let rounds = folder.json("r.meta.json")["options"]["rounds"]
        .as_u64()
        .unwrap();
    let whole = folder.read("r.csv");
    assert!(rounds >= 5 && rows(&whole).len() as u64 == 2 * rounds);

    folder.write("r.csv", &whole[..whole.len() / 2]);
    folder.write(
        "r.meta.json",
        folder
            .read("r.meta.json")
            .replace("\"finished\": true", "\"finished\": false"),
    );
    folder
        .run(&format!("{job} --rounds auto --out r.csv --resume"))
        .exits(0);
    assert!(without_times(&folder.read("r.csv")) == without_times(&whole));
    folder
        .run(&format!("{job} --rounds 2 --out r.csv --resume"))
        .exits(2)
        .says("from auto to 2");
    folder
        .run(&format!("{job} --rounds auto --shard 1/2"))
        .exits(2)
        .says("give --rounds a number");
}

#[test]
fn edited_rows_are_neither_resumed_nor_merged() {
    let folder = Folder::new();
    let job = "run starter --solver dlx --shard 1/1 --out r.csv";
    folder.run(job).exits(0);
    let (rows, meta) = (folder.read("r.csv"), folder.read("r.meta.json"));
    let lines: Vec<_> = rows.split_inclusive('\n').collect();
    let last_time = rows.rfind(",alone,").unwrap();
    let edits = [
        rows.replacen(",alone,", "0,alone,", 1),
        format!("{}{}", &rows[..last_time - 1], &rows[last_time..]),
        [&lines[..100], &lines[101..]].concat().concat(),
    ];
    for edited in edits {
        folder.write("r.csv", &edited);
        for meta in [
            meta.replace("\"finished\": true", "\"finished\": false"),
            meta.clone(),
        ] {
            folder.write("r.meta.json", meta);
            folder
                .run(&format!("{job} --resume"))
                .exits(2)
                .says("its rows were edited");
            assert_eq!(folder.read("r.csv"), edited);
        }
        folder
            .run("merge r.csv --out m.csv --force")
            .exits(2)
            .says("its rows were edited");
    }

    // The first release wrote no checksum.
    let mut old_meta = folder.json("r.meta.json");
    old_meta
        .as_object_mut()
        .unwrap()
        .remove("checksum")
        .unwrap();
    folder.write("r.meta.json", old_meta.to_string());
    folder.write("r.csv", lines[..50].concat());
    folder
        .run(&format!("{job} --resume"))
        .exits(0)
        .says("Resuming after 49 rows");
    folder.run("merge r.csv --out m.csv --force").exits(0);
    assert_eq!(
        folder.json("m.meta.json")["checksum"],
        folder.json("r.meta.json")["checksum"]
    );
}

#[test]
fn json_has_no_character_that_a_terminal_would_obey() {
    let name = "a\u{9b}31m\u{202e}\u{7f}.txt";
    let folder = Folder::with(name, ESCARGOT);
    folder
        .run_with(&["run", name, "--solver", "simd", "--out", "r.csv"], "")
        .exits(0);
    let ran = folder.run("report r.csv --format json").exits(0);
    assert!(!ran.out.contains(['\u{9b}', '\u{202e}', '\u{7f}']));
    let input = &json(ran)["sources"][0]["meta"]["inputs"][0];
    assert_eq!(input["argument"], input["name"]);
}

#[cfg(unix)]
#[test]
fn time_while_the_process_is_stopped_is_no_solvers_time() {
    use std::time::Duration;
    const STOP: Duration = Duration::from_secs(4);
    let program = format!(
        "python=python3 {}/examples/adapters/solver.py",
        env!("CARGO_MANIFEST_DIR")
    );
    let folder = Folder::with("in.txt", format!("{ESCARGOT}\n").repeat(1000));
    // Each is busy solving nearly all the time, and its timeout is shorter than the stop.
    let jobs = [
        ("a.csv", vec!["naive"]),
        (
            "b.csv",
            vec!["python", "--external", &program, "--sample", "100"],
        ),
    ];
    let children = jobs.clone().map(|(out, solver)| {
        let job = [
            "run",
            "in.txt",
            "--rounds",
            "2",
            "--timeout",
            "3s",
            "--out",
            out,
            "--solver",
        ];
        let mut command = folder.command(&[&job[..], &solver].concat());
        let child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        folder.wait_for_bytes(out, 1000);
        signal(&child, "STOP");
        child
    });
    std::thread::sleep(STOP);
    for (mut child, (out, _)) in children.into_iter().zip(jobs) {
        assert_eq!(
            folder.json(&out.replace(".csv", ".meta.json"))["finished"],
            false
        );
        signal(&child, "CONT");
        assert!(child.wait().unwrap().success());
        for row in rows(&folder.read(out)) {
            assert_eq!(row["status"], "unique");
            assert!(Duration::from_nanos(row["time_ns"].parse().unwrap()) < STOP);
        }
    }
}
