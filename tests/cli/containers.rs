//! Compressed files and archives, which the tests make themselves.

use crate::support::*;
use flate2::write::{DeflateEncoder, GzEncoder};
use std::io::{Read, Write};
use sudoku_bench::Collection;
use sudoku_bench::input::{Input, ReadOptions};

type Files<'a> = &'a [(&'a str, &'a [u8])];

const LFS: &str =
    "version https://git-lfs.github.com/spec/v1\noid sha256:7692c3ad\nsize 164000018\n";
/// `ESCARGOT` and a line end, from `xz -9`.
const XZ: &str = "\
    fd377a585a000004e6d6b446020021011c00000010cf58cce0005100335d00188bb046e30be5c755cf5b5c94\
    96f186edf5892381c513cf1b966483fa9e5d8f0cbaf328d9079d878ca060db62dd18eae10000000048937209\
    698e790400014f5239d602d21fb6f37d010000000004595a";

fn xz() -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&XZ[at..at + 2], 16).unwrap();
    (0..XZ.len()).step_by(2).map(byte).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(bytes: &[u8], level: u32) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = bzip2::read::BzEncoder::new(bytes, bzip2::Compression::new(level));
    encoder.read_to_end(&mut packed).unwrap();
    packed
}

fn tar(files: Files) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, *bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

