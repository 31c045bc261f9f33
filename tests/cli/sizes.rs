//! Other sizes and pencilmarks, through every command.

use crate::support::{ESCARGOT, Folder, SOLVED, TWO, column, rows, without_times};
use sudoku_bench::{AnyGrid, Grid, Pencilmarks, Shape};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
const ADAPTERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/adapters");
const FOUR: &str = ".1..2..4...2....";
const FOUR_SOLVED: &str = "4123231414323241";

/// A solved grid whose rows are shifts of each other.
fn pattern(shape: Shape) -> Vec<u8> {
    let (side, height) = (shape.side(), shape.box_rows());
    let shift = |row: usize| row % height * shape.box_columns() + row / height;
    let digit = |cell: usize| ((cell + shift(cell / side)) % side + 1) as u8;
    (0..shape.cells()).map(digit).collect()
}

/// Twelve puzzles with one blank in each row, a line each, and their solutions.
fn easy(boxes: &str) -> (String, String) {
    let shape: Shape = boxes.parse().unwrap();
    let (mut puzzles, mut solutions) = (String::new(), String::new());
    for seed in 0..12 {
        let solved = AnyGrid::from_digits(shape, &pattern(shape)).unwrap();
        let solved = solved.shuffled(seed);
        let mut digits = solved.digits().to_vec();
        digits
            .iter_mut()
            .step_by(shape.side() + 1)
            .for_each(|digit| *digit = 0);
        puzzles += &format!("{}\n", AnyGrid::from_digits(shape, &digits).unwrap());
        solutions += &format!("{solved}\n");
    }
    (puzzles, solutions)
}

/// The puzzle as pencilmarks, without these digits of these cells.
fn marks_without(puzzle: &str, gone: &[(usize, u8)]) -> String {
    let grid: Grid = puzzle.parse().unwrap();
    let mut candidates = *Pencilmarks::from(&grid).candidates();
    for &(cell, digit) in gone {
        candidates[cell] &= !(1 << (digit - 1));
    }
    Pencilmarks::from_candidates(candidates)
        .unwrap()
        .to_string()
}

#[test]
fn every_shape_is_solved_and_checked() {
    for boxes in [
        "2x2", "2x3", "3x2", "2x4", "2x5", "3x4", "3x5", "4x4", "1x7", "5x5",
    ] {
        let (puzzles, solutions) = easy(boxes);
        let folder = Folder::with("in.txt", puzzles);
        let solved = folder.run(&format!("solve in.txt --box {boxes}")).exits(0);
        assert_eq!(solved.out, solutions, "{boxes}");
        let checked = folder.run(&format!("check in.txt --box {boxes} --minimal"));
        checked.exits(0).says("12 unique; 12 not minimal");
    }
}

#[test]
fn a_small_grid_is_drawn_listed_and_explained() {
    let folder = Folder::new();
    let drawn = folder.run(&format!("solve {FOUR} --format grid")).exits(0);
    drawn.says("+-----+-----+   +-----+-----+\n| . 1 | . . |   | 4 1 | 2 3 |\n");
    let listed = folder
        .run("solve ................ --all --limit all")
        .exits(0);
    assert_eq!(listed.out.lines().count(), 288);
    let clash = folder.run("check .1..1..4...2....").exits(1);
    clash.says("two 1s in box 1: r1c2 and r2c1").says("| .*1 |");
    folder.write(
        "in.csv",
        format!("puzzle,solution\n{FOUR},{FOUR_SOLVED}\n{FOUR},1423231441323241\n"),
    );
    let checked = folder.run("check in.csv").exits(1);
    checked.says("in.csv:3: wrong: stored solution: r1c2 is 4, but the given is 1");
}

