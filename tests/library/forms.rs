//! Every input form: written by the test, read by the library.

use crate::boards::*;
use proptest::test_runner::{Config, RngSeed};
use std::io::Write;
use sudoku_bench::Grid;
use sudoku_bench::input::{Format, Input, ReadOptions, Reader};

type Record = Result<Grid, String>;

/// Each record's line, with its grid or the cause of its damage; then the error that ended the input.
fn read_with(
    bytes: impl AsRef<[u8]>,
    options: &ReadOptions,
) -> (Vec<(u64, Record)>, Option<String>) {
    let mut records = Vec::new();
    let mut read = || {
        let mut reader = Reader::open(&Input::from_bytes("in", bytes.as_ref()), options)?;
        while let Some(block) = reader.next_block()? {
            records.extend(
                (0..block.len())
                    .map(|i| (block.line(i), block.decode(i).map(|record| record.grid))),
            );
        }
        Ok(())
    };
    let error = read()
        .err()
        .map(|error: sudoku_bench::Error| error.to_string());
    (records, error)
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Grid, String>> {
    let (records, error) = read_with(&bytes, &ReadOptions::default());
    assert_eq!(
        error,
        None,
        "{}",
        String::from_utf8_lossy(&bytes.as_ref()[..bytes.as_ref().len().min(2000)])
    );
    records.into_iter().map(|(_, record)| record).collect()
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    read_with(bytes, &ReadOptions::default())
        .1
        .expect("an error")
}

fn rows(cells: &str, blank: &str, row: impl Fn(Vec<String>) -> String) -> Vec<String> {
    let cells: Vec<_> = cells
        .chars()
        .map(|c| {
            if c == '.' {
                blank.into()
            } else {
                c.to_string()
            }
        })
        .collect();
    cells.chunks(9).map(|cells| row(cells.to_vec())).collect()
}

fn boxed(cells: &str, rule: &str) -> String {
    let rows = rows(cells, ".", |row| {
        format!(
            "| {} |\n",
            row.chunks(3)
                .map(|t| t.join(" "))
                .collect::<Vec<_>>()
                .join(" | ")
        )
    });
    format!(
        "{rule}{}{rule}",
        rows.chunks(3)
            .map(|band| band.concat())
            .collect::<Vec<_>>()
            .join(rule)
    )
}

/// A form's name, what stands before, between and after its records, and how to write one from its cells.
type Writer = (&'static str, [&'static str; 3], fn(&str) -> String);

