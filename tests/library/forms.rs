//! Every input form: written by the test, read by the library.

mod pairs;
mod pencilmarks;
#[cfg(unix)]
mod pipes;
mod programs;
mod saving;
mod sizes;
mod structured;
mod text;
mod writers;
mod yaml;

use crate::boards::{ESCARGOT, ESCARGOT_SOLVED, random_board, rng};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use saving::Saving;
use sudoku_bench::input::{Format, Input, ReadOptions};
use sudoku_bench::{AnyGrid, Error};
use writers::{Form, every_form, rows, spaced};

/// A record's cells, with dots for blanks, or the cause of its damage.
type Cells = Result<String, String>;

#[derive(Debug, Default, PartialEq)]
struct Read {
    records: Vec<Cells>,
    /// The line of each record.
    lines: Vec<u64>,
    /// The stored solution of each.
    solutions: Vec<Option<Cells>>,
    /// The error that ended the input.
    error: Option<String>,
}

impl Read {
    fn with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Self {
        Self::from(&Input::from_bytes("in", bytes), options)
    }

    fn from(input: &Input, options: &ReadOptions) -> Self {
        let mut read = Self::default();
        if let Err(error) = read.take_records(input, options) {
            read.error = Some(error.to_string());
        }
        read
    }

    fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::with(bytes, &ReadOptions::default())
    }

    fn take_records(&mut self, input: &Input, options: &ReadOptions) -> Result<(), Error> {
        for record in input.open(options)? {
            let record = record?;
            self.lines.push(record.line());
            self.records.push(cells_of(record.grid()));
            self.solutions.push(record.stored_solution().map(cells_of));
        }
        Ok(())
    }
}

fn cells_of(grid: Result<&AnyGrid, &str>) -> Cells {
    grid.map(AnyGrid::to_string).map_err(String::from)
}

/// The records of an input that must be read to its end.
#[track_caller]
fn records(bytes: impl AsRef<[u8]>) -> Vec<Cells> {
    let bytes = bytes.as_ref();
    let read = Read::of(bytes);
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]);
    assert_eq!(read.error, None, "{start}");
    read.records
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    Read::of(bytes).error.expect("an error")
}

/// These puzzles as records that are not malformed.
fn whole(puzzles: &[impl AsRef<str>]) -> Vec<Cells> {
    puzzles
        .iter()
        .map(|cells| Ok(cells.as_ref().into()))
        .collect()
}

fn random_puzzles(seed: u64, count: usize) -> Vec<String> {
    let mut rng = rng(seed);
    (0..count)
        .map(|_| random_board(&mut rng).to_string())
        .collect()
}

