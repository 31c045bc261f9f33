use super::split::{GridSplitter, LOST_ITS_PLACE};
use crate::grid::notation::Notation;
use crate::input::cells::drawing::Drawing;
use crate::input::options::MAX_RECORD;
use crate::input::record::split::Sample;
use crate::input::record::testing::{PUZZLE, SplitOutcome, split_at, split_every_way};
use std::ops::Range;

const SIDE: usize = 9;
const RULE: &str = "+---+---+---+\n";
const EMPTY_ROW: &str = ",,,,,,,,\n";

/// These rows of the puzzle, each on a line.
fn rows(range: Range<usize>) -> String {
    range
        .map(|row| format!("{}\n", &PUZZLE[row * SIDE..][..SIDE]))
        .collect()
}

/// The same, as a spreadsheet saves them.
fn sheet(range: Range<usize>) -> String {
    let with_commas = |row: &str| {
        let cells: Vec<_> = row.chars().map(String::from).collect();
        cells.join(",").replace('.', "") + "\n"
    };
    rows(range).lines().map(with_commas).collect()
}

fn splitter_for(text: &str) -> GridSplitter {
    let sample = Sample {
        text: text.as_bytes(),
        at_end: true,
    };
    GridSplitter::new(Drawing::of(sample.lines(), &Notation::nine()), sample)
}

fn split(text: &str) -> SplitOutcome {
    let splitter = splitter_for(text);
    split_every_way(|| splitter, text)
}

#[test]
fn blank_lines_titles_and_numbers_part_grids() {
    let grid = rows(0..9);
    let text = format!("{grid}\n{grid}Grid three\n{grid}4\n{grid}# five\n{grid}");
    for line_end in ["\n", "\r\n", "\r"] {
        let found = split(&text.replace('\n', line_end));
        assert_eq!(found.lines(), [1, 11, 21, 31, 41]);
        assert_eq!(found.faults(), [None; 5]);
        assert_eq!(found.skipped, 2);
    }
}

#[test]
fn a_grid_keeps_its_title_and_its_box() {
    let boxed = [
        RULE,
        &rows(0..3),
        RULE,
        &rows(3..6),
        RULE,
        &rows(6..9),
        RULE,
    ]
    .concat();
    let titled = format!("Monday\n{boxed}");
    let found = split(&format!("{titled}{boxed}"));
    assert_eq!(found.texts(), [titled.trim_end(), boxed.trim_end()]);
    assert_eq!(found.lines(), [3, 16]);
}

#[test]
fn a_short_grid_takes_no_row_from_the_next() {
    for between in ["\n", "Next\n", "# next\n"] {
        let found = split(&[&rows(0..8), between, &rows(0..9)].concat());
        assert_eq!(found.faults(), [Some("8 rows, expected 9"), None]);
    }
}

#[test]
fn a_comment_or_a_scrap_inside_a_grid_does_not_end_it() {
    let commented = [&rows(0..6), "# last band\n", &rows(6..9)].concat();
    let with_scrap = [&rows(0..4), "12\n", &rows(5..9)].concat();
    assert_eq!(split(&commented).faults(), [None]);
    assert_eq!(split(&with_scrap).faults(), [None]);
}

#[test]
fn where_blank_lines_part_the_bands_it_takes_two_to_end_a_short_grid() {
    let grid = [rows(0..3), rows(3..6), rows(6..9)].join("\n");
    let found = split(&format!("{grid}\n{}\n\n{grid}", rows(0..3)));
    assert_eq!(found.faults(), [None, Some("3 rows, expected 9"), None]);
}

#[test]
fn rows_with_nothing_between_them_must_come_out_even() {
    let grid = rows(0..9);
    assert_eq!(split(&grid.repeat(3)).faults(), [None; 3]);
    let uneven = split(&(grid.repeat(2) + &rows(0..8)));
    assert_eq!(uneven.lines(), [1, 10, 19]);
    assert!(uneven.faults().iter().all(Option::is_some));
}

#[test]
fn a_puzzle_on_one_line_is_a_record_among_grids() {
    let found = split(&format!("{0}{PUZZLE}\n{0}", rows(0..9)));
    assert_eq!(found.lines(), [1, 10, 11]);
    assert_eq!(found.texts()[1], PUZZLE);
}

#[test]
fn empty_spreadsheet_rows_are_placed_only_if_there_is_one_way() {
    let apart = [&sheet(0..9), EMPTY_ROW, &sheet(0..9)].concat();
    assert_eq!(split(&apart).lines(), [1, 11]);
    let top_empty = [EMPTY_ROW, &sheet(1..9)].concat();
    assert_eq!(split(&top_empty).faults(), [None]);
    let either_end = split(&(top_empty + EMPTY_ROW));
    assert!(either_end.faults()[0].unwrap().starts_with("cannot tell"));
}

#[test]
fn an_endless_run_is_read_until_it_slips() {
    let grid = rows(0..9);
    let count = MAX_RECORD / grid.len() + 100;
    let text = grid.repeat(count);
    let whole = split_at(splitter_for(&grid), &text, []);
    assert_eq!(
        whole.lines(),
        Vec::from_iter((1..).step_by(SIDE).take(count))
    );
    assert_eq!(
        split_at(splitter_for(&grid), &text, [1000, MAX_RECORD + 5]),
        whole
    );

    let slipped = format!("{grid}{}{text}", rows(1..9).replacen('3', "1", 1));
    let found = split_at(splitter_for(&grid), &slipped, []);
    assert_eq!(found.lines(), [1]);
    assert_eq!(found.error, Some(format!("10: {LOST_ITS_PLACE}")));
}
