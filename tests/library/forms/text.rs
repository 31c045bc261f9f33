//! Encodings, and text that is long or large enough to be slow.

use super::{Read, error, records, whole};
use crate::boards::ESCARGOT;
use sudoku_bench::input::{Input, ReadOptions};

fn last_text(bytes: &[u8], options: &ReadOptions) -> String {
    let last = Input::from_bytes("in", bytes).open(options).unwrap().last();
    String::from_utf8(last.unwrap().unwrap().text().into()).unwrap()
}

#[test]
fn the_encoding_is_found_however_late_its_first_letter_comes() {
    for before in [0, 5000] {
        let start = format!("{ESCARGOT} plain\n").repeat(before) + ESCARGOT;
        for (bytes, name) in [
            (&b" O\x92Brien \x80 5"[..], " O\u{2019}Brien \u{20ac} 5"),
            (b" \xcf\xf0\xe8\xe2\xe5\xf2\n", " Привет"),
            (" Ren\u{e9}e".as_bytes(), " Ren\u{e9}e"),
        ] {
            let text = last_text(&[start.as_bytes(), bytes].concat(), &ReadOptions::default());
            assert_eq!(text, format!("{ESCARGOT}{name}"));
        }
    }
}

#[test]
fn a_label_or_a_declaration_settles_the_encoding() {
    let line = [ESCARGOT.as_bytes(), b" \xe4"].concat();
    assert!(last_text(&line, &ReadOptions::default().encoding("greek")).ends_with('δ'));
    let xml = [
        b"<?xml version='1.0' encoding='ISO-8859-7'?><a><b>",
        &line[..],
        b"</b></a>",
    ];
    assert!(last_text(&xml.concat(), &ReadOptions::default()).contains('δ'));

    let unmarked: Vec<_> = ESCARGOT.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(error(&unmarked).contains("utf-16le"));
    assert_eq!(
        last_text(&unmarked, &ReadOptions::default().encoding("utf-16le")),
        ESCARGOT
    );
    let unknown = Read::with(ESCARGOT, &ReadOptions::default().encoding("klingon"));
    assert!(unknown.error.unwrap().contains("no known encoding"));
}

#[test]
fn a_byte_that_does_not_fit_the_encoding_ends_the_input_at_its_line() {
    let utf8 = format!("{ESCARGOT} Ren\u{e9}e\n").repeat(1000);
    let read = Read::of([utf8.as_bytes(), ESCARGOT.as_bytes(), b" Ren\xe9e\n"].concat());
    assert_eq!(read.records.len(), 1000);
    assert!(
        read.error
            .unwrap()
            .starts_with("in:1001: the text is not UTF-8")
    );
}

#[test]
fn a_quoted_field_may_have_any_number_of_lines_up_to_the_limit() {
    let steps = |count: usize| format!("\"{}\"", "a step, \"\"quoted\"\"\n".repeat(count));
    let (long, too_long) = (steps(20_000), steps(60_000));
    for text in [
        format!("why,puzzle\n{}", format!("{long},{ESCARGOT}\n").repeat(2)),
        format!("{ESCARGOT},{long}\n").repeat(2),
    ] {
        assert_eq!(records(text), whole(&[ESCARGOT; 2]));
    }
    let text = format!("puzzle,why\n{ESCARGOT},a\n{ESCARGOT},{too_long}\n");
    assert_eq!(
        error(text),
        "in:3: the record is longer than the limit of 1 MiB"
    );
}

#[test]
fn a_stray_quote_in_a_large_table_swallows_no_row() {
    let rows = format!("b,{ESCARGOT}\n").repeat(20_000);
    assert_eq!(
        records(format!("name,puzzle\n\"a,{ESCARGOT}\n{rows}")).len(),
        20_001
    );
}

#[test]
fn very_wide_rows_are_read() {
    let names = "name,".repeat(9000);
    let table = format!("{names}puzzle\n{}{ESCARGOT}\n", "a,".repeat(9000));
    let dump = format!(
        "INSERT INTO t VALUES ({}'{ESCARGOT}');",
        "1,".repeat(400_000)
    );
    for text in [table, dump] {
        assert_eq!(records(text), whole(&[ESCARGOT]));
    }
}
