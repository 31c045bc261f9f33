//! `--resume`, `--shard` and `merge`.
#![cfg(unix)]

use crate::rng::Rng;
use crate::support::*;

const JOB: &str = "run in.txt famous --solver bitmask,simd-batch --rounds 2 --sample 900 --shuffle --seed 3 --timeout none --max-guesses 3000";

/// A folder with the input, and the rows of an unbroken run in `whole.csv`.
fn prepared() -> (Folder, Vec<Row>) {
    let folder = Folder::with(
        "in.txt",
        format!("{STARTER}{TWO}\n{CLASH}\nbad, \"line\"\n").repeat(4),
    );
    folder.run(&format!("{JOB} --out whole.csv")).exits(1);
    let whole = without_times(&folder.read("whole.csv"));
    (folder, whole)
}

#[test]
fn a_run_killed_at_any_moment_resumes_to_the_same_rows() {
    let ((folder, whole), mut rng) = (prepared(), Rng::new(1));
    let (size, mut caught_midway) = (folder.read("whole.csv").len() as u64, 0);
    for case in 0..12 {
        let line = format!(
            "{JOB} --out r{case}.csv --resume --threads {}",
            1 + case % 3
        );
        for name in ["KILL", "TERM", "KILL", "INT"] {
            let mut child = folder.start(&line);
            let goal = rng.below(size * 9 / 10).saturating_sub(size / 10);
            wait_until(|| {
                folder
                    .path(&format!("r{case}.csv"))
                    .metadata()
                    .map_or(0, |meta| meta.len())
                    >= goal
            });
            std::thread::sleep(std::time::Duration::from_micros(rng.below(5000)));
            if name == "KILL" {
                child.kill().unwrap()
            } else {
                signal(&child, name)
            }
            child.wait().unwrap();
            if let Ok(meta) = std::fs::read_to_string(folder.path(&format!("r{case}.meta.json"))) {
                let is_finished = meta.contains("\"finished\": true");
                assert!(
                    !is_finished || without_times(&folder.read(&format!("r{case}.csv"))) == whole
                );
                caught_midway += u32::from(!is_finished);
            }
        }
        folder.run(&line).exits(1).says("892 unique, 3 multiple");
        assert!(
            without_times(&folder.read(&format!("r{case}.csv"))) == whole,
            "case {case}"
        );
    }
    assert!(caught_midway > 0);
}

#[test]
fn a_file_cut_at_any_byte_resumes_and_keeps_its_whole_records() {
    let ((folder, whole), mut rng) = (prepared(), Rng::new(2));
    let (rows, meta) = (
        folder.read("whole.csv"),
        folder
            .read("whole.meta.json")
            .replace("\"finished\": true", "\"finished\": false"),
    );
    let header = rows.find('\n').unwrap();
    for cut in [0, 10, header, header + 1, rows.len() - 1, rows.len()]
        .into_iter()
        .chain((0..14).map(|_| rng.index(rows.len())))
    {
        folder.write("r.csv", &rows[..cut]);
        folder.write("r.meta.json", &meta);
        folder.run(&format!("{JOB} --out r.csv --resume")).exits(1);
        let resumed = folder.read("r.csv");
        assert!(
            without_times(&resumed) == whole
                && resumed[..cut.saturating_sub(700)] == rows[..cut.saturating_sub(700)],
            "{cut}"
        );
        assert_eq!(folder.json("r.meta.json")["rows"], whole.len());
    }
}

#[test]
fn a_disk_that_fills_leaves_a_run_to_resume() {
    let (folder, whole) = prepared();
    let limited = format!("trap '' XFSZ; ulimit -f 200; exec \"$0\" {JOB} --out r.csv");
    folder
        .shell(&limited)
        .exits(2)
        .says("r.csv: File too large");
    folder.run("report r.csv").says("unfinished");
    folder.run(&format!("{JOB} --out r.csv --resume")).exits(1);
    assert!(without_times(&folder.read("r.csv")) == whole);
}