fn repeatable_cases() -> Config {
    Config {
        cases: 60,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest::proptest! {
    #![proptest_config(repeatable_cases())]

    #[test]
    fn every_form_round_trips(seed: u64, count in 1..6usize, saving in select(Saving::ALL)) {
        let puzzles = random_puzzles(seed, count);
        for form in every_form() {
            let bytes = saving.save(&form.write(&puzzles));
            assert_eq!(records(bytes), whole(&puzzles), "{}", form.name);
        }
    }

    #[test]
    fn a_record_that_lacks_cells_is_malformed_and_leaves_the_others_whole(
        seed: u64,
        victim in 0..4usize,
        lost in select(vec![1, 9]),
    ) {
        let mut puzzles = random_puzzles(seed, 4);
        puzzles[victim].truncate(81 - lost);
        let mut others = puzzles.clone();
        others.remove(victim);
        for form in every_form() {
            let mut got = records(form.write(&puzzles));
            assert_eq!(got.len(), 4, "{}: {got:?}", form.name);
            let damaged = got.remove(victim);
            assert!(damaged.is_err(), "{}: {damaged:?}", form.name);
            assert_eq!(got, whole(&others), "{}", form.name);
        }
    }
}

#[test]
fn files_of_many_blocks_keep_their_records_and_line_numbers() {
    let puzzles: Vec<_> = random_puzzles(1, 100)
        .into_iter()
        .cycle()
        .take(5000)
        .collect();
    for form in every_form() {
        let read = Read::of(Saving::Crlf.save(&form.write(&puzzles)));
        assert_eq!(read.error, None, "{}", form.name);
        assert!(read.records == whole(&puzzles), "{}", form.name);
        for (cells, lines) in puzzles.iter().zip(read.lines.windows(2)) {
            let taken = lines[1] - lines[0];
            assert_eq!(taken, form.lines_taken_by(cells), "{}", form.name);
        }
    }
}

/// Checks the line both as the first of its input and after a whole record.
#[track_caller]
fn assert_damage(line: &str, cause: &str) {
    let got = records(format!("{line}\n{ESCARGOT}\n{line}\n{ESCARGOT}\n"));
    let [Err(first), Ok(_), Err(later), Ok(_)] = &got[..] else {
        panic!("{cause}: {got:?}");
    };
    assert!(first.contains(cause), "{first}");
    assert!(later.contains(cause), "{later}");
}

#[test]
fn damage_is_named() {
    let zeros = "005300000800000020070010500400005300010070006003200080060500009004000030000009700";
    assert_damage(&ESCARGOT[1..], "80 cells, expected 81");
    assert_damage(&format!("{ESCARGOT}1"), "82 cells, expected 81");
    assert_damage(&ESCARGOT.replacen('7', "q", 1), "cell 6 is 'q'");
    assert_damage(
        &ESCARGOT.replacen("...", "\u{2026}", 1),
        "cell 2 is '\u{2026}'",
    );
    assert_damage(
        &format!("{},{ESCARGOT_SOLVED}", &zeros[2..]),
        "leading zeros were probably dropped",
    );
    assert_damage(
        "4.30021E+78,8.64371E+80",
        "a spreadsheet turned this into a number",
    );
    assert_damage(&format!("{ESCARGOT} {zeros}"), "2 puzzles on one line");
    assert_damage(&format!("{};3", spaced(&zeros[1..])), "80 cells");
    for ending in ["-hard", "_easy", "-extreme"] {
        assert_damage(&format!("{}{ending}", &ESCARGOT[1..]), "80 cells");
    }
    assert_damage(&ESCARGOT[1..].replace('.', "o"), "no puzzle in");
    assert_damage(&format!("{}abcdefghij", &ESCARGOT[..70]), "cell 71 is 'a'");
    assert_damage(&format!("{} 7.0", spaced(&zeros[1..])), "80 cells");
    assert_damage(&"1".repeat(3 << 20), "limit of 1 MiB");
}

#[test]
fn a_solution_or_a_remark_in_the_place_of_a_puzzle_is_malformed() {
    let pair = format!("{ESCARGOT},{ESCARGOT_SOLVED}");
    for text in [
        format!("{pair}\n,{ESCARGOT_SOLVED}\n"),
        format!("id,puzzle,solution\n1,{pair}\n{pair}\n"),
        format!("{ESCARGOT}\nnot a puzzle\n"),
    ] {
        assert!(records(&text)[1].is_err(), "{text}");
    }
}

#[test]
fn cell_columns_follow_their_names_and_an_error_value_is_no_comment() {
    let name = |cell: usize| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1);
    let header = (0..81).rev().map(name).collect::<Vec<_>>().join(",");
    let backwards: String = ESCARGOT.chars().rev().collect();
    let row = rows(&backwards, ".", ",").join(",");
    let damaged = format!("#N/A{}", &row[1..]);
    let got = records(format!(
        "```csv\n{header},id\n{row},1\n{damaged},2\n{row},3\n```\n"
    ));
    assert!(
        matches!(&got[..], [Ok(first), Err(_), _] if first == ESCARGOT),
        "{got:?}"
    );
}

#[test]
fn a_long_note_that_starts_with_a_number_is_no_record() {
    let note = "26. Round: 2 - Mark single possibility for value in section \
                (Row: 1 - Column: 3 - Value: 4)";
    assert_eq!(
        records(format!("{ESCARGOT}\n{note}\n{ESCARGOT}\n")).len(),
        2
    );
}

#[test]
fn a_stray_quote_swallows_no_row() {
    let got = records(format!(
        "name,puzzle\n\"a,{ESCARGOT}\nb,{ESCARGOT}\nc\",{ESCARGOT}\n"
    ));
    assert!(matches!(got[..], [_, Ok(_), Ok(_)]), "{got:?}");
}

#[test]
fn grids_with_nothing_between_them_are_read_only_if_their_rows_come_out_even() {
    let grid = rows(ESCARGOT, ".", "").join("\n") + "\n";
    let three = grid.repeat(3);
    assert_eq!(records(&three), whole(&[ESCARGOT; 3]));

    let (_, short_of_a_row) = three.split_once('\n').unwrap();
    assert!(records(short_of_a_row).iter().all(Result::is_err));

    let many = records(grid.repeat(30_000));
    assert_eq!(many.iter().flatten().count(), 30_000);
}

#[test]
fn an_empty_row_of_a_spreadsheet_may_part_grids_or_belong_to_one() {
    let sheet = |cells: &str| rows(cells, "", ",").join("\n");
    let top_empty = format!("{}{}", ".".repeat(9), &ESCARGOT[9..]);
    let text = format!(
        "Week 1,,,,,,,,\n{}\n,,,,,,,,\n{}\n",
        sheet(ESCARGOT),
        sheet(&top_empty)
    );
    assert_eq!(records(text), whole(&[ESCARGOT, &top_empty]));
}

#[test]
fn a_space_is_a_blank_between_walls() {
    let boxes = |row: &String, width: usize| {
        let cells: Vec<_> = row.chars().map(String::from).collect();
        cells
            .chunks(width)
            .map(|it| it.join(" "))
            .collect::<Vec<_>>()
    };
    let rows = rows(ESCARGOT, " ", "");
    let drawn =
        |row: &dyn Fn(&String) -> String| String::from_iter(rows.iter().map(|it| row(it) + "\n"));
    let table = drawn(&|row| format!("| {} |", boxes(row, 1).join(" | ")));
    let rule = "|---".repeat(9);
    for text in [
        drawn(&|row| format!("| {} |", boxes(row, 3).join(" | "))),
        drawn(&|row| format!("│ {} │", boxes(row, 3).join(" │ "))),
        drawn(&|row| boxes(row, 3).join(" | ").trim_end().into()),
        drawn(&|row| format!("|{}|", boxes(row, 1).join("|").replace(' ', ""))),
        format!("{}|\n{rule}|\n{table}", "|   ".repeat(9)),
        format!("|1|2|3|4|5|6|7|8|9|\n{rule}|\n{table}"),
        table.replacen('\n', &format!("\n{rule}|\n"), 1),
    ] {
        assert_eq!(
            records(format!("{text}\n{text}")),
            whole(&[ESCARGOT; 2]),
            "{text}"
        );
    }
}

#[test]
fn a_first_line_in_brackets_is_a_record_only_in_json_lines() {
    let text = format!("{{\"id\": 1}}\n{{\"puzzle\": \"{ESCARGOT}\"}}\n");
    let lines = |format| Read::with(&text, &ReadOptions::default().format(format)).lines;
    assert_eq!(
        (lines(Format::JsonLines), lines(Format::Lines)),
        (vec![1, 2], vec![2])
    );
}

#[test]
fn an_ambiguous_table_needs_a_column() {
    let other = ESCARGOT.replace('1', ".");
    let text = format!("before,after\n{ESCARGOT},{other}\n");
    assert_eq!(
        error(&text),
        "in: 'before', 'after' all hold puzzles; choose one"
    );
    for column in ["AFTER", "2"] {
        let read = Read::with(&text, &ReadOptions::default().column(column));
        assert_eq!(read.records, whole(&[&other]));
        assert_eq!(read.lines, [2]);
        assert_eq!(read.error, None);
    }
    let by_lines = Read::with(&text, &ReadOptions::default().format(Format::Lines));
    assert!(by_lines.records[0].is_err());
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let found = error(bytes);
    assert!(found.starts_with("in") && found.contains(cause), "{found}");
}

#[test]
fn other_files_are_refused_by_name() {
    let every_byte: Vec<u8> = (0..=255).cycle().take(5000).collect();
    assert_refused("", "is empty");
    assert_refused("# nothing\nbut words\n", "holds no puzzle");
    assert_refused("{\"name\": \"none\"}", "holds no puzzle");
    assert_refused("<opensudoku></opensudoku>", "holds no puzzle");
    assert_refused(every_byte, "binary");
    assert_refused("PK\x03\x04abc", "zip");
    assert_refused("[".repeat(100_000), "nested deeper");
}

#[test]
fn a_cut_off_input_keeps_its_whole_records_and_ends_in_an_error() {
    let puzzles = random_puzzles(3, 6000);
    let written = |name: &str| Form::named(name).write(&puzzles);
    for bytes in [
        Saving::TwoGzipMembers.save(&written("plain")),
        Saving::Zstd.save(&written("plain")),
        written("xml").into(),
        written("json strings").into(),
    ] {
        let read = Read::of(&bytes[..bytes.len() * 3 / 4]);
        let error = read.error.expect("an error");
        assert!(
            error.contains("cut off") || error.contains("still open"),
            "{error}"
        );
        // The cut may have damaged the last record.
        let (_, before_last) = read.records.split_last().unwrap();
        assert!(before_last.len() >= 3000);
        assert!(before_last == whole(&puzzles[..before_last.len()]));
    }
}
