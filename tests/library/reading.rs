//! Inputs, records and the errors of reading, as a program meets them.

use crate::boards::{ESCARGOT, ESCARGOT_SOLVED};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use sudoku_bench::input::{self, Format, Input, ReadOptions, Record, Records};
use sudoku_bench::{AnyGrid, Error, Grid, Puzzle, Setting};

fn try_open(bytes: impl AsRef<[u8]>) -> Result<Records, Error> {
    Input::from_bytes("in", bytes).open(&ReadOptions::default())
}

fn open(bytes: impl AsRef<[u8]>) -> Records {
    try_open(bytes).unwrap()
}

fn all(records: Records) -> Vec<Record> {
    records.map(Result::unwrap).collect()
}

fn grid(cells: &str) -> AnyGrid {
    cells.parse().unwrap()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_compressed_table_gives_its_puzzles_in_one_line() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hard.csv.gz");
    std::fs::write(
        &path,
        gzip(&format!("id,puzzle\n1,{ESCARGOT}\n2,{ESCARGOT}\n")),
    )
    .unwrap();

    let puzzles = input::open(&path)?
        .puzzles()
        .collect::<Result<Vec<_>, _>>()?;
    assert_eq!(puzzles, [ESCARGOT.parse::<Puzzle>()?; 2]);
    Ok(())
}

#[test]
fn every_built_in_name_and_a_typed_puzzle_can_be_opened() {
    for name in input::built_in_names() {
        let mut records = input::open(name).unwrap();
        assert_eq!(records.reading().name(), name);
        assert!(records.next().unwrap().unwrap().grid().is_ok());
    }
    let typed = all(input::open(ESCARGOT).unwrap());
    assert_eq!(typed[0].grid(), Ok(&grid(ESCARGOT)));
}

#[test]
fn names_are_short_and_safe_to_print() {
    assert_eq!(Input::from(Path::new("sets/hard.txt")).name(), "hard.txt");
    assert_eq!(Input::from("-").name(), "stdin");
    assert_eq!(Input::from(ESCARGOT.to_owned()).name(), "puzzle");
    for input in [
        Input::new("a\nb"),
        Input::from_bytes("a\nb", ""),
        Input::from_grids("a\nb", []),
    ] {
        assert_eq!(input.name(), "a\\nb");
    }
}

#[test]
fn grids_in_memory_are_records_whatever_they_hold() {
    let clashing = "1".repeat(81).parse().unwrap();
    let grids = [Grid::EMPTY, ESCARGOT_SOLVED.parse().unwrap(), clashing];
    let input = Input::from_grids("mine", grids);
    let records = all(input.open(&ReadOptions::default()).unwrap());
    assert_eq!(records.len(), grids.len());
    for (index, record) in records.iter().enumerate() {
        assert_eq!(record.line(), index as u64 + 1);
        assert_eq!(record.grid(), Ok(&grids[index].into()));
    }
}

#[test]
fn a_record_has_its_line_its_text_its_grid_and_its_stored_solution() {
    let rows = [
        format!("{ESCARGOT},{ESCARGOT_SOLVED}"),
        format!("{ESCARGOT},"),
        format!("{ESCARGOT},{}", &ESCARGOT_SOLVED[1..]),
        format!("{},{ESCARGOT_SOLVED}", &ESCARGOT[2..]),
    ];
    let records = all(open(format!(
        "puzzle,solution\r\n{}\r\n",
        rows.join("\r\n")
    )));
    let [solved, unsolved, badly_solved, malformed] = &records[..] else {
        panic!("{records:?}");
    };
    assert_eq!((solved.line(), solved.text()), (2, rows[0].as_bytes()));
    assert_eq!(solved.grid(), Ok(&grid(ESCARGOT)));
    assert_eq!(solved.stored_solution(), Some(Ok(&grid(ESCARGOT_SOLVED))));
    assert_eq!(unsolved.stored_solution(), None);
    assert_eq!(
        badly_solved.stored_solution(),
        Some(Err("80 cells, expected 81"))
    );
    assert_eq!(
        (malformed.line(), malformed.text()),
        (5, rows[3].as_bytes())
    );
    assert_eq!(malformed.grid(), Err("79 cells, expected 81"));
    assert_eq!(malformed.stored_solution(), None);
}

#[test]
fn a_survey_says_what_reading_every_record_would() {
    let rows = format!("1,{ESCARGOT}\n").repeat(5000);
    let input = Input::from_bytes("in", format!("Title\nid,quiz\n{rows}2,damaged\n"));
    let survey = input.survey(&ReadOptions::default()).unwrap();
    assert_eq!(survey.name(), "in");
    assert_eq!(survey.form(), "CSV, puzzles in column 'quiz'");
    assert_eq!((survey.records(), survey.skipped()), (5001, 2));

    let mut records = input.open(&ReadOptions::default()).unwrap();
    assert_eq!(records.by_ref().count(), 5001);
    assert_eq!(records.reading(), survey);
}