const FORMS: &[Writer] = &[
    ("plain", ["", "\n", "\n"], |p| p.into()),
    ("zeros after a count", ["3\n", "\n", ""], |p| {
        p.replace('.', "0")
    }),
    (
        "title and other blanks",
        ["Hard ones, June 2011\n// x\n", "\n\n", "\n"],
        |p| p.replace('.', "_"),
    ),
    ("dashes", ["", "\n", "\n"], |p| p.replace('.', "-")),
    ("among fields", ["", "\n", "\n"], |p| {
        format!(
            "0000183b3050 12  {}  7.1 Ren\u{e9}e (x)",
            p.replace('.', "x")
        )
    }),
    ("solution first", ["", "\n", "\n"], |p| {
        format!("{ESCARGOT_SOLVED}:1:{}", p.replace('.', "*"))
    }),
    ("spaced", ["", "\n", "\n"], |p| {
        rows(p, "0", |row| row.join(" ")).join(" ")
    }),
    ("spaced with an id", ["", "\n", "\n"], |p| {
        format!("7:{}", rows(p, "0", |row| row.join(" ")).join(" "))
    }),
    ("rows with slashes", ["", "\n", "\n"], |p| {
        rows(p, ".", |row| row.concat()).join("/")
    }),
    (
        "csv",
        [
            "Export\n,,\nID,Solution,PUZZLE\n",
            "\n,,\nid,solution,puzzle\n",
            "\n",
        ],
        |p| format!("#1,{ESCARGOT_SOLVED},{p}"),
    ),
    ("quoted", ["name;grid;rating\n", "\n", "\n"], |p| {
        format!("\"a;\"\"b\"\"\nc\";\"{p}\";7,1")
    }),
    ("quoted, with no header", ["", "\n", "\n"], |p| {
        format!("{p},\"a\nb\"")
    }),
    ("spreadsheet with bands apart", ["", "\n\n", "\n"], |p| {
        let rows = rows(p, "", |row| row.join(","));
        let gap = if rows.len() == 9 && !rows.contains(&",".repeat(8)) {
            "\n,,,,,,,,\n"
        } else {
            "\n"
        };
        rows.chunks(3)
            .map(|band| band.join("\n"))
            .collect::<Vec<_>>()
            .join(gap)
    }),
    ("tsv", ["source\tquestion\tanswer\n", "\n", "\n"], |p| {
        format!("a b\t{p}\t")
    }),
    ("one column a cell", ["", "\n", "\n"], |p| {
        rows(p, "", |row| row.join(",")).join(",")
    }),
    ("grids", ["", "\n\n", ""], |p| {
        rows(p, ".", |row| row.concat()).join("\n")
    }),
    ("numbered grids", ["", "\n", "\n"], |p| {
        format!("Grid 01\n{}", rows(p, "0", |row| row.concat()).join("\n"))
    }),
    ("dashed grids", ["[Puzzle]\n", "\n\n", "\n"], |p| {
        rows(p, "-", |row| row.join(" ")).join("\n")
    }),
    ("boxed", ["", "", ""], |p| {
        boxed(p, "+-------+-------+-------+\n")
    }),
    ("bands apart", ["", "\n", ""], |p| boxed(p, "\n")),
    ("labelled", ["", "\n\n", "\n"], |p| {
        let rows = rows(p, ".", |row| row.join(" "))
            .into_iter()
            .zip('A'..)
            .map(|(row, label)| format!("\n{label} | {row}"));
        format!("    1 2 3 4 5 6 7 8 9{}", rows.collect::<String>())
    }),
    ("spreadsheet", ["", "\n\n", "\n"], |p| {
        rows(p, "", |row| row.join(";")).join("\n")
    }),
    ("leetcode", ["", "\n", ""], |p| {
        format!(
            "board = [{}]",
            rows(p, ".", |row| format!("{row:?}")).join(",")
        )
    }),
    ("java", ["class A { // it's (\n", "\n", "}"], |p| {
        format!(
            "int[][] b = new int[][] {{\n{}\n}};",
            rows(p, "0", |row| format!("new int[]{{{}}}", row.join(", "))).join(",\n")
        )
    }),
    (
        "c",
        [
            "#include <stdio.h>\nint main(void) {\n",
            "\n",
            "\nreturn 0;\n}\n",
        ],
        |p| {
            format!(
                "char g[9][9] = {{{}}}; /* [ */",
                rows(p, ".", |row| format!("{{'{}'}}", row.join("','"))).join(",\n")
            )
        },
    ),
    ("python", ["[", ",\n", "]"], |p| {
        format!(
            "[{}]",
            rows(p, "None", |row| format!("({})", row.join(", "))).join(", ")
        )
    }),
    ("numpy", ["", "\n", "\n"], |p| {
        format!(
            "array([{}], dtype=int8)",
            rows(p, "-1", |row| format!("[{}]", row.join(" "))).join("\n ")
        )
    }),
    ("json strings", ["[\n", ",\n", "\n]"], |p| {
        format!("  {p:?}")
    }),
    (
        "json",
        [
            "{\"name\": \"a]\\\"\", \"tags\": [1], \"puzzles\": [",
            ",",
            "]}",
        ],
        |p| {
            format!(
                "{{\"solution\": {ESCARGOT_SOLVED:?}, \"board\": {:?}}}",
                rows(p, "0", |row| row.concat())
            )
        },
    ),
    ("json lines", ["", "\n", "\n"], |p| {
        format!("{{\"id\": 1, \"puzzle\": {p:?}}}")
    }),
    (
        "xml",
        [
            "<?xml version=\"1.0\"?>\n<opensudoku><!-- <game data=\"1\"/> -->\n",
            "\n",
            "\n</opensudoku>",
        ],
        |p| format!("<game note='a>b' data=\"{}\" />", p.replace('.', "0")),
    ),
];