#[test]
fn rating_and_hinting_say_that_they_are_for_nine_by_nine() {
    let folder = Folder::with("in.txt", FOUR);
    let rated = folder.run("rate in.txt --out ratings.csv").exits(2);
    rated.says("in.txt holds 4x4 puzzles, and ratings are for 9x9 puzzles only");
    assert!(!folder.path("ratings.csv").exists());
    folder
        .run("hint in.txt")
        .exits(2)
        .says("hints are for 9x9 puzzles only");
}

#[test]
fn shards_and_a_resumed_run_of_another_box_equal_the_whole() {
    let folder = Folder::with("in.txt", easy("3x2").0 + "12\n");
    let run = "run in.txt --box 3x2 --shuffle --rounds 2 --solver dlx,simd";
    folder.run(&format!("{run} --out whole.csv")).exits(1);
    let whole = folder.read("whole.csv");
    assert_eq!(column(&whole, "box")[0], "3x2");
    assert_eq!(folder.json("whole.meta.json")["format"], 2);

    for shard in 1..=2 {
        folder.run(&format!("{run} --shard {shard}/2 --out {shard}.csv"));
    }
    folder.run("merge 1.csv 2.csv --out merged.csv").exits(0);
    assert_eq!(
        without_times(&folder.read("merged.csv")),
        without_times(&whole)
    );
    folder.run("diff whole.csv merged.csv").says("simd");

    let meta = folder.read("whole.meta.json");
    folder.write(
        "cut.meta.json",
        meta.replace("\"finished\": true", "\"finished\": false"),
    );
    folder.write("cut.csv", &whole[..whole.len() / 3]);
    folder
        .run(&format!("{run} --resume --out cut.csv"))
        .says("Resuming after");
    assert_eq!(
        without_times(&folder.read("cut.csv")),
        without_times(&whole)
    );
}

#[test]
fn only_rows_of_another_kind_need_the_newer_format() {
    let folder = Folder::with("four.txt", FOUR);
    folder
        .run("run escargot --solver simd --out nine.csv")
        .exits(0);
    assert_eq!(folder.json("nine.meta.json")["format"], 1);
    folder
        .run("run escargot four.txt --solver simd --out both.csv")
        .exits(0);
    assert_eq!(folder.json("both.meta.json")["format"], 2);
    assert!(!rows(&folder.read("both.csv"))[0].contains_key("box"));
}

/// Never make these files again: every release must open them.
#[test]
fn results_of_format_2_open_in_every_view() {
    let folder = Folder::new();
    for name in ["format-2", "format-2-box"] {
        let stored = format!("{FIXTURES}/{name}.csv");
        for view in ["terminal", "markdown", "html", "json", "csv", "latex"] {
            let report = folder.run_with(&["report", &stored, "--format", view], "");
            report.exits(0).says("dlx");
        }
        let rows = sudoku_bench::results::Rows::open(&stored).unwrap();
        let rows: Vec<_> = rows.map(Result::unwrap).collect();
        assert_eq!(
            rows.len(),
            std::fs::read_to_string(&stored).unwrap().lines().count() - 1
        );
        for row in rows {
            assert!(row.solution().unwrap().solves(row.puzzle().unwrap()));
        }
    }
}

#[test]
fn a_default_run_leaves_out_what_would_time_out() {
    let folder = Folder::with("in.txt", easy("4x4").0);
    let ran = folder.run("run in.txt --out -").exits(0);
    assert_eq!(
        column(&ran.out, "solver")[..4],
        ["dlx", "simd", "simd-batch", "dlx"]
    );
    ran.says("naive is left out, as it is too slow for 16x16 puzzles");
    let named = folder.run("run in.txt --solver naive --out -").exits(0);
    assert_eq!(column(&named.out, "status"), ["unique"; 12]);
}