#[test]
fn puzzles_go_on_after_a_bad_record() {
    let clashing = ESCARGOT.replacen('.', "1", 1);
    let text = format!(
        "{}\n{clashing}\n{ESCARGOT}\n",
        ESCARGOT.replacen('7', "\x1b", 1)
    );
    let puzzles: Vec<_> = open(text).puzzles().collect();
    let [Err(malformed), Err(conflict), Ok(_)] = &puzzles[..] else {
        panic!("{puzzles:?}");
    };
    assert!(matches!(malformed, Error::BadRecord { name, line: 1, .. } if name == "in"));
    assert_eq!(
        malformed.to_string(),
        "in:1: malformed: cell 6 is '\\u{1b}', not a digit or a blank"
    );
    assert!(matches!(conflict, Error::BadRecord { line: 2, .. }));
    assert!(conflict.to_string().starts_with("in:2: conflict: two 1s"));
}

#[test]
fn a_missing_file_or_name_is_no_such_input() {
    let file = input::open("missing/p.txt").unwrap_err();
    assert!(matches!(&file, Error::NoSuchInput { name, .. } if name == "missing/p.txt"));
    assert_eq!(file.to_string(), "missing/p.txt: no such file");

    let name = input::open("escargo").unwrap_err();
    assert!(matches!(name, Error::NoSuchInput { .. }));
    assert!(name.to_string().ends_with("did you mean 'escargot'?"));
}

#[test]
fn an_input_with_nothing_to_read_is_unreadable_as_a_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut inputs = vec![Input::new(folder.path())];
    for text in [
        "",
        "# only words\n",
        "\0\x01\x02\x03",
        "{\"a\": 1}",
        "<?xml version='1.0'?><a/>",
    ] {
        inputs.push(Input::from_bytes("in", text));
    }
    for input in inputs {
        let error = input.survey(&ReadOptions::default()).unwrap_err();
        let Error::UnreadableInput {
            name, line, remedy, ..
        } = &error
        else {
            panic!("{error:?}");
        };
        assert_eq!((name.as_str(), *line, *remedy), (input.name(), None, None));
    }
}

#[test]
fn an_ambiguous_input_has_the_column_as_its_remedy_and_names_no_flag() {
    let error = try_open(format!("a,b\n{ESCARGOT},{ESCARGOT}\n")).unwrap_err();
    let Error::UnreadableInput { remedy, .. } = &error else {
        panic!("{error:?}");
    };
    assert_eq!(*remedy, Some(Setting::Column));
    assert_eq!(
        error.to_string(),
        "in: 'a', 'b' all hold puzzles; choose one"
    );

    let records = all(open(format!("{ESCARGOT} {ESCARGOT}\n")));
    assert_eq!(
        records[0].grid(),
        Err("2 puzzles on one line; choose a field")
    );
}

#[test]
fn an_input_that_breaks_off_gives_its_records_then_one_error_then_nothing() {
    let mut records = open(format!("[\n\"{ESCARGOT}\",\n"));
    assert!(records.next().unwrap().is_ok());
    let error = records.next().unwrap().unwrap_err();
    assert!(
        matches!(error, Error::UnreadableInput { line: Some(2), .. }),
        "{error:?}"
    );
    assert!(records.next().is_none());
    assert!(records.next().is_none());
}

#[test]
fn damaged_compression_is_an_io_error() {
    let bytes = gzip(&format!("{ESCARGOT}\n").repeat(10));
    let last = open(&bytes[..bytes.len() - 4]).puzzles().last();
    assert!(matches!(last, Some(Err(Error::Io { .. }))), "{last:?}");
}

#[test]
fn a_format_overrides_detection() {
    let input = Input::from_bytes("in", format!("{{\"puzzle\": \"{ESCARGOT}\"}}\n"));
    let form = |format| {
        let reading = input.survey(&ReadOptions::default().format(format));
        reading.unwrap().form().to_owned()
    };
    assert_eq!(form(Format::Auto), "JSON Lines, puzzles in 'puzzle'");
    assert_eq!(form(Format::Arrays), "JSON, puzzles in 'puzzle'");
    assert_eq!(form(Format::Lines), "one puzzle a line");
}

#[test]
fn cancelling_ends_the_records_early() {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = sudoku_bench::Limits::default().cancel_on(Arc::clone(&flag));
    let input = Input::from_grids("many", vec![Grid::EMPTY; 20_000]);
    let collection = sudoku_bench::Collection::new([input]).unwrap();
    // The order of the two settings must not matter.
    let collection = collection
        .limits(limits)
        .read_options(ReadOptions::default());
    for expected in [1..10_000, 0..1] {
        let mut records = 0;
        let result = collection.read(|_| {
            flag.store(true, Ordering::Relaxed);
            records += 1;
        });
        assert!(matches!(result, Err(Error::Cancelled)) && expected.contains(&records));
    }
}

#[test]
fn records_can_be_read_on_another_thread() {
    let records = open(ESCARGOT);
    let count = std::thread::spawn(move || records.count());
    assert_eq!(count.join().unwrap(), 1);
}
