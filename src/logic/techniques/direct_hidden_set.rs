//! A hidden pair or triple that at once leaves a hidden single in the same unit.

use super::*;

pub const PAIR: Technique = Technique {
    name: "direct hidden pair",
    rating: Rating(20),
    find: |board, accept| find(board, 2, accept),
    explain,
};
pub const TRIPLE: Technique = Technique {
    name: "direct hidden triple",
    rating: Rating(25),
    find: |board, accept| find(board, 3, accept),
    explain,
};

fn find(board: &Board, size: u32, accept: Accept<'_>) -> Option<Step> {
    hidden_set::find(board, size, &|step| {
        (0..9)
            .filter(|&digit| step.eliminations[digit] != 0)
            .find_map(|digit| {
                let left = Some(board.places[digit] & step.units[0].cells() & !step.cells)
                    .filter(|&left| is_single(left))?;
                let eliminations = board.marks(1 << digit, step.cells);
                Step {
                    eliminations,
                    placement: Some((first(left), digit)),
                    ..step.clone()
                }
                .offer(accept)
            })
    })
}

fn explain(step: &Step) -> String {
    let (cell, digit) = step.target();
    format!(
        "{} Then {cell} is the only place for {digit} in {}.",
        hidden_set::explain(step),
        step.units[0]
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &PAIR,
        "123-r1 12+r1c1,r1c9 3+r1c1,r1c5",
        "In row 1, 1 and 2 have only r1c1 and r1c9, so they fill those cells. That removes 3 from r1c1. Then r1c5 is the only place for 3 in row 1.",
    );
    assert_explains(
        &TRIPLE,
        "1234-r1 123+r1c1,r1c5,r1c9 4+r1c1,r1c6",
        "In row 1, 1, 2 and 3 have only r1c1, r1c5 and r1c9, so they fill those cells. That removes 4 from r1c1. Then r1c6 is the only place for 4 in row 1.",
    );
}
