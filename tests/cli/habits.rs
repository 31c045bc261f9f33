//! Programs as people write them, entered as they are. These need `python3`.
#![cfg(unix)]

use crate::external::{EASY, ROOT, python};
use crate::support::*;

/// A puzzle twice running, a complete grid, and puzzles without a solution within and at the end.
const PUZZLES: [&str; 7] = [EASY, NONE, TWO, TWO, SOLVED, EASY, NONE];
const SOLVED_ONLY: &str = "solved unsolvable solved solved solved solved unsolvable";
const COUNTED: &str = "unique unsolvable multiple multiple unique unique unsolvable";

/// A folder with the puzzles, and with `guest.toml` for the fixture with these arguments.
fn guest(arguments: &str, settings: &str) -> Folder {
    let command = format!(
        "{} -S '{ROOT}/tests/fixtures/habits.py' {arguments}",
        python()
    );
    described(&format!(
        "command = \"{command}\"\nwarm_up_seconds = 0\n{settings}"
    ))
}

fn described(lines: &str) -> Folder {
    let folder = Folder::with("in.txt", PUZZLES.join("\n"));
    folder.write("guest.toml", format!("[[solver]]\nname = 'guest'\n{lines}"));
    folder
}

fn race(folder: &Folder, more: &str) -> Ran {
    let line = "run in.txt --solver none --external guest.toml --threads 1 --out r.csv --force";
    let timeout = if more.contains("--timeout") {
        ""
    } else {
        " --timeout 60s"
    };
    folder.run(&format!("{line}{timeout}{more}"))
}

fn all(folder: &Folder, name: &str) -> String {
    column(&folder.read("r.csv"), name).join(" ")
}

/// Whether some process was given all the puzzles, and none was then given a part of them.
fn took_one_batch(folder: &Folder) -> bool {
    let log = folder.read("batches");
    let last: usize = log.lines().last().unwrap().parse().unwrap();
    last >= PUZZLES.len()
}

#[test]
fn answers_are_found_in_whatever_a_batch_prints() {
    let habits = [
        ("lines empty", "", SOLVED_ONLY),
        ("lines silent", "", SOLVED_ONLY),
        ("lines twice", "", SOLVED_ONLY),
        ("lines backwards", "", SOLVED_ONLY),
        ("zeros boxes", "blank = '0'", SOLVED_ONLY),
        ("grids silent", "input = 'grid'", SOLVED_ONLY),
        ("spaced boxes", "input = 'spaced'\nblank = '0'", SOLVED_ONLY),
        ("lines list", "", COUNTED),
        ("lines colons {limit}", r"count = ':(\d+):'", COUNTED),
    ];
    for (arguments, settings, statuses) in habits {
        let folder = guest(arguments, settings);
        race(&folder, "").exits(0);
        assert_eq!(all(&folder, "status"), statuses, "{arguments}");
        assert!(took_one_batch(&folder), "{arguments}");
        assert!(!all(&folder, "timing").contains("alone"), "{arguments}");
    }
}

#[test]
fn a_batch_that_is_unclear_or_cut_short_is_asked_in_parts() {
    let habits = [
        ("lines quit", "", SOLVED_ONLY),
        ("lines complain", "", SOLVED_ONLY),
        ("lines count-first", r"count = '^Found (\d+)'", COUNTED),
    ];
    for (arguments, settings, statuses) in habits {
        let folder = guest(arguments, settings);
        race(&folder, "").exits(0);
        assert_eq!(all(&folder, "status"), statuses, "{arguments}");
    }
}

#[test]
fn a_program_that_takes_one_puzzle_is_timed_for_each() {
    let habits = [
        ("argument boxes {puzzle}", "blank = '0'"),
        ("file complain {file}", "input = 'grid'"),
        ("first boxes", ""),
    ];
    for (arguments, settings) in habits {
        let folder = guest(arguments, settings);
        race(&folder, "").exits(0);
        assert_eq!(all(&folder, "status"), SOLVED_ONLY, "{arguments}");
        assert_eq!(folder.json("r.meta.json")["solvers"][0]["timing"], "alone");
    }
}

#[test]
fn the_limit_is_passed_on_and_a_count_beyond_it_is_cut() {
    let folder = guest("lines colons {limit}", r"count = ':(\d+):'");
    folder.write("in.txt", EMPTY);
    race(&folder, " --limit 5").exits(0);
    assert_eq!(all(&folder, "solutions"), "5");

    for arguments in ["lines list", "lines colons"] {
        let folder = guest(arguments, r"count = ':(\d+):'");
        race(&folder, " --limit 1").exits(0);
        assert_eq!(all(&folder, "status"), SOLVED_ONLY);
    }
}

