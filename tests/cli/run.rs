use crate::support::*;

#[test]
fn the_first_run_reads_at_a_glance_and_writes_a_new_file_under_results() {
    let folder = Folder::new();
    let ran = folder.run("run").exits(0).says("starter: 300 records");
    let lines: Vec<_> = ran.out.lines().chain(ran.err.lines()).collect();
    assert!(lines.len() <= 24, "{}", ran.out);
    let table = lines
        .iter()
        .skip_while(|line| !line.starts_with("  solver"));
    let table: Vec<Vec<_>> = table
        .take_while(|line| !line.is_empty())
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert_eq!(
        table[0].join(" "),
        "solver time ratio 95% interval solved guesses"
    );
    let ratios: Vec<f64> = table[1..]
        .iter()
        .map(|row| row[3].parse().unwrap())
        .collect();
    assert!(ratios.len() == 4 && ratios.is_sorted(), "{}", ran.out);

    let mut words = ran.out.lines().last().unwrap().split([' ', ';']);
    let path = words.find(|word| word.ends_with(".csv")).unwrap();
    assert!(path.starts_with("results/"));
    let meta = folder.json(&path.replace(".csv", ".meta.json"));
    assert_eq!(
        (&meta["format"], &meta["finished"], &meta["rows"]),
        (&1.into(), &true.into(), &24_000.into())
    );
}

#[test]
fn an_input_gets_one_round_of_all_default_strategies() {
    let ran = Folder::new().run("run wikipedia --out -").exits(0);
    assert_eq!(
        column(&ran.out, "solver"),
        ["naive", "bitmask", "dlx", "simd", "simd-batch"]
    );
}

#[test]
fn every_kind_of_record_gets_its_row() {
    let zeros = ESCARGOT.replace('.', "0");
    let folder = Folder::with(
        "in.txt",
        format!(
            "# note\r\n{zeros} snail\r\n\n{TWO}\n{}\n{NONE}\n{CLASH}",
            &ESCARGOT[1..]
        ),
    );
    let ran = folder
        .run("run in.txt --solver dlx,simd-batch --out -")
        .exits(1)
        .says("in.txt:5: malformed: 80 cells");
    let rows = rows(&ran.out);
    let seen: Vec<_> = rows
        .iter()
        .step_by(2)
        .map(|r| {
            ["line", "status", "solutions", "capped"]
                .map(|c| &*r[c])
                .join(" ")
        })
        .collect();
    assert_eq!(
        seen,
        [
            "2 unique 1 false",
            "4 multiple 2 true",
            "5 malformed  ",
            "6 unsolvable 0 false",
            "7 conflict 0 false"
        ]
    );
    assert_eq!(
        ["puzzle", "clues", "solution", "timing"].map(|c| &*rows[0][c]),
        [ESCARGOT, "23", SOLVED, "alone"]
    );
    assert_eq!(rows[1]["timing"], "shared");
    assert_eq!(rows[8]["note"], "two 1s in row 1: r1c1 and r1c2");
}

#[test]
fn rows_depend_on_the_seed_but_not_on_threads_levels_or_pipes() {
    let text = format!("{STARTER}{TWO}\n{EMPTY}\nbad\n").repeat(12);
    let folder = Folder::with("stdin", &text);
    let run = |more: &str| {
        let line = format!(
            "run --solver simd,simd-batch --rounds 2 --sample 2500 --shuffle --out - {more}"
        );
        without_times(&folder.pipe(&line, &*text).exits(1).out)
    };
    let one = run("stdin --threads 1");
    assert_eq!(one.len(), 2 * 2 * 2500);
    assert!(
        one[..5000]
            .iter()
            .map(|row| &row["puzzle"])
            .eq(one[5000..].iter().map(|row| &row["puzzle"]))
    );
    assert!(one == run("stdin --threads 5") && one == run("- --threads 2"));
    assert!(
        one == run(&format!(
            "stdin --simd {}",
            sudoku_bench::SimdLevel::available()[0]
        ))
    );
    assert!(one != run("stdin --seed 1"));
}

