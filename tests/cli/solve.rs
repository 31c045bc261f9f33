use crate::support::*;
use std::io::{BufRead, BufReader, Write};

#[test]
fn one_line_for_each_record_in_order() {
    let input = format!("{ESCARGOT}\n{NONE}\n{CLASH}\n{}\n{TWO}\n", &ESCARGOT[..50]);
    for solver in ["naive", "bitmask", "dlx", "simd", "simd-batch"] {
        let ran = Folder::new()
            .pipe(&format!("solve - --solver {solver}"), &*input)
            .exits(1);
        let lines: Vec<_> = ran.out.lines().collect();
        assert_eq!(lines[..4], [SOLVED, "unsolvable", "conflict", "malformed"]);
        assert!(lines.len() == 5 && lines[4].starts_with(&TWO[..15]));
        ran.says("stdin:5: multiple: more than one solution");
    }
}

#[test]
fn all_lists_solutions_up_to_the_limit() {
    let folder = Folder::new();
    assert_eq!(
        folder
            .run(&format!("solve {TWO} --all --limit all"))
            .exits(0)
            .out
            .lines()
            .count(),
        2
    );
    let ran = folder
        .run(&format!("solve {EMPTY} --all --limit 1000"))
        .exits(0)
        .says("there may be more");
    assert_eq!(
        ran.out
            .lines()
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        1000
    );
    assert_eq!(
        folder
            .run(&format!("solve escargot {NONE} --all"))
            .exits(1)
            .out,
        format!("{SOLVED}\n\nunsolvable\n")
    );
}

#[test]
fn a_grid_shows_puzzle_solution_and_verdict() {
    let ran = Folder::new().run("solve escargot --format grid").exits(0);
    ran.says("| 1 . . | . . 7 | . 9 . |   | 1 6 2 | 8 5 7 | 4 9 3 |")
        .says("unique: exactly one")
        .says(" guesses, ");
}

#[test]
fn a_closed_pipe_ends_even_an_endless_job_quietly() {
    let folder = Folder::new();
    for line in [
        &format!("solve {EMPTY} --all --limit all"),
        "generate --seed 1 --count 1000000000000",
    ] {
        let mut child = folder.start(line);
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        assert_eq!(
            Ran::from(child.wait_with_output().unwrap()).exits(0).err,
            ""
        );
    }
}

#[cfg(unix)]
#[test]
fn an_open_pipe_is_answered_as_it_goes_and_can_be_interrupted() {
    let folder = Folder::new();
    let mut child = folder.start("solve -");
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for _ in 0..2 {
        writeln!(input, "{ESCARGOT}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), SOLVED);
    }
    signal(&child, "INT");
    Ran::from(child.wait_with_output().unwrap())
        .exits(130)
        .says("2 unique");
}

#[test]
fn solvers_lists_strategies_and_the_level() {
    let level = sudoku_bench::SimdLevel::best();
    Folder::new()
        .run("solvers")
        .exits(0)
        .says("simd-batch")
        .says(&format!("in use: {level}"));
    Folder::new()
        .run("solvers --simd mmx")
        .exits(2)
        .says("this CPU has no level 'mmx'");
}

#[test]
fn all_lists_every_solution_unless_a_limit_is_given() {
    let folder = Folder::new();
    let empty = ".".repeat(16);
    assert_eq!(
        folder
            .run(&format!("solve {empty} --all"))
            .exits(0)
            .out
            .lines()
            .count(),
        288
    );
    assert_eq!(
        folder
            .run(&format!("solve {empty} --all --limit 2"))
            .out
            .lines()
            .count(),
        2
    );
    let endless = folder.run(&format!(
        "solve {EMPTY} --all --timeout 20ms --out /dev/null"
    ));
    endless.exits(1).says("gave_up: after");
}
