//! Nothing is lost: what becomes of users' files when a job fails.
#![cfg(unix)]

use crate::support::*;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};

const PRECIOUS: &str = "precious\n";

fn files(folder: &Folder) -> Vec<String> {
    let entries = folder.path("").read_dir().unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

/// The text and the name of each file.
fn contents(folder: &Folder) -> Vec<(String, String)> {
    let names = files(folder).into_iter();
    names.map(|name| (folder.read(&name), name)).collect()
}

/// Runs a command line where no file can grow past this many blocks of 512 bytes.
fn on_a_full_disk(folder: &Folder, blocks: u32, line: &str) -> Ran {
    folder.shell(&format!(
        "trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}"
    ))
}

fn cut_off_gzip() -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(STARTER.as_bytes()).unwrap();
    let whole = encoder.finish().unwrap();
    whole[..whole.len() * 3 / 4].into()
}

#[test]
fn a_job_that_fails_at_once_leaves_everything_as_it_was() {
    let folder = Folder::with("kept.csv", PRECIOUS);
    folder.write("empty.txt", "");
    for job in [
        "solve missing.txt",
        "solve missing.txt --all",
        "check missing.txt",
        "check empty.txt --keep unique",
        "rate empty.txt",
        "generate --seed 1 --method strike-out --difficulty expert",
        "hint missing.txt --apply",
        "run missing.txt",
        "run - --solver simd",
        "report missing.csv --format json",
        "merge missing.csv",
    ] {
        folder
            .run(&format!("{job} --out kept.csv --force"))
            .exits(2);
        folder.run(&format!("{job} --out new.csv")).exits(2);
        assert_eq!(folder.read("kept.csv"), PRECIOUS, "{job}");
        assert_eq!(files(&folder), ["empty.txt", "kept.csv"], "{job}");
    }
    folder.run("run missing.txt").exits(2);
    assert_eq!(files(&folder), ["empty.txt", "kept.csv"]);
}

#[test]
fn a_job_that_fails_midway_says_where_its_rows_are() {
    for (job, header) in [("solve", 0), ("check", 1), ("rate", 1)] {
        let folder = Folder::with("kept.txt", PRECIOUS);
        folder.write("kept.txt.partial", PRECIOUS);
        let ran = folder.run(&format!("{job} starter missing.txt --out kept.txt --force"));
        ran.exits(2)
            .says("no such file; the finished rows are in kept.txt.partial-2");
        assert_eq!(folder.read("kept.txt"), PRECIOUS);
        assert_eq!(folder.read("kept.txt.partial"), PRECIOUS);
        assert_eq!(
            folder.read("kept.txt.partial-2").lines().count(),
            header + 300
        );

        let ran = folder.run(&format!("{job} starter missing.txt --out new.txt"));
        ran.exits(2).says("the finished rows are in new.txt");
        assert!(!folder.path("new.txt").exists());
        assert_eq!(
            folder.read("new.txt.partial"),
            folder.read("kept.txt.partial-2")
        );
    }
}

#[test]
fn an_interrupted_job_keeps_the_old_file_and_its_own_rows() {
    let folder = Folder::with("kept.txt", PRECIOUS);
    let child = folder.start("generate --seed 1 --count 1000000000 --out kept.txt --force");
    folder.wait_for_bytes("kept.txt.partial", 82);
    signal(&child, "INT");
    let ran = Ran::from(child.wait_with_output().unwrap());
    ran.exits(130)
        .says("interrupted; the finished rows are in kept.txt.partial");
    assert_eq!(folder.read("kept.txt"), PRECIOUS);
    assert_eq!(folder.read("kept.txt.partial").len() % 82, 0);
}

#[test]
fn a_full_disk_destroys_nothing() {
    let folder = Folder::with("board.txt", ESCARGOT);
    folder
        .run("run starter --solver simd --out rows.csv --report old.html")
        .exits(0);
    for shard in [1, 2] {
        let line = format!("run starter --solver simd --shard {shard}/2 --out {shard}.csv");
        folder.run(&line).exits(0);
    }
    let before = contents(&folder);
    for line in [
        "hint board.txt --apply --out board.txt",
        "report rows.csv --out old.html",
        "report rows.csv --out new.html",
        "diff rows.csv rows.csv --out old.html",
        "solve starter --out board.txt",
        "run starter --solver simd --out rows.csv",
        "run starter --solver simd --out new.csv",
        "merge 1.csv 2.csv --out rows.csv",
    ] {
        let ran = on_a_full_disk(&folder, 0, &format!("{line} --force"));
        ran.exits(2).says("File too large");
        assert!(contents(&folder) == before, "{line}");
    }
}

