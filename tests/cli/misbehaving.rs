//! Outside programs that escape, die or fail, what they cost, and runs that lack or waste resources.
#![cfg(target_os = "linux")]

use crate::support::*;
use serde_json::Value;
use std::process::Command;

const GREET: &str = "read greeting; echo ready 1";
/// Each starts `stray.sh` outside the program's process group.
const ESCAPES: [&str; 5] = [
    "timeout 1000 sh stray.sh &",
    "setsid sh stray.sh &",
    "(setsid sh stray.sh <&- >&- 2>&- &)",
    "env -i setsid sh stray.sh &",
    "setsid sh -c '(env -i sh stray.sh &); exec sleep 1000' &",
];

/// A folder with copies of one puzzle, and the shell script `guest.sh`.
fn with_guest(puzzles: usize, script: &str) -> Folder {
    let folder = Folder::with("in.txt", format!("{ESCARGOT}\n").repeat(puzzles));
    folder.write("guest.sh", script);
    describe_guest(&folder, "sh guest.sh", "protocol");
    folder
}

fn describe_guest(folder: &Folder, command: &str, mode: &str) {
    let table = format!("[[solver]]\nname = 'guest'\ncommand = '{command}'\nmode = '{mode}'\n");
    let table = table + "warm_up_seconds = 0\n";
    folder.write("guest.toml", table);
}

/// A program of the protocol that does `work` before each right answer.
fn answering(work: &str) -> String {
    format!("{GREET}\nwhile read puzzle limit; do\n{work}\necho 1 {SOLVED} 0 1000\ndone\n")
}

/// Shell code that does `action` for the tests' puzzle, and not for those of the warm-up.
fn on_our_puzzle(action: &str) -> String {
    format!("[ $puzzle = {ESCARGOT} ] || {{ echo 0 - 0 1000; continue; }}\n{action}")
}

fn race(more: &str) -> String {
    format!("run in.txt --solver simd --limit 1 --external guest.toml {more}")
}

fn rows_of(folder: &Folder, solver: &str) -> Vec<Row> {
    let mut rows = rows(&folder.read("r.csv"));
    rows.retain(|row| row["solver"] == solver);
    rows
}

#[track_caller]
fn assert_all(folder: &Folder, solver: &str, count: usize, status: &str) {
    let rows = rows_of(folder, solver);
    let statuses: Vec<_> = rows.iter().map(|row| &*row["status"]).collect();
    assert_eq!(statuses, vec![status; count], "{:?}", rows.first());
}

