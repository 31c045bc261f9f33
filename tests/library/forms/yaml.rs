//! What YAML has beyond JSON, and texts that are YAML only by chance.

use super::writers::rows;
use super::{Read, records, whole};
use crate::boards::{ESCARGOT, ESCARGOT_SOLVED};
use sudoku_bench::input::{Format, Input, ReadOptions};

fn form_of(text: &str) -> String {
    let reading = Input::from_bytes("in", text).survey(&ReadOptions::default());
    reading.unwrap().form().into()
}

fn lines(start: &str, rows: Vec<String>) -> String {
    rows.iter().map(|row| format!("{start}{row}\n")).collect()
}

#[test]
fn rows_may_be_lists_numbers_or_a_block_of_text() {
    for rows in [
        format!("\n{}", lines("  - - ", rows(ESCARGOT, "0", "\n    - "))),
        format!("\n{}", lines("    - ", rows(ESCARGOT, "0", ""))),
        format!("\n{}", lines("    - ", rows(ESCARGOT, "0", " "))),
        format!(" |\n{}", lines("    ", rows(ESCARGOT, ".", " "))),
        format!(" {}\n", ESCARGOT.replace('.', "0")),
    ] {
        let entry = format!("- name: Ren\u{e9}e\n  grid:{rows}  solution: {ESCARGOT_SOLVED}\n");
        let read = Read::of(format!("# two\n{entry}{entry}"));
        assert_eq!(read.records, whole(&[ESCARGOT; 2]), "{entry}");
        assert_eq!(read.solutions[1], Some(Ok(ESCARGOT_SOLVED.into())));
        assert_eq!(read.lines, [2, 2 + entry.lines().count() as u64]);
    }
}

#[test]
fn documents_follow_each_other_and_an_alias_repeats_its_anchor() {
    let documents = format!("---\nname: a\npuzzle: {ESCARGOT}\n").repeat(2);
    let aliased = format!("puzzles:\n- &first {{id: 1, puzzle: {ESCARGOT}}}\n- *first\n");
    for text in [documents, aliased] {
        assert_eq!(records(&text), whole(&[ESCARGOT; 2]));
        assert!(form_of(&text).starts_with("YAML, puzzles in"));
    }
}

#[test]
fn numbered_keys_are_puzzles_of_their_own() {
    let rows = lines("  - [", rows(ESCARGOT, "0", ", ")).replace('\n', "]\n");
    assert_eq!(
        records(format!("p1:\n{rows}p2:\n{rows}")),
        whole(&[ESCARGOT; 2])
    );
}

#[test]
fn aliases_cannot_fill_memory_and_damage_is_named() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let bomb = format!("a0: &a0 [x]\n{}", String::from_iter((1..20).map(level)));
    let damaged = format!("- puzzle: {ESCARGOT}\n  id: [1\n- puzzle: {ESCARGOT}\n");
    for (text, cause) in [
        (bomb, "anchors"),
        (damaged, "the YAML is damaged on line 3"),
    ] {
        let error = Read::with(text, &ReadOptions::default().format(Format::Yaml)).error;
        assert!(error.as_ref().unwrap().contains(cause), "{error:?}");
    }
}

#[test]
fn titled_lines_and_grids_are_no_yaml() {
    let indented = lines("  ", rows(ESCARGOT, "0", " "));
    assert_eq!(
        form_of(&format!("Puzzle 1: {ESCARGOT}\nPuzzle 2: {ESCARGOT}\n")),
        "one puzzle a line"
    );
    assert_eq!(
        form_of(&format!("One:\n{indented}Two:\n{indented}")),
        "nine-line grids"
    );
}