#[test]
fn a_list_does_not_take_the_solution_of_the_next_puzzle() {
    let folder = guest("lines list", "");
    let narrowed = TWO.replacen('.', "6", 1);
    folder.write("in.txt", [TWO, &narrowed, TWO].join("\n"));
    race(&folder, "").exits(0);
    assert_eq!(all(&folder, "status"), "multiple unique multiple");
}

#[test]
fn no_habit_hides_a_wrong_answer() {
    let in_place_of_none = |status| SOLVED_ONLY.replace("unsolvable", status);
    let slipped = "solved unsolvable wrong wrong solved solved unsolvable";
    let faults = [
        ("lines invent", in_place_of_none("wrong"), "not a solution"),
        ("first invent", in_place_of_none("wrong"), "not a solution"),
        ("lines break", in_place_of_none("crashed"), "IndexError"),
        ("lines slip", slipped.into(), "not a solution"),
        ("lines colons", slipped.into(), "the referees count"),
    ];
    for (arguments, statuses, note) in faults {
        let folder = guest(arguments, "");
        race(&folder, "").exits(1).says(note);
        assert_eq!(all(&folder, "status"), statuses, "{arguments}");
    }
    let folder = guest("lines stale", "");
    folder.write("in.txt", [EASY, NONE, TWO].join("\n"));
    race(&folder, "").exits(1).says("not a solution");
    assert_eq!(all(&folder, "status"), "solved wrong solved");

    let folder = described("command = 'echo 2 found {puzzle}'\ncount = '(.) found'");
    folder.write("in.txt", NONE);
    race(&folder, " --limit 1").exits(1);
    assert_eq!(all(&folder, "status"), "wrong");

    let folder = guest("lines miscount", r"count = 'Found (\d+)'");
    race(&folder, " --limit 10").exits(1);
    assert_eq!(all(&folder, "status"), ["wrong"; 7].join(" "));
}

#[test]
fn a_wrong_answer_counts_though_it_is_not_given_again() {
    let folder = guest("lines flaky", "");
    folder.write("in.txt", [EASY, EASY, NONE, TWO, EASY].join("\n"));
    race(&folder, "").exits(1).says("not when asked again");
    assert_eq!(
        all(&folder, "status"),
        "solved solved unsolvable wrong solved"
    );
}

#[test]
fn a_run_is_not_resumed_with_another_way_of_feeding() {
    let folder = guest("lines empty", "mode = 'filter'\n");
    race(&folder, "").exits(0);
    let table = folder.read("guest.toml");
    let resume =
        "run in.txt --solver none --external guest.toml --timeout 60s --out r.csv --resume";
    for (setting, change) in [
        ("input = 'grid'", "input of guest changed from line to grid"),
        ("blank = '0'", "blank of guest changed from '.' to '0'"),
        ("count = '(x)'", "count of guest changed from none to (x)"),
    ] {
        folder.write("guest.toml", table.clone() + setting);
        folder.run(resume).exits(2).says(change);
    }
    let mut older = folder.json("r.meta.json");
    older["solvers"][0]
        .as_object_mut()
        .unwrap()
        .remove("filter")
        .unwrap();
    folder.write("r.meta.json", older.to_string());
    folder.write("guest.toml", table);
    folder.run(resume).exits(0);
}

/// Solves grids whose only blank is a 5, and logs the size of each batch. Its slow start makes any
/// work look small, however busy the machine is.
const FILL_IN: &str = "sleep 0.1; tee batch.$$ | tr . 5; wc -l < batch.$$ >> batches";

#[test]
fn a_fast_filter_gets_many_blocks_at_once_and_its_rows_stay_in_place() {
    let folder = described("command = 'sh fill.sh'\nmode = 'filter'");
    folder.write("fill.sh", FILL_IN);
    let fives: Vec<_> = SOLVED.match_indices('5').map(|(at, _)| at).collect();
    let line = |index: usize| match (index % 1000, fives[index % 9]) {
        (999, _) => format!("{}\n", &SOLVED[1..]),
        (_, at) => format!("{}.{}\n", &SOLVED[..at], &SOLVED[at + 1..]),
    };
    folder.write("in.txt", (0..20_000).map(line).collect::<String>());
    for (more, records) in [("", 20_000), (" --sample 18000 --shard 2/2", 9000)] {
        folder.write("batches", "");
        let run =
            format!("run in.txt --rounds 1 --limit 1 --timeout 60s --threads 3 --force{more}");
        folder.run(&format!("{run} --solver simd --out alone.csv"));
        folder.run(&format!(
            "{run} --solver none --external guest.toml --out r.csv"
        ));
        for name in ["line", "puzzle", "status"] {
            let of = |file| column(&folder.read(file), name).join(" ");
            assert!(of("r.csv") == of("alone.csv"), "{name}{more}");
        }
        let solved = all(&folder, "status").matches("solved").count();
        assert!(solved > records - 30);
        let last_batch = folder
            .read("batches")
            .lines()
            .last()
            .unwrap()
            .trim()
            .parse();
        assert_eq!(last_batch, Ok(solved));
    }
}