fn written((_, [start, between, end], record): &Writer, cells: &[String]) -> String {
    format!(
        "{start}{}{end}",
        cells
            .iter()
            .map(|cells| record(cells))
            .collect::<Vec<_>>()
            .join(between)
    )
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn saved(text: &str, way: usize) -> Vec<u8> {
    let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match way % 9 {
        0 => text.into(),
        1 => text.replace('\n', "\r\n").into(),
        2 => text.replace('\n', "\r").into(),
        3 => format!("\u{feff}{text}").into(),
        4 => utf16().flat_map(u16::to_le_bytes).collect(),
        5 => gzip(&utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()),
        6 => text.chars().map(|c| c as u8).collect(),
        7 => text
            .as_bytes()
            .chunks(text.len() / 2 + 1)
            .flat_map(gzip)
            .collect(),
        _ => zstd::encode_all(text.as_bytes(), 1).unwrap(),
    }
}

fn boards(seed: u64, count: usize) -> (Vec<String>, Vec<Result<Grid, String>>) {
    let mut rng = rng(seed);
    (0..count)
        .map(|_| *random_board(&mut rng))
        .map(|grid| (grid.to_string(), Ok(grid)))
        .unzip()
}

proptest::proptest! {
    #![proptest_config(Config { cases: 60, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_form_round_trips(seed: u64, count in 1..6usize, way in 0..9usize) {
        let (cells, grids) = boards(seed, count);
        for form in FORMS {
            let text = written(form, &cells);
            assert_eq!(read(saved(&text, way)), grids, "{}", form.0);
        }
    }

    #[test]
    fn a_record_that_lacks_cells_is_malformed_and_leaves_the_others_whole(seed: u64, victim in 0..4usize, lost in proptest::sample::select(vec![1, 9])) {
        let (mut cells, grids) = boards(seed, 4);
        cells[victim].truncate(81 - lost);
        for form in FORMS {
            let text = written(form, &cells);
            let got = read(&text);
            let agree = got.len() == 4 && (0..4).all(|i| if i == victim { got[i].is_err() } else { got[i] == grids[i] });
            assert!(agree, "{}: {got:?}", form.0);
        }
    }
}

#[test]
fn files_of_many_blocks_keep_their_records_and_line_numbers() {
    let (cells, grids) = boards(1, 100);
    let cells: Vec<_> = cells.iter().cycle().take(5000).cloned().collect();
    for form in FORMS {
        let (records, error) = read_with(saved(&written(form, &cells), 1), &ReadOptions::default());
        assert_eq!((records.len(), error), (5000, None), "{}", form.0);
        assert!(
            records
                .iter()
                .zip(grids.iter().cycle())
                .all(|((_, got), grid)| got == grid),
            "{}",
            form.0
        );
        let step = |i: usize| {
            format!("{}{}", form.2(&cells[i]), form.1[1])
                .matches('\n')
                .count() as u64
        };
        assert!(
            records
                .windows(2)
                .enumerate()
                .all(|(i, pair)| pair[1].0 == pair[0].0 + step(i)),
            "{}",
            form.0
        );
    }
}

#[test]
fn damage_is_named() {
    let zeros = "005300000800000020070010500400005300010070006003200080060500009004000030000009700";
    let cases = [
        (ESCARGOT[1..].to_owned(), "80 cells, expected 81"),
        (format!("{ESCARGOT}1"), "82 cells, expected 81"),
        (ESCARGOT.replacen('7', "q", 1), "cell 6 is 'q'"),
        (
            ESCARGOT.replacen("...", "\u{2026}", 1),
            "cell 2 is '\u{2026}'",
        ),
        (
            format!("{},{ESCARGOT_SOLVED}", &zeros[2..]),
            "leading zeros were probably dropped",
        ),
        (
            "4.30021E+78,8.64371E+80".into(),
            "a spreadsheet turned this into a number",
        ),
        (format!("{ESCARGOT} {zeros}"), "2 puzzles on one line"),
        (
            format!(
                "{};3",
                rows(&zeros[1..], "0", |row| row.join(" ")).join(" ")
            ),
            "80 cells",
        ),
        ("1".repeat(3 << 20), "limit of 1 MiB"),
    ];
    for (line, cause) in cases {
        let got = read(format!("{line}\n{ESCARGOT}\n{line}\n{ESCARGOT}\n"));
        let is_named = |i: usize| got[i].as_ref().is_err_and(|found| found.contains(cause));
        assert!(
            got.len() == 4 && is_named(0) && is_named(2) && got[1].is_ok() && got[3].is_ok(),
            "{cause}: {got:?}"
        );
    }
    assert!(
        read(format!(
            "{ESCARGOT},{ESCARGOT_SOLVED}\n,{ESCARGOT_SOLVED}\n"
        ))[1]
            .is_err()
    );
    assert!(
        read(format!(
            "id,puzzle,solution\n1,{ESCARGOT},{ESCARGOT_SOLVED}\n{ESCARGOT},{ESCARGOT_SOLVED}\n"
        ))[1]
            .is_err()
    );
    assert!(read(format!("{ESCARGOT}\nnot a puzzle\n"))[1].is_err());
}

#[test]
fn cell_columns_follow_their_names_and_an_error_value_is_no_comment() {
    let names: Vec<_> = (0..81)
        .rev()
        .map(|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1))
        .collect();
    let row = ESCARGOT
        .chars()
        .rev()
        .map(String::from)
        .collect::<Vec<_>>()
        .join(",");
    let got = read(format!(
        "```csv\n{},id\n{row},1\n#N/A{},2\n{row},3\n```\n",
        names.join(","),
        &row[1..]
    ));
    assert!(
        got.len() == 3 && got[0] == Ok(ESCARGOT.parse().unwrap()) && got[1].is_err(),
        "{got:?}"
    );
}