fn is_alive(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// The guest lets a stray escape, waits until it has, and then does `next`.
fn with_stray(escape: &str, next: &str) -> Folder {
    let work = format!("{escape}\nuntil [ -s stray ]; do sleep 0.01; done\n{next}");
    let folder = with_guest(1, &answering(&on_our_puzzle(&work)));
    folder.write("stray.sh", "printf $$ >stray; exec sleep 1000");
    folder
}

#[test]
fn a_process_that_left_the_group_ends_with_the_run() {
    let mut stranger = Command::new("sleep").arg("100").spawn().unwrap();
    for escape in ESCAPES {
        let folder = with_stray(escape, "");
        folder.run(&race("--out r.csv")).exits(0);
        wait_until(|| !is_alive(&folder.read("stray")));
    }
    assert!(stranger.try_wait().unwrap().is_none());
    stranger.kill().unwrap();
    stranger.wait().unwrap();
}

#[test]
fn a_process_that_left_the_group_ends_when_the_run_is_killed() {
    for escape in ESCAPES {
        let folder = with_stray(escape, "sleep 1000");
        let mut run = folder.start(&race("--timeout none --out r.csv"));
        folder.wait_for_bytes("stray", 1);
        // Younger than the guest, and the child of another run with the same command.
        let other = with_stray(escape, "sleep 1000");
        let mut other_run = other.start(&race("--timeout none --out r.csv"));
        other.wait_for_bytes("stray", 1);

        signal(&run, "KILL");
        run.wait().unwrap();
        wait_until(|| !is_alive(&folder.read("stray")));
        assert!(is_alive(&other.read("stray")), "{escape}");
        signal(&other_run, "TERM");
        other_run.wait().unwrap();
        wait_until(|| !is_alive(&other.read("stray")));
    }
}

#[test]
fn a_program_that_drops_its_group_and_its_environment_ends_when_the_run_is_killed() {
    let folder = with_stray("sh stray.sh &", "sleep 1000");
    describe_guest(&folder, "env -i timeout 1000 sh guest.sh", "protocol");
    let mut run = folder.start(&race("--timeout none --out r.csv"));
    folder.wait_for_bytes("stray", 1);
    signal(&run, "KILL");
    run.wait().unwrap();
    wait_until(|| !is_alive(&folder.read("stray")));
}

#[test]
fn a_program_that_uses_the_terminal_does_not_hang_the_run() {
    for (command, mode) in [
        ("sh guest.sh", "protocol"),
        ("timeout 1000 sh guest.sh", "protocol"),
        ("sh guest.sh", "filter"),
    ] {
        for action in ["read answer </dev/tty", "stty -echo </dev/tty"] {
            let folder = with_guest(1, &answering(&on_our_puzzle(action)));
            describe_guest(&folder, command, mode);
            if mode == "filter" {
                folder.write("guest.sh", format!("read puzzle && {action}"));
            }
            let line = race("--timeout none --out r.csv");
            let in_terminal = "import pty, sys; pty.spawn(sys.argv[1:])";
            folder
                .shell(&format!(
                    "timeout 100 python3 -c '{in_terminal}' \"$0\" {line} </dev/zero | cat"
                ))
                .says("tried to use the terminal");
            assert_all(&folder, "guest", 1, "crashed");
        }
    }
}

#[test]
fn a_death_is_a_crash_though_a_child_keeps_the_output_open() {
    for (death, note) in [
        ("kill -SEGV $$", "signal: 11"),
        ("echo oh no >&2; exit 3", "status: 3 before it answered: oh"),
        ("exit 0", "exit status: 0"),
    ] {
        for timeout in ["none", "2s"] {
            let action = format!("sleep 1000 &\n{death}");
            let folder = with_guest(1, &answering(&on_our_puzzle(&action)));
            let line = race(&format!("--timeout {timeout} --out r.csv"));
            folder.run(&line).exits(1).says(note);
            assert_all(&folder, "guest", 1, "crashed");

            folder.write("guest.sh", format!("read puzzle || exit\n{action}"));
            describe_guest(&folder, "sh guest.sh", "filter");
            folder.run(&format!("{line} --force")).exits(1).says(note);
            assert_all(&folder, "guest", 1, "crashed");
        }
    }
}

#[test]
fn a_death_within_a_pipeline_is_a_crash_and_a_hang_is_not() {
    for (action, timeout, status, note) in [
        ("exit 3", "none", "crashed", "status: 3"),
        ("kill -SEGV $$", "2s", "crashed", "status: 139"),
        ("sleep 1000", "1s", "gave_up", "out of time"),
    ] {
        let folder = with_guest(1, &answering(&on_our_puzzle(action)));
        folder.write("piped.sh", "cat | cat | sh guest.sh");
        describe_guest(&folder, "sh piped.sh", "protocol");
        folder.run(&race(&format!("--timeout {timeout} --out r.csv")));
        assert_all(&folder, "guest", 1, status);
        assert!(rows_of(&folder, "guest")[0]["note"].contains(note));
    }
}

#[test]
fn a_launcher_may_leave_the_work_to_a_child() {
    let folder = with_guest(3, &answering(&on_our_puzzle("")));
    describe_guest(&folder, "setsid --fork sh guest.sh", "protocol");
    folder.run(&race("--out r.csv")).exits(0);
    assert_all(&folder, "guest", 3, "solved");
}

#[test]
fn running_out_of_files_is_an_error_and_no_row_blames_the_solver() {
    let folder = with_guest(40, &answering(&on_our_puzzle("sleep 0.05")));
    let line = race("--threads 16 --out r.csv --resume");
    // The first limit stops the probe, and the second only some of the workers.
    for limit in [7, 24] {
        folder
            .shell(&format!("ulimit -n {limit}; \"$0\" {line}"))
            .exits(2)
            .says("ulimit -n");
    }
    assert!(!folder.read("r.csv").contains("crashed"));
    folder.run(&line).exits(0);
    assert_all(&folder, "guest", 40, "solved");
}

#[test]
fn a_program_that_fails_on_every_puzzle_is_given_up() {
    let count_start = "echo >>starts";
    let crashing = format!("{GREET}; read puzzle; echo no licence >&2; exit 1");
    for (mode, script, status) in [
        ("protocol", &*crashing, "crashed"),
        ("filter", "echo no licence >&2; exit 1", "crashed"),
        ("protocol", &answering("echo what"), "wrong"),
    ] {
        let folder = with_guest(500, &format!("{count_start}\n{script}"));
        describe_guest(&folder, "sh guest.sh", mode);
        let ran = folder.run(&race("--threads 2 --rounds 2 --out r.csv"));
        let ran = ran.exits(1).says("guest was given up");
        assert_eq!(ran.err.lines().count(), 1, "{}", ran.err);
        assert!(folder.read("starts").len() < 40);
        assert_all(&folder, "guest", 1000, status);
        assert_all(&folder, "simd", 1000, "solved");
        assert!(rows_of(&folder, "guest")[999]["note"].starts_with("not tried"));
        folder.run("report r.csv").says("guest was given up");
    }
}

#[test]
fn a_program_that_never_answers_is_given_up() {
    let folder = with_guest(500, &format!("{GREET}; sleep 1000"));
    folder
        .run(&race("--threads 1 --timeout 20ms --out r.csv"))
        .exits(1)
        .says("it gave no answer in time");
    let rows = rows_of(&folder, "guest");
    let tried = rows.iter().filter(|row| row["status"] == "gave_up");
    assert_eq!((tried.count(), rows.len()), (10, 500));
}

#[test]
fn a_program_that_fails_only_on_the_first_puzzles_is_not_given_up() {
    let solver = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/adapters/solver.py");
    let script = format!(
        "{GREET}\nwhile read puzzle limit; do\n[ $puzzle != {NONE} ] || exit 1\n\
         printf 'sudoku-bench 1\\n%s\\n' \"$puzzle $limit\" | python3 '{solver}' | tail -n 1\ndone"
    );
    let folder = with_guest(0, &script);
    folder.write("in.txt", format!("{NONE}\n").repeat(15) + SOLVED);
    let line = race("--threads 1 --timeout 60s --out r.csv");
    let ran = folder.run(&line).exits(1);
    assert!(!ran.out.contains("given up"), "{}", ran.out);
    assert_eq!(rows_of(&folder, "guest")[15]["status"], "solved");
}

#[test]
fn shards_of_a_program_that_was_given_up_resume_and_merge() {
    let folder = with_guest(100, &format!("{GREET}; exit 1"));
    for shard in ["1", "2", "2"] {
        let line = race(&format!("--shard {shard}/2 --out {shard}.csv --resume"));
        let ran = folder.run(&line).exits(1).says("guest was given up");
        assert!(!ran.err.contains(" more"), "{}", ran.err);
    }
    folder.run("merge 1.csv 2.csv --out r.csv").exits(0);
    assert_all(&folder, "guest", 100, "crashed");
    assert_all(&folder, "simd", 100, "solved");
    folder.run("report r.csv").says("guest was given up");
}

/// Shell code that holds 100 MB, and spins until it has used 0.3 s of CPU time.
const COSTLY: &str = "python3 -c 'import time
held = b\"x\" * 100_000_000
while time.process_time() < 0.3: pass'";

fn usage_in(folder: &Folder, meta_file: &str) -> Value {
    folder.json(meta_file)["solvers"][1]["usage"].clone()
}

fn number(usage: &Value, key: &str) -> u64 {
    usage[key].as_u64().unwrap()
}

#[test]
fn cpu_time_and_memory_are_recorded_and_shown_in_every_view() {
    let protocol = answering(&on_our_puzzle(COSTLY));
    let filter = format!("while read puzzle; do\n{COSTLY}\necho {SOLVED}\ndone");
    for (command, mode, script) in [
        ("sh guest.sh", "protocol", &protocol),
        ("timeout 1000 sh guest.sh", "filter", &filter),
    ] {
        let folder = with_guest(1, script);
        describe_guest(&folder, command, mode);
        let ran = folder.run(&race("--timeout none --out r.csv")).exits(0);
        assert!(!ran.out.contains("more than one core"));
        let usage = usage_in(&folder, "r.meta.json");
        assert!(number(&usage, "cpu_ns") >= 300_000_000, "{usage}");
        let peak = number(&usage, "peak_memory_bytes");
        assert!((100_000_000..200_000_000).contains(&peak), "{usage}");
        assert_eq!(usage["peak_memory_is_bound"], false);

        for file in ["r.txt", "r.md", "r.html", "r.json"] {
            folder.run(&format!("report r.csv --out {file}")).exits(0);
            assert!(folder.read(file).replace('_', " ").contains("peak memory"));
        }
        let shown = &folder.json("r.json")["usage"][0];
        assert_eq!(shown["solver"], "guest");
        assert_eq!(shown["cpu_ns"], usage["cpu_ns"]);
    }
}

#[test]
fn the_cpu_time_of_a_child_that_still_runs_counts() {
    let folder = with_guest(1, &answering(&on_our_puzzle(COSTLY)));
    describe_guest(&folder, "timeout 1000 sh guest.sh", "protocol");
    folder.run(&race("--timeout none --out r.csv")).exits(0);
    let usage = usage_in(&folder, "r.meta.json");
    assert!(number(&usage, "cpu_ns") >= 250_000_000, "{usage}");
}

#[test]
fn a_small_program_is_not_charged_with_our_memory() {
    let folder = with_guest(1, &answering(&on_our_puzzle("")));
    folder.run(&race("--out r.csv")).exits(0);
    let usage = usage_in(&folder, "r.meta.json");
    assert!(number(&usage, "peak_memory_bytes") < 5_000_000, "{usage}");
    assert_eq!(usage["peak_memory_is_bound"], false);
}

/// Sets the usage in a meta file, as no test can count on having two cores.
fn set_usage(folder: &Folder, meta_file: &str, seconds: [u64; 2], peak: u64) {
    let mut meta = folder.json(meta_file);
    let [cpu_ns, busy_ns] = seconds.map(|seconds| seconds * 1_000_000_000);
    meta["solvers"][1]["usage"] =
        serde_json::json!({ "cpu_ns": cpu_ns, "busy_ns": busy_ns, "peak_memory_bytes": peak });
    folder.write(meta_file, meta.to_string());
}

#[test]
fn usage_adds_up_over_shards_and_several_cores_are_warned_of() {
    let folder = with_guest(4, &answering(&on_our_puzzle("")));
    for shard in [1, 2] {
        let line = race(&format!("--shard {shard}/2 --out {shard}.csv"));
        folder.run(&line).exits(0);
    }
    set_usage(&folder, "1.meta.json", [1, 1], 7_000_000);
    set_usage(&folder, "2.meta.json", [5, 2], 3_000_000);
    assert!(!folder.run("report 1.csv").out.contains("than one core"));
    folder.run("merge 1.csv 2.csv --out r.csv").exits(0);
    folder
        .run("report r.csv")
        .says("guest used more than one core: 6.00 s of CPU time in 3.00 s")
        .says("2.00      7.00 MB");
}

#[test]
fn usage_adds_up_over_a_resumed_run() {
    let wait = "printf x >asked; until [ -e go ]; do sleep 0.01; done";
    let folder = with_guest(2, &answering(&on_our_puzzle(wait)));
    let line = race("--timeout none --out r.csv --resume");
    let mut run = folder.start(&line);
    folder.wait_for_bytes("asked", 1);
    signal(&run, "INT");
    run.wait().unwrap();
    assert!(number(&usage_in(&folder, "r.meta.json"), "busy_ns") > 0);

    set_usage(&folder, "r.meta.json", [500, 500], 900_000_000);
    folder.write("go", "");
    folder.run(&line).exits(0);
    folder.run("report r.csv").says("900 MB");
    let usage = usage_in(&folder, "r.meta.json");
    assert!(number(&usage, "cpu_ns") > 500_000_000_000, "{usage}");
}

/// A line of `/proc/PID/status` for a run of `inputs`, taken while it waits for its last input.
fn status_while_waiting(folder: &Folder, inputs: &str, key: &str) -> u64 {
    use std::io::Write;
    let line = format!("run {inputs} - --solver simd,bitmask --out r.csv --force");
    let _ = std::fs::remove_file(folder.path("r.csv"));
    let mut run = folder.start(&line);
    let mut input = run.stdin.take().unwrap();
    writeln!(input, "{ESCARGOT}").unwrap();
    wait_until(|| std::fs::read_to_string(folder.path("r.csv")).is_ok_and(|r| r.contains("stdin")));
    let status = std::fs::read_to_string(format!("/proc/{}/status", run.id())).unwrap();
    drop(input);
    assert!(run.wait_with_output().unwrap().status.success());
    let line = status.lines().find(|line| line.starts_with(key)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn threads_with_nothing_to_do_are_not_started() {
    let threads = status_while_waiting(&Folder::new(), "--threads 1000 escargot", "Threads");
    assert!(threads < 12, "{threads}");
}

#[test]
fn an_input_of_one_puzzle_takes_little_memory() {
    let folder = Folder::new();
    let kilobytes_for = |files: u64| {
        let names: Vec<_> = (0..files).map(|file| format!("{file}.txt")).collect();
        names.iter().for_each(|name| folder.write(name, ESCARGOT));
        let inputs = format!("--threads 1 {}", names.join(" "));
        status_while_waiting(&folder, &inputs, "VmHWM")
    };
    let each = (kilobytes_for(2100) - kilobytes_for(100)) / 2000;
    assert!(each < 12, "{each} KB");
}