#[test]
fn a_disk_that_fills_midway_leaves_whole_rows() {
    let folder = Folder::new();
    let ran = on_a_full_disk(&folder, 20, "solve starter --out new.txt");
    ran.exits(2).says("the finished rows are in new.txt");
    let kept = folder.read("new.txt.partial");
    assert!(kept.ends_with('\n') && folder.run("solve starter").out.starts_with(&kept));
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("deep")).unwrap();
    folder.write("deep/real.txt", PRECIOUS);
    std::fs::set_permissions(
        folder.path("deep/real.txt"),
        PermissionsExt::from_mode(0o640),
    )
    .unwrap();
    symlink("real.txt", folder.path("deep/near.txt")).unwrap();
    symlink("deep/near.txt", folder.path("far.txt")).unwrap();
    symlink("deep/later.txt", folder.path("dangling.txt")).unwrap();
    for (link, real) in [
        ("far.txt", "deep/real.txt"),
        ("dangling.txt", "deep/later.txt"),
    ] {
        folder
            .run(&format!("solve escargot --out {link} --force"))
            .exits(0);
        assert!(folder.path(link).is_symlink());
        assert_eq!(folder.read(real), format!("{SOLVED}\n"));
    }
    let mode = folder
        .path("deep/real.txt")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o640);
    assert_eq!(folder.path("deep").read_dir().unwrap().count(), 3);
}

#[test]
fn a_pipe_is_written_directly() {
    let folder = Folder::new();
    let ran =
        folder.shell("mkfifo pipe; \"$0\" solve escargot --out pipe & cat pipe; test -p pipe");
    assert_eq!(ran.exits(0).out, format!("{SOLVED}\n"));
    folder
        .run("solve pipe --out pipe")
        .exits(2)
        .says("also an input");
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let folder = Folder::with("p.txt", format!("{ESCARGOT}\n"));
    folder.write("s.toml", "[[solver]]\nname = 'x'\ncommand = 'cat'\n");
    folder
        .run("run p.txt --solver simd --shard 1/1 --out r.csv")
        .exits(0);
    let before = contents(&folder);
    for line in [
        "solve p.txt >> p.txt",
        "solve - < p.txt >> p.txt",
        "solve p.txt --out /dev/stdout >> p.txt",
        "solve - --out p.txt --force < p.txt",
        "solve p.txt new.txt --out new.txt",
        "check p.txt >> p.txt",
        "check p.txt --out new.csv >> p.txt",
        "rate p.txt >> p.txt",
        "hint p.txt >> p.txt",
        "hint p.txt --apply >> p.txt",
        "run p.txt --out - >> p.txt",
        "run p.txt --out new.csv >> p.txt",
        "run p.txt --external s.toml --out s.toml --force",
        "report r.csv >> r.csv",
        "report r.csv --out r.meta.json --force",
        "diff r.csv r.csv >> r.meta.json",
        "merge r.csv >> r.csv",
    ] {
        let ran = folder.shell(&format!("\"$0\" {line}"));
        ran.exits(2).says("also an input");
        assert!(contents(&folder) == before, "{line}");
    }
}

#[test]
fn a_run_replaces_old_rows_only_if_every_check_passes() {
    let folder = Folder::with("cut.gz", cut_off_gzip());
    folder.run("run famous --solver simd --out r.csv").exits(0);
    let before = [folder.read("r.csv"), folder.read("r.meta.json")];
    for (inputs, cause) in [
        ("cut.gz", "cut off"),
        ("starter -", "stdin holds no puzzle"),
        ("starter --external x=no-such-program", "cannot start"),
        ("starter --report no/such.html", "No such file"),
    ] {
        let line = format!("run {inputs} --solver simd --out r.csv --force");
        folder.pipe(&line, "some\nwords\n").exits(2).says(cause);
        assert!(
            before == [folder.read("r.csv"), folder.read("r.meta.json")],
            "{inputs}"
        );
    }
    let ran = folder.run("run cut.gz --solver simd --out new.csv");
    ran.exits(2).says("cut off").says("rows in new.csv");
    assert!(rows(&folder.read("new.csv")).len() > 100);
}

#[test]
fn a_failed_merge_keeps_the_old_results() {
    let folder = Folder::new();
    folder
        .run("run famous --solver simd --out old.csv")
        .exits(0);
    folder
        .run("run starter --solver simd --shard 1/1 --out a.csv")
        .exits(0);
    let before = [folder.read("old.csv"), folder.read("old.meta.json")];
    let shard = folder.read("a.csv");
    folder.write("a.csv", &shard[..=shard.trim_end().rfind('\n').unwrap()]);
    let ran = folder.run("merge a.csv --out old.csv --force");
    ran.exits(2).says("the shard ends here");
    assert!(before == [folder.read("old.csv"), folder.read("old.meta.json")]);
}

#[cfg(unix)]
#[test]
fn no_summary_gets_among_the_rows_under_any_name_of_standard_output() {
    let folder = Folder::new();
    for command in ["check", "rate", "run --solver simd", "convert --format csv"] {
        let ran = folder.run(&format!("{command} starter --out /dev/stdout"));
        assert_eq!(ran.exits(0).out.lines().count(), 301, "{command}");
    }
}
