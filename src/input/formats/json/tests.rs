use super::walker::Walker;
use crate::grid::notation::Notation;
use crate::input::cells::diagnosis::LONE_SOLUTION;
use crate::input::options::{MAX_RECORD, Wanted};
use crate::input::record::split::{Cuts, Split};
use crate::input::record::testing::{PUZZLE, SOLUTION, SplitOutcome, split_at, split_every_way};

fn walker() -> Walker {
    Walker::new(&Wanted::default(), &Notation::nine())
}

fn split(text: &str) -> SplitOutcome {
    split_every_way(walker, text)
}

#[test]
fn records_are_cut_whole_and_what_lies_beside_them_is_not() {
    let entry = format!("{{\"id\": 1,\r\n\"x\": {{\"g\": \"{PUZZLE}\"}}}}");
    let found = split(&format!(
        "```json\n{{\"n\": \"a]\", \"count\": 12, \"all\": [\r\n{entry},\r\n{entry}, 17,],\n\
         \"solutions\": [\"{SOLUTION}\"]}}\n```\n"
    ));
    assert_eq!(found.texts(), [&entry, &entry, "17"]);
    assert_eq!(found.lines(), [3, 5, 6]);
    assert_eq!((found.skipped, found.error), (1, None));
}

#[test]
fn what_python_prints_is_walked_too() {
    let entry = format!("{{'q': '{PUZZLE}', 'r': nan}}");
    assert_eq!(
        split(&format!("{{'a': [{entry}], b: ({entry},)}}")).texts(),
        [&entry; 2]
    );
}

#[test]
fn numbers_beside_the_collections_are_passed_with_their_lines() {
    let found = split(&format!(
        "[1, -2.5,\r\n3,\n4 ,[\"{PUZZLE}\"], 5,\n[\"{PUZZLE}\"], 6]"
    ));
    assert_eq!((found.lines(), found.error), (vec![3, 4], None));
}

#[test]
fn a_document_may_end_right_after_a_digit() {
    let found = split(&format!("{{\"puzzles\": [\"{PUZZLE}\"], \"count\": 1}}"));
    assert_eq!((found.records.len(), found.error), (1, None));
}

#[test]
fn a_call_around_the_puzzles_is_one_level() {
    let found = split(&format!(
        "{{'puzzles': array(['{PUZZLE}', '{PUZZLE}']), 'n': 2}}"
    ));
    assert_eq!((found.records.len(), found.error), (2, None));
}

#[test]
fn a_document_that_is_cut_off_keeps_its_whole_records() {
    let found = split(&format!("\n[\"{PUZZLE}\",\n\"{}", &PUZZLE[..50]));
    assert_eq!(found.lines(), [2]);
    assert!(found.error.unwrap().ends_with("on line 2 is still open"));
}

#[test]
fn other_data_may_be_longer_than_a_record() {
    let numbers = "[10, 11],".repeat(MAX_RECORD / 8);
    let text = format!("{{\"a\": [{numbers}0], \"b\": [\"{PUZZLE}\"], \"c\": [{numbers}0]}}");
    let whole = split_at(walker(), &text, []);
    assert_eq!((whole.records.len(), &whole.error), (1, &None));
    assert_eq!(
        split_at(walker(), &text, (0..text.len()).step_by(200_003)),
        whole
    );
}

/// So many numbers and then `last`, inside `levels` pairs of brackets.
fn buried(numbers: usize, last: &str, levels: usize, [open, close]: [&str; 2]) -> String {
    let inside = format!("[[{}0], [{last}]]", "1,".repeat(numbers));
    open.repeat(levels) + &inside + &close.repeat(levels)
}

#[test]
fn puzzles_are_found_in_and_after_deep_masses_of_numbers() {
    let entry = format!("{{\"puzzle\": \"{PUZZLE}\", \"solution\": \"{SOLUTION}\"}}");
    let deep = buried(100_000, &entry, 14, ["{\"a\": [", "]}"]);
    let solutions = buried(100_000, &format!("\"{SOLUTION}\""), 28, ["[", "]"]);
    let text = format!("{{\"x\": {deep}, \"solutions\": {solutions}, \"y\": [{entry}]}}");
    let whole = split_at(walker(), &text, []);
    assert_eq!((whole.records.len(), &whole.error), (2, &None));
    assert_eq!(whole.texts(), [&entry; 2]);
    assert_eq!(
        split_at(walker(), &text, (0..text.len()).step_by(70_001)),
        whole
    );
}

#[test]
fn records_with_deep_fields_stay_whole_however_many_there_are() {
    let tree = buried(200, "0", 25, ["[", "]"]);
    let entry = format!("{{\"puzzle\": \"{PUZZLE}\", \"tree\": {tree}}}");
    let found = split_at(walker(), &format!("[{}]", [&*entry; 2000].join(",")), []);
    assert_eq!(found.texts(), [&*entry; 2000]);
}

#[test]
fn collections_are_entered_and_records_are_cut_whole() {
    let entry = format!("{{\"id\": 1,\r\n\"puzzle\": \"{PUZZLE}\"}}");
    let found = split(&format!(
        "{{\"name\": \"a]\", \"all\": [\r\n{entry},\r\n{entry}]}}\n"
    ));
    assert_eq!(found.texts(), [&entry, &entry]);
    assert_eq!(found.lines(), [2, 4]);
    assert_eq!(found.error, None);
}

#[test]
fn the_code_around_an_array_is_ignored() {
    let grid = format!("{{{}}}", ["{1,0,0,0,0,0,0,0,0}"; 9].join(",\n"));
    let found = split(&format!(
        "class A {{ // it's (\nint[][] b = new int[][] {grid};\n}}"
    ));
    assert_eq!(found.texts(), [grid]);
    assert_eq!(found.lines(), [2]);
}

#[test]
fn a_row_of_a_table_and_any_other_item_of_a_list_are_one_record_each() {
    let row = format!("[\"a\", \"{PUZZLE}\", \"{SOLUTION}\"]");
    assert_eq!(
        split(&format!("[{row}, 17, {row}]")).texts(),
        [&row, "17", &row]
    );
}

#[test]
fn solutions_beside_the_puzzles_are_skipped() {
    let found = split(&format!(
        "{{puzzles: ['{PUZZLE}'], solutions: ['{SOLUTION}']}}"
    ));
    assert_eq!((found.records.len(), found.skipped), (1, 1));
}

#[test]
fn a_solution_in_the_next_variable_is_marked_for_pairing() {
    let found = split(&format!("a = '{PUZZLE}'\nsolution_1 = '{SOLUTION}'\n"));
    assert_eq!(found.faults(), [None, Some(LONE_SOLUTION)]);
}

#[test]
fn an_open_bracket_at_the_end_is_an_error_but_a_parenthesis_is_not() {
    let found = split(&format!("\n[\n'{PUZZLE}',\n"));
    let error = "3: the input ends, but the bracket on line 2 is still open";
    assert_eq!(found.lines(), [3]);
    assert_eq!(found.error.as_deref(), Some(error));
    assert_eq!(split(&format!("('{PUZZLE}',\n")).error, None);
}

#[test]
fn a_large_list_is_entered_before_its_end_has_come() {
    let start = format!("[{}", format!("'{PUZZLE}',\n").repeat(200));
    let mut cuts = Cuts::new();
    walker().split(start.as_bytes(), false, &mut cuts).unwrap();
    assert_eq!(cuts.records, 200);

    let text = start + "]";
    let in_pieces = split_at(walker(), &text, (0..text.len()).step_by(97));
    assert_eq!(in_pieces, split_at(walker(), &text, []));
}
