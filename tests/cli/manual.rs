//! What the README, the docs and `--help` tell users to type.

use crate::support::*;

#[test]
fn every_command_is_listed_under_a_job_and_has_an_example_and_a_man_page() {
    let folder = Folder::new();
    folder.run("man --out pages").exits(0);
    let (help, completions) = (
        folder.run("--help").exits(0).out,
        folder.run("completions bash").exits(0).out,
    );
    let listed = help.lines().take_while(|line| *line != "Options:");
    let commands: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .collect();
    let pages = std::fs::read_dir(folder.path("pages")).unwrap();
    for page in pages.map(|page| page.unwrap().file_name().into_string().unwrap()) {
        let name = page.split(['-', '.']).nth(2).unwrap();
        assert!(
            page == "sudoku-bench.1" || commands.contains(&name),
            "{page}"
        );
    }
    assert!(help.contains("Benchmark solvers:\n  run ") && !help.contains("Commands:"));
    assert!(commands.len() >= 16, "{commands:?}");
    for name in commands {
        folder
            .run(&format!("{name} --help"))
            .exits(0)
            .says(&format!("Examples:\n  sudoku-bench {name}"));
        assert!(
            folder
                .read(&format!("pages/sudoku-bench-{name}.1"))
                .contains(".SH SYNOPSIS")
                && completions.contains(name)
        );
    }
}

#[test]
fn a_mistyped_name_suggests_the_right_one() {
    let folder = Folder::new();
    folder
        .run("run --solver dlx,simd_bach")
        .exits(2)
        .says("did you mean 'simd-batch'?");
    folder
        .run("solve escargot --solver dxl")
        .exits(2)
        .says("did you mean 'dlx'?");
    folder
        .run("solve escargo")
        .exits(2)
        .says("did you mean 'escargot'?");
    assert!(!folder.path("results").exists());
}

/// Runs a page's shell blocks in a copy of the repository's data. `.ci/run` runs the lines that call cargo.
#[cfg(unix)]
fn run_blocks(page: &str, wanted: impl Fn(&str) -> bool) -> Folder {
    let folder = Folder::new();
    for name in ["datasets", "examples"] {
        std::os::unix::fs::symlink(
            format!("{}/{name}", env!("CARGO_MANIFEST_DIR")),
            folder.path(name),
        )
        .unwrap();
    }
    let blocks: Vec<_> = page
        .split("```sh\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .filter(|block| wanted(block))
        .collect();
    let script: String = blocks
        .concat()
        .lines()
        .filter(|line| !line.starts_with("cargo "))
        .flat_map(|line| [line, "\n"])
        .collect();
    assert!(script.contains("sudoku-bench "));
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_sudoku-bench"))
        .parent()
        .unwrap();
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-exc", &script])
        .current_dir(folder.path(""))
        .env("HOME", folder.path(""));
    shell.env(
        "PATH",
        format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()),
    );
    Ran::from(shell.output().unwrap()).exits(0);
    folder
}

#[cfg(unix)]
#[test]
fn the_readme_commands_work() {
    let folder = run_blocks(include_str!("../../README.md"), |_| true);
    assert!(folder.read("report.html").contains("python"));
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_gives_the_unsharded_run() {
    let folder = run_blocks(include_str!("../../docs/long-runs.md"), |block| {
        block.contains("parallel ")
    });
    let whole = folder
        .run("run datasets/minimal.txt --solver dlx,simd --out -")
        .exits(0)
        .out;
    assert!(without_times(&folder.read("rows.csv")) == without_times(&whole));
}

#[cfg(unix)]
#[test]
#[ignore = "needs git and make"]
fn the_recipe_for_a_gate_judges_the_newest_commit_each_time() {
    // The base commit is built without optimisation, which leaves the gate in no doubt.
    const PROJECT: &str = r"```sh
mkdir project && cd project
cp ../examples/adapters/solver.c . && cp ../datasets/starter.txt puzzles.txt
printf 'CFLAGS = -O0\nsolver:\n' > Makefile
git init -q . && git add . && git -c user.name=test -c user.email=test@example.org commit -qm Base
git update-ref refs/remotes/origin/main HEAD
printf 'CFLAGS = -O2\nsolver:\n' > Makefile
```";
    const REGRESSION: &str = r"```sh
git -c user.name=test -c user.email=test@example.org commit -qam Faster
git update-ref refs/remotes/origin/main HEAD
printf 'CFLAGS = -O0\nsolver:\n' > Makefile && rm solver
set +e
```";
    const FAILED: &str = "```sh\ntest $? = 1\n```";
    let recipe = include_str!("../../docs/gate.md");
    let page = [
        PROJECT,
        recipe,
        "```sh\ntest $? = 0\n```",
        REGRESSION,
        recipe,
        FAILED,
    ]
    .concat();
    let folder = run_blocks(&page, |block| {
        !block.contains("sudoku-bench diff") && !block.contains("sudoku-bench profile")
    });
    let again = "report project/rows.csv --baseline old --fail-above 5%";
    folder.run(again).exits(1).says("new on puzzles.txt");
}

#[cfg(unix)]
#[test]
fn three_downloads_become_a_clean_split_and_a_scored_model() {
    let folder = run_blocks(include_str!("../../docs/collections.md"), |_| true);
    let ratings = |part: &str| column(&folder.read(&format!("parts/{part}.csv")), "rating");
    assert_eq!(ratings("train").len() + ratings("test").len(), 10_000);
    assert!(rows(&folder.read("dropped.csv")).len() > 1400);
    let statuses = column(&folder.read("marks.csv"), "status");
    assert_eq!(statuses.len(), ratings("test").len());
    // Hidden singles solve a puzzle of up to 1.5, and dlx needs no guess for them.
    for (status, rating) in statuses.iter().zip(ratings("test")) {
        let is_easy = rating.parse().is_ok_and(|rating: f64| rating <= 1.5);
        assert!(!is_easy || status == "solved");
    }
    assert!(statuses.contains(&"malformed".into()));
}

#[cfg(unix)]
#[test]
fn the_commands_for_reports_work() {
    let folder = run_blocks(include_str!("../../docs/reports.md"), |_| true);
    assert_eq!(folder.read("slow.txt").lines().count(), 20);
    assert!(folder.read("threads.html").contains("Speed-up of dlx"));
}

#[test]
#[ignore = "takes half a minute"]
fn a_collector_gets_from_seeds_to_a_new_find() {
    let folder = run_blocks(include_str!("../../docs/search.md"), |_| true);
    folder.run("dedupe new.csv --against famous").says("5 kept");
}

#[cfg(unix)]
#[test]
fn the_recipe_for_a_class_gives_a_leaderboard() {
    let folder = run_blocks(include_str!("../../docs/class.md"), |_| true);
    assert_eq!(column(&folder.read("grades.csv"), "solved"), ["1", "1"]);
}

#[cfg(unix)]
#[test]
fn the_recipe_for_training_data_works() {
    let folder = run_blocks(include_str!("../../docs/binary-files.md"), |_| true);
    folder
        .run("check train.npz")
        .exits(0)
        .says("stored solutions checked");
}