#[test]
fn resume_leaves_a_finished_run_alone_and_names_what_changed() {
    let (folder, _) = prepared();
    let before = [folder.read("whole.csv"), folder.read("whole.meta.json")];
    let resume = |job: &str| folder.run(&format!("{job} --out whole.csv --resume"));
    resume(JOB).exits(1).says("already finished");
    resume(&JOB.replace("--seed 3", "--seed 4"))
        .exits(2)
        .says("--seed changed from 3 to 4");
    resume(&JOB.replace("bitmask", "dlx"))
        .exits(2)
        .says("the solvers changed");
    resume(&format!("{JOB} --shard 1/2"))
        .exits(2)
        .says("--shard changed");
    folder.write("in.txt", folder.read("in.txt").replacen(TWO, ESCARGOT, 1));
    resume(JOB)
        .exits(2)
        .says("the contents of the input in.txt changed");
    assert!(before == [folder.read("whole.csv"), folder.read("whole.meta.json")]);
    folder.write("notes.csv", "precious");
    folder
        .run("run starter --out notes.csv --resume")
        .exits(2)
        .says("no meta file");
    folder.run("run starter --resume").exits(2).says("--out");
}

#[test]
fn two_runs_cannot_write_one_file() {
    let folder = Folder::new();
    let job = format!("run {EMPTY} --solver simd --limit all --timeout none --out r.csv");
    let mut first = folder.start(&job);
    folder.wait_for_bytes("r.csv", 10);
    let refusals = ["--resume", "--force"].map(|flag| folder.run(&format!("{job} {flag}")));
    first.kill().and_then(|()| first.wait()).unwrap();
    for refusal in refusals {
        refusal.exits(2).says("being written by another run");
    }
}

#[test]
fn merged_shards_equal_the_unsharded_run() {
    let (folder, whole) = prepared();
    for count in [1, 3, 14] {
        let files: Vec<_> = (1..=count)
            .rev()
            .map(|index| format!("s{index}of{count}.csv"))
            .collect();
        for (file, index) in files.iter().zip((1..=count).rev()) {
            assert!(
                folder
                    .run(&format!("{JOB} --shard {index}/{count} --out {file}"))
                    .code
                    <= 1
            );
        }
        folder
            .run(&format!("merge {} --out m.csv --force", files.join(" ")))
            .exits(0);
        assert!(
            without_times(&folder.read("m.csv")) == whole,
            "{count} shards"
        );
        let meta = folder.json("m.meta.json");
        assert_eq!(
            (meta["machines"].as_array().unwrap().len(), &meta["options"]),
            (count, &folder.json("whole.meta.json")["options"])
        );
    }
    folder.run("report s1of3.csv").says("only shard 1/3");
    folder.write(
        "s2of3.meta.json",
        folder
            .read("s2of3.meta.json")
            .replace("\"cpu\": \"", "\"cpu\": \"Other "),
    );
    folder
        .run("merge s1of3.csv s2of3.csv s3of3.csv --out m.csv --force")
        .exits(0)
        .says("different CPUs");
    folder.run("report m.csv").says("mix CPUs");
}

#[test]
fn merge_refuses_all_but_the_whole_set() {
    let folder = Folder::new();
    for (name, flags) in [
        ("a", "--shard 1/2"),
        ("b", "--shard 2/2"),
        ("c", "--shard 2/3"),
        ("d", "--shard 2/2 --limit 1"),
        ("e", "--seed 0"),
    ] {
        folder
            .run(&format!(
                "run starter --solver simd {flags} --out {name}.csv"
            ))
            .exits(0);
    }
    assert_eq!(column(&folder.read("b.csv"), "line")[..3], ["2", "4", "6"]);
    let refuses = |files: &str, words: &str| {
        drop(
            folder
                .run(&format!("merge {files} --out m.csv --force"))
                .exits(2)
                .says(words),
        )
    };
    refuses("a.csv", "1 of 2 shards missing: 2");
    refuses("a.csv b.csv a.csv", "shard 1/2 is repeated");
    refuses("a.csv c.csv", "not from one run");
    refuses("a.csv d.csv", "--limit changed from 2 to 1");
    refuses("e.csv", "not a shard");
    assert!(!folder.path("m.csv").exists());
    let rows = folder.read("b.csv");
    folder.write("b.csv", &rows[..=rows.trim_end().rfind('\n').unwrap()]);
    refuses("a.csv b.csv", "b.csv:151: the shard ends here");
    assert_eq!(folder.json("m.csv.partial.meta.json")["finished"], false);
    folder.write(
        "b.meta.json",
        folder
            .read("b.meta.json")
            .replace("\"finished\": true", "\"finished\": false"),
    );
    refuses("a.csv b.csv", "unfinished");
    folder
        .run("run starter --shard 0/2")
        .exits(2)
        .says("from 1 to N");
}
