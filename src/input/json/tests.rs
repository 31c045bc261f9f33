use super::LOOK_AHEAD;
use super::walker::Walker;
use crate::input::notation::Notation;
use crate::input::roles::Wanted;
use crate::input::split::{Cuts, MAX_RECORD, Split};
use crate::input::testing::{Outcome, PUZZLE, SOLUTION, split_at, split_every_way};

fn walker() -> Walker {
    Walker::new(&Wanted::default(), &Notation::nine())
}

fn split(text: &str) -> Outcome {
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

/// A level that is judged waits for a whole look ahead of its own, and the text has only one.
#[test]
fn the_levels_around_a_mass_of_numbers_are_not_all_judged() {
    for brackets in [["[", "]"], ["{\"a\":", "}"]] {
        let text = buried(LOOK_AHEAD, "0", 28, brackets);
        let start = &text.as_bytes()[..LOOK_AHEAD];
        let consumed = walker().split(start, false, &mut Cuts::new()).unwrap();
        assert!(consumed > 24 * brackets[0].len(), "{consumed}");
    }
}

#[test]
fn puzzles_are_found_in_and_after_levels_that_are_not_judged() {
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
