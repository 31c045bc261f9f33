//! Documents are read by their structure: no solution, mask or other sibling is a record.

use super::{Read, error, random_puzzles, records, whole};
use crate::boards::{ESCARGOT, ESCARGOT_SOLVED};
use serde_json::{Value, json};
use sudoku_bench::input::{Input, ReadOptions};

fn digits(cells: &str) -> Vec<u32> {
    cells
        .chars()
        .map(|sign| sign.to_digit(10).unwrap_or(0))
        .collect()
}

/// An object whose members keep their order.
fn object(members: impl IntoIterator<Item = (impl ToString, String)>) -> String {
    let members = members
        .into_iter()
        .map(|(key, value)| format!("{:?}:{value}", key.to_string()));
    format!("{{{}}}", Vec::from_iter(members).join(",\n"))
}

/// The layouts `columns`, `index`, `records`, `table`, `split` and `values`.
fn pandas_layouts(names: &[String], rows: &[Vec<Value>]) -> [String; 6] {
    let record = |row: &Vec<Value>| object(names.iter().zip(row.iter().map(Value::to_string)));
    let column = |at: usize| object(rows.iter().map(|row| row[at].to_string()).enumerate());
    let records = format!("[{}]", Vec::from_iter(rows.iter().map(record)).join(","));
    let index = Vec::from_iter(0..rows.len());
    [
        object(names.iter().zip((0..).map(column))),
        object(rows.iter().map(record).enumerate()),
        records.clone(),
        object([
            (
                "schema",
                json!({"fields": [{"name": "puzzle"}]}).to_string(),
            ),
            ("data", records),
        ]),
        object(
            [
                ("columns", json!(names)),
                ("index", json!(index)),
                ("data", json!(rows)),
            ]
            .map(|(key, value)| (key, value.to_string())),
        ),
        json!(rows).to_string(),
    ]
}

#[test]
fn every_layout_of_pandas_is_read_at_any_length() {
    for count in [1, 2, 9, 81, 900] {
        let puzzles = random_puzzles(count as u64, count);
        let row = |(id, puzzle)| vec![json!(id), json!(puzzle), json!(ESCARGOT_SOLVED)];
        let rows: Vec<_> = puzzles.iter().enumerate().map(row).collect();
        for text in pandas_layouts(&["id", "x", "y"].map(String::from), &rows) {
            let read = Read::of(&text);
            assert!(read.records == whole(&puzzles), "{count}: {text:.200}");
            assert!(read.solutions == vec![Some(Ok(ESCARGOT_SOLVED.into())); count]);
        }
        let names: Vec<_> = (0..81).map(|cell| cell.to_string()).collect();
        let row = |puzzle: &String| digits(puzzle).into_iter().map(Value::from).collect();
        for text in pandas_layouts(&names, &Vec::from_iter(puzzles.iter().map(row))) {
            assert!(records(&text) == whole(&puzzles), "{count}: {text:.200}");
        }
    }
}

#[test]
fn a_row_that_was_stored_by_column_has_the_line_of_its_puzzle() {
    let text = format!(
        "{:#}",
        json!({"puzzles": [ESCARGOT, "1"], "solutions": [ESCARGOT_SOLVED, ""]})
    );
    let read = Read::of(text);
    assert_eq!(
        (read.lines, read.solutions),
        (vec![3, 4], vec![Some(Ok(ESCARGOT_SOLVED.into())), None])
    );

    let unlike = json!({"puzzle": {"0": ESCARGOT, "1": ESCARGOT}, "n": {"0": 1, "2": 1}});
    assert!(error(unlike.to_string()).contains("do not list the same rows"));
}

