use super::walker::Walker;
use crate::input::notation::Notation;
use crate::input::roles::Wanted;
use crate::input::split::MAX_RECORD;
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
