//! Files as public repositories and other programs really write them.

use crate::support::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/field");

fn folder_with(file: &str) -> Folder {
    Folder::with(file, std::fs::read(format!("{FIXTURES}/{file}")).unwrap())
}

#[test]
fn each_yields_its_stated_records_and_is_kept_in_a_form_that_reads_back() {
    let expected = std::fs::read_to_string(format!("{FIXTURES}/expected.tsv")).unwrap();
    assert_eq!(expected.lines().count(), 20);
    for line in expected.lines().skip(1) {
        let (file, records) = line.split_once('\t').unwrap();
        let folder = folder_with(file);
        let ran = folder.run(&format!("check {file} --out -"));
        if let Some(word) = records.strip_prefix("refused:") {
            ran.exits(2).says(word);
            continue;
        }
        folder
            .run(&format!("check {file} --keep unique --out kept"))
            .exits(0);
        for ran in [ran, folder.run("check kept --out -")] {
            assert_eq!(
                column(&ran.exits(0).out, "puzzle").join(" "),
                records,
                "{file}"
            );
        }
    }
}

#[test]
fn no_field_is_garbled_or_lost() {
    for (file, field) in [
        ("windows-1252.csv", "O’Brien – Šimek €5"),
        ("windows-1251.csv", "Привет"),
        ("latin-1.xml", "Rätsel"),
        ("sqlite-paths.sql", r#""C:\\new\\top95.txt""#),
        ("sqlite-paths.sql", r#""\\\\server\\books""#),
        ("sqlite-backslash-quote.sql", r#""a\\', b""#),
        ("mysql-escaped-quote.sql", "from 'Times', 2006"),
        ("postgres-identity.sql", r#"{"id":1,"note":"a","#),
        ("sqlite-column-named-key.sql", r#"{"key":"k","puzzle":"9"#),
    ] {
        let ran = folder_with(file).run(&format!("convert {file} --format jsonl"));
        ran.exits(0).says(field);
    }
}

#[test]
fn the_encoding_is_named_if_it_is_a_guess_and_can_be_given() {
    let folder = folder_with("windows-1251.csv");
    folder
        .run("check windows-1251.csv")
        .says("text taken for windows-1251");
    folder
        .run("convert windows-1251.csv --encoding latin1")
        .exits(0)
        .says("Ïðèâåò");
    folder
        .run("check windows-1251.csv --encoding utf-8")
        .exits(2)
        .says(":2: ")
        .says("with --encoding");

    let kept = folder_with("latin-1.xml")
        .run("check latin-1.xml --keep unique")
        .exits(0);
    assert!(kept.out.contains("encoding=\"UTF-8\"") && kept.out.contains("Rätsel"));
}

#[test]
fn solutions_after_their_puzzles_are_checked() {
    for file in [
        "solution-under-puzzle.txt",
        "pairs.yaml",
        "sqlite-generated-column.sql",
    ] {
        let ran = folder_with(file).run(&format!("check {file}"));
        ran.exits(0).says("3 unique; 3 stored solutions checked");
    }
    let folder = Folder::with(
        "row-lists.txt",
        include_str!("../fixtures/records/row-lists.txt"),
    );
    let solved = folder
        .run("convert row-lists.txt --add solution")
        .exits(0)
        .out;
    folder
        .pipe("check -", solved)
        .says("3 unique; 3 stored solutions checked");
}

#[test]
fn another_box_is_read_or_named_and_another_size_is_named() {
    let ran = folder_with("other-box.csv").run("check other-box.csv");
    ran.exits(0).says("4 unique").says("with 3x2 boxes");
    let one_clash = format!("1.......1{}", ".".repeat(27));
    Folder::new()
        .pipe("check -", one_clash)
        .exits(1)
        .says("--box 3x2");

    let ran = folder_with("two-sizes.py")
        .run("check two-sizes.py")
        .exits(1);
    assert!(
        !ran.says(":89: malformed: a 16x16 puzzle")
            .out
            .contains("--column")
    );
}

#[test]
fn the_rows_of_triggers_and_routines_are_no_records() {
    let insert = format!("INSERT INTO t (id, puzzle) VALUES (1, '{ESCARGOT}')");
    for routine in [
        format!(
            "CREATE TRIGGER a AFTER DELETE ON t BEGIN SELECT CASE WHEN 1 THEN 2 END; {insert}; END;"
        ),
        format!("CREATE FUNCTION f() RETURNS void AS $$ BEGIN {insert}; END; -- don't\n$$;"),
        format!(
            "-- MySQL dump\nDELIMITER ;;\nCREATE PROCEDURE p() BEGIN IF 1 THEN SET a=1; END IF; {insert}; END ;;"
        ),
    ] {
        let ran = Folder::new().pipe("check -", format!("{routine}\n{insert};\n"));
        ran.exits(0).says("1 record, SQL");
    }
}

#[test]
fn a_record_with_an_answer_may_be_longer_than_others_but_not_endless() {
    for (mebibytes, status, said) in [(3, 0, "2 solved"), (65, 2, "limit of 64 MiB")] {
        let reply = format!("{}So: {SOLVED}", "Let me think on.".repeat(mebibytes << 16));
        let object =
            |reply: &str| format!("{{\"reply\": \"{reply}\", \"puzzle\": \"{ESCARGOT}\"}}");
        for text in [
            format!("puzzle,reply\n{ESCARGOT},{SOLVED}\n{ESCARGOT},\"\n{reply}\"\n"),
            format!("{}\n{}\n", object(SOLVED), object(&reply)),
            format!("[{},\n{}]", object(SOLVED), object(&reply)),
        ] {
            let ran = Folder::with("in", text).run("score in --answer-column reply");
            ran.exits(status).says(said);
        }
    }
}