#[test]
fn a_long_note_that_starts_with_a_number_is_no_record() {
    let note = "26. Round: 2 - Mark single possibility for value in section (Row: 1 - Column: 3 - Value: 4)";
    assert_eq!(read(format!("{ESCARGOT}\n{note}\n{ESCARGOT}\n")).len(), 2);
}

#[test]
fn a_stray_quote_swallows_no_row() {
    let got = read(format!(
        "name,puzzle\n\"a,{ESCARGOT}\nb,{ESCARGOT}\nc\",{ESCARGOT}\n"
    ));
    assert!(
        got.len() == 3 && got[1].is_ok() && got[2].is_ok(),
        "{got:?}"
    );
}

#[test]
fn grids_with_nothing_between_them_are_read_only_if_their_rows_come_out_even() {
    let grid = rows(ESCARGOT, ".", |row| row.concat() + "\n").concat();
    assert_eq!(read(grid.repeat(3)), vec![Ok(ESCARGOT.parse().unwrap()); 3]);
    assert!(read(&grid.repeat(3)[10..]).iter().all(Result::is_err));
    assert_eq!(read(grid.repeat(30_000)).iter().flatten().count(), 30_000);
    let sheet = |cells: &str| rows(cells, "", |row| row.join(",") + "\n").concat();
    let top_empty = format!("{}{}", ".".repeat(9), &ESCARGOT[9..]);
    let got = read(format!(
        "Week 1,,,,,,,,\n{},,,,,,,,\n{}",
        sheet(ESCARGOT),
        sheet(&top_empty)
    ));
    assert_eq!(
        got,
        [ESCARGOT, &top_empty].map(|cells| Ok(cells.parse().unwrap()))
    );
}

#[test]
fn an_ambiguous_table_needs_a_column() {
    let other = ESCARGOT.replace('1', ".");
    let text = format!("before,after\n{ESCARGOT},{other}\n");
    assert!(error(&text).contains("'before', 'after' all hold puzzles; choose one with --column"));
    for column in ["AFTER", "2"] {
        let options = ReadOptions {
            column: Some(column.into()),
            ..ReadOptions::default()
        };
        assert_eq!(
            read_with(&text, &options),
            (vec![(2, Ok(other.parse().unwrap()))], None)
        );
    }
    let options = ReadOptions {
        format: Format::Lines,
        ..ReadOptions::default()
    };
    assert!(read_with(&text, &options).0[0].1.is_err());
}

#[test]
fn other_files_are_refused_by_name() {
    let cases: [(Vec<u8>, &str); 10] = [
        (b"".into(), "is empty"),
        (b"# nothing\nbut words\n".into(), "holds no puzzle"),
        ((0..=255).cycle().take(5000).collect(), "binary"),
        (b"PK\x03\x04abc".into(), "zip"),
        (b"1..4.4.12..3.3.2\n".into(), "4x4"),
        (b"1 . . 4\n. 4 1 .\n2 . . 3\n. 3 2 .\n".into(), "4x4"),
        ("1.D....4.A58..G.\n".repeat(16).into(), "16x16"),
        ("1.3.567.9".repeat(81).into(), "pencilmark"),
        (
            "2 679 6789 1 46789 5 469 9 3\n".repeat(9).into(),
            "pencilmark",
        ),
        ("[".repeat(100_000).into(), "nested deeper"),
    ];
    for (bytes, cause) in cases {
        let found = error(bytes);
        assert!(
            found.starts_with("in") && found.contains(cause),
            "{cause}: {found}"
        );
    }
}

#[test]
fn a_cut_off_input_keeps_its_whole_records_and_ends_in_an_error() {
    let (cells, grids) = boards(3, 6000);
    let form = |name: &str| written(FORMS.iter().find(|form| form.0 == name).unwrap(), &cells);
    for bytes in [
        saved(&form("plain"), 7),
        saved(&form("plain"), 8),
        form("xml").into(),
        form("json strings").into(),
    ] {
        let (records, error) = read_with(&bytes[..bytes.len() * 3 / 4], &ReadOptions::default());
        assert!(
            error
                .as_ref()
                .is_some_and(|error| error.contains("cut off") || error.contains("still open")),
            "{error:?}"
        );
        assert!(
            records.len() > 3000
                && records[..records.len() - 1]
                    .iter()
                    .zip(&grids)
                    .all(|((_, got), grid)| got == grid)
        );
    }
}