#[test]
fn collections_are_found_wherever_they_lie() {
    let puzzles = random_puzzles(1, 3);
    let [a, b, c] = &puzzles[..] else {
        unreachable!()
    };
    let mask = |puzzle: &str| Vec::from_iter(digits(puzzle).into_iter().map(|digit| digit.min(1)));
    let entry = |puzzle: &str| json!({"in": {"g": digits(puzzle), "m": mask(puzzle)}, "out": [ESCARGOT_SOLVED]});
    for document in [
        json!({"a": a, "b": b, "c": c}),
        json!({"a": {"g": a}, "b": {"g": b}, "c": {"g": c}}),
        json!({"easy": [a], "hard": [b, c], "solved": [ESCARGOT_SOLVED]}),
        json!([{"level": 1, "puzzles": [a]}, {"level": 2, "puzzles": [b, c]}]),
        json!({"about": {"puzzles": 3}, "ratings": vec![3; 81], "rows": [entry(a), entry(b), entry(c)]}),
        json!({"masks": [mask(a), mask(b)], "x": [digits(a), digits(b), digits(c)]}),
        json!({"hints": [ESCARGOT], "puzzles": puzzles}),
        json!([[a], [b, c]]),
    ] {
        for text in [format!("{document}"), format!("{document:#}")] {
            assert_eq!(records(&text), whole(&puzzles), "{text}");
        }
    }
}

#[test]
fn a_path_names_a_nested_field_or_a_collection() {
    let other = ESCARGOT.replace('1', ".");
    let entry = json!({"question": other, "metadata": {"puzzle": digits(ESCARGOT)}, "u": ESCARGOT_SOLVED, "v": ESCARGOT_SOLVED});
    assert!(error(entry.to_string()).contains("'question', 'metadata.puzzle' all hold puzzles"));
    for (document, column) in [
        (entry.clone(), "metadata.puzzle"),
        (json!({"data": [entry]}), "metadata.puzzle"),
        (json!({"data": [entry]}), "data.metadata.puzzle"),
        (
            json!({"test": [{"x": ESCARGOT, "v": ESCARGOT_SOLVED}], "train": [{"x": other}]}),
            "test",
        ),
    ] {
        let read = Read::with(
            document.to_string(),
            &ReadOptions::default().column(column).solution_column("v"),
        );
        assert_eq!(
            read.records,
            whole(&[ESCARGOT]),
            "{column}: {:?}",
            read.error
        );
        assert_eq!(read.solutions, [Some(Ok(ESCARGOT_SOLVED.into()))]);
    }
    let input = Input::from_bytes("in", json!({"data": [entry]}).to_string());
    let reading = input
        .survey(&ReadOptions::default().column("puzzle"))
        .unwrap();
    assert_eq!(reading.form(), "JSON, puzzles in 'data.metadata.puzzle'");
}

#[test]
fn nothing_takes_the_place_of_a_missing_puzzle() {
    let lines = [
        json!({"puzzle": ESCARGOT, "solution": ESCARGOT_SOLVED}),
        json!({"solution": ESCARGOT_SOLVED}),
        json!({"puzzle": null, "state": ESCARGOT}),
        json!({"state": ESCARGOT}),
        json!({"puzzles": [ESCARGOT, ESCARGOT]}),
        json!({"quiz": ESCARGOT}),
    ];
    for text in [
        lines.each_ref().map(Value::to_string).join("\n"),
        json!(lines).to_string(),
    ] {
        let is_whole: Vec<_> = records(text).iter().map(Result::is_ok).collect();
        assert_eq!(is_whole, [true, false, false, false, false, true]);
    }
}

#[test]
fn a_puzzle_may_be_a_bare_number() {
    let number = ESCARGOT.replace('.', "0");
    assert_eq!(
        records(format!("[{{\"puzzle\": {number}}}]")),
        whole(&[ESCARGOT])
    );
}

#[test]
fn documents_past_a_limit_are_refused() {
    let long = "a".repeat(3 << 20);
    for (text, cause) in [
        (
            format!("[\"{ESCARGOT}\", {{\"note\": \"{long}\"}}]"),
            "limit of 1 MiB",
        ),
        (
            format!("{{\"puzzles\": [\"{ESCARGOT}\"], \"a\": {}", "[".repeat(99)),
            "nested deeper",
        ),
        ("{\"a\":".repeat(100_000), "nested deeper"),
        (
            format!("<?xml version='1.0'?>{}", "<a>".repeat(100_000)),
            "nested deeper",
        ),
        (
            format!("INSERT INTO t VALUES ('{ESCARGOT}'), ('{long}');"),
            "limit of 1 MiB",
        ),
    ] {
        assert!(
            error(&text).contains(cause),
            "{text:.100}: {}",
            error(&text)
        );
    }
}
