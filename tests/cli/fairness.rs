//! Races that are fair with default settings, against `fixtures/racer.c`. These need `cc`.
//!
//! Where a time is asserted, the program spends a known amount of CPU time, and the bounds are wide
//! enough for any machine.
#![cfg(target_os = "linux")]

use crate::external::ROOT;
use crate::support::*;
use serde_json::Value;
use std::process::{Child, Command};
use std::sync::OnceLock;

const MULTIPLE: &str = include_str!("../../datasets/multiple.txt");
const COUNT: &str = r"count = 'Found (\d+)'";

pub fn racer() -> &'static str {
    static PATH: OnceLock<String> = OnceLock::new();
    PATH.get_or_init(|| {
        let path = format!("{}/racer", env!("CARGO_TARGET_TMPDIR"));
        // Test processes may build it side by side.
        let draft = format!("{path}.{}", std::process::id());
        let source = format!("{ROOT}/tests/fixtures/racer.c");
        let mut cc = Command::new("cc");
        assert!(
            cc.args(["-O2", &source, "-o", &draft])
                .status()
                .unwrap()
                .success()
        );
        std::fs::rename(draft, &path).unwrap();
        path
    })
}

/// A folder with these lines in `in.txt`, and with each name, arguments and settings in `all.toml`.
pub fn with_racers(lines: &str, count: usize, racers: &[(&str, &str, &str)]) -> Folder {
    let lines: Vec<_> = lines.lines().take(count).collect();
    let folder = Folder::with("in.txt", lines.join("\n"));
    let table = |(name, arguments, settings): &(&str, &str, &str)| {
        let command = format!("'{}' {arguments}", racer());
        format!("[[solver]]\nname = '{name}'\ncommand = \"{command}\"\n{settings}\n")
    };
    folder.write("all.toml", racers.iter().map(table).collect::<String>());
    folder
}

fn race(folder: &Folder, more: &str) -> Ran {
    let line = format!("run in.txt --external all.toml --out r.csv --force {more}");
    let mut ran = folder.run(line.trim());
    ran.out = ran.out.replace("\n  ", " ").replace('\n', " ");
    ran.err = ran.err.replace('\n', " ");
    ran
}

fn report(folder: &Folder, more: &str) -> Value {
    let line = format!("report r.csv --format json {more}");
    serde_json::from_str(&folder.run(line.trim()).out).unwrap()
}

/// Checks that all views rank the same solvers, and gives those in the order of their names.
fn ranked(folder: &Folder) -> Vec<String> {
    let json = report(folder, "");
    let name = |entry: &Value| entry["solver"].as_str().unwrap().to_owned();
    let mut ranked: Vec<_> = json["ranking"]
        .as_array()
        .unwrap()
        .iter()
        .map(name)
        .collect();
    ranked.sort();
    let latex = folder.run("report r.csv --format latex").out;
    let table = rows(&folder.run("report r.csv --format csv").out);
    for (row, figures) in table
        .iter()
        .zip(json["datasets"][0]["solvers"].as_array().unwrap())
    {
        let is_ranked = ranked.contains(&row["solver"]);
        assert_eq!(!row["ratio"].is_empty(), is_ranked, "{row:?}");
        assert_eq!(!row["ratio_bound"].is_empty(), is_ranked, "{row:?}");
        assert!(is_ranked || figures["versus_baseline"].is_null());
        let start = format!("{} &", row["solver"]);
        let line = latex.lines().find(|line| line.starts_with(&start)).unwrap();
        assert_eq!(line.split(" & ").nth(2) != Some("-"), is_ranked, "{line}");
    }
    ranked
}

fn times_ms(folder: &Folder, solver: &str) -> Vec<f64> {
    let rows = rows(&folder.read("r.csv"));
    let own = rows.iter().filter(|row| row["solver"] == solver);
    own.map(|row| row["time_ns"].parse::<f64>().unwrap() / 1e6)
        .collect()
}

#[track_caller]
fn assert_mean_ms(folder: &Folder, solver: &str, bounds: std::ops::Range<f64>) {
    let times = times_ms(folder, solver);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    assert!(bounds.contains(&mean), "{solver}: {mean} ms in {times:?}");
}

/// Busy processes, which share the one core that [`Load::run`] uses.
struct Load(Vec<Child>);

impl Load {
    fn core() -> String {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let (_, cores) = status.split_once("Cpus_allowed_list:").unwrap();
        cores
            .trim()
            .chars()
            .take_while(char::is_ascii_digit)
            .collect()
    }

    fn new() -> Self {
        let spin = [
            "-c",
            &Self::core(),
            "sh",
            "-c",
            "while kill -0 $PPID; do :; done",
        ];
        let start = |_| Command::new("taskset").args(spin).spawn().unwrap();
        Self((0..2).map(start).collect())
    }