#[test]
fn a_pipe_and_a_file_have_the_same_hash() {
    let folder = Folder::with("in.txt", STARTER);
    folder
        .pipe("run in.txt - famous --solver simd --out r.csv", STARTER)
        .exits(0);
    let inputs = &folder.json("r.meta.json")["inputs"];
    assert!(
        inputs[0]["hash"].is_string()
            && inputs[0]["hash"] == inputs[1]["hash"]
            && inputs[0]["hash"] != inputs[2]["hash"]
    );
}

#[test]
fn giving_up_is_data_and_marked_as_a_bound() {
    let folder = Folder::new();
    for (budget, note) in [
        ("--timeout 20ms", "out of time"),
        ("--max-guesses 500", "out of guesses"),
    ] {
        let ran = folder
            .run(&format!("run {EMPTY} --limit all {budget} --out -"))
            .exits(0)
            .says("≥");
        for row in rows(&ran.out) {
            assert_eq!(
                [&row["status"], &row["capped"], &row["note"]],
                ["gave_up", "true", note]
            );
        }
    }
}

#[test]
fn nothing_is_overwritten_without_force_and_an_input_never() {
    let folder = Folder::with("in.txt", ESCARGOT);
    folder.write("old.csv", "precious");
    folder.write("other.meta.json", ESCARGOT);
    std::fs::hard_link(folder.path("in.txt"), folder.path("link.csv")).unwrap();
    folder
        .run("run in.txt --out old.csv")
        .exits(2)
        .says("--force");
    folder
        .run("run in.txt --out other.csv")
        .exits(2)
        .says("other.meta.json exists");
    folder
        .run("run missing.txt --out old.csv --force")
        .exits(2)
        .says("missing.txt: no such file");
    for line in [
        "run in.txt --out ./in.txt",
        "run in.txt --out link.csv",
        "run other.meta.json --out other.csv",
        "solve in.txt --out in.txt",
    ] {
        folder
            .run(&format!("{line} --force"))
            .exits(2)
            .says("also an input");
    }
    assert_eq!(
        [folder.read("in.txt"), folder.read("old.csv")],
        [ESCARGOT, "precious"]
    );
    folder
        .run("run in.txt --solver simd --out old.csv --force")
        .exits(0);
    assert_eq!(rows(&folder.read("old.csv")).len(), 1);
}

#[test]
fn inputs_with_one_file_name_stay_apart() {
    let folder = Folder::with("in.txt", ESCARGOT);
    std::fs::create_dir(folder.path("b")).unwrap();
    folder.write("b/in.txt", TWO);
    let ran = folder
        .run("run in.txt b/in.txt in.txt --solver simd --out -")
        .exits(0);
    assert_eq!(
        column(&ran.out, "dataset"),
        ["in.txt", "b/in.txt", "in.txt (2)"]
    );
}

#[cfg(unix)]
#[test]
fn an_interruption_keeps_whole_rows_and_prints_the_table() {
    for name in ["INT", "TERM"] {
        let folder = Folder::with("in.txt", format!("{ESCARGOT}\n"));
        folder.write("endless.txt", EMPTY);
        let child = folder.start(
            "run in.txt endless.txt --solver simd,dlx --limit all --timeout none --out r.csv",
        );
        folder.wait_for_bytes("r.csv", 400);
        signal(&child, name);
        Ran::from(child.wait_with_output().unwrap())
            .exits(130)
            .says("1 unique")
            .says("unfinished");
        assert_eq!(
            column(&folder.read("r.csv"), "status"),
            ["unique", "unique"]
        );
        assert_eq!(folder.json("r.meta.json")["finished"], false);
    }
}

#[test]
fn precision_adds_rounds_and_says_how_far_it_came() {
    let folder = Folder::new();
    let ran = folder
        .run("run starter --solver dlx,bitmask --precision 60% --out r.csv")
        .exits(0);
    ran.says("Each interval is within 60");
    assert!(
        folder.json("r.meta.json")["options"]["rounds"]
            .as_u64()
            .unwrap()
            > 1
    );
    folder.run("run --precision 1% --rounds 3").exits(2);
}