#[test]
fn a_program_gets_only_what_it_says_it_takes() {
    let folder = Folder::with("in.txt", easy("2x3").0);
    folder.write("marks.txt", marks_without(TWO, &[(15, 4)]));
    let python = format!("new=python3 {ADAPTERS}/solver.py");
    let race = [
        "run",
        "in.txt",
        "marks.txt",
        "escargot",
        "--solver",
        "none",
        "--out",
        "-",
    ];
    let raced = folder.run_with(
        &[&race[..], &["--timeout", "60s", "--external", &python]].concat(),
        "",
    );
    assert_eq!(column(&raced.exits(0).out, "status"), ["unique"; 14]);

    let old = "old=sh -c 'read greeting; echo ready 1; cat >> heard'";
    let arguments = ["run", "in.txt", "--external", old, "--out", "rows.csv"];
    let refused = folder.run_with(&arguments, "").exits(2);
    refused.says("in.txt holds 6x6 puzzles, and the solver 'old' takes only 9x9 puzzles");
    assert!(!folder.path("rows.csv").exists());
    assert!(
        std::fs::read(folder.path("heard"))
            .unwrap_or_default()
            .is_empty()
    );
}

#[test]
fn a_filter_of_another_size_is_raced_in_each_layout() {
    let program = env!("CARGO_BIN_EXE_sudoku-bench");
    let folder = Folder::with("in.txt", easy("3x4").0);
    for layout in ["line", "grid", "spaced"] {
        let command = format!("command = [{program:?}, 'solve', '-']");
        let settings = format!("takes = '12'\ninput = '{layout}'\nwarm_up_seconds = 0");
        folder.write(
            "f.toml",
            format!("[[solver]]\nname = 'f'\n{command}\n{settings}"),
        );
        let ran = folder.run("run in.txt --solver none --external f.toml --timeout 60s --out -");
        assert_eq!(
            column(&ran.exits(0).out, "status"),
            ["solved"; 12],
            "{layout}"
        );
    }
    let refused = folder
        .run("run escargot --external f.toml --out -")
        .exits(2);
    refused.says("takes only 12x12 puzzles");
}

#[test]
fn a_solution_is_verified_against_the_candidates() {
    let marks = marks_without(ESCARGOT, &[(1, 6)]);
    let folder = Folder::with("in.csv", format!("puzzle,solution\n{marks},{SOLVED}\n"));
    let checked = folder.run("check in.csv").exits(1);
    checked.says("r1c2 is 6, which is not among its candidates");
    for solver in ["naive", "bitmask", "dlx", "simd", "simd-batch", "sat"] {
        let solved = folder.run(&format!("solve in.csv --solver {solver}"));
        assert_eq!(solved.out, "unsolvable\n", "{solver}");
    }
}

#[test]
fn hints_and_ratings_start_from_the_candidates() {
    // Each blank keeps its right digit and one other, so singles finish the puzzle.
    let mut gone = Vec::new();
    for (cell, right) in SOLVED.bytes().map(|sign| sign - b'0').enumerate() {
        let others = (1..=9).filter(|&digit| digit != right && digit != right % 9 + 1);
        gone.extend(others.map(|digit| (cell, digit)));
    }
    let marks = marks_without(ESCARGOT, &gone);
    let folder = Folder::with("marks.txt", &marks);
    let rated = folder
        .run("rate marks.txt --depth --backdoor --out -")
        .exits(0);
    assert!(column(&rated.out, "rating")[0].parse::<f64>().unwrap() <= 2.3);
    assert!(rated.out.contains(",technique,depth,backdoor\n") && rated.out.ends_with(",0,0\n"));
    rated.says("depth 0, backdoor 0");

    folder
        .run("hint marks.txt --apply --out next.txt")
        .exits(0)
        .says("single");
    let [before, after] =
        [marks, folder.read("next.txt")].map(|text| text.trim().parse::<Pencilmarks>().unwrap());
    assert!(after.givens().clues() > before.givens().clues());
    let mut cells = before.candidates().iter().zip(after.candidates());
    assert!(cells.all(|(before, after)| after & !before == 0));
    assert_eq!(folder.run("solve next.txt").exits(0).out.trim(), SOLVED);
}
