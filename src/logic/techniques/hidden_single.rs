//! A digit with one place in a unit goes there.

use super::*;

pub const IN_BOX: Technique = Technique {
    name: "hidden single in a box",
    rating: Rating(12),
    find: |board, accept| find(board, (0..9).map(Unit::Box), accept),
    explain,
};
pub const IN_LINE: Technique = Technique {
    name: "hidden single in a line",
    rating: Rating(15),
    find: |board, accept| find(board, Unit::lines(), accept),
    explain,
};

fn find(board: &Board, mut units: impl Iterator<Item = Unit>, accept: Accept<'_>) -> Option<Step> {
    units.find_map(|unit| {
        let cells = unit.cells();
        (0..9)
            .filter(|&digit| is_single(board.places[digit] & cells))
            .find_map(|digit| {
                let placement = Some((first(board.places[digit] & cells), digit));
                Step {
                    cells: cells & board.open,
                    units: vec![unit],
                    placement,
                    ..Step::default()
                }
                .offer(accept)
            })
    })
}

fn explain(step: &Step) -> String {
    let (cell, digit) = step.target();
    format!(
        "{cell} is the only place left for {digit} in {}.",
        step.units[0]
    )
}

#[test]
fn worked_example() {
    assert_explains(
        &IN_BOX,
        "r2c4:7 r3c7:7 r4c2:7 r7c3:7",
        "r1c1 is the only place left for 7 in box 1.",
    );
    assert_explains(
        &IN_LINE,
        "4-c5 4+r8c5",
        "r8c5 is the only place left for 4 in column 5.",
    );
    assert_explains(&IN_BOX, "4-c5 4+r8c5", "no step");
}
