//! Any bytes, in the detected form and in one forced form, give records in line order or an error.
#![no_main]

use sudoku_bench::input::{Format, Input, ReadOptions};

const FORMATS: [Format; 9] = [
    Format::Auto,
    Format::Lines,
    Format::Csv,
    Format::Grids,
    Format::Arrays,
    Format::JsonLines,
    Format::Xml,
    Format::Sql,
    Format::Yaml,
];

/// A few compressed bytes can unpack to any amount, so only the first records are read.
const MAX_RECORDS: usize = 1 << 14;

/// More than the library reads at once.
const LONG_TEXT: usize = 200_000;

fn check(bytes: &[u8], options: &ReadOptions) {
    let Ok(records) = Input::from_bytes("fuzz", bytes).open(options) else {
        return;
    };
    let shape = records.reading().kind().shape();
    let mut last_line = 1;
    for record in records.map_while(Result::ok).take(MAX_RECORDS) {
        assert!(record.line() >= last_line);
        last_line = record.line();
        match record.grid() {
            Ok(grid) => {
                assert_eq!(grid.digits().len(), shape.cells());
                assert!(
                    grid.digits()
                        .iter()
                        .all(|&digit| usize::from(digit) <= shape.side())
                );
            }
            Err(cause) => assert!(!cause.is_empty()),
        }
    }
}

/// The length picks the options, so that every byte is left to be the input.
fn options_for(length: usize) -> ReadOptions {
    let options = ReadOptions::default().format(FORMATS[length % FORMATS.len()]);
    match length % 11 {
        0 => options.column("2"),
        1 => options.column("a.puzzle"),
        2 => options.solution_column("solution"),
        3 => options.symbols("0-9A-F"),
        4 => options.shape("1x4".parse().expect("a box")),
        5 => options.encoding("shift_jis"),
        _ => options,
    }
}

/// One length in 256 is repeated, so that records cross the ends of reads.
fn copies_for(length: usize) -> usize {
    if length % 256 == 77 {
        LONG_TEXT / length
    } else {
        1
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes, &ReadOptions::default());
    let repeated = bytes.repeat(copies_for(bytes.len()));
    check(&repeated, &options_for(bytes.len()));
});
