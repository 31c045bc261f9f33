//! Outside solvers. These need `python3` and `cc`.
#![cfg(unix)]

use crate::support::*;
use std::process::Command;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// Python itself, as a version manager's launcher would slow every start.
pub fn python() -> String {
    let output = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output()
        .unwrap();
    format!("'{}'", String::from_utf8(output.stdout).unwrap().trim())
}

fn unruly(mode: &str, fault: &str) -> String {
    format!(
        "guest={} '{ROOT}/tests/fixtures/unruly.py' {mode} {fault}",
        python()
    )
}

fn puzzles() -> Folder {
    Folder::with(
        "in.txt",
        format!("{EASY}\n{NONE}\n{TWO}\n{SOLVED}\n{EASY}\n"),
    )
}

fn race(folder: &Folder, external: &str, more: &[&str]) -> (Ran, Vec<Row>) {
    let arguments = [
        "run",
        "in.txt",
        "--solver",
        "simd",
        "--out",
        "-",
        "--threads",
        "1",
        "--external",
        external,
    ];
    let ran = folder.run_with(&[&arguments, more].concat(), "");
    let guest = rows(&ran.out)
        .into_iter()
        .filter(|row| row["solver"] != "simd")
        .collect();
    (ran, guest)
}

fn statuses(rows: &[Row]) -> Vec<&str> {
    rows.iter().map(|row| &*row["status"]).collect()
}

#[test]
fn the_example_adapters_conform_and_race() {
    let folder = puzzles();
    let source = format!("{ROOT}/examples/adapters/solver.c");
    assert!(
        Command::new("cc")
            .args(["-O2", "-Wall", "-Werror", &source, "-o"])
            .arg(folder.path("my solver"))
            .status()
            .unwrap()
            .success()
    );
    for external in [
        format!("py={} '{ROOT}/examples/adapters/solver.py'", python()),
        "c='./my solver'".into(),
    ] {
        folder
            .run_with(&["solvers", "test", &external], "")
            .exits(0)
            .says("speaks protocol 1");
        let (ran, rows) = race(&folder, &external, &["--timeout", "none"]);
        ran.exits(0);
        assert_eq!(
            statuses(&rows),
            ["unique", "unsolvable", "multiple", "unique", "unique"]
        );
        assert!(rows.iter().all(|row| row["timing"] == "reported"));
    }
}

#[test]
fn only_the_puzzle_at_fault_gets_a_bad_row() {
    let faults = [
        ("hang", "gave_up", "out of time"),
        (
            "die",
            "crashed",
            "exit status: 1 before it answered: out of luck",
        ),
        ("flood", "wrong", "flooded"),
        ("lie", "wrong", "not a solution"),
        ("deny", "wrong", "the referees count"),
    ];
    for (mode, fine) in [("protocol", "unique"), ("filter", "solved")] {
        for (fault, status, note) in faults {
            let (ran, rows) = race(
                &puzzles(),
                &unruly(mode, fault),
                &["--timeout", if fault == "hang" { "2s" } else { "60s" }],
            );
            ran.exits(i32::from(fault != "hang"));
            assert_eq!(
                statuses(&rows),
                [fine, "unsolvable", status, fine, fine],
                "{mode} {fault}"
            );
            assert!(
                rows[2]["note"].contains(note),
                "{mode} {fault}: {}",
                rows[2]["note"]
            );
        }
    }
}

#[test]
fn conformance_names_the_failed_case() {
    let folder = Folder::new();
    folder
        .run_with(&["solvers", "test", &unruly("protocol", "deny")], "")
        .exits(1)
        .says("FAILED  two solutions: found 0");
    folder
        .run_with(&["solvers", "test", &unruly("protocol", "future")], "")
        .exits(2)
        .says("speaks protocol 2");
}

#[test]
fn a_program_that_hides_its_time_is_warned_of() {
    race(
        &puzzles(),
        &unruly("protocol", "boast"),
        &["--timeout", "none"],
    )
    .0
    .exits(0)
    .says("by our clock");
}

#[test]
fn no_shell_reads_the_command() {
    let folder = puzzles();
    race(&folder, "x=true; touch made", &[])
        .0
        .exits(2)
        .says("cannot start 'true;'");
    race(&folder, "x=true $(touch made) > made", &[])
        .0
        .exits(1)
        .says("crashed");
    assert!(!folder.path("made").exists());
    folder.write("bad.toml", "[[solver]]\nname = 'x'\ncomand = 'y'\n");
    race(&folder, "bad.toml", &[])
        .0
        .exits(2)
        .says("bad.toml:3: unknown field `comand`");
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_a_run_however_it_ends() {
    for name in ["INT", "KILL"] {
        let folder = puzzles();
        folder.write(
            "guest.toml",
            format!(
                "[[solver]]\nname = 'guest'\ncommand = \"{}\"",
                &unruly("protocol", "hang")[6..]
            ),
        );
        let mut run = folder
            .start("run in.txt --solver simd --external guest.toml --timeout none --out r.csv");
        folder.wait_for_bytes("pids", 3);
        signal(&run, name);
        run.wait().unwrap();
        for pid in folder.read("pids").split(' ') {
            wait_until(|| {
                std::fs::read_to_string(format!("/proc/{pid}/stat"))
                    .map_or(true, |stat| stat.contains(") Z "))
            });
        }
    }
}

#[test]
#[ignore = "needs qqwing"]
fn qqwing_runs_as_a_plain_filter() {
    let (folder, qqwing) = (puzzles(), "qqwing=qqwing --solve --one-line");
    folder
        .run_with(&["solvers", "test", qqwing], "")
        .exits(0)
        .says("a plain filter");
    let (ran, rows) = race(&folder, qqwing, &[]);
    ran.exits(0).says("stop at 1 solution");
    assert_eq!(
        statuses(&rows),
        ["solved", "unsolvable", "solved", "solved", "solved"]
    );
    assert!(rows.iter().all(|row| row["timing"] != "alone"));
    folder
        .run_with(
            &[
                "solvers",
                "test",
                &format!("{ROOT}/examples/adapters/solvers.toml"),
            ],
            "",
        )
        .exits(0);
    let generated = Command::new("qqwing")
        .args([
            "--generate",
            "3",
            "--one-line",
            "--stats",
            "--timer",
            "--instructions",
        ])
        .output()
        .unwrap();
    folder
        .pipe("check -", generated.stdout)
        .exits(0)
        .says("3 records: 3 unique");
}

#[test]
fn a_program_that_races_alone_is_still_judged() {
    let folder = puzzles();
    let line = ["run", "in.txt", "--solver", "none", "--out", "-"];
    folder.run_with(&line, "").exits(2).says("nothing to race");
    let guest = unruly("protocol", "deny");
    let more = ["--external", &guest, "--timeout", "60s"];
    let ran = folder.run_with(&[&line[..], &more].concat(), "").exits(1);
    assert_eq!(
        statuses(&rows(&ran.out)),
        ["unique", "unsolvable", "wrong", "unique", "unique"]
    );
}
