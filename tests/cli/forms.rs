//! Files of the kinds that people keep, and the flags that say how to read them.

use crate::support::*;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/structured");

/// The puzzle of each unique record, and the status of each other one.
fn verdicts(ran: &Ran) -> String {
    let shown = |row: &Row| match row["status"].as_str() {
        "unique" => row["puzzle"].clone(),
        status => status.into(),
    };
    rows(&ran.out)
        .iter()
        .map(shown)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn structured_files_yield_their_stated_records_and_are_kept_in_their_form() {
    let expected = std::fs::read_to_string(format!("{FIXTURES}/expected.tsv")).unwrap();
    assert!(expected.lines().count() > 30);
    for (file, records) in expected
        .lines()
        .skip(1)
        .map(|line| line.split_once('\t').unwrap())
    {
        let folder = Folder::with(file, std::fs::read(format!("{FIXTURES}/{file}")).unwrap());
        let status = i32::from(records.contains("malformed"));
        let ran = folder.run(&format!("check {file} --out -")).exits(status);
        assert_eq!(verdicts(&ran), records, "{file}");

        folder
            .run(&format!("check {file} --keep unique --out kept"))
            .exits(status);
        let kept = folder.run("check kept --out -").exits(0);
        assert_eq!(verdicts(&kept), records.replace("malformed ", ""), "{file}");
    }
}

#[test]
fn a_stored_solution_that_is_prose_is_wrong_and_empty_ones_are_counted() {
    let entry = |answer: &str| format!("{{\"q\": \"{ESCARGOT}\", \"mine\": {answer}}}\n");
    let lines = ["\"see page 3\"", "null", "\"\"", &format!("{SOLVED:?}")].map(entry);
    let table = format!(
        "q,mine\n{ESCARGOT},see page 3\n{ESCARGOT},\n{ESCARGOT},NaN\n{ESCARGOT},{SOLVED}\n"
    );
    for text in [lines.concat(), table] {
        let folder = Folder::with("in", text);
        let ran = folder.run("check in --solution-column MINE").exits(1);
        assert!(
            ran.out.contains(
                "3 unique, 1 wrong; 2 stored solutions checked; 2 stored solutions empty"
            ),
            "{}",
            ran.out
        );
        assert!(ran.out.contains("'q', solutions in") && ran.out.contains("'mine'"));
        folder
            .run("check in --solution-column yours")
            .exits(2)
            .says("no column 'yours'");
    }
}

#[test]
fn the_format_csv_reads_cells_as_detection_does() {
    let cells: Vec<_> = ESCARGOT.chars().map(String::from).collect();
    let sheet: Vec<_> = cells
        .chunks(9)
        .map(|row| row.join(",").replace('.', ""))
        .collect();
    let row = cells.join(",").replace('.', "0");
    for text in [
        row.clone(),
        format!("{row},"),
        format!("{row},7.1"),
        format!("12,{row}"),
        sheet.join("\n"),
    ] {
        for format in ["auto", "csv"] {
            let ran = Folder::with("in", format!("{text}\n"))
                .run(&format!("check in --input-format {format} --out -"));
            assert_eq!(verdicts(&ran.exits(0)), ESCARGOT, "{format}: {text}");
        }
    }
}

#[test]
fn the_box_and_the_symbols_can_be_given() {
    let folder = Folder::with("in", format!("0123456789ABCDEF{}", "F".repeat(240)));
    folder.run("check in").exits(2).says("with --symbols");
    folder.run("check in --symbols 0-9A-F").exits(1);
    folder
        .run("check in --symbols 1123")
        .exits(2)
        .says("comes twice");
    folder
        .run("check in --box 6x6")
        .exits(2)
        .says("a box has 4 to 25 cells");

    // Its two 1s share a box of two rows, but none of three.
    let folder = Folder::with("in", format!("1.......1{}", ".".repeat(27)));
    let status = |flags: &str| verdicts(&folder.run(&format!("check in --out - {flags}")));
    assert_eq!([status(""), status("--box 3x2")], ["conflict", "multiple"]);
}

#[test]
fn a_missing_file_is_no_puzzle_however_many_digits_its_name_has() {
    Folder::new()
        .run("solve 20240630-123456-0001.txt")
        .exits(2)
        .says("no such file");
}