    fn run(&self, folder: &Folder, line: &str) -> Ran {
        folder.shell(&format!("taskset -c {} \"$0\" {line}", Self::core()))
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        for process in &mut self.0 {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }
}

#[test]
fn a_race_takes_the_limit_that_all_can_keep_and_says_so_once() {
    for (arguments, settings, limit, words) in [
        ("filter", "", Value::from(1), "stop at 1 solution: guest"),
        (
            "filter count",
            COUNT,
            Value::Null,
            "count all solutions: guest",
        ),
        (
            "filter count max=50",
            COUNT,
            50.into(),
            "stop at 50 solutions: guest",
        ),
    ] {
        let folder = with_racers(MULTIPLE, 300, &[("guest", arguments, settings)]);
        let ran = race(&folder, "--solver dlx").exits(0);
        assert_eq!(ran.err.matches(words).count(), 1, "{ran:?}");
        assert!(!ran.out.contains("limit"), "{}", ran.out);
        assert_eq!(folder.json("r.meta.json")["options"]["limit"], limit);
        assert_eq!(ranked(&folder), ["dlx", "guest"]);
    }
    let folder = with_racers(MULTIPLE, 5, &[("guest", "filter count max={limit}", COUNT)]);
    assert_eq!(race(&folder, "--solver dlx").exits(0).err, "");
    assert_eq!(folder.json("r.meta.json")["options"]["limit"], 2);
}

#[test]
fn a_solver_that_cannot_keep_the_limit_is_not_ranked_where_that_matters() {
    let racers = [
        ("all", "filter count", COUNT),
        ("first", "filter", ""),
        ("two", "filter count max=2", COUNT),
    ];
    let folder = with_racers(MULTIPLE, 300, &racers);
    race(&folder, "--solver dlx --limit 2")
        .exits(0)
        .says("Not ranked, for unequal work: all, first.");
    assert_eq!(ranked(&folder), ["dlx", "two"]);
    folder
        .run("report r.csv --baseline dlx --solver all --fail-above 5%")
        .exits(2)
        .says("gets no ratio, for unequal work");

    folder.write("in.txt", STARTER);
    race(&folder, "--solver dlx --limit 3").exits(0);
    assert_eq!(ranked(&folder), ["all", "dlx", "two"]);
}

#[test]
fn runs_with_different_limits_are_compared_only_on_equal_work() {
    let folder = Folder::with("in.txt", STARTER);
    for limit in ["1", "2", "all"] {
        let line = format!("run in.txt --solver dlx --limit {limit} --out {limit}.csv");
        folder.run(&line).exits(0);
    }
    let changes = |files| rows(&folder.run(&format!("diff {files} --format csv")).out).len();
    assert_eq!([changes("1.csv 2.csv"), changes("2.csv all.csv")], [0, 1]);
    folder.run("diff 1.csv 2.csv --fail-above 5%").exits(2);
    folder.run("report 1.csv 2.csv").says("unequal work");
    assert!(
        !folder
            .run("report 2.csv all.csv")
            .out
            .contains("mix limits")
    );
}

#[test]
fn a_wrong_timer_fails_the_test_and_is_replaced_by_our_clock() {
    for fault in ["scale=0.001", "scale=0", "scale=3", "step=10000000"] {
        let arguments = format!("spin=200 {fault}");
        let folder = with_racers(STARTER, 40, &[("guest", &arguments, "warm_up_seconds = 0")]);
        folder
            .run("solvers test all.toml")
            .exits(1)
            .says("FAILED  its timer");
        let ran = race(&folder, "--solver simd").exits(0);
        assert_eq!(
            ran.says("simd is the fastest")
                .out
                .matches("by our clock")
                .count(),
            1
        );
        assert_mean_ms(&folder, "guest", 0.2..5.0);
        assert_eq!(report(&folder, "")["baseline"], "simd");
    }
}

#[test]
fn stored_times_that_cannot_be_true_are_not_ranked() {
    let folder = with_racers(STARTER, 20, &[("guest", "", "warm_up_seconds = 0")]);
    race(&folder, "--solver simd").exits(0);
    assert_eq!(ranked(&folder), ["guest", "simd"]);
    let mut meta = folder.json("r.meta.json");
    meta["solvers"][1]["clocks"] =
        serde_json::json!({ "answers": 20, "reported_ns": 900_000, "wall_ns": 900_000_000 });
    folder.write("r.meta.json", meta.to_string());
    assert_eq!(ranked(&folder), ["simd"]);
    folder.run("report r.csv").says("a wrong timer: guest");
}

#[test]
fn waits_for_a_core_are_no_solvers_time_and_no_honest_timer_is_accused() {
    let quick = "warm_up_seconds = 0";
    let racers = [
        ("protocol", "spin=400", quick),
        ("long", "spin=6000", quick),
        ("filter", "filter spin=400", quick),
        ("sleeper", "sleep=2000", quick),
    ];
    let folder = with_racers(&format!("{SOLVED}\n").repeat(60), 60, &racers);
    let load = Load::new();
    let line = "run in.txt --solver none --external all.toml --threads 1 --out r.csv";
    let ran = load.run(&folder, line).exits(0).says("machine was busy");
    assert!(!ran.out.contains("by our clock"), "{}", ran.out);
    // Left in, the waits would triple these.
    assert_mean_ms(&folder, "protocol", 0.38..0.7);
    assert_mean_ms(&folder, "filter", 0.38..0.7);
    assert_mean_ms(&folder, "long", 5.7..9.0);
    assert_mean_ms(&folder, "sleeper", 1.9..50.0);
}

#[test]
fn a_built_in_solver_gets_its_whole_timeout_and_no_more_time_than_its_cpu_time() {
    let folder = Folder::new();
    let line = format!("run {EMPTY} --solver dlx --limit all --timeout 100ms --out r.csv; times");
    let ran = Load::new()
        .run(&folder, &line)
        .exits(0)
        .says("machine was busy");
    let seconds = |word: &str| word[2..word.len() - 1].parse::<f64>().unwrap();
    let cpu_seconds: f64 = ran
        .out
        .lines()
        .last()
        .unwrap()
        .split(' ')
        .map(seconds)
        .sum();
    assert_mean_ms(&folder, "dlx", 60.0..cpu_seconds * 1e3 + 20.0);
}

#[test]
fn a_time_within_a_filters_start_up_is_not_invented() {
    let each = "-c 'echo $1 | \\\"$0\\\" filter'";
    let racers = [("batch", "filter", ""), ("slow", "filter spin=3000", "")];
    let folder = with_racers(SOLVED, 1, &racers);
    let command = format!("sh {each} '{}' {{puzzle}}", racer());
    let table = format!("[[solver]]\nname = 'each'\ncommand = \"{command}\"");
    folder.write("all.toml", folder.read("all.toml") + &table);
    race(&folder, "--solver bitmask --rounds 5")
        .exits(0)
        .says("Not ranked, for a time too small to measure: batch, each.");
    assert_eq!(ranked(&folder), ["bitmask", "slow"]);
    assert_mean_ms(&folder, "slow", 2.5..6.0);
    let rows = rows(&folder.read("r.csv"));
    assert_eq!([&rows[1]["status"], &rows[1]["time_ns"]], ["solved", ""]);
    assert_eq!(folder.json("r.meta.json")["format"], 3);
}

#[test]
fn a_warm_up_is_start_up_and_one_slow_puzzle_costs_one_row() {
    let stall = format!("cold=12 stall={ESCARGOT}");
    let racers = [
        ("protocol", &*stall, ""),
        ("filter", &format!("filter {stall}"), ""),
    ];
    let easy = format!("{TWO}\n").repeat(15);
    let folder = with_racers(&format!("{easy}{ESCARGOT}\n{easy}"), 31, &racers);
    folder.write(
        "all.toml",
        folder.read("all.toml").replace("cold", "spin=100 cold"),
    );
    race(&folder, "--solver none --timeout 15ms --threads 1").exits(0);
    for solver in ["protocol", "filter"] {
        let mut rows = rows(&folder.read("r.csv"));
        rows.retain(|row| row["solver"] == solver);
        let statuses: Vec<_> = rows.iter().map(|row| &row["status"]).collect();
        assert_eq!(
            statuses,
            [&["solved"; 15][..], &["gave_up"], &["solved"; 15]].concat()
        );
        // The slow puzzle makes 0.5 ms of this. Cold ones would make 8 ms or more.
        assert_mean_ms(&folder, solver, 0.5..4.0);
    }
    folder.run("report r.csv").says("with a warm-up on");
}

#[test]
fn a_program_inherits_what_it_would_from_a_shell() {
    let script = "grep -E '^(THP_enabled|Cpus_allowed|SigBlk):' /proc/self/status; \
                  cat /proc/self/limits; grep SigIgn /proc/self/status | tail -c 8";
    let folder = Folder::with("look.sh", format!("({script}) > $1"));
    let without_huge_pages = "python3 -c 'import ctypes, os, sys
ctypes.CDLL(None).prctl(41, *map(ctypes.c_ulong, [1, 0, 0, 0]))
os.execvp(sys.argv[1], sys.argv[1:])'";
    for start in ["", without_huge_pages] {
        let run = "run escargot --solver simd --external 'x=sh look.sh ours' --out -";
        // The C library keeps the signals from 32 on to itself. A job in the background ignores
        // Ctrl-C, but we catch it, and so cannot pass that on.
        folder.shell(&format!(
            "ulimit -n 300; trap '' HUP; {start} env --default-signal=PIPE,INT sh look.sh shell; \
             {start} \"$0\" {run}"
        ));
        assert_eq!(folder.read("ours"), folder.read("shell"));
    }
}

#[test]
fn a_solver_with_a_wrong_answer_has_a_ratio_in_no_view() {
    let wrong = starter_rows("d", "wrong", 2, |_, _| 1000).replacen("unique", "wrong", 1);
    let rows = [
        starter_rows("d", "right", 2, |_, _| 2000),
        starter_rows("d", "slow", 2, |_, _| 4000),
        wrong,
    ];
    let folder = Folder::with("r.csv", format!("{HEADER}{}", rows.concat()));
    assert_eq!(ranked(&folder), ["right", "slow"]);
    assert_eq!(report(&folder, "")["unranked"][0]["reason"], "faults");
    assert!(report(&folder, "--baseline wrong")["ranking"][0].is_null());
}

#[test]
fn a_ratio_that_no_noise_explains_needs_no_second_round() {
    let eight = |solver, ns| {
        let rows = starter_rows("d", solver, 1, |_, _| ns);
        rows.split_inclusive('\n').take(8).collect::<String>()
    };
    let gave_up = eight("slow", 1_000_000_000).replace("unique,1,false", "gave_up,0,true");
    let folder = Folder::with("r.csv", format!("{HEADER}{}{gave_up}", eight("quick", 400)));
    let ran = folder.run("report r.csv");
    ran.says("quick is the fastest on d: at least 2,500,000 times");
    folder.write(
        "r.csv",
        format!("{HEADER}{}{}", eight("quick", 400), eight("slow", 9000)),
    );
    folder
        .run("report r.csv")
        .says("No solver can be called the fastest");
}

#[test]
fn a_warning_is_given_once_and_only_to_whom_it_fits() {
    let folder = with_racers(STARTER, 20, &[("guest", "", "warm_up_seconds = 0")]);
    race(&folder, "--solver simd --max-guesses 1000").exits(0);
    let diff = folder.run("diff r.csv r.csv").out;
    assert_eq!(diff.matches("--max-guesses cannot stop").count(), 1);

    folder.run("run in.txt --solver simd,dlx --out r.csv --force");
    let pausing = |line, round| {
        if (line + u64::from(round)) % 3 == 0 {
            9000
        } else {
            1000
        }
    };
    let even = starter_rows("in.txt", "dlx", 3, |_, _| 1000);
    let pausing = starter_rows("in.txt", "simd", 3, pausing);
    folder.write("r.csv", format!("{HEADER}{even}{pausing}"));
    assert!(!folder.run("report r.csv").out.contains("garbage"));
    std::fs::remove_file(folder.path("r.meta.json")).unwrap();
    folder.run("report r.csv").says("garbage");
}

#[test]
fn famous_puzzles_keep_their_names_in_a_report() {
    let folder = Folder::new();
    folder.run("run famous --solver dlx --max-guesses 9000 --shuffle --out r.csv");
    let slowest = &report(&folder, "")["datasets"][0]["solvers"][0]["slowest"][0];
    let name = slowest["name"].as_str().unwrap();
    let famous = include_str!("../../datasets/famous.txt");
    let line = famous
        .lines()
        .nth(slowest["line"].as_u64().unwrap() as usize - 1);
    assert_eq!(line.unwrap().split(' ').nth(1), Some(name));
    folder.run("report r.csv").says(&format!("{name}: "));
}

#[test]
fn a_run_of_very_many_rows_has_the_ratio_and_verdict_of_its_report() {
    let folder = Folder::with("in.txt", format!("{TWO}\n{SOLVED}\n").repeat(126_000));
    let ran = folder
        .run("run in.txt --solver dlx,simd --out r.csv")
        .exits(0);
    let report = report(&folder, "");
    let ratio = report["ranking"][1]["versus_baseline"]["ratio"]
        .as_f64()
        .unwrap();
    let row = ran
        .out
        .lines()
        .find(|line| line.starts_with("  dlx"))
        .unwrap();
    let words: Vec<_> = row.split_whitespace().collect();
    assert!(
        (words[3].parse::<f64>().unwrap() / ratio - 1.0).abs() < 0.01,
        "{row}"
    );
    assert_eq!(words[5], "to");
    ran.says("simd is the fastest");
}