/// Every other file is deflated, and the first is stored.
fn zip(files: Files) -> Vec<u8> {
    use rawzip::CompressionMethod as Method;
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (index, (name, contents)) in files.iter().enumerate() {
        if name.ends_with('/') {
            archive.new_dir(name).create().unwrap();
            continue;
        }
        let method = [Method::STORE, Method::DEFLATE][index % 2];
        let file = archive.new_file(name).compression_method(method);
        let (mut entry, config) = file.start().unwrap();
        let sink: Box<dyn Write> = match method {
            Method::STORE => Box::new(&mut entry),
            _ => Box::new(DeflateEncoder::new(&mut entry, flate2::Compression::fast())),
        };
        let mut writer = config.wrap(sink);
        writer.write_all(contents).unwrap();
        let (sink, descriptor) = writer.finish().unwrap();
        drop(sink);
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

fn archives(files: Files) -> [Vec<u8>; 3] {
    [zip(files), tar(files), gzip(&tar(files))]
}

fn line(puzzle: &str) -> Vec<u8> {
    format!("{puzzle}\n").into()
}

/// Three members of puzzles, in three forms, among files that are none.
fn collections() -> [Vec<u8>; 3] {
    let long_name = format!("data/{}.txt.gz", "n".repeat(120));
    archives(&[
        ("data/", b""),
        ("README.md", format!("Like this:\n{ESCARGOT}\n").as_bytes()),
        ("data/starter", STARTER.as_bytes()),
        ("__MACOSX/data/._starter", b"\0\x05\x16\x07"),
        ("logo.png", &[0, 1, 2, 3].repeat(500)),
        ("notes.txt", b"Collected in 2019, version 1.2.\n"),
        ("about.json", br#"{"title": "Sudoku", "size": [9, 9]}"#),
        ("data/two.csv", format!("id,puzzle\n7,{TWO}\n").as_bytes()),
        ("big.csv", LFS.as_bytes()),
        (&long_name, &gzip(&line(ESCARGOT))),
        ("empty", b""),
    ])
}

const SKIPPED: [&str; 8] = [
    "data",
    "README.md",
    "__MACOSX/data/._starter",
    "logo.png",
    "notes.txt",
    "about.json",
    "big.csv",
    "empty",
];

#[test]
fn every_compression_is_read_from_a_file_and_from_a_pipe() {
    let text = line(ESCARGOT);
    let mut long_window = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long_window.window_log(31).unwrap();
    long_window.write_all(&text).unwrap();
    let mut packed = vec![gzip(&text), long_window.finish().unwrap(), xz()];
    packed.extend((1..=9).map(|level| bzip2(&text, level)));
    for (index, once) in packed.iter().enumerate() {
        // zstd knows no padding.
        let zeros = vec![0; if index == 1 { 0 } else { 700 }];
        let twice = [&once[..], &zeros, once, &zeros].concat();
        let folder = Folder::with("in", &twice);
        for ran in [folder.run("solve in"), folder.pipe("solve -", twice)] {
            assert_eq!(ran.exits(0).out, format!("{SOLVED}\n").repeat(2), "{index}");
        }
        folder.write("in", &once[..once.len() - 3]);
        folder.run("solve in").exits(2).says("cut off");
        folder.write("in", [once, &text[..]].concat());
        folder.run("solve in").exits(2).says("damaged");
    }
}

#[test]
fn xz_that_wants_too_much_memory_is_refused() {
    // The block's header has the size of the dictionary at 4, and its checksum at 8.
    let mut greedy = xz();
    let header = &mut greedy[12..24];
    header[4] = 39;
    let mut checksum = flate2::Crc::new();
    checksum.update(&header[..8]);
    header[8..].copy_from_slice(&checksum.sum().to_le_bytes());
    let folder = Folder::with("in", greedy);
    folder.run("solve in").exits(2).says("more memory than");
}

#[test]
fn each_member_is_an_input_and_the_others_are_named() {
    for archive in collections() {
        let folder = Folder::with("a", &archive);
        for (argument, name) in [("a", "a"), ("-", "stdin")] {
            for (command, code) in [
                ("check", 1),
                ("run --solver simd --rounds 1", 0),
                ("run --solver simd --rounds 2", 0),
            ] {
                let line = format!("{command} {argument} --out r.csv --force");
                let ran = folder.pipe(&line, archive.clone()).exits(code);
                let said = ran.out + &ran.err;
                for member in SKIPPED {
                    assert!(
                        said.contains(&format!("{name}/{member}: skipped")),
                        "{said}"
                    );
                }
                let mut sets = column(&folder.read("r.csv"), "dataset");
                let rounds = if command.ends_with('2') { 2 } else { 1 };
                assert_eq!(sets.len(), 302 * rounds);
                sets.dedup();
                let long_name = format!("{}.txt.gz", "n".repeat(120));
                let expected = ["starter", "two.csv", &long_name];
                assert_eq!(sets[..3], expected.map(|it| format!("{name}/data/{it}")));
            }
        }
        let solutions = folder.run("solve a").says("a/data/two.csv: 1 record").out;
        assert_eq!(solutions.lines().last(), Some(SOLVED));
        folder.run("rate a").says("a/data/starter: 300 records");
        folder.run("hint a").exits(2).says("more than one");
    }
}

#[test]
fn a_path_may_go_on_into_an_archive() {
    for archive in collections() {
        let folder = Folder::with("a", archive);
        let ran = folder.run("check a/data/starter").exits(0);
        assert!(!ran.says("a/data/starter: 300 records").out.contains("skip"));
        folder.run("check a/data").says("302 records");
        folder.run("check a/dat").exits(2).says("no such file");
        folder.run("check a/big.csv").exits(2).says("LFS");
        let ran = folder.run("solve a/data/starter --out a --force");
        ran.exits(2).says("also an input");
    }
}

#[test]
fn the_label_of_a_tar_archive_is_passed_over() {
    let mut label = tar::Header::new_old();
    label.as_mut_bytes()[..6].copy_from_slice(b"volume");
    label.set_entry_type(tar::EntryType::new(b'V'));
    label.set_cksum();
    let archive = [label.as_bytes(), &tar(&[("p.txt", &line(ESCARGOT))])[..]].concat();
    let ran = Folder::with("a", archive).run("solve a").exits(0);
    assert_eq!(ran.out, format!("{SOLVED}\n"));
}

#[test]
fn an_archive_of_one_puzzle_gets_a_hint() {
    for archive in archives(&[("README", b"Hello"), ("p.txt", &line(ESCARGOT))]) {
        let folder = Folder::with("a", archive);
        let expected = folder.run(&format!("hint {ESCARGOT}")).out;
        assert_eq!(folder.run("hint a").exits(0).out, expected);
    }
}

#[test]
fn a_run_on_an_archive_shards_and_resumes() {
    for archive in collections() {
        let folder = Folder::with("a", archive);
        let run = |more: &str| {
            let line = format!("run a --solver simd --rounds 2 {more}");
            folder.run(&line).exits(0)
        };
        let keys = |file: &str| {
            let text = folder.read(file);
            ["dataset", "line", "round", "puzzle"].map(|name| column(&text, name))
        };
        run("--out all.csv");
        run("--shard 1/2 --out 1.csv");
        run("--shard 2/2 --out 2.csv");
        folder.run("merge 1.csv 2.csv --out both.csv").exits(0);
        assert!(keys("both.csv") == keys("all.csv"));

        let rows = folder.read("all.csv");
        let start: String = rows.split_inclusive('\n').take(302).collect();
        folder.write("cut.csv", start);
        let mut meta = folder.json("all.meta.json");
        meta["finished"] = false.into();
        meta["rows"] = 0.into();
        meta.as_object_mut().unwrap().remove("checksum");
        folder.write("cut.meta.json", meta.to_string());
        run("--out cut.csv --resume").says("Resuming after 301");
        assert!(keys("cut.csv") == keys("all.csv"));
    }
}

#[test]
fn the_library_reads_members_in_turn_or_in_any_order() {
    let options = ReadOptions::default();
    for archive in collections() {
        let input = Input::from_bytes("a", archive);
        let records: Vec<_> = input.open(&options).unwrap().map(Result::unwrap).collect();
        assert_eq!(records.len(), 302);
        assert_eq!(records[300].member(), Some("a/data/two.csv"));
        assert_eq!(input.survey(&options).unwrap().records(), 302);

        let contents = input.contents(&options).unwrap();
        let backwards = contents.inputs().iter().rev();
        let counts = backwards.map(|member| member.survey(&options).unwrap().records());
        assert_eq!(counts.collect::<Vec<_>>(), [1, 1, 300]);

        let totals = Collection::new([input]).unwrap().solve(|_| {}).unwrap();
        assert_eq!(totals.readings().len(), 3);
        assert_eq!(totals.skipped(), contents.skipped());
        let names = totals.skipped().iter().map(|member| &member.name()[2..]);
        assert_eq!(names.collect::<Vec<_>>(), SKIPPED);
    }
}

/// By the bytes that the system counts as read, which time would show only on a quiet machine.
#[test]
#[cfg(target_os = "linux")]
fn a_compressed_tar_is_passed_over_once_for_each_round() {
    let names: Vec<_> = (0..2000).map(|index| format!("{index}.txt")).collect();
    let puzzles = STARTER.lines().map(str::as_bytes).cycle();
    let files: Vec<_> = names.iter().map(String::as_str).zip(puzzles).collect();
    let archive = gzip(&tar(&files));
    let folder = Folder::with("a", &archive);
    for (command, passes) in [("check", 1), ("run --solver simd --rounds 2", 4)] {
        let script = format!("$0 {command} a --out r.csv --force >log 2>&1; cat /proc/$$/io");
        let counts = folder.shell(&script).out;
        let read: usize = counts.split_whitespace().nth(1).unwrap().parse().unwrap();
        assert!(read < archive.len() * passes + 300_000, "{command}: {read}");
        assert!(folder.read("r.csv").contains("a/1999.txt,"));
    }
}

#[test]
fn damaged_puzzles_are_not_skipped() {
    let good = line(ESCARGOT);
    for archive in archives(&[("good", &good), ("short", &good[2..])]) {
        let ran = Folder::with("a", archive).run("check a");
        ran.exits(1).says("a/short:1: malformed");
    }
    let cut_off = gzip(STARTER.as_bytes());
    for archive in archives(&[("good", &good), ("cut.gz", &cut_off[..900])]) {
        let ran = Folder::with("a", archive).run("check a");
        ran.exits(2).says("a/cut.gz").says("cut off");
    }
    let mut archive = zip(&[("wiped", &good), ("good", &good)]);
    let at = archive
        .windows(good.len())
        .position(|it| it == good)
        .unwrap();
    archive[at..at + good.len()].fill(0);
    let ran = Folder::with("a", archive).run("check a");
    ran.exits(2).says("a/wiped").says("checksum");
}

#[test]
fn no_cut_or_changed_byte_loses_or_alters_a_record_in_silence() {
    let options = ReadOptions::default();
    let read = |bytes: &[u8]| {
        let records = Input::from_bytes("a", bytes).open(&options)?.puzzles();
        records.collect::<Result<Vec<_>, _>>()
    };
    let (one, two) = (line(ESCARGOT), line(TWO));
    let [zip, tar, tar_gz] = archives(&[("one", &one), ("two", &two)]);
    let whole = read(&zip).unwrap();
    let is_sound = |bytes: &[u8]| read(bytes).ok().is_none_or(|found| found == whole);
    for archive in [&zip, &tar, &tar_gz] {
        assert!((0..archive.len()).all(|length| is_sound(&archive[..length])));
    }
    for archive in [zip, tar_gz] {
        // Without its signature an archive is any binary file.
        for at in 4..archive.len() {
            let mut changed = archive.clone();
            changed[at] ^= 0x11;
            assert!(is_sound(&changed), "byte {at} of {}", archive.len());
        }
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let inner = archives(&[("p.txt", &line(ESCARGOT))]);
    let mut cases = vec![
        (LFS.into(), "Git LFS pointer"),
        (gzip(&inner[0]), "compressed again"),
        (zip(&[("xl/workbook.xml", b"<a/>")]), "Excel workbook"),
        (zip(&[("README", b"Hello")]), "holds no puzzle; "),
        (zip(&[]), "holds no puzzle"),
        (b"7z\xbc\xaf\x27\x1c".into(), "7z archive"),
    ];
    for inner in &inner {
        let nested = archives(&[("inner", inner)]);
        cases.extend(nested.map(|outer| (outer, "/inner: an archive within an archive")));
    }
    for (bytes, cause) in cases {
        let folder = Folder::with("a", &bytes);
        folder.run("run a --out r.csv").exits(2).says(cause);
        folder.pipe("solve -", bytes).exits(2).says(cause);
    }
}

#[test]
fn colours_are_stripped() {
    let cells = ESCARGOT.chars().map(|c| format!("\x1b[1;32m{c}\x1b[0m"));
    let text = (cells.collect::<String>() + "\n").repeat(500);
    let folder = Folder::with("in", &text);
    for ran in [folder.run("solve in"), folder.pipe("solve -", text)] {
        assert!(ran.exits(0).out == format!("{SOLVED}\n").repeat(500));
    }
}

#[test]
fn keeping_records_of_different_forms_is_refused_before_anything_is_written() {
    let first = format!("id,puzzle\n1,{ESCARGOT}\n");
    let lines = format!("{ESCARGOT}\n");
    for (first, second) in [
        (&first, format!("puzzle,id\n{ESCARGOT},1\n")),
        (&first, lines.clone()),
        (&lines, format!("{{\"p\": \"{ESCARGOT}\"}}\n").repeat(2)),
    ] {
        let folder = Folder::with("1", first);
        folder.write("2", &second);
        let both = [("1", first.as_bytes()), ("2", second.as_bytes())];
        folder.write("a", zip(&both));
        for inputs in ["1 2", "1 -", "a"] {
            let ran = folder.pipe(&format!("check {inputs} --keep unique"), &*second);
            assert_eq!(ran.exits(2).says("another form").out, "");
        }
        folder.run("check 1 2 --keep unique --out kept").exits(2);
        assert!(!folder.path("kept").exists());
    }
    let files = [("README", &b"Hello"[..]), ("1", first.as_bytes())];
    let folder = Folder::with("a", gzip(&tar(&files)));
    let ran = folder.pipe("check a - --keep unique", &*first).exits(0);
    let kept = ran.says("a/README: skipped").out;
    assert_eq!(kept, format!("{first}1,{ESCARGOT}\n"));
}
