//! A file holds what its name says, and has that name only when it is whole.

use crate::support::*;
use std::io::Write;

#[test]
fn rows_are_written_in_the_form_that_the_name_says() {
    let folder = Folder::new();
    for (command, key) in [
        ("rate", "rating"),
        ("check", "solutions"),
        ("solve", "solution"),
    ] {
        for name in ["x.csv", "x.tsv", "x.jsonl", "x.json", "x.csv.gz"] {
            folder
                .run(&format!("{command} wikipedia --out {name} --force"))
                .exits(0);
        }
        let row = folder.json("x.jsonl");
        assert_eq!(folder.json("x.json"), serde_json::json!([row]));
        assert_eq!(row[key].is_number(), command != "solve");
        assert_eq!(
            column(&folder.read("x.csv"), key),
            [row[key].to_string().trim_matches('"')]
        );
        assert_eq!(
            folder.read("x.tsv"),
            folder.read("x.csv").replace(',', "\t")
        );
        assert_eq!(folder.shell("gzip -dc x.csv.gz").out, folder.read("x.csv"));
    }
    folder
        .run("check escargot --keep unique --out kept.jsonl")
        .exits(0);
    assert_eq!(folder.json("kept.jsonl")["puzzle"], ESCARGOT);
    folder.run("hint wikipedia --out hint.json").exits(0);
    assert!(folder.json("hint.json")["steps"].is_array());
}

#[test]
fn a_name_that_cannot_be_kept_is_refused() {
    let folder = Folder::new();
    let others = [
        "rate",
        "check",
        "check --keep unique",
        "solve",
        "solve --all",
        "hint",
        "hint --apply",
        "run --solver simd",
        "dedupe",
        "convert",
    ];
    let mut cases: Vec<_> = others
        .iter()
        .flat_map(|&it| [(it, "x.feather"), (it, "x.xml.gz")])
        .collect();
    cases.extend([
        ("run --solver simd", "x.csv.gz"),
        ("run --solver simd", "x.jsonl"),
        ("solve --all", "x.csv"),
        ("hint", "x.csv"),
        ("rate", "x.sdk"),
        ("convert --format csv", "x.parquet"),
        ("convert --format parquet", "x.csv"),
        ("convert --format npy", "x.npz"),
        ("run --solver simd", "x.parquet"),
        ("solve --all", "x.npy"),
        ("hint", "x.parquet"),
        ("rate", "x.npy"),
    ]);
    for (command, name) in cases {
        let ran = folder.run(&format!("{command} --out {name} wikipedia"));
        ran.exits(2).says("end the name in");
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn compressed_rows_get_their_own_meta_file_and_never_another_runs() {
    let folder = Folder::new();
    let run = |limit| {
        folder
            .run(&format!(
                "run starter --solver simd --limit {limit} --out x.csv --force"
            ))
            .exits(0)
    };
    let has_meta = |name: &str| {
        !folder
            .run(&format!("report {name}"))
            .exits(0)
            .out
            .contains("has no meta file")
    };
    run(1);
    let names = ["x.csv.gz", "x.csv.zst", "x.csv.bz2", "x.csv.xz"];
    for name in names {
        sudoku_bench::Target::new(folder.path(name))
            .write(folder.read("x.csv"))
            .unwrap();
        assert!(has_meta(name), "{name}");
    }
    run(2);
    assert_eq!(names.map(has_meta), [false; 4]);

    folder
        .run("run starter --solver simd --shard 1/1 --out shard.csv")
        .exits(0);
    folder
        .run("merge shard.csv --out x.csv.xz --force")
        .exits(0);
    assert!(has_meta("x.csv.xz"));
}

#[test]
fn no_flipped_bit_of_a_compressed_file_reads_as_other_data() {
    let folder = Folder::new();
    for name in ["x.txt.zst", "x.txt.gz", "x.txt.xz", "x.txt.bz2"] {
        folder
            .run(&format!("convert starter --out {name}"))
            .exits(0);
        let bytes = std::fs::read(folder.path(name)).unwrap();
        for at in (20..bytes.len()).step_by(bytes.len() / 20) {
            let mut damaged = bytes.clone();
            damaged[at] ^= 4;
            let ran = folder.pipe("convert -", damaged);
            assert!(ran.code == 2 || ran.out == STARTER, "{name} at {at}");
        }
    }
}

#[test]
fn a_killed_job_leaves_nothing_under_the_final_name() {
    let folder = Folder::new();
    for (command, name) in [
        ("split - --out parts", "parts/train.txt"),
        ("solve - --out x.txt", "x.txt"),
    ] {
        let mut job = folder.start(command);
        job.stdin
            .as_mut()
            .unwrap()
            .write_all(STARTER.repeat(2).as_bytes())
            .unwrap();
        folder.wait_for_bytes(&format!("{name}.partial"), 82);
        job.kill().unwrap();
        job.wait().unwrap();
        assert!(!folder.path(name).exists());
    }
}
