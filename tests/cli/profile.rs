//! Instruction counts. All but the first test need Valgrind, and `.ci/run` runs them.
#![cfg(target_os = "linux")]

use crate::fairness::with_racers;
use crate::support::*;

fn figures(folder: &Folder, line: &str, name: &str) -> Vec<f64> {
    let table = folder.run(&format!("profile {line} --out -")).exits(0).out;
    column(&table, name)
        .iter()
        .map(|it| it.parse().unwrap())
        .collect()
}

#[test]
fn without_valgrind_it_says_how_to_install_it() {
    let output = Folder::new()
        .command(&["profile"])
        .env("PATH", "")
        .output()
        .unwrap();
    Ran::from(output).exits(2).says("apt install valgrind");
}

#[test]
#[ignore = "needs valgrind"]
fn a_loop_of_known_length_is_counted_in_either_mode() {
    for mode in ["", "filter"] {
        let (short, long) = (format!("{mode} loops=1000"), format!("{mode} loops=6000"));
        let folder = with_racers(STARTER, 20, &[("short", &short, ""), ("long", &long, "")]);
        let branches = figures(&folder, "in.txt --external all.toml", "branches");
        assert!(
            (branches[1] - branches[0] - 5000.0).abs() < 50.0,
            "{mode}: {branches:?}"
        );
    }
}

#[test]
#[ignore = "needs valgrind"]
fn the_gate_catches_2_percent_more_work_and_passes_the_same_work() {
    let folder = with_racers(
        STARTER,
        20,
        &[("old", "loops=1", ""), ("new", "loops=10001", "")],
    );
    let counts = figures(&folder, "in.txt --external all.toml", "instructions");
    let loops = 0.02 * counts[0] / (counts[1] - counts[0]) * 10_000.0;
    for (new, status) in [(format!("loops={loops:.0}"), 1), ("loops=1".into(), 0)] {
        let folder = with_racers(STARTER, 20, &[("new", &new, ""), ("old", "loops=1", "")]);
        let ran = folder
            .run("profile in.txt --external all.toml --baseline old --fail-above 1%")
            .exits(status);
        assert_eq!(
            ran.err.contains("more instructions than old"),
            status == 1,
            "{ran:?}"
        );
    }
}

#[test]
#[ignore = "needs valgrind"]
fn built_in_strategies_count_the_same_again_and_without_start_up() {
    let lines: Vec<_> = STARTER.lines().take(40).collect();
    let folder = Folder::with("once.txt", lines.join("\n"));
    folder.write("twice.txt", lines.repeat(2).join("\n"));
    let of = |input| {
        figures(
            &folder,
            &format!("{input} --solver bitmask,dlx,simd --sample 80"),
            "instructions",
        )
    };
    let once = of("once.txt");
    for (input, tolerance) in [("once.txt", 0.001), ("twice.txt", 0.01)] {
        for (first, second) in once.iter().zip(of(input)) {
            assert!(
                (second / first - 1.0).abs() < tolerance,
                "{input}: {first} and {second}"
            );
        }
    }
    let header =
        "dataset,solver,puzzles,instructions,branches,branch_misses,cache_misses,guesses,ratio\n";
    assert!(
        folder
            .run("profile escargot --solver simd --out -")
            .out
            .starts_with(header)
    );
    folder
        .run("profile escargot --solver simd")
        .exits(0)
        .says("strategies ran at")
        .says("not times");
}

#[test]
#[ignore = "needs valgrind"]
fn a_wrong_solver_gets_no_counts() {
    let folder = with_racers(STARTER, 20, &[("right", "", ""), ("wrong", "deny=1", "")]);
    let table = folder
        .run("profile in.txt --external all.toml --out -")
        .exits(1)
        .out;
    assert_eq!(column(&table, "ratio"), ["1.00000", ""]);
    assert_eq!(column(&table, "instructions")[1], "");
}