#[test]
fn a_filter_that_refuses_an_empty_input_is_started_on_a_puzzle() {
    let solver = format!(
        "{} -S '{ROOT}/tests/fixtures/habits.py' lines empty",
        python()
    );
    let script = format!("read first || exit 2; sleep 0.1; (echo $first; cat) | {solver}");
    let folder = described("command = 'sh late.sh'\nmode = 'filter'");
    folder.write("late.sh", script);
    race(&folder, "").exits(0);
    assert!(took_one_batch(&folder));
    let meta = folder.json("r.meta.json");
    assert!(meta["solvers"][0]["startup_ns"].as_u64().unwrap() >= 90_000_000);
}

#[test]
fn a_filter_that_never_exits_is_still_read() {
    let script = format!("read puzzle && echo {SOLVED}; sleep 100");
    let folder = described(&format!(
        "command = ['sh', '-c', '{script}']\nmode = 'filter'\nstartup_seconds = 1"
    ));
    folder.write("in.txt", ESCARGOT);
    race(&folder, " --timeout 2s").exits(0);
    assert_eq!(all(&folder, "status"), "solved");
}

#[test]
fn an_endless_list_gives_up_and_other_floods_are_wrong() {
    let [one, other] = ["416", "641"].map(|digits| TWO.replacen("...", digits, 1));
    let list = one.replace("...", "641") + " " + &other.replace("...", "416");
    for (text, status) in [(&*list, "gave_up"), ("again", "wrong")] {
        let folder = described(&format!("command = ['yes', '{text}']"));
        folder.write("in.txt", TWO);
        race(&folder, "");
        assert_eq!(all(&folder, "status"), status);
    }
}

#[test]
fn start_up_is_a_figure_of_its_own() {
    let folder = guest("lines slow-start", "");
    folder.write("in.txt", SOLVED);
    race(&folder, "").exits(0).says("too small to measure");
    let meta = folder.json("r.meta.json");
    assert!(meta["solvers"][0]["startup_ns"].as_u64().unwrap() >= 290_000_000);
    folder.run("report r.csv").says("Start-up of guest: ");
}

#[test]
fn the_test_shows_the_exchange() {
    let ran = guest("lines empty", "mode = 'filter'")
        .run("solvers test guest.toml")
        .exits(0)
        .says(&format!("sent      {EASY}"))
        .says("came back 534678912")
        .says("read as   1 solution: 534678912");
    assert!(!ran.out.contains("greeting") && !ran.out.contains("TOML"));
}

#[test]
fn what_the_test_suggests_passes_it() {
    for (arguments, suggested) in [
        ("zeros boxes", "blank = \"0\""),
        ("spaced empty", "input = \"spaced\""),
        ("file empty", "{file}"),
        ("argument empty", "{puzzle}"),
        ("lines colons", r"count = ':(\d+):'"),
    ] {
        let folder = guest(arguments, "");
        let test = || folder.run("solvers test guest.toml --timeout 10min");
        let ran = test().exits(1).says(suggested);
        let advice = ran.out.rsplit_once(":\n").unwrap().1;
        if advice.contains("[[solver]]") {
            folder.write("guest.toml", advice);
        } else {
            folder.write("guest.toml", folder.read("guest.toml") + advice);
        }
        test().exits(0);
    }
}

#[test]
fn bad_settings_are_refused_with_their_line() {
    for (setting, message) in [
        ("input = 'boxed'", "guest.toml:4: unknown variant `boxed`"),
        ("blank = 'x'", "guest.toml:4: blank must be"),
        ("count = '(a'", "guest.toml:4: count '(a' is not a regular"),
        ("count = 'a'", "guest.toml:4: count 'a' needs a group"),
        (
            "blank = '0'\nmode = 'protocol'",
            "guest.toml:1: guest: the protocol has no use",
        ),
    ] {
        let folder = described(&format!("command = 'true'\n{setting}"));
        race(&folder, "").exits(2).says(message);
    }
}
