//! A cell with one candidate takes it.

use super::*;

pub const NAKED_SINGLE: Technique = Technique {
    name: "naked single",
    rating: Rating(23),
    find,
    explain,
};

fn find(board: &Board, accept: Accept<'_>) -> Option<Step> {
    members(board.by_count()[0]).find_map(|cell| {
        let placement = Some((cell, first(board.candidates(cell))));
        Step {
            cells: PEERS[cell] & !board.open,
            placement,
            ..Step::default()
        }
        .offer(accept)
    })
}

fn explain(step: &Step) -> String {
    let (cell, digit) = step.target();
    format!(
        "{digit} is the only digit left for {cell}: its row, column and box rule out the others."
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &NAKED_SINGLE,
        "r5c1:1 r5c2:2 r5c9:3 r1c5:4 r2c5:5 r9c5:6 r4c4:7 r6c6:9",
        "8 is the only digit left for r5c5: its row, column and box rule out the others.",
    );
}
